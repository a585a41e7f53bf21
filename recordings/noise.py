"""Drops the actions that a recorder writes although they cannot matter.

Each is undone or repeated by the very next action. A click into a field is not among them, since it may open a picker
or unlock the field, and neither is Tab, which may choose a suggestion. Gherkin folds those into the input instead.
"""

from dataclasses import replace

from engine.steps import Step
from recordings.formats.parsed import Note, ParsedAction

REPLACING = ("fill", "set_value")
FOCUSING = (*REPLACING, "clear", "press", "press_sequentially")
SELECT_ALL = ("ControlOrMeta+a", "Control+a", "Meta+a")
CARET_KEYS = ("ArrowLeft", "ArrowRight", "Home", "End", "CapsLock", "Shift", *SELECT_ALL)
IDEMPOTENT = ("check", "uncheck", "hover", "focus", "set_viewport_size", "wait_for_load_state")
DEFAULT_WINDOW = Step(action="set_viewport_size", values=("1280", "720"))


def without_noise(actions: list[ParsedAction]) -> tuple[list[ParsedAction], list[Note]]:
    kept: list[ParsedAction] = []
    notes = []
    for action in actions:
        if not kept and action.step == DEFAULT_WINDOW and len(actions) > 1:
            notes.append(Note(action.line, "Dropped a resize to the size that the window already has."))
            continue
        while kept and (what := _needless(kept[-1].step, action.step)):
            dropped = kept.pop()
            notes.append(Note(dropped.line, f"Dropped {what}."))
            action = replace(action, comment=action.comment or dropped.comment)
        kept.append(action)
    return kept, notes


def _needless(step: Step, following: Step) -> str:
    if (step.target, step.tab) != (following.target, following.tab):
        return ""
    if step == following and step.action in IDEMPOTENT:
        return "an action that the next one repeats"
    if step.action == "focus" and following.action in FOCUSING:
        return "a focus, which the next action gives anyway"
    if following.action not in REPLACING:
        return ""
    if step.action == "press" and step.values[0] in CARET_KEYS:
        return "a move of the caret in text that the next action replaces"
    if step.action == following.action and _is_start_of(step.values[0], following.values[0]):
        return "text that was still being typed"
    return ""


def _is_start_of(start: object, whole: object) -> bool:
    return (
        isinstance(start, str) and isinstance(whole, str) and bool(start) and start != whole and whole.startswith(start)
    )
