"""Reads a call that a shim reports as a step and a locator, and writes a locator as the calls that build it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.model.locators import Frame, Locator, Nth, Part, chain, selector
from engine.model.steps import Step, Target
from engine.model.values import FLAGS, Pattern, Value
from engine.suites.messages import Call, Invocation, StackFrame

ALIASES = {
    "type": "press_sequentially",
    "drag_to": "drag",
    "to_have_attribute_value": "to_have_attribute",
    "to_have_property": "to_have_js_property",
    "to_match_aria": "to_match_aria_snapshot",
}
OPPOSITES = {"to_be_detached": "to_be_attached", "to_be_readonly": "to_be_editable", "to_be_unchecked": "to_be_checked"}
STATES = {
    "visible": "to_be_visible",
    "hidden": "to_be_hidden",
    "attached": "to_be_attached",
    "detached": "to_be_detached",
}
STATE_OPTIONS = ("visible", "attached", "checked", "enabled", "editable")
READS = {"inner_text": "text", "text_content": "text", "input_value": "value", "get_attribute": "attribute"}
NEVER_HEALED = ("drag", "to_be_hidden", "to_have_count")
ACTS_ON_HIDDEN = (Needs.PRESENCE, Needs.FILE, Needs.KEYS)

_parts = TypeAdapter[Part](Part)


class Unreadable(ValueError):
    """The suite built a locator in a way that the engine has no part for."""


@dataclass
class BuiltLocator:
    """A locator's parts, each with the frame that built it."""

    parts: list[Part] = field(default_factory=list)
    built_at: list[StackFrame | None] = field(default_factory=list)
    nested_at: list[StackFrame] = field(default_factory=list)

    @property
    def locator(self) -> Locator:
        return chain(*self.parts)


@dataclass(frozen=True)
class ReadCall:
    step: Step
    built: BuiltLocator | None
    is_findable: bool
    """It needs one element, which the engine can look for. Any other call is only made and reported."""
    state: str
    """What the suite's Playwright waits for its element to be."""


def read_call(call: Call) -> ReadCall:
    step = _step(call)
    if ACTIONS[step.action].needs is Needs.NOTHING:
        return ReadCall(step, None, is_findable=False, state="")
    try:
        built, is_known = _built(call.locator), True
    except ValueError:
        described = call.selector or ".".join(each.name for each in call.locator)
        built, is_known = BuiltLocator([selector(described)], [None]), False
    is_about_one = not (step.negated or step.options.get("each") or step.action in NEVER_HEALED)
    state = "attached" if ACTIONS[step.action].needs in ACTS_ON_HIDDEN or call.options.get("force") else "visible"
    return ReadCall(step.model_copy(update={"target": Target()}), built, is_known and is_about_one, state)


def _step(call: Call) -> Step:
    name, args, negated = snake_case(call.name), list(call.args), call.is_negated
    if name.startswith("not_"):
        name, negated = name.removeprefix("not_"), True
    if name in ("wait_for", "wait_for_selector"):
        name = STATES.get(call.options.get("state", ""), "to_be_visible")
    elif name == "set_checked":
        name = "check" if args and args[0] else "uncheck"
    name = ALIASES.get(name, name).removesuffix("_array")
    if name in OPPOSITES:
        name, negated = OPPOSITES[name], not negated
    states = [each for each in (call.options, *args) if isinstance(each, dict) and name.startswith("to_be_")]
    negated ^= any(each.get(option) is False for each in states for option in STATE_OPTIONS)
    if name == "to_have_attribute" and len(args) == 1:
        name = "to_have_any_attribute"
    if name not in ACTIONS:
        raise Unreadable(f"There is no action {name}.")
    if name == "select_option":
        args = args or [call.options[key] for key in ("label", "index") if key in call.options]
    if name in READS:
        args.append(READS[name])
    action, values = ACTIONS[name], _values(args)
    is_list = "each" in action.options and bool(args) and isinstance(args[0], list)
    if action.values is not None:
        values = [*values, *[""] * action.values][: action.values]
    options: dict[str, Any] = {"each": True} if is_list else {}
    return Step(action=name, values=tuple(values), options=options, negated=negated and action.is_check)


