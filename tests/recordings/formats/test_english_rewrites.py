"""The many ways to say one thing, and which first lines are titles."""

import pytest

from recordings.formats import parse
from recordings.formats.english.layout import TAKEN_AS_TITLE
from recordings.formats.english.rewriting.asides import LEFT_OUT
from recordings.formats.english.targets import readings_of

START = "Test: A\nGo to /\nRemember the Total as before\n"
FLOW = "\n\nFlow: Enter as <role>\nGo to /door\nType <role> into Role"
SAME = {
    'Search for "kettle"': ['Search for "kettle" and press Enter', "Search for kettle, then hit Return"],
    "The depot register table should have 4 rows": ["The depot register should list 4 depots"],
    'The row for North Quay should contain "Rail"': ['row North Quay shows "Rail"'],
    "The Code element should be 404": ["Code should be 404"],
    'I should see "Packed"': [
        'The page ought to say "Packed"',
        'Eventually the page mentions "Packed"',
        'You should be told "Packed"',
        'After the page loads, a message confirms "Packed"',
    ],
    'I should see "Packed" within 9 seconds': ['Within 9 seconds, the page should show "Packed"'],
    "Generate a unique word as code": [
        "Come up with a unique word and call it CODE",
        "unique word as CODE",
        "Generate a unique word (CODE)",
    ],
    "Generate a unique word as code\nSearch for ${code}": ["CODE = a unique word\nSearch for ${CODE}"],
    "Remember the text of Weight as kilos": [
        "Make a note of the Weight as KILOS",
        'Remember "Weight" as KILOS',
        'Read the "Weight" figure and store it in KILOS',
    ],
    "The Total should be ${before} + 2": ["The Total should be BEFORE + 2"],
    "The table should have 3 rows": ["Expect 3 rows in the table", "The table lists 3 parcels"],
    'The Carrier in the row for "P-7" should be "Rail"': [
        'In the row for "P-7", the Carrier column should be "Rail"',
        'The "P-7" row should have Carrier "Rail"',
    ],
    'the column "Carrier" should have only the value "Rail"': [
        'Every value in the Carrier column is "Rail"',
        'All rows should have Carrier "Rail"',
    ],
    'the column "Carrier" should not include the value "Air"': [
        'The Carrier column must not contain "Air"',
        'No row should have Carrier "Air"',
    ],
    'POST {"kilos": 2} to /api/parcels with the token ${API_TOKEN}': [
        'POST /api/parcels using the API token and this body:\n{"kilos": 2}',
    ],
    'POST { "kilos": 2 } to /api/parcels': ['POST /api/parcels with the JSON {\n  "kilos": 2\n}'],
    "Teardown:\nDELETE /api/parcels/1": ["When the test is over, pass or fail, DELETE /api/parcels/1"],
    'If the "Tour" dialog appears, click Skip': [
        'A "Tour" dialog may appear; if so, close it with Skip',
        'Should the "Tour" dialog show up, click Skip',
    ],
    'If the tour dialog appears, click "Skip"': [
        'Sometimes a tour blocks the screen; click "Skip" if it does',
        'There may be a tour. If so, click "Skip"',
    ],
    "Go to /a\nGo to /b": [
        "For path in /a, /b:\n  Go to <path>",
        "With each of /a and /b as path: go to <path>",
        "For each of the pages /a and /b, open it",
        "1. For each path in /a and /b, repeat steps 2-2:\n2. Go to <path>",
    ],
    "Open a browser for Kim\nGo to /a": ["Kim (second browser): go to /a", "Kim, using a new browser - go to /a"],
    "GET /api/parcels/1\nRemember the kilos field as kilos": ["GET /api/parcels/1 and note the kilos field as kilos"],
    "Wait for the response from /rates\nThe status should be 204": ["Wait for the response from /rates, expect 204"],
    'The Carrier in the row for "P-7" should say "Rail"': ['The "P-7" row says "Rail" under Carrier'],
    'The Weight in the last row should be "4 kg"': ['The last row\'s Weight is "4 kg"'],
    "Open a browser for Kim\nOpen a browser for Lee\nAs Kim, the table has 2 rows": [
        "Open a browser for Kim\nOpen a browser for Lee\nKim's table has 2 rows",
        "Open a browser for Kim\nOpen a browser for Lee\nFor Kim, the table has 2 rows",
    ],
    "The Fee should be 5% of the Total": ["The Fee is 5% of Total"],
    'The first row of the table should contain "A"\nThe second row of the table should contain "B"': [
        'The table shows "A" and "B", in this order'
    ],
    'Open a browser for Kim\nType 1 into "A"\nType 2 into "B"': [
        'Open a browser for Kim\nKim types 1 in "A" and 2 in "B"'
    ],
    'The first row should contain "P-7"': ['"P-7" should be in the first row'],
    'Click Export\nThe header line of the downloaded file should be "a,b"': [
        'Click Export\nThe first line of the file should be "a,b"'
    ],
    "Make /api/rates fail": ["From now on, pretend /api/rates is down"],
    'Click "Manifest"\nWait for the download': ['Download the file from "Manifest"'],
}


