"""The many ways to say one thing, and which first lines are titles."""

import pytest

from recordings.formats import parse
from recordings.formats.english.layout import TAKEN_AS_TITLE
from recordings.formats.english.rewriting.asides import LEFT_OUT

START = "Test: A\nGo to /\nRemember the Total as before\n"
FLOW = "\n\nFlow: Enter as <role>\nGo to /door\nType <role> into Role"
SAME = {
    'I should see "Packed"': [
        'The page ought to say "Packed"',
        'Eventually the page mentions "Packed"',
        'You should be told "Packed"',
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
    "Go to /a\nGo to /b": ["For each of the pages /a and /b, open it"],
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
