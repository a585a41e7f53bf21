"""Writes a step as a line of Gherkin, and reads one back, both from the phrase that its action declares."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, JsonValue, NonNegativeFloat, NonNegativeInt, ValidationError, create_model
from rapidfuzz import fuzz, process

from engine.actions import ACTIONS
from engine.actions.base import Action
from engine.actions.control import CONDITIONS, as_condition
from engine.model.literals import NUMBER, QUOTED, SLASHED, as_name, read_name, read_text, read_value, unescape, written
from engine.model.steps import MAIN_TAB, MAX_TIMEOUT_MS, Step, Target
from engine.model.values import Pattern, Value

MAX_LENGTH = 100_000
MOST_VALUES = 4
VALUE = f"(?:{QUOTED}|{SLASHED}|{NUMBER})"
_NOUN = "radio button|menu item|[a-z]{1,20}"
_TARGET = rf"the\s+(?P<name>{QUOTED})\s+(?P<noun>{_NOUN})(?:\s+on\s+the\s+(?P<page>{QUOTED})\s+page)?"
_ENDING = rf"(?:\s+in\s+the\s+tab\s+(?P<tab>{QUOTED}))?(?:\s*\((?P<options>.*)\))?\.?"
_OPTION = re.compile(r"\s*([a-zA-Z][a-zA-Z _]*?)\s*:\s*")
ABORT_ERRORS = (
    *("aborted", "accessdenied", "addressunreachable", "blockedbyclient", "blockedbyresponse", "connectionaborted"),
    *("connectionclosed", "connectionfailed", "connectionrefused", "connectionreset", "internetdisconnected"),
    *("namenotresolved", "timedout", "failed"),
)

_TYPES: dict[str, Any] = {
    **dict.fromkeys(("always", "append", "each", "exact", "force", "ignore_case", "json", "soft"), bool),
    **dict.fromkeys(("latest", "trim", "use_inner_text"), bool),
    **dict.fromkeys(("click_count", "steps"), int),
    **dict.fromkeys(("delay", "ratio"), float),
    **dict.fromkeys(("unique", "utc"), bool),
    **dict.fromkeys(("end", "length", "start"), int),
    **dict.fromkeys(("domain", "locale", "table"), str),
    "tolerance": NonNegativeFloat,
    **dict.fromkeys(("any_status", "cookies", "csrf", "glob", "header", "missing_ok"), bool),
    **dict.fromkeys(("file", "method", "sheet"), str),
    **dict.fromkeys(("skip", "tags"), list[str]),
    "error": Literal[ABORT_ERRORS],
    "headers": dict[str, str],
    "impact": Literal["minor", "moderate", "serious", "critical"],
    "max_redirects": Annotated[int, Field(ge=0, le=100)],
    "status": Annotated[int, Field(ge=200, le=599)],
    "times": Annotated[int, Field(ge=1)],
    **dict.fromkeys(("leading", "once", "whole"), bool),
    **dict.fromkeys(("replacement", "without"), str),
    "group": NonNegativeInt,
    "timeout": int,
    "message": str,
    "position": dict[Literal["x", "y"], float],
    "button": Literal["left", "middle", "right"],
    "by": Literal["value", "label", "index", "value or label"],
    "modifiers": list[Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]],
    "frame": list[NonNegativeInt],
    "rules": Literal["selenium"],
    "state": Literal["domcontentloaded", "load", "networkidle"],
    "wait_until": Literal["commit", "domcontentloaded", "load", "networkidle"],
}


class BadPhrase(Exception):
    """The line is an action's phrase, but cannot be used. The message never quotes a value."""


class Form(NamedTuple):
    """One way to say an action."""

    template: str
    action: Action
    negated: bool = False
    after_click: bool = False
    condition: bool = False

    @property
    def example(self) -> str:
        value = "1" if self.action.numeric else '"…"'
        return self.template.format(*[value] * MOST_VALUES, all=value, target='the "…" element')


@cache
def forms() -> list[Form]:
    every = (
        Form(template, action, negated=template is action.negative, after_click=template is action.after_click)
        for action in ACTIONS.values()
        for template in (action.phrase, action.negative, action.after_click)
    )
    plain = [form for form in every if form.template]
    checks = (form for form in plain if form.action.name in CONDITIONS)
    return [*plain, *(form._replace(template=as_condition(form.template), condition=True) for form in checks)]


def phrase(step: Step) -> str:
    """Write the step as Gherkin, without its keyword."""
    return "".join(
        mention(part) if isinstance(part, Target) else part if isinstance(part, str) else literal(step, part)
        for part in parts(step)
    )


def parts(step: Step, *, after_click: bool = False) -> Iterator[str | int | Target]:
    """Yield the phrase as words, the positions of values, and the target."""
    action = ACTIONS[step.action]
    template = action.after_click if after_click else action.negative if step.negated else action.phrase
    template = as_condition(template) if step.condition else template
    for position, piece in enumerate(re.split(r"\{(\w+)\}", template)):
        if position % 2 == 0:
            yield piece
        elif piece == "target":
            yield step.target or Target()
        elif piece == "all":
            yield from [each for index in range(len(step.values)) for each in (", ", index)][1:] or ["nothing"]
        else:
            yield int(piece)
    if step.tab != MAIN_TAB:
        yield f" in the tab {written(step.tab)}"
    extras = {"timeout": step.timeout_ms, "soft": step.soft or None}
    options = step.options | {name: value for name, value in extras.items() if value is not None}
    if options:
        yield f" ({', '.join(f'{_spaced(name)}: {_json(value)}' for name, value in options.items())})"