def only_test(text):
    parsed = parse("a.txt", text.encode())
    return parsed.tests[0], parsed.warnings


def steps(lines):
    test, _ = only_test(START + lines)
    assert test.problems == [], lines
    return [action.step for action in test.actions]


@pytest.mark.parametrize("plain", SAME)
def test_other_words_mean_the_same(plain):
    for other in SAME[plain]:
        assert steps(other) == steps(plain), other


@pytest.mark.parametrize(
    "lines",
    [
        "Every parcel should be Rail",
        "Every row should have an Edit link",
        "The list should show 4 items",
        "The page should list 4 parcels",
        'The oldest row should be "P-7"',
        "The CSV's Weight column should add up to 9",
        "Click Remove and confirm",
        "Remember the number from the URL as parcel",
        "1. For each path in /a and /b, do steps 3 to 4:\n2. Go to <path>\n3. Reload\n4. Reload",
        "Check the Carrier column looks sensible",
        'The Carrier column should contain "Air" or "Rail"',
        "There should be no row for ${before} these days",
        "Type the code we agreed into Code",
        "Remember how heavy it is as kilos",
        "The Total should be close up to ${before}",
        "For each town in Oslo and Bergen:\n  Type ${city} into Town",
    ],
)
def test_what_is_not_understood_is_no_step_on_its_own_words(lines):
    assert only_test(START + lines)[0].problems


def test_a_text_without_quotes_is_not_rewritten():
    assert steps("Type we ought to go into Notes")[-1].values == ("we ought to go",)
    assert steps("I should see You have to pay")[-1].target.name == "You have to pay"


def test_a_name_is_given_a_value_only_if_a_step_reads_it():
    assert steps("WEIGHT = ${before} * 2")[-1].action == "to_have_number"
    assert steps("BEFORE = 2 * 3\nSearch for ${BEFORE}")[-3].action != "multiply"


def test_a_reason_is_left_out_with_a_warning():
    test, _ = only_test(START + "Reload the page (the list is cached)")
    assert test.actions[-1].step.action == "reload"
    assert LEFT_OUT in [note.message for note in test.warnings]


@pytest.mark.parametrize(
    "title",
    [
        "A parcel can be sent twice",
        "parcel price = weight x rate",
        "Check totals",
        "A parcel shows where it came from",
        "Enter as a stranger",
        "The list shows every parcel",
        "For each carrier the price is right",
    ],
)
def test_a_first_line_that_is_no_step_is_the_title(title):
    test, warnings = only_test(f"{title}\nEnter as clerk\nClick Send{FLOW}")
    assert (test.name, test.problems) == (title, [])
    assert [note.message for note in warnings] == [TAKEN_AS_TITLE]


@pytest.mark.parametrize("first", ["Enter as clerk", "Click Accept", 'I should see "Parcels"', "Open Parcels"])
def test_a_first_line_that_is_a_step_stays_one(first):
    test, _ = only_test(f"{first}\nClick Send{FLOW}")
    assert (test.name, test.actions[-2].line) == ("", 1)


@pytest.mark.parametrize("line", ["Kim's Carrier should be Rail", "The Carrier of Kim should be 4"])
def test_what_belongs_to_a_name_may_be_a_cell_of_its_row(line):
    label, cell = readings_of(steps(line)[-1].target)[:2]
    assert (len(label), [(part.name, part.noun) for part in cell]) == (1, [("Kim", "row"), ("Carrier", "element")])


def test_the_items_of_a_named_list_are_counted():
    check = steps("The Depots list has 4 entries")[-1]
    assert (check.action, check.values) == ("to_have_count", ("4",))
    assert [part.noun for part in readings_of(check.target)[0]] == ["region", "item"]


def test_the_latest_email_is_looked_for_afresh():
    first, latest, _ = steps("Wait for an email to kim@example.com\nOpen the link in the newest email")[-3:]
    assert (first.options, latest.options, latest.values) == ({}, {"latest": True}, first.values)
