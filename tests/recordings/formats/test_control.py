"""Conditions, loops and teardown, as English and Gherkin say them."""

import pytest

from engine.actions.phrases import phrase
from recordings.formats import parse

GOT_IT = ['if I see the "Got it" element', 'I click the "Got it" element', "end if"]
CLEANING = "I clean up, whatever has happened"


def clicks(*names):
    return [f'I click the "{name}" element' for name in names]


def read(text, name="a.txt"):
    start = "Go to /\n" if name == "a.txt" else 'Feature: A\nScenario: A\nGiven I open "/"\n'
    test = parse(name, (start + text).encode()).tests[0]
    return [phrase(action.step) for action in test.actions[1:]], [note.line for note in test.problems]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Click Got it if it is there", GOT_IT),
        ("Optionally click Got it", GOT_IT),
        ("If prompted, click Got it", GOT_IT),
        ("If a cookie banner shows up then click Got it.", GOT_IT),
        ("If the Go link is visible click it", ['if I see the "Go" link', 'I click the "Go" link', "end if"]),
        ("Click A unless B is ticked", ['if the "B" element is not checked', *clicks("A"), "end if"]),
        ('If I see "X", click A\nOtherwise click B', ['if I see the "X" text', *clicks("A"), "otherwise", *clicks("B"), "end if"]),
        ('1. If "X" is shown:\n   - Click A\n   Else:\n   - Click B\n2. Click C', ['if I see the "X" text', *clicks("A"), "otherwise", *clicks("B"), "end if", *clicks("C")]),
        ("Check if Saved is displayed", ['I should see the "Saved" text']),
        ("I should see Call us if the total is wrong", ['I should see the "Call us if the total is wrong" text']),
        ("For each tab in A, B and C: click ${tab}", clicks(*"ABC")),
        ('Click <x> for each x in "A, B" and C', clicks("A, B", "C")),
        ("1. Repeat twice:\n1.1 Click A\n2. Click B", clicks(*"AAB")),
        ("Repeat 2 times:\nClick A\nClick B\nEnd\nClick C", clicks(*"ABABC")),
        ("For each row:\n| x | y |\n| A | B |\n| C | D |\n  Click <x>\n  Click <y>\nClick E", clicks(*"ABCDE")),
        ("Click A, even if the test fails\nClick B", [*clicks("B"), CLEANING, *clicks("A")]),
        ("Finally, click A", clicks("A")),
        ("Click A\n\nCleanup:\nClick B\n\nAfter each:\nClick C", [*clicks("A"), CLEANING, *clicks("B"), CLEANING, *clicks("C")]),
    ],
)  # fmt: skip
def test_english(text, said):
    assert read(text) == (said, [])


@pytest.mark.parametrize(
    "text",
    [
        'I should see "Paid" if it is there',
        'If "X" is shown:\nClick A',
        "For each row, click Delete",
        "For each n in 1 to 5: click <n>",
        "Repeat 5000 times: click A",
        "Otherwise click A",
        "While Next is enabled, click Next",
    ],
)
def test_what_could_be_misread_blocks_its_test(text):
    assert read(text)[1] == [2]


def test_a_loop_in_gherkin_fills_in_its_names():
    text = """When for each name in "A", "B"
    And I repeat 2 times
    And I enter "${name}!" into the "Note" field
    And end for
    And end for
    And for each row:
      | Item |
      | C    |
    And I click the "<Item>" element
    And end for"""
    entries = [f'I enter "{name}!" into the "Note" field' for name in "AABB"]
    assert read(text, "a.feature") == ([*entries, *clicks("C")], [])


@pytest.mark.parametrize(
    "line",
    ['if I see the "A" link', "end if", "otherwise", "I repeat 2 times", 'I clean up "x", if I got that far'],
)
def test_a_marker_with_no_counterpart_blocks_its_test(line):
    assert read(f"When {line}\nAnd I reload the page", "a.feature")[1] == [4]
