"""Methods of lists and records, among them the setters with which Java builds options."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from engine.actions import ACTIONS
from recordings.formats.reader.branches import for_each
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.operators import counted, joined_by, operate
from recordings.formats.reader.responses import SomeItem
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Closure,
    Comparison,
    Draft,
    Reading,
    RuntimeValue,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.sums import add_up, many
from recordings.formats.reader.symbolic import Symbolic

_PAIRS = {"position": ("x", "y"), "size": ("width", "height")}
_ADDING = {"set_header": "headers", "set_query_param": "params"}
_COPIES = ("to_array", "to_list", "stream")


def is_method(name: str) -> bool:
    return name.startswith("set_") or name in ("get", "put", "items", "keys", "values")


def call_record(call: Invocation, record: dict[str, RuntimeValue]) -> RuntimeValue:
    if call.name in _ADDING:
        entries = call.instance(record.setdefault(_ADDING[call.name], {}), dict, "options")
        name = call.literal(call.take("name"))
        entries[name] = call.builder.remember(call.take("value"))
        return record
    if call.name.startswith("set_"):
        record[call.name.removeprefix("set_")] = _setting(call)
        return record
    if call.name in ("items", "keys", "values"):
        return _view(call.builder, record, call.name)
    key = call.literal(call.take("key"))
    if call.name == "put":
        call.builder.write(record, key, call.builder.remember(call.take("value")))
        return None
    return record.get(key, call.take("default"))


def _setting(call: Invocation) -> RuntimeValue:
    if len(call.arguments) == 1:
        return call.builder.remember(call.arguments[0])
    return pair(call, call.name.rpartition("_")[2])


def pair(call: Invocation, kind: str) -> RuntimeValue:
    """Return the point or size that two arguments give. Any other pair is no option that converts."""
    sides = _PAIRS.get(kind)
    return dict(zip(sides, call.arguments, strict=True)) if sides and len(call.arguments) == 2 else call.arguments


def call_list(call: Invocation, items: list[RuntimeValue]) -> RuntimeValue:
    builder = call.builder
    match call.name, call.arguments:
        case "join", [] | [str()]:
            return joined_by(call, call.literal(call.take("separator") if call.arguments else ","), items)
        case name, _ if name in _COPIES:
            return items
        case "get" | "at", [index]:
            if not (-len(items) if call.name == "at" else 0) <= call.integer(index) < len(items):
                raise Unconvertible("This reads past the end of a list.")
            return items[call.integer(index)]
        case "push" | "append" | "add", [item]:
            builder.write(items, len(items), [builder.remember(item)])
            return COMPUTED
        case "pop", [] if items:
            last = items[-1]
            builder.write(items, len(items) - 1, [])
            return last
        case "clear", []:
            builder.write(items, 0, [])
            return None
        case "size", []:
            return len(items)
        case "includes" | "contains", [item]:
            return Comparison("contains", items, item)
        case "entries", []:
            return _numbered(builder, items)
        case "for_each", [function]:
            _for_each(call, items, function)
            return None
        case "map", [function]:
            return [builder.remember(_apply(call, function, item, at)) for at, item in enumerate(items[:])]
        case "reduce", [function, total]:
            for item in items[:]:
                total = call.runner.call(function, [total, item], {})
            return total
    raise call.unknown()


def _apply(call: Invocation, function: RuntimeValue, item: RuntimeValue, position: int) -> RuntimeValue:
    call.builder.spend()
    takes_position = call.runner.language == "javascript" and isinstance(function, Closure)
    return call.runner.call(function, [item, position] if takes_position else [item], {})


def _for_each(call: Invocation, items: list[RuntimeValue], function: RuntimeValue) -> None:
    builder, start, positions = call.builder, len(call.builder.drafts), count()
    for_each(builder, items, lambda item: _apply(call, function, item, next(positions)))
    if call.runner.language == "javascript" and any(map(_is_awaited, builder.drafts[start:])):
        raise Unconvertible("forEach() does not wait for its steps, so it cannot be converted. Use for…of.")


def _is_awaited(draft: Draft) -> bool:
    action = ACTIONS[draft.action]
    asks_the_page = bool(draft.subject.parts) or draft.action in ("to_have_url", "to_have_title")
    return asks_the_page or not (action.is_check or action.remembers)


def _numbered(builder: StepBuilder, items: list[RuntimeValue], start: int = 0) -> list[RuntimeValue]:
    builder.spend(len(items))
    return [[at, item] for at, item in enumerate(items, start)]


def _view(builder: StepBuilder, record: dict[str, RuntimeValue], name: str) -> list[RuntimeValue]:
    builder.spend(len(record))
    return [key if name == "keys" else value if name == "values" else [key, value] for key, value in record.items()]


def size_of(builder: StepBuilder, thing: RuntimeValue) -> RuntimeValue:
    if isinstance(thing, list | dict) or (isinstance(thing, str) and thing.isascii()):
        return len(thing)
    if isinstance(thing, Reading) and many(thing):
        return replace(thing, method="count")
    return thing.size(builder) if isinstance(thing, Symbolic) else thing if isinstance(thing, Unknown) else COMPUTED


def _range(call: Invocation) -> RuntimeValue:
    if len(call.arguments) == 1 and call.builder.is_count(call.arguments[0]):
        return operate(call.builder, "range", [0, call.arguments[0]])
    bounds = [call.integer(each) for each in call.arguments]
    if not 0 < len(bounds) < 4 or bounds[2:] == [0]:
        raise call.unknown()
    return counted(call.builder, range(*bounds))


def _list(call: Invocation, thing: RuntimeValue) -> list[RuntimeValue]:
    return call.several(call.instance(thing, list, "a list that the file spells out"))


def _copy(call: Invocation, items: RuntimeValue) -> RuntimeValue:
    return items if isinstance(items, Symbolic) else [] if items is None else _list(call, items)[:]


def _sum(call: Invocation) -> RuntimeValue:
    items, total = call.take("iterable"), call.take("start") or 0
    if texts := many(items):
        return operate(call.builder, "+", [total, add_up(call, texts)]) if total else add_up(call, texts)
    for item in _list(call, items):
        total = operate(call.builder, "+", [total, item])
    return total


HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    "range": _range,
    "sum": _sum,
    "list": lambda call: _copy(call, call.take("iterable")),
    "len": lambda call: size_of(call.builder, call.take("value")),
    "any": lambda call: call.instance(call.take("iterable"), SomeItem, "a comparison of a response's items").comparison,
    "enumerate": lambda call: _numbered(
        call.builder, _list(call, call.take("iterable")), call.integer(call.take("start") or 0)
    ),
    "zip": lambda call: [[*row] for row in zip(*(_list(call, each) for each in call.arguments), strict=False)],
    **{
        f"Object.{name}": lambda call: _view(
            call.builder, call.instance(call.take("value"), dict, "an object"), call.name[7:]
        )
        for name in ("keys", "values", "entries")
    },
}
