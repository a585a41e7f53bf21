"""Finds the structure in an attempt's flat list of steps: conditions, flows, teardowns, and whose browser it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.actions.control import TEARDOWNS
from engine.model.literals import QUOTED
from engine.run.sequence import NOT_TAKEN
from execution.models import StepResult

MARKERS = ("otherwise", "end_if", "defer", *TEARDOWNS)
FIRST_BROWSER = "The first browser"
_TAB = re.compile(rf"(?P<quoted>{QUOTED})| (?:in|as) the tab (?P<tab>{QUOTED})")
_FLOW = re.compile(r"(.*?), line \d+")


@dataclass(frozen=True)
class Place:
    """Where a step stands among the others."""

    depth: int
    """How many conditions and flows it is within."""
    is_control: bool
    """It is a condition or a marker, and does nothing to the page."""
    in_teardown: bool
    starts_teardown: bool
    answer: str
    """Whether its condition held, or that it was not taken."""
    starts_flow: str
    """The title of the flow whose first step it is."""
    starts_browser: str
    """In a test of several users, the browser that it switches to."""


def outline(steps: Sequence[StepResult]) -> Iterator[Place]:
    """Yield each step's place. A step's `text` is its Gherkin phrase, which says what its row does not."""
    users = {_tab(step) for step in steps if step.action == "new_context"}
    conditions, in_teardown = 0, False
    last_call, last_browser = None, ""
    for step in steps:
        is_condition, is_marker = step.text.startswith("if "), step.action in MARKERS
        if step.action in TEARDOWNS:
            conditions, in_teardown = 0, True
        flow = found[1] if (found := _FLOW.match(step.in_flow)) else ""
        call = (flow, step.source_line)
        browser = _browser(_tab(step), users) if users and not is_marker else last_browser
        is_outside_its_condition = step.action in ("otherwise", "end_if")
        is_answer = step.note in (NOT_TAKEN, *StepResult.CONDITION_NOTES.values())
        yield Place(
            depth=max(conditions - is_outside_its_condition, 0) + bool(flow),
            is_control=is_condition or is_marker,
            in_teardown=in_teardown,
            starts_teardown=step.action in TEARDOWNS,
            answer=step.note.removesuffix(".") if is_answer else "",
            starts_flow=flow if call != last_call else "",
            starts_browser=browser if browser != last_browser else "",
        )
        conditions += is_condition - (step.action == "end_if")
        last_call, last_browser = call, browser


def _tab(step: StepResult) -> str:
    """Return the name of the step's tab, which is empty for the first. Words within its values do not count."""
    return next((found["tab"][1:-1] for found in _TAB.finditer(step.text) if found["tab"]), "")


def _browser(tab: str, users: set[str]) -> str:
    if tab in users:
        return f"Browser: {tab}"
    return f"Tab: {tab}" if tab else FIRST_BROWSER
