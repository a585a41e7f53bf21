"""PACTS and its exports give real Playwright's verdict, and have its effects, on generated pages and tests."""

from benchmarks.differential.comparing import compare
from benchmarks.differential.generating import KINDS, generate, source_of
from benchmarks.differential.pages import Waits
from engine.actions import ACTIONS
from engine.actions.accessibility import ACCESSIBILITY_ACTIONS
from engine.actions.api import API_ACTIONS
from engine.actions.code_values import CODE_VALUE_ACTIONS
from engine.actions.downloads import DOWNLOAD_ACTIONS
from engine.actions.mail import MAIL_STEPS
from engine.actions.values import VALUE_ACTIONS
from recordings.formats import parse

SEED = 1
NOT_FROM_PLAYWRIGHT = {
    "Only another format has it: Chrome's recorder, Selenium IDE, JSONL or English.": (
        *("set_value", "add_selection", "remove_selection", "submit", "scroll_window", "scroll_element"),
        *("find_tab", "store", "to_have_selected", "dialog_said", "dialog_opened"),
        *("to_have_count_and_state", "limit_network", "answer_only_if", "answer_unless"),
    ),
    "It says which steps run, and test_control_flow.py compares runs with exports.": (
        *("otherwise", "end_if", "teardown", "defer", "named_teardown"),
    ),
    "A case has one page's events to compare. `tests/engine/test_users.py` runs it, and its exports.": ("new_context",),
    "It makes or calculates a value, and test_values.py compares runs with exports.": tuple(
        action.name for action in VALUE_ACTIONS
    ),
    "It is about traffic or a file, and test_api_steps.py compares runs with exports.": (
        *(action.name for action in (*API_ACTIONS, *DOWNLOAD_ACTIONS, *ACCESSIBILITY_ACTIONS)),
        "start_waiting_for_response",
    ),
    "It needs an inbox. tests/execution/mail compares runs and exports.": MAIL_STEPS,
    "It edits a text or parses it, and test_everyday_code.py compares runs with exports.": tuple(
        action.name for action in CODE_VALUE_ACTIONS
    ),
    "It needs a secret or a person, and no Playwright call stands for it.": (
        *("enter_totp", "enter_asked_code", "wait_for_person"),
    ),
}


def test_every_action_is_generated_or_has_a_reason_not_to_be():
    cases = [generate(SEED, number, Waits()) for number in range(len(KINDS))]
    file = parse("test_cases.py", source_of(cases).encode())

    generated = {action.step.action for test in file.tests for action in test.actions}
    excused = {name for names in NOT_FROM_PLAYWRIGHT.values() for name in names}

    assert generated == ACTIONS.keys() - excused
    assert excused <= ACTIONS.keys()
    assert not file.problems and not [test.problems for test in file.tests if test.problems]


def test_one_case_of_each_kind_has_playwrights_verdict_and_effects():
    comparison = compare(SEED, len(KINDS))

    assert not comparison.disagreements, "\n\n".join(map(str, comparison.disagreements))
    assert len(KINDS) / 4 < comparison.passes < len(KINDS) * 3 / 4
