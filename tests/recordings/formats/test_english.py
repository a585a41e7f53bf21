"""Plain English: sentences, the layout of a file, its data, and JSON steps."""

import contextlib
import json
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.actions import ACTIONS
from engine.actions.phrases import forms, phrase, read_phrase
from engine.model.literals import written
from recordings.formats import is_recording, parse
from recordings.formats.parsed import Unreadable
from tests.recordings.formats.reading import problems, read, show

CASES = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
SEEDED = settings(derandomize=True, max_examples=40, deadline=None, database=None)
SIGN_IN = ['goto ""', 'fill the "Name" field "ada"', 'click the "Sign in" element']


def shown(step):
    element = " / ".join(map(str, step.target.locators)) if step.target else ""
    action = f"{'not ' * step.negated}{step.action}"
    return show(step.model_copy(update={"target": None})).replace(action, f"{action} {element}".strip(), 1)


def steps(test):
    assert test.problems == []
    return [shown(action.step) for action in test.actions]


def after_typing(sentence):
    return parse("a.txt", f"1. Go to /\n2. Type ada into Name\n3. {sentence}".encode()).tests[0]


def test_sentences_are_read():
    found = {sentence: after_typing(sentence) for sentence in CASES["read"]}
    said = {s: "; ".join(shown(a.step) for a in test.actions if a.line == 3) for s, test in found.items()}
    assert said == CASES["read"]


def test_what_is_unclear_is_a_problem_with_a_suggestion():
    for hint, sentences in CASES["refused"].items():
        for sentence in sentences:
            test = after_typing(sentence)
            assert hint in problems(test).get(3, ""), sentence
            assert len(test.actions) == 2, sentence


@pytest.mark.parametrize("recase", [str.lower, str.upper])
def test_letter_case_never_changes_what_is_done(recase):
    """Case tells a label from a description, so a sentence may be refused without it. Few are."""
    refused = []
    for sentence in CASES["read"]:
        test, recased = after_typing(sentence), after_typing(recase(sentence))
        deeds = [[(a.step.action, a.step.negated) for a in each.actions] for each in (test, recased)]
        assert deeds[0] == deeds[1] or recased.problems, sentence
        refused += [sentence] * bool(recased.problems)
    assert len(refused) <= 2, refused


def test_every_action_can_be_asked_for_by_its_own_phrase():
    for form in forms():
        value = (
            "1" if form.action.numeric else {"goto": '"/a"', "response_status": "200"}.get(form.action.name, '"Enter"')
        )
        text = form.template.format(*[value] * 4, all=value, target='the "Save" button')
        text += ", click Save" * form.condition
        actions = [each.step.action for each in after_typing(text).actions if each.line == 3]
        typing = {"fill", "keyboard_type"} if form.action.name == "press_sequentially" else set()
        assert {form.action.name, *typing}.intersection(actions), text


def test_what_is_read_can_be_written_as_gherkin_and_read_back():
    for action in (action for sentence in CASES["read"] for action in after_typing(sentence).actions):
        assert [step.action for step in read_phrase(phrase(action.step))] == [action.step.action]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Type ada into Name\nClick Sign in", ""),
        ("Signing in\n\n1. Type ada into Name\n2) Click Sign in.", "Signing in"),
        ("Sign in\n\nType ada into Name\nClick Sign in", "Sign in"),
        ("Login test\nStep 1: Type ada into Name\nStep 2 - Click Sign in", "Login test"),
        ("# Entering\n\nFor regulars.\n\n- [ ] Type **ada** into `Name`\n- [x] **Click** Sign in", "Entering"),
        ("Entering\n========\n• Type ada\n  into Name\n• Click Sign in <!-- twice? -->", "Entering"),
        (
            "TC-01: Entering\nPriority: high\nPreconditions: none\nSteps:\na. Type ada into Name\nb. Click Sign in",
            "Entering",
        ),
        (
            "Scenario: Entering\n  Given I am on the home page\n  When I type ada into Name\n  And I click Sign in",
            "Entering",
        ),
        ("Open the browser\n// as ada\nType ada into Name\n# now go\nClick Sign in", ""),
        ("Type ada into Name. Click Sign in.", ""),
        ("| Element | Action | Value |\n|---|---|---|\n| Name | fill | ada |\n| Sign in | click | |", ""),
        ("| # | Step | Expected |\n|-|-|-|\n| 1 | Type ada into Name | - |\n| 2 | Click Sign in | |", ""),
        ("\ufeff\r\n\tType\u00a0ada  into Name \r\n\r\nClick Sign in\r\n\r\n", ""),
    ],
)
def test_a_test_is_the_same_however_it_is_laid_out(text, name):
    (test,) = parse("a.txt", text.encode()).tests
    assert (test.name, steps(test)) == (name, SIGN_IN)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Click the button that is nicest\nClick Pay", 1),
        ("Clik Save\n\nClick Pay\nClick Done", 1),
        ("Click Pay\n\nMake sure everything looks nice\n\nClick Pay", 3),
        ("Click Pay\nExpected:\n- Status: all fine, I think, as it should", 3),
        ("Preconditions: the user is logged in\n1. Click Pay", 1),
        ("Click Pay\nThe end", 2),
        ("Test: A\nThe Total should be the sum of all\nClick Pay\n\nTest: B\n1. Click Pay", 2),
        ("# Paying\n\nPay the invoice.\n\n1. Click Done", 3),
        ("Test: A\nThe total is right\nTest: B\n1. Click Pay", 2),
        ("Feature: Shop\nPay the invoice\nClick Done", 2),
        ("Click Pay\n\nThe Total should be the sum of all\n1. Click Done", 3),
        ("Click <button>\nClick Pay\nData: users.csv\n\nTest: Other\nClick Pay", 3),
    ],
)
def test_no_line_is_skipped(text, line):
    assert line in problems(parse("a.txt", text.encode()).tests[0])


