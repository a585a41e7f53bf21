"""The steps that say which others run: conditions, and teardown. `portable.control` has the rules."""

import re
from collections.abc import Callable, Sequence

from engine.actions.base import Action, ActionContext
from engine.actions.exporting import calls
from engine.actions.values import ELEMENT_COMPARISONS, VALUE_COMPARISONS
from engine.model.plans import PlannedStep
from engine.model.steps import Step
from engine.portable.control import ControlFlow

CONDITIONS = (
    *("to_be_visible", "to_be_checked", "to_be_enabled", "to_be_disabled", "to_be_empty"),
    *("to_have_text", "to_contain_text", "to_have_value", "to_have_url", "to_have_title", "to_equal", "to_contain"),
    *("response_status", "response_field_equals", "response_body_contains"),
    *VALUE_COMPARISONS.values(),
    *ELEMENT_COMPARISONS.values(),
)
"""The checks that may be a `Step.condition`."""
TEARDOWNS = ("teardown", "named_teardown")
_INDICATIVE = {"should be": "is", "should not be": "is not", "should have": "has", "should see": "see"}


def as_condition(phrase: str) -> str:
    """Turn a check's phrase, "… should be checked", into that of a condition, "if … is checked"."""

    def indicative(found: re.Match[str]) -> str:
        negation = "do not" if found["verb"] == "see" else "does not"
        return _INDICATIVE.get(found[0], f"{negation} {found['verb']}" if found["not"] else f"{found['verb']}s")

    return "if " + re.sub(r"should (?P<not>not )?(?P<verb>\w+)", indicative, phrase, count=1)


def _marker(name: str, phrase: str, note: Callable[..., None], values: int = 0) -> Action:
    async def run(ctx: ActionContext) -> None:
        note(ctx.session.control, *ctx.texts)

    export = calls(f"control.{note.__name__}", timed=False)
    return Action(name, phrase, run, export=export, values=values, fixed=(0,), awaits=True)


CONTROL_ACTIONS = [
    _marker("otherwise", "otherwise", ControlFlow.otherwise),
    _marker("end_if", "end if", ControlFlow.end_if),
    _marker("teardown", "I clean up, whatever has happened", ControlFlow.begin_teardown),
    _marker("defer", "I will clean up {0} at the end", ControlFlow.defer, values=1),
    _marker("named_teardown", "I clean up {0}, if I got that far", ControlFlow.begin_teardown, values=1),
]


def check_of(step: Step) -> Step:
    """Return the plain check that answers a condition. It looks once, unless the condition states a wait."""
    return step.model_copy(update={"negated": False, "condition": False, "timeout_ms": step.timeout_ms or 0})


def is_control(step: Step) -> bool:
    return step.condition or any(step.action == action.name for action in CONTROL_ACTIONS)


def ends_block(steps: Sequence[PlannedStep], index: int) -> bool:
    """Whether the step is the last of the test itself, or of a teardown."""
    return index == len(steps) - 1 or steps[index + 1].step.action in TEARDOWNS


def misplaced(steps: Sequence[Step]) -> tuple[int, str] | None:
    """Return the position of the first marker or condition that has no counterpart, and what is wrong with it."""
    opened: list[int] = []
    has_otherwise: set[int] = set()
    deferred: set[object] = set()
    for position, step in enumerate(steps):
        if step.action in TEARDOWNS and opened:
            break
        if step.action in ("otherwise", "end_if") and not opened:
            return position, 'This belongs to a condition, but no step before it starts with "if".'
        if step.condition:
            opened.append(position)
        elif step.action == "end_if":
            opened.pop()
        elif step.action == "otherwise" and opened[-1] in has_otherwise:
            return position, 'This condition has an "otherwise" already.'
        elif step.action == "otherwise":
            has_otherwise.add(opened[-1])
        elif step.action == "defer":
            deferred.add(step.values)
        elif step.action == "named_teardown" and step.values not in deferred:
            return position, 'This would never run, since no step before it says "I will clean up … at the end" of it.'
    return (opened[-1], 'This condition does not end. Put "end if" after its last step.') if opened else None