def mention(target: Target) -> str:
    page = f" on the {written(target.page)} page" if target.page else ""
    return f"the {written(read_name(target.name))} {target.noun}{page}"


def is_number(step: Step, value: Value) -> bool:
    return ACTIONS[step.action].numeric and isinstance(value, str) and bool(re.fullmatch(NUMBER, value))


def literal(step: Step, position: int) -> str:
    value = step.values[position]
    return str(value) if is_number(step, value) else written(value)


def read_phrase(text: str) -> list[Step] | None:
    """Return the steps that the line stands for, or None if it is no action's phrase. Raises `BadPhrase`."""
    if len(text) > MAX_LENGTH:
        raise BadPhrase(f"The step is too long: the limit is {MAX_LENGTH:,} characters.")
    for form in forms():
        if found := _regex(form.template).fullmatch(text.strip()):
            step = _step(form, found.groupdict())
            if "u0000" in text and r"\u0000" in step.model_dump_json().replace("\\\\", ""):
                raise BadPhrase("Text with a NUL character cannot be stored.")
            return [Step(action="click", target=step.target, tab=step.tab), step] if form.after_click else [step]
    return None


def nearest_phrase(text: str) -> str:
    examples = [form.example for form in forms()]
    best = process.extractOne(re.sub(QUOTED, '"…"', text[:300]), examples, scorer=fuzz.ratio, processor=str.lower)
    return best[0] if best else examples[0]


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _json(value: JsonValue) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


@cache
def _regex(template: str) -> re.Pattern[str]:
    slots = {"target": _TARGET, "all": rf"(?P<all>nothing|{VALUE}(?:\s*,\s*{VALUE})*+)"}
    pieces = [
        slots.get(piece, f"(?P<value{piece}>{VALUE})")
        if position % 2
        else re.escape(piece).replace(r",\ ", r"\s*,\s*").replace(r"\ ", r"\s++").replace("'", "['’]")
        for position, piece in enumerate(re.split(r"\{(\w+)\}", template))
    ]
    return re.compile("".join(pieces) + _ENDING, re.IGNORECASE)


def _step(form: Form, groups: dict[str, str | None]) -> Step:
    def text(name: str) -> str:
        return unescape((groups.get(name) or '""')[1:-1])

    action = form.action
    literals = re.findall(VALUE, groups.get("all") or "") or [groups.get(f"value{n}") for n in range(MOST_VALUES)]
    values = tuple(read_value(each) for each in literals if each)
    options = _options(action, groups["options"] or "")
    _check_values(action, values, options)
    noun, name = groups.get("noun"), as_name(read_text((groups.get("name") or '""')[1:-1]))
    return Step.model_validate(
        {
            "action": action.name,
            "target": Target(name=name, noun=noun.lower(), page=text("page")) if noun else None,
            "values": values,
            "negated": form.negated,
            "condition": form.condition,
            "tab": text("tab") if groups["tab"] else MAIN_TAB,
            "timeout_ms": options.pop("timeout", None),
            "soft": options.pop("soft", False),
            "options": options,
        }
    )


def _check_values(action: Action, values: tuple[Value, ...], options: dict[str, Any]) -> None:
    takes_patterns = (action.is_check and not action.numeric) or action.name in ("wait_for_url", "download_named")
    allowed = range(len(values) * takes_patterns) if action.patterns is None else action.patterns
    if any(isinstance(value, Pattern) and position not in allowed for position, value in enumerate(values)):
        raise BadPhrase("This step takes text in quotes, not a /pattern/.")
    counts = action.numeric or options.get("by") == "index"
    if counts and any(isinstance(value, str) and not re.fullmatch(NUMBER, value) for value in values):
        raise BadPhrase("This step takes a number.")
    if options.get("timeout") == 0 and not action.is_check:
        raise BadPhrase("Only a check can have a timeout of 0, which makes it look once.")
    if "rules" in options and options.keys() - {"rules", "timeout", "soft"}:
        raise BadPhrase("With Selenium's rules, the only other options are timeout and soft.")
    if "each" in action.options and len(values) != 1 and not options.get("each"):
        raise BadPhrase("A list of values checks one element for each. Add (each: true) to the step.")


def _options(action: Action, text: str) -> dict[str, Any]:
    allowed = [*action.options, "timeout", *(["soft"] if action.is_check else [])]
    options, position = {}, 0
    while text[position:].strip():
        named = _OPTION.match(text, position)
        name = "_".join(named[1].lower().split()) if named else ""
        if not named or name not in allowed:
            raise BadPhrase(f"Write options as (name: value). This step has: {', '.join(map(_spaced, allowed))}.")
        try:
            options[name], position = json.JSONDecoder().raw_decode(text, named.end())
            _option_model(name).model_validate({"value": options[name]})
        except ValidationError as error:
            raise BadPhrase(f"The option {_spaced(name)} is not valid. {error.errors()[0]['msg']}.") from None
        except (ValueError, RecursionError):
            raise BadPhrase(f'The option {_spaced(name)} needs a value such as 5, true or "text".') from None
        position = len(text) - len(text[position:].lstrip().removeprefix(","))
    return options


@cache
def _option_model(name: str) -> Any:
    limits = Field(ge=0, le=MAX_TIMEOUT_MS) if name == "timeout" else Field()
    config = ConfigDict(strict=True, allow_inf_nan=False)
    return create_model("Option", __config__=config, value=(_TYPES[name], limits))
