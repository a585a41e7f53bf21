"""Parts of text: slices, replacements, matches and splits. Of text that only a run knows, each is a step."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import JsonValue

from engine.model.values import Pattern, Template
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Comparison,
    GlobalPattern,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import compiled, escaped, pattern

SLICING = ("slice", "substring", "substr")
REPLACING = ("replace", "replace_all")

Text = str | Template


@dataclass(frozen=True)
class Replacement:
    part: str | Pattern
    replacement: str
    once: bool


@dataclass(frozen=True)
class Match(Symbolic):
    text: Text
    pattern: Pattern

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        if not isinstance(key, int) or not 0 <= key < 100:
            return COMPUTED
        return builder.compute("match_text", [self.text, self.pattern], "match", {"group": key} if key else {})

    def call(self, call: Invocation) -> RuntimeValue:
        return self.item(call.builder, call.take("group") or 0) if call.name == "group" else NotImplemented

    def as_plain(self, builder: StepBuilder, comparison: Comparison) -> Comparison:
        is_null = comparison.relation == "equals" and comparison.right is None
        if not is_null and comparison.relation != "holds":
            return comparison
        return Comparison("matches", self.text, self.pattern, comparison.negated != is_null)


@dataclass
class Split(Symbolic):
    text: Template
    separator: str
    is_changed: bool = False

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        if not isinstance(key, int) or abs(key) > 100 or self.is_changed:
            return COMPUTED
        mark = escaped(self.separator)
        part = f"(?:(?!{mark}).)*"
        source = (
            f"^(?:{part}{mark}){{{key}}}({part})"
            if key >= 0
            else f"(?:^|{mark})({part})(?:{mark}{part}){{{-key - 1}}}$"
        )
        return Match(self.text, pattern(builder, source, "s")).item(builder, 1)

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name == "at":
            return self.item(call.builder, call.take("index"))
        if call.name != "pop" or call.arguments:
            return NotImplemented
        last = self.item(call.builder, -1)
        self.is_changed = True
        return last


def sliced(builder: StepBuilder, text: Text, start: int | None, end: int | None) -> Text:
    if isinstance(text, str):
        return text[start:end]
    bounds: dict[str, JsonValue] = {name: at for name, at in (("start", start or None), ("end", end)) if at is not None}
    return builder.compute("slice", [text], "part", bounds)


def slice_bounds(call: Invocation) -> tuple[int | None, int | None]:
    """Return the arguments as those of a Python slice."""
    start, end = (None if each is None else call.integer(each) for each in (call.take("start"), call.take("end")))
    call.finish()
    if call.name != "slice" and min(start or 0, end or 0) < 0:
        raise call.unknown()
    takes_length = call.name == "substr" or (call.name == "substring" and call.runner.language == "csharp")
    if takes_length and end is not None:
        return start, (start or 0) + end
    if call.name == "substring" and end is not None and end < (start or 0):
        return end, start
    return start, end


def replacement_in(call: Invocation) -> Replacement:
    part, replacement, language = call.take("old"), call.literal(call.take("new")), call.runner.language
    call.finish()
    if not isinstance(part, Pattern):
        part = call.literal(part)
    if isinstance(part, str) and call.name == "replace_all" and language == "java":
        part = pattern(call.builder, part)
    if re.search(r"\\|\$[\d&$<`']", replacement):
        raise Unconvertible("A replacement that refers to its match cannot be converted.")
    once = language == "javascript" and call.name == "replace" and not isinstance(part, GlobalPattern)
    return Replacement(part, replacement, once)


def replaced(builder: StepBuilder, text: Text, how: Replacement) -> Text:
    if isinstance(text, str) and isinstance(how.part, str):
        builder.spend(1, len(text) * (1 + len(how.replacement)))
        return text.replace(how.part, how.replacement, 1 if how.once else -1)
    options: dict[str, JsonValue] = {"replacement": how.replacement, "once": how.once}
    return builder.compute(
        "replace_text", [text, how.part], "text", {name: each for name, each in options.items() if each}
    )


def stripping(call: Invocation) -> Replacement:
    """Return what Python's `strip("$")` and its like do."""
    characters = call.take("chars")
    listed = "\\s" if characters is None else escaped(call.literal(characters)).replace("-", "\\-")
    run = f"[{listed}]+"
    ends = {"strip": f"^{run}|{run}$", "lstrip": f"^{run}", "rstrip": f"{run}$"}
    return Replacement(pattern(call.builder, ends[call.name]), "", once=False)


def edit_in(call: Invocation) -> Replacement | None:
    """Return the replacement that the call makes, if it is one that makes any."""
    if call.name in REPLACING:
        return replacement_in(call)
    return stripping(call) if call.name in ("strip", "lstrip", "rstrip") else None


def call_text(call: Invocation, text: Text) -> RuntimeValue:
    """Return what the method gives, or `NotImplemented`."""
    builder = call.builder
    if call.name in SLICING:
        return sliced(builder, text, *slice_bounds(call))
    if edit := edit_in(call):
        return replaced(builder, text, edit)
    match call.name, call.arguments:
        case "split", [str(separator)] if separator and call.runner.language != "java":
            builder.spend(len(text) if isinstance(text, str) else 1)
            return [*text.split(separator)] if isinstance(text, str) else Split(text, separator)
        case "splitlines", [] if isinstance(text, Template):
            return Split(text, "\n")
        case "match", [Pattern() as wanted] if not isinstance(wanted, GlobalPattern):
            return Match(text, wanted)
    return NotImplemented


def _pattern_of(call: Invocation, thing: RuntimeValue) -> Pattern:
    return thing if isinstance(thing, Pattern) else compiled(call.builder, call.literal(thing), 0)


def _search(shape: str) -> Callable[[Invocation], Match]:
    def search(call: Invocation) -> Match:
        wanted, text = _pattern_of(call, call.take("pattern")), call.text(call.take("string"))
        call.finish()
        return Match(text, pattern(call.builder, shape.format(wanted.source), "".join(wanted.flags)))

    return search


def _substitute(call: Invocation) -> RuntimeValue:
    wanted, replacement, text = _pattern_of(call, call.take("pattern")), call.take("repl"), call.take("string")
    call.finish()
    return call.runner.call_method(text, "replace_all", [wanted, replacement])


HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    "re.search": _search("{}"),
    "re.match": _search("^(?:{})"),
    "re.fullmatch": _search("^(?:{})$"),
    "re.sub": _substitute,
}
