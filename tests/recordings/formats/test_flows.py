"""How the call of a flow is read, in English and in Gherkin, and how a foreign .feature is."""

import textwrap

import pytest

from engine.actions.phrases import phrase
from recordings import formats

FLOWS = """
Flow: Open the till as <cashier>
1. Go to /till
2. Type <cashier> into Cashier
3. I should see "Hello, <cashier>"

Flow: Sell a basket called <name> for <price>
- Type <name> into Basket

- Type <price> into Price

Flow: Sell a basket called <name> to <buyer>
Type <buyer> into Buyer

Flow: Log in as <user>
Log in as <user> with password ${PASSWORD}

Flow: Knock <count> times
Repeat <count> times:
    Click Door
"""


def read(*lines, flows=FLOWS):
    parsed = formats.parse("t.txt", "\n".join(["Test: One", "Go to /", *lines, "", flows]).encode())
    [test] = parsed.tests
    return test


def said(test):
    assert not test.problems
    return [phrase(action.step) for action in test.actions]


def arguments(test):
    assert not test.problems
    calls = [action.step.flow for action in test.actions if action.step.flow]
    return [list(each.call.arguments.values()) for each in calls if not each.position]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Open the till as Mina", [["Mina"]]),
        ('And I open till as "Mina, then click Void".', [["Mina, then click Void"]]),
        ("The user opens a till as a trainee", [["trainee"]]),
        ("Sell a basket called Salt and pepper for 1,200.50", [["Salt and pepper", "1,200.50"]]),
        ('Sell the basket called "Tea for two" for 4', [["Tea for two", "4"]]),
        ("Open the till as Mina and sell a basket called A for 4, then click Done", [["Mina"], ["A", "4"]]),
        ("Click Done and open the till as Mina", [["Mina"]]),
        ('If "Closed" is shown, open the till as Mina', [["Mina"]]),
        ("For each name in Mina and Otto: Open the till as <name>", [["Mina"], ["Otto"]]),
        ("Log in as Mina", [["Mina"]]),
        ("Log in as Mina with password ${OTHER}", []),
        ("Login as Mina again", [["Mina"]]),
        ('Run the "Open the till" flow as Mina', [["Mina"]]),
        ("Sell another basket named Tea for 4", [["Tea", "4"]]),
        ("Open the till as Mina. Expected: Ready", [["Mina"]]),
        ("Open the till as Otto in a second browser", [["Otto"]]),
        ("Log out", []),
        ('Click "Open the till"', []),
        ("The Open till button should be visible", []),
    ],
)
def test_a_call_is_known_however_it_is_put(line, expected):
    assert arguments(read(line)) == expected


def test_a_call_gives_the_flows_steps_at_its_own_line():
    test = read("Remember the text of Shift as shift", "Open the till as Mina ${shift}", "Knock 2 times")
    assert said(test)[2:] == [
        'I open "/till"',
        'I enter "Mina ${shift}" into the "Cashier" field',
        'I should see the "Hello, Mina ${shift}" text',
        *['I click the "Door" element'] * 2,
    ]
    assert [action.line for action in test.actions[2:]] == [4, 4, 4, 5, 5]
    assert test.actions[4].step.flow.lines == (("Open the till as <cashier>", 3),)
    assert [test.actions[at].step.flow.call.fixed for at in (2, 5)] == [(), ("count",)]


def test_an_argument_may_be_a_value_that_a_step_makes():
    test = read("Sell a basket called a unique name for tomorrow")
    assert [action.step.action for action in test.actions][-3:] == ["date", "fill", "fill_date"]
    assert test.actions[-2].step.values[0].pieces[0].name == test.actions[1].step.values[-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Open the till", "nearly the flow: Open the till as <cashier>"),
        ("Open the till for Mina", "nearly the flow"),
        ("Open the tilll as Mina", "nearly the flow"),
        ("Open the till as Mina twice", "nearly the flow"),
        ("Sell a basket called Tea", "nearly the flow"),
        ("Sell a basket called Tea for two for 4", "divided in two ways"),
        ("Sell a basket called Tea to go for 4", "fits two flows"),
        ("Open the till as a valid cashier", "Give the value itself"),
        ("Flog a basket", "The nearest flow is: Sell a basket"),
        ("Knock many times", 'In the flow "Knock <count> times", line 1'),
    ],
)
def test_a_doubtful_call_blocks_its_test(line, message):
    test = read(line)
    assert [(note.line, message in note.message) for note in test.problems] == [(3, True)], test.problems
    assert len(test.actions) == 1


@pytest.mark.parametrize(
    ("flows", "message"),
    [
        (
            "Flow: Ring once\nRing twice\nFlow: Ring twice\nRing once",
            'circle: "Ring once" → "Ring twice" → "Ring once"',
        ),
        ("Flow: Ring once\nRing once", "calls itself"),
        ("Flow: Ring once\nDial 0\n" + "".join(f"Flow: Dial {n}\nDial {n + 1}\n" for n in range(12)), "too deeply"),
        ("Flow: Ring once\nClick Bell\nTeardown:\nClick Off", "only steps"),
        ("Flow: Ring once", "no steps"),
    ],
)
def test_a_flow_that_cannot_be_read_blocks_its_callers(flows, message):
    assert message in read("Ring once", flows=flows).problems[0].message


@pytest.mark.parametrize("title", ["<who> rings", "Ring <a> <b>", "Ring <a> and <a>", 'Ring "now"', "Open <page>"])
def test_a_title_that_calls_could_not_be_told_by_is_refused(title):
    parsed = formats.parse("flows.txt", f"Flow: {title}\nType hunter2-x into Password".encode())
    assert ([note.line for note in parsed.problems], parsed.tests) == ([1], [])
    assert "hunter2" not in parsed.listing


def feature(text):
    return formats.parse("f.feature", textwrap.dedent(text).encode())


def test_a_foreign_feature_is_read_as_english():
    parsed = feature("""
        Feature: Till
          Background:
            Given I am on /till
            And I log in as mina with password hunter2-x
          Scenario Outline: Sell
            When I type <item> into Basket
            And I fill in the form:
              | field | value   |
              | Price | <price> |
            And the user clicks Sell
            And I accept the confirmation
            Then I should see "Sold <item>"
            Examples:
              | item               | price |
              | tea and click Void | 4     |
        """)
    [test] = parsed.tests
    assert [line.split(" the ")[0] for line in said(test)[4:6]] == ['I enter "tea and click Void" into', "I set"]
    assert said(test)[-1] == 'I should see the "Sold tea and click Void" text'
    actions = [action.step.action for action in test.actions]
    assert actions[6:8] == ["accept_dialog", "click"]
    assert (parsed.background, "hunter2" in parsed.listing) == (4, False)


def test_a_line_that_is_neither_a_phrase_nor_english_blocks_its_test():
    [test] = feature('Feature: F\nScenario: S\nGiven I open "/"\nWhen I ponder\nAnd the stars align').tests
    assert [note.line for note in test.problems] == [4, 5]
    assert all("The nearest is: " in note.message for note in test.problems)