@pytest.mark.parametrize(
    "prose",
    [
        "This test should show that regulars get in.",
        "Note: regulars get in",
        "Regulars get in.\nSteps:",
        "Description:\nRegulars get in.\n\nOthers do not.",
    ],
)
def test_a_description_says_that_it_is_one(prose):
    (test,) = read("a.md", f"# Entering\n{prose}\n1. Type ada into Name\n2. Click Sign in").tests
    assert "get in" in test.description
    assert steps(test) == SIGN_IN


def test_a_cell_may_be_a_count():
    text = "Click Add <n> times\nWait <n> ms\nI should see <n> Edit links\n\nExamples:\n| n |\n| 2 |\n| many |"
    two, many = read("a.txt", text).tests
    click = 'click the "Add" element'
    assert steps(two)[1:] == [click, click, 'wait_for_timeout "2"', 'to_have_count the "Edit" link "2"']
    assert list(problems(many)) == [1, 2, 3]


def test_several_tests_share_a_start_and_a_setup():
    parsed = read(
        "a.md",
        """
        # Shop
        URL: https://shop.example/app
        ## Setup
        - Click Sign in
        ## Buying
        Tags: smoke
        ### Steps
        1. Fill in the form:
           - City: Oslo
        2. Click Buy
        ### Expected result
        - "Thank you"
        - The URL contains /done
        ## Leaving
        1. Click Sign out
        """,
    )
    assert (parsed.title, [(test.name, test.tags) for test in parsed.tests]) == (
        "Shop",
        [("Buying", ["@smoke"]), ("Leaving", [])],
    )
    start = ['goto "https://shop.example/app"', 'click the "Sign in" element']
    assert steps(parsed.tests[0]) == [
        *start,
        'set_value the "City" element "Oslo"',
        'click the "Buy" element',
        'to_be_visible the "Thank you" text',
        r"to_have_url /\/done/",
    ]
    assert steps(parsed.tests[1]) == [*start, 'click the "Sign out" element']


def test_plain_titles_part_tests_where_the_steps_start_afresh():
    text = "Good login\n\nType a into Name\nClick Go\n\nClick More\n\nBad login\n\nType b into Name\nClick Go"
    assert [(test.name, len(test.actions)) for test in read("a.txt", text).tests] == [
        ("Good login", 4),
        ("Bad login", 3),
    ]


@pytest.mark.parametrize(
    "data",
    [
        '| user | Password |\n|--|--|\n| ada | x-1 |\n| Lee, then click "Bo" | x-2 |',
        'Examples:\nuser,Password\nada,x-1\n"Lee, then click ""Bo""",x-2\n,\n',
        'Data:\n```csv\nuser; Password\nada; x-1\nLee, then click "Bo"; x-2\n```',
        'Data: users.csv\n\nRows of users.csv:\nuser\tPassword\nada\tx-1\nLee, then click "Bo"\tx-2',
    ],
)
def test_each_row_of_data_is_a_test_and_its_cells_are_only_values(data):
    tests = read("a.txt", f"Test: Entering\nType <user> into Name\nType {{password}} into Password\n\n{data}").tests
    assert [test.name for test in tests] == ["Entering (ada)", 'Entering (Lee, then click "Bo")']
    assert steps(tests[1])[1:] == [r'fill the "Name" field "Lee, then click \"Bo\""', 'fill the "Password" field "x-2"']