def _values(given: Any) -> list[Value]:
    if isinstance(given, list):
        return [value for each in given for value in _values(each)]
    if isinstance(given, dict) and "$pattern" not in given:
        return _values([given[key] for key in ("label", "value", "index", "name") if key in given][:1])
    return [_pattern(given) if isinstance(given, dict) else str(given)]


def _pattern(given: dict[str, str]) -> Pattern:
    return Pattern.model_validate({"source": given["$pattern"], "flags": [f for f in FLAGS if f in given["flags"]]})


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|\.", "_", name).lower()


def _built(calls: Sequence[Invocation]) -> BuiltLocator:
    built = BuiltLocator()
    for call in calls:
        name, at = snake_case(call.name), next(iter(call.at), None)
        args = [_argument(each, built) for each in call.args]
        options = {snake_case(key): _argument(each, built) for key, each in call.options.items()}
        is_in_frame = bool(built.parts) and isinstance(built.parts[-1], Frame)
        if name == "owner" and is_in_frame:
            del built.parts[-1], built.built_at[-1]
            continue
        parts = _parts_of(name, args, options)
        # A position among frames comes before the frame is entered.
        place = len(built.parts) - (is_in_frame and any(isinstance(part, Nth) for part in parts[:1]))
        built.parts[place:place], built.built_at[place:place] = parts, [at] * len(parts)
    if not built.parts:
        raise Unreadable("The shim did not see it built.")
    return built


def _argument(given: Any, outer: BuiltLocator) -> Any:
    if not isinstance(given, dict):
        return given
    if "$pattern" in given:
        return _pattern(given)
    inner = _built([Invocation.model_validate(each) for each in given.get("$locator") or ()])
    outer.nested_at += [*filter(None, inner.built_at), *inner.nested_at]
    return inner.locator


def _parts_of(name: str, args: list[Any], options: dict[str, Any]) -> list[Part]:
    match name, args:
        case "get_by_role", [role]:
            return [_part("role", role=role, **options)]
        case "locator", [inner]:
            found = list(inner.parts) if isinstance(inner, Locator) else [_part("selector", selector=inner)]
            return [*found, *_parts_of("filter", [], options)]
        case "filter", []:
            return [_part("filter", **options)] if options else []
        case "visible", []:
            return [_part("filter", visible=True)]
        case "frame_locator", [inner]:
            return [_part("selector", selector=inner), _part("frame")]
        case "frame_locator" | "content_frame", []:
            return [_part("frame" if name == "content_frame" else "any_frame")]
        case "first" | "last" | "nth", _:
            return [_part("nth", index=args[0] if args else 0 if name == "first" else -1)]
        case "and" | "and_" | "or" | "or_" | "within", [other]:
            return [_part({"and": "and_", "or": "or_"}.get(name, name), other=other)]
        case "describe", _:
            return []
        case _, [text] if name.startswith("get_by_"):
            return [_part(name.removeprefix("get_by_"), text=text, **options)]
    raise Unreadable(f"There is no part {name}.")


def _part(kind: str, **fields: Any) -> Part:
    part = _parts.validate_python({"kind": kind, **fields})
    if unknown := fields.keys() - type(part).model_fields.keys():
        raise Unreadable(f"There is no option {min(unknown)}.")
    return part


def calls_building(locator: Locator) -> list[dict[str, Any]]:
    """Return the calls by which a shim builds the locator, under their Python names."""

    def argument(value: Any) -> Any:
        if isinstance(value, Locator):
            return {"$locator": calls_building(value)}
        return {"$pattern": value.source, "flags": "".join(value.flags)} if isinstance(value, Pattern) else value

    return [
        {
            "name": name,
            "args": None if args is None else list(map(argument, args)),
            "options": {option: argument(value) for option, value in options},
        }
        for name, args, options in (part.call() for part in locator.parts)
    ]
