"""Cuts a scenario into the sequences that a page object would have a method for."""

import hashlib
import json
import re
from collections.abc import Sequence

from bdd.models import Step
from engine.actions import ACTIONS, may_navigate

INPUTS = (
    *("fill", "set_value", "press_sequentially", "clear", "check", "uncheck"),
    *("select_option", "add_selection", "remove_selection", "set_input_files", "choose_files"),
)
KEYS = ("press", "keyboard_press")
MOVES = ("click", "dblclick", "tap", "submit")
FIELDS = ("field", "list", "checkbox", "option", "switch")
# Input and whatever sends it, or a way through a menu or several links. The letters are those of `_letter`.
SEQUENCE = re.compile(r"f*i(?:f*i)*(?:h*m)?|[hm]+m")


def sequences(steps: Sequence[Step]) -> list[Sequence[Step]]:
    letters = "".join(_letter(step, following) for step, following in zip(steps, [*steps[1:], None], strict=False))
    # A person's comment starts a new thought.
    starts = sorted({0, *(index for index, step in enumerate(steps) if step.comment)})
    return [
        steps[found.start() : found.end()]
        for start, end in zip(starts, [*starts[1:], len(steps)], strict=True)
        for found in SEQUENCE.finditer(letters, start, end)
        if len(found[0].replace("f", "")) > 1
    ]


def key_of(steps: Sequence[Step]) -> str:
    """Identify what the steps do, whatever data they do it with."""

    def without_data(step: Step) -> object:
        fixed, values = ACTIONS[step.data["action"]].fixed, list(step.data.get("values", ()))
        for position, value in enumerate(values):
            is_pattern = isinstance(value, dict) and "source" in value
            if position not in fixed and not is_pattern:
                values[position] = None
        return step.element_id, step.data | {"values": values}

    return hashlib.sha256(json.dumps([without_data(step) for step in steps], sort_keys=True).encode()).hexdigest()[:32]


def is_focus_click(step: Step, following: Step | None) -> bool:
    """Whether the step is a plain click into the element that the next one gives input to."""
    if following is None or following.element_id != step.element_id or following.data["action"] not in INPUTS:
        return False
    shown = {key: value for key, value in step.data.items() if key != "default_timeout_ms"}
    return bool(shown == {"action": "click"} | {key: tab for key, tab in following.data.items() if key == "tab"})


def _letter(step: Step, following: Step | None) -> str:
    """f: a click into a field, i: input, h: a hover, m: a move on, and a dot for any other or a call's."""
    action = step.data["action"]
    if "flow" in step.data:
        return "."
    if is_focus_click(step, following):
        return "f"
    if action in KEYS:
        return "m" if may_navigate(step.step) else "i"
    if action in INPUTS or (action == "click" and step.element and step.element.noun in FIELDS):
        return "i"
    return "m" if action in MOVES else "h" if action == "hover" else "."