def test_tabs_and_dialogs_are_put_in_the_order_that_the_browser_needs():
    text = """
        Click Terms
        Switch to the new tab
        Click Sign
        The browser alert should say "Name?"
        Type Ada into the prompt
        Accept the prompt
        Close the tab
        Click Done
    """
    assert steps(read("a.txt", text).tests[0])[1:] == [
        'click the "Terms" element',
        'popup "tab 2"',
        'answer_dialog "Ada" in tab 2',
        'answer_only_if "Name?" in tab 2',
        'click the "Sign" element in tab 2',
        'dialog_said "Name?" in tab 2',
        "close in tab 2",
        'click the "Done" element',
    ]


def test_json_steps_name_their_element_in_any_of_three_ways():
    given_steps = [
        {"element": "Name", "action": "fill", "value": '"4"'},
        {"target": "Pay", "action": "Click", "within": "App Launcher", "expected": "Paid in full"},
        {"intent": "Gift wrap", "action": "check", "value": False},
        {"intent": "Click Done"},
        "Country | select | Norway",
        {"element": "Pay", "action": "click", "unless": "paid"},
    ]
    lines = ",\n".join(map(json.dumps, given_steps))
    test = parse("a.json", f'{{"name": "Pay", "url": "https://a.example/", "steps": [{lines}]}}'.encode()).tests[0]
    assert [(action.line, shown(action.step)) for action in test.actions] == [
        (1, 'goto "https://a.example/"'),
        (1, r'fill the "Name" field "\"4\""'),
        (2, 'click the "Pay" element in the "App Launcher" region'),
        (2, 'to_be_visible the "Paid in full" text / the "Paid" text in the "full" region'),
        (3, 'uncheck the "Gift wrap" element'),
        (4, 'click the "Done" element'),
        (5, 'select_option the "Country" list "Norway"'),
    ]
    assert list(problems(test)) == [6]


def test_only_a_text_with_steps_is_taken_from_a_folder():
    test, prose = b"1. Click Save\n", b"# Our tests\nRun them with care.\n"
    found = [
        is_recording(*file)
        for file in (("a.md", test), ("README.md", test), ("a.md", prose), ("a.json", b'["Click Save"]'))
    ]
    assert found == [True, False, False, True]


def test_the_listing_hides_passwords_even_in_lines_that_are_not_understood():
    text = "Type admin into Username\nType admin into Password\nGet in, my password is sunshine\nClick Admin"
    listing = read("a.txt", text).listing.split("\n")
    assert (listing[0], listing[3]) == ("Type admin into Username", "Click Admin")
    assert "admin" not in listing[1]
    assert "sunshine" not in listing[2]


TEXTS = st.text(
    st.characters(min_codepoint=33, max_codepoint=126, exclude_characters='"“”„\\${<|') | st.sampled_from(" é中’😀"),
    min_size=1,
    max_size=30,
)
WORDS = sorted({word for sentence in CASES["read"] for word in sentence.split()})


@SEEDED
@given(value=TEXTS, name=TEXTS.filter(str.strip), quotes=st.sampled_from(['""', "“”"]))
def test_whatever_stands_in_quotes_is_taken_as_it_is(value, name, quotes):
    test = after_typing(f"Type {value.join(quotes)} into {name.join(quotes)} and press Enter")
    assert steps(test)[2:] == [f"fill the {written(name)} field {written(value)}", 'keyboard_press "Enter"']


@settings(SEEDED, max_examples=150)
@given(
    st.lists(
        st.sampled_from([*WORDS, "\n", "\n\n", "#", "Data:", "Expected:", '"', "<a>", "\ue000", "1."]), max_size=14
    )
)
def test_any_jumble_is_read_or_refused(words):
    with contextlib.suppress(Unreadable):
        for test in parse("a.md", " ".join(words).encode()).tests:
            assert all(action.step.action in ACTIONS and phrase(action.step) for action in test.actions)


@pytest.mark.parametrize(
    "lead", ["PASSWORD: abc\n\nTest: A\n", "Test: A\nPassword: abc\n", "Test: A\nGo to /\nPASSWORD = abc\n"]
)
def test_a_value_may_be_named_with_no_label_above_it(lead):
    [test] = parse("a.txt", f"{lead}Type ${{PASSWORD}} into Password".encode()).tests
    assert steps(test)[1:] == ['fill the "Password" field "abc"']
