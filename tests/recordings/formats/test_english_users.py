"""Plain English says whose browser a step is in."""

import pytest

from recordings.formats import parse

TWO = ["Open a browser for Max", "Go to /a", "Open a second browser for Carla", "Go to /b"]
LOG_IN = "fill@{0} fill@{0} press@{0}"
FLOW = "Flow: Start work as <role>\n1. Log in as <role> with password abc\n\n"


def read(lines, before=TWO):
    """Return the action and tab of each step of `lines`, and the problems."""
    numbered = (f"{number}. {line}" for number, line in enumerate([*before, *lines.split(" | ")], 1))
    [test] = parse("a.txt", "\n".join([f"{FLOW}Test: Users", *numbered]).encode()).tests
    steps = (action.step for action in test.actions if action.line > len(before) + 4)
    said = (f"new({step.values[0]})" if step.action == "new_context" else f"{step.action}@{step.tab}" for step in steps)
    return " ".join(said).replace("bring_to_front", "switch"), [problem.message for problem in test.problems]


SENTENCES = {
    "switch@Max": [
        "Switch to Max's browser",
        "Switch back to Max",
        "Go back to Max’s window",
        "Switch back",
        "As Max:",
    ],
    "switch@Max click@Max": [
        *("As Max, click Approve", "As Max click Approve", "In Max's browser, click Approve", "Max clicks Approve"),
        *("Click Approve in Max's browser", "Click Approve as Max", "Max: click Approve"),
        *("Meanwhile, in the other browser, click Save", "Back in the first browser, click Save"),
    ],
    "switch@Max to_be_visible@Max": [
        *('Max should see "Paid"', 'Verify that Max sees "Paid"', '"Paid" should be visible in Max\'s browser'),
        *('Expected: Max sees "Paid"', 'As Max, I should not see "Paid"'),
    ],
    "click@Carla switch@Max click@Max": ["Click Save, then as Max, click Approve"],
    "switch@Max to_be_visible@Max click@Max end_if@main": ["As Max, if the Welcome dialog appears, click Got it"],
    "new(Bob) goto@Bob click@Bob": ["Open a browser for Bob | Click Save", "Bob opens a new browser | Click Save"],
    "new(Bob) goto@Bob": ["Open a browser for Bob at /login", "In Bob's browser, go to /login"],
    "new(Bob) new(Eve)": ["Open two browsers, one for Bob and one for Eve"],
    f"new(Bob) goto@Bob {LOG_IN.format('Bob')}": [
        *("As Bob, log in as bob with password abc", "Open a browser for Bob and log in as bob with password abc"),
        *("As Bob, start work as manager", "Bob logs in as bob with password abc"),
    ],
    f"new(browser 3) goto@browser 3 {LOG_IN.format('browser 3')} switch@Max switch@browser 3": [
        "Start work as manager in another browser | Switch to Max | Switch to the manager's browser"
    ],
    "new(incognito) goto@incognito switch@Max": ["Open /x in an incognito window | Switch to the first window"],
    "new_page@Carla switch@Max switch@tab 2 switch@Carla": [
        "Open a new tab | Switch to Max's browser | Switch to Carla's browser | Switch to the first tab"
    ],
    "close@Carla click@Max": ["Close Carla's browser | Click Save", "Close the second browser | Click Save"],
    "click@Carla": ["Click Max's profile", "As Carla, click Save", "Click Edit in Bob's session"],
    "to_be_visible@Carla": ["Max should be visible"],
    "fill@Carla": ["Type Max into Name", 'Type "as Max" into Name'],
}


def test_a_sentence_may_say_whose_it_is():
    expected = {sentence: (steps, []) for steps, sentences in SENTENCES.items() for sentence in sentences}
    assert {sentence: read(sentence) for sentence in expected} == expected


def test_the_first_browser_is_known_by_who_logged_in_there_or_was_named_first():
    before = ["Log in as carla@example.test with password abc", "Open a second browser", "Go to /"]
    assert read("Switch to Carla's browser", before) == ("switch@main", [])
    assert read("As an admin, click Users | As the admin, click Add", []) == ("goto@main click@main click@main", [])


def test_gherkins_own_phrases_follow_a_sentence_that_names_a_user():
    lines = ['I open "/"', "I open a browser for Max", "I reload the page", 'I go back in the tab "Max"']
    lines += ["I switch to the first browser", "I reload the page", "Max clicks Approve"]
    [test] = parse("a.feature", "\nWhen ".join(["Feature: A\nScenario: B", *lines]).encode()).tests
    assert [action.step.tab for action in test.actions] == ["main"] * 2 + ["Max"] * 3 + ["main"] * 2 + ["Max"] * 2


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        ("Switch to Mxa's browser", "No browser is open"),
        ("As Bob, click Approve", "No browser is open"),
        ("Close Max's browser | Max clicks Approve", "No browser is open"),
        ("Open a browser for Max", "has a browser already"),
        ("Open a browser for Bob | Switch to the other browser", "Say whose"),
        ("Open another browser somehow", "Write: Open a browser for Max"),
        ("Open a browser for Ann, Bob, Cy and Di", "may open 5 browsers"),
    ],
)
def test_a_user_is_never_guessed(lines, problem):
    assert problem in "".join(read(lines)[1])
