"""What holds for a test whatever its format: it needs steps, and recorders get the same things wrong."""

from engine.actions import ACTIONS
from engine.actions.control import misplaced
from engine.model.fragility import asks_for_position
from engine.model.steps import Step
from recordings.formats.parsed import Note, ParsedFile, ParsedTest, Unreadable

NO_STEPS = "This test has no steps."
NO_ASSERTION = "This test asserts nothing, so it passes whenever its steps can be carried out."
POSITIONAL = (
    "This finds its element by position, which changes when the page is sorted or gains an item. "
    "If one record is meant, give the element a selector that names it."
)
NO_SNAPSHOT = (
    "The recorder leaves the expected ARIA snapshot out of JSONL, so only the element's being visible can be checked. "
    "To keep the snapshot, record in another language."
)
NO_ANSWER = "JSONL does not say whether this dialog was accepted. If it was not, waive this."
SAFE_TO_RUN = (NO_SNAPSHOT, NO_ANSWER)
"""The problems with which a test does what Playwright's own script would. It runs, but it cannot pass."""


def advise(parsed: ParsedFile) -> ParsedFile:
    for test in parsed.tests:
        if not _has_steps(test) and not test.problems:
            test.problems.append(Note(test.line, NO_STEPS))
        elif not test.problems and (wrong := misplaced([action.step for action in test.actions])):
            test.problems.append(Note(test.actions[wrong[0]].line, wrong[1]))
        elif _has_steps(test) and not any(_checks(action.step) for action in test.actions):
            test.warnings.append(Note(test.line, NO_ASSERTION))
        test.warnings += (Note(action.line, POSITIONAL) for action in test.actions if _counts(action.step))
        test.warnings = sorted(dict.fromkeys(test.warnings), key=lambda note: note.line)
    if not any(map(_has_steps, parsed.tests)) and not parsed.flows:
        raise _nothing_to_run(parsed)
    return parsed


def _has_steps(test: ParsedTest) -> bool:
    return any(action.step.action != "set_viewport_size" for action in test.actions)


def _checks(step: Step) -> bool:
    is_check = ACTIONS[step.action].is_check and not step.condition
    return is_check or step.action == "download_named" or "message" in step.options


def _counts(step: Step) -> bool:
    if not step.target or not step.target.locators or ACTIONS[step.action].is_check:
        return False
    return asks_for_position(step.target.locators[0])


def _nothing_to_run(parsed: ParsedFile) -> Unreadable:
    causes = parsed.all_problems
    if not causes:
        return Unreadable(1, "The file has no test, and no script that uses a page.")
    lead = "" if causes[0].message == NO_STEPS else "No step of the file could be converted. "
    return Unreadable(causes[0].line, lead + causes[0].message)
