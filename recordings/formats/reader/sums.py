"""The texts of many elements. They can be counted, or parsed and added up, by a loop, `reduce` or `sum`.

The code that goes through them is read once, for a value that stands for each of them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from engine.model.locators import ByRole, selector
from engine.model.values import Pattern
from recordings.formats.reader.arithmetic import Number, calculate
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import UNSET, Element, Reading, RuntimeValue, Unconvertible
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import edit_in
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import escaped

ONLY_SUMS = "Going through a page's elements can be converted only to add up their numbers."
_CELLS = (selector("td"), ByRole(kind="role", role="cell"))


@dataclass(frozen=True)
class Each(Symbolic):
    reading: Reading
    without: tuple[str, ...] = ()
    """Patterns for what the code takes out of the text."""
    parsing: dict[str, bool] | None = None
    """Set once the text has become a number."""

    def call(self, call: Invocation) -> RuntimeValue:
        if self.reading.method == "all" and call.name in ("inner_text", "text_content") and not call.arguments:
            return Each(replace(self.reading, method=f"all_{call.name}s"))
        if self.reading.method == "all" and call.name in ("locator", "get_by_test_id", "get_by_role", "nth"):
            return Each(replace(self.reading, source=_inside_each(call, self.reading)))
        if call.name in ("trim", "strip") and not call.arguments:
            return self
        edit = edit_in(call)
        if edit is None or edit.replacement or self.parsing or self.reading.method == "all":
            raise Unconvertible(ONLY_SUMS)
        if isinstance(edit.part, Pattern) and edit.part.flags:
            raise Unconvertible(ONLY_SUMS)
        source = edit.part.source if isinstance(edit.part, Pattern) else escaped(edit.part)
        return replace(self, without=(*self.without, source))

    def parsed(self, builder: StepBuilder, options: dict[str, bool]) -> RuntimeValue:
        if self.parsing or self.reading.method == "all":
            raise Unconvertible(ONLY_SUMS)
        return replace(self, parsing=options)

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        if sign != "+" or not self.parsing:
            raise Unconvertible(ONLY_SUMS)
        return _RunningTotal(right if left is self else left, self)


@dataclass(frozen=True)
class Position(Symbolic):
    """The counter of a loop up to a locator's count."""

    count: Reading

    def element_in(self, elements: Element) -> Each:
        if elements != self.count.source:
            raise Unconvertible(ONLY_SUMS)
        return Each(replace(self.count, method="all"))


def _inside_each(call: Invocation, reading: Reading) -> Element:
    """Return the locator for what the call finds in every one of the elements."""
    elements = call.instance(reading.source, Element, "a locator")
    if call.name != "nth":
        found = call.runner.call_method(elements, call.name, [*call.arguments, *filter(None, [call.options])])
        return call.instance(found, Element, "a locator")
    position = call.integer(call.number(call.take("index")))
    if len(elements.parts) < 2 or elements.parts[-1] not in _CELLS:
        raise Unconvertible(ONLY_SUMS)
    return replace(elements, parts=(*elements.parts[:-1], selector(f"td:nth-of-type({position + 1})")))


@dataclass(frozen=True)
class _RunningTotal(Symbolic):
    start: RuntimeValue
    each: Each


@dataclass(frozen=True)
class Many(Symbolic):
    """The list that `map` or a comprehension makes of them."""

    each: Each | Position

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return replace(self.each.reading, method="count") if isinstance(self.each, Each) else self.each.count

    def call(self, call: Invocation) -> RuntimeValue:
        match call.name, call.arguments:
            case "map", [function]:
                return Many(call.instance(_apply(call, function, self.each), Each, "a function that parses a text"))
            case "reduce", [function, start]:
                return _total(call.builder, start, _apply(call, function, start, self.each))
        raise Unconvertible(ONLY_SUMS)


def many(thing: RuntimeValue) -> Many | None:
    if isinstance(thing, Reading) and thing.method in ("all", "all_inner_texts", "all_text_contents"):
        return Many(Each(thing))
    return thing if isinstance(thing, Many) else None


def read_adding_loop(builder: StepBuilder, items: Many, read: Callable[[RuntimeValue], object]) -> None:
    """Read a loop such as `for text in texts: total += float(text)`."""
    steps, start = len(builder.drafts), len(builder.writes)
    read(items.each)
    final = {
        (id(one.holder), one.key): one.holder[str(one.key)]
        for one in builder.writes[start:]
        if isinstance(one.holder, dict)
    }
    writes = builder.undo_writes(start)
    if len(builder.drafts) > steps or any(isinstance(write.holder, list) for write in writes):
        del builder.drafts[steps:]
        raise Unconvertible(ONLY_SUMS)
    for write in writes:
        if write.old is not UNSET and (value := final.pop((id(write.holder), write.key), None)) is not None:
            is_total = not isinstance(value, Each)
            builder.write(write.holder, write.key, _total(builder, write.old, value) if is_total else value)


def _apply(call: Invocation, function: RuntimeValue, *arguments: RuntimeValue) -> RuntimeValue:
    steps = len(call.builder.drafts)
    result = call.runner.call(function, list(arguments), {})
    if len(call.builder.drafts) > steps:
        raise Unconvertible(ONLY_SUMS)
    return result


def _total(builder: StepBuilder, start: RuntimeValue, running: RuntimeValue) -> RuntimeValue:
    if not isinstance(running, _RunningTotal) or running.start is not start:
        raise builder.refusal(running, ONLY_SUMS)
    each = running.each
    if each.reading.moment != builder.moment:
        raise Unconvertible(
            "This adds up texts that were read before another step. Add them up straight after reading."
        )
    assert isinstance(each.reading.source, Element) and each.parsing
    flags: dict[str, JsonValue] = {
        **each.parsing,
        "use_inner_text": each.reading.method == "all_inner_texts",
        "without": "|".join(each.without),
    }
    options: dict[str, JsonValue] = {name: value for name, value in flags.items() if value}
    total = Number(builder.compute("sum_texts", [], "total", options, each.reading.source), each.parsing["whole"])
    result = total if start == 0 else calculate(builder, "+", start, total)
    if result is None:
        raise Unconvertible(ONLY_SUMS)
    return result


def add_up(call: Invocation, items: Many) -> RuntimeValue:
    return _total(call.builder, 0, items.each.operate(call.builder, "+", 0, items.each))
