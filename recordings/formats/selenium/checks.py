"""The assert, verify and waitFor commands. A verify lets the test go on after it fails."""

import re
from typing import Any

from engine.actions import may_navigate
from recordings.formats.json_source import Unconverted
from recordings.formats.selenium.state import Command, State
from recordings.formats.selenium.variables import joined

CHECK = re.compile(
    r"(?P<mode>assert|verify|waitFor)(?:Element)?(?P<negated>Not)?"
    r"(?P<subject>Present|Visible|Editable|Checked|Text|Value|SelectedValue|SelectedLabel|Title|)"
)
STATES = {
    "Present": "to_be_attached",
    "Visible": "to_be_visible",
    "Editable": "to_be_editable",
    "Checked": "to_be_checked",
}
CONTENTS = {"Value": "to_have_value", "SelectedValue": "to_have_value", "SelectedLabel": "to_have_selected"}


def check(state: State, command: Command) -> None:
    words = CHECK.fullmatch(command.name)
    assert words is not None
    subject, fill = words["subject"], state.variables.fill
    traits: dict[str, Any] = {"negated": bool(words["negated"]), "soft": words["mode"] == "verify"}
    if not subject:
        found = fill(command.target) if "${" in command.target else joined(state.variables.value(command.target))
        state.playlist.add("to_equal", None, found, fill(command.value), **traits)
    elif subject == "Title":
        state.playlist.add("to_have_title", None, fill(command.target), **traits)
    elif subject == "Text":
        _check_text(state, command, traits)
    elif subject in CONTENTS:
        state.playlist.add(CONTENTS[subject], state.element(command), fill(command.value), **traits)
    else:
        # Where the locator is the whole claim, a fallback that finds some other element would decide it.
        is_claim = subject in ("Present", "Visible") and (traits["negated"] or words["mode"] != "waitFor")
        target = state.locate(command.target) if is_claim else state.element(command)
        if is_claim and traits["negated"]:
            let_page_load(state)
        timeout = milliseconds(state, command.value) if words["mode"] == "waitFor" and command.value else None
        state.playlist.add(STATES[subject], target, timeout_ms=timeout or None, **traits)


def _check_text(state: State, command: Command, traits: dict[str, Any]) -> None:
    """To Selenium a hidden element has no text, so a text that is expected must also be seen."""
    target, text = state.element(command), state.variables.fill(command.value)
    seen = state.playlist.ends_with(target, "to_be_visible") and not state.playlist.items[-1].step.negated
    state.playlist.add("to_have_text", target, text, options={"use_inner_text": True}, **traits)
    if text and not traits["negated"] and not seen:
        state.playlist.items.insert(-1, state.playlist.draft("to_be_visible", target, **traits))


def let_page_load(state: State) -> None:
    """Selenium waits for the page that a click leads to. Until it has loaded, anything would be absent from it."""
    if any(may_navigate(item.step) and item.step.action != "goto" for item in state.playlist.items[-1:]):
        state.playlist.add("wait_for_load_state")


def milliseconds(state: State, text: str) -> int:
    value = state.variables.fill(text)
    if not isinstance(value, str) or not re.fullmatch(r"[0-9]{1,8}(?:\.[0-9]+)?", value):
        raise Unconverted("The time to wait must be a number of milliseconds.")
    return round(float(value))
