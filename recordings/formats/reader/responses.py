"""A response's status, headers, text and JSON.

A run keeps only its latest response. So what is used later is remembered by a step that is put back beside the request.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.model.values import Pattern, Template, Value
from recordings.formats.reader.arithmetic import Number, number_of, parse_text
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Closure,
    Comparison,
    Draft,
    Library,
    Method,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder, length
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import is_number, join
from recordings.formats.tree import api_name

_MAX_DEPTH = 20
_CHANGING = (
    *("append", "clear", "extend", "fill", "insert", "pop", "popitem", "push", "remove", "reverse"),
    *("setdefault", "shift", "sort", "splice", "unshift", "update"),
)
_BOUNDS = {
    ("exceeds", False): "more than ",
    ("exceeds", True): "at most ",
    ("reaches", False): "at least ",
    ("reaches", True): "less than ",
}
_FALSY = {True: Pattern(source=r"^(?:|0|false|null|\[\]|\{\})$"), False: Pattern(source="^(?:|0|false|null)$")}
"""By whether the language is Python."""
_TYPES = {
    "String": "string",
    "str": "string",
    "Number": "number",
    "Boolean": "boolean",
    "Array": "list",
    "list": "list",
}
_TYPES |= {"dict": "object", "int": "number", "float": "number", "bool": "boolean"}


@dataclass(frozen=True, eq=False)
class Response(Symbolic):
    request: Draft

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        name = api_name(written)
        if name in ("status", "ok"):
            return Status(self, asks_for_success=name == "ok")
        return _Headers(self) if name == "headers" else NotImplemented

    def call(self, call: Invocation) -> RuntimeValue:
        anchor = call.builder.anchor() if self.is_latest(call.builder) else self.request
        if call.name == "json":
            return Field(self, anchor, is_python=call.runner.language == "python")
        if call.name == "text":
            return _Text(self, anchor)
        if call.name != "close":
            raise call.unknown()
        return None

    def matcher(self, call: Invocation, name: str, negated: bool) -> Comparison | None:
        return Comparison("holds", Status(self, asks_for_success=True), negated=negated) if name == "to_be_ok" else None

    def is_latest(self, builder: StepBuilder) -> bool:
        return builder.latest_request is self.request

    def add_check(
        self, builder: StepBuilder, action: str, *values: Value, negated: bool, is_json: bool = False
    ) -> bool:
        builder.add_beside(
            action, self.request.subject.page, values, {"json": True} if is_json else {}, negated=negated
        )
        return True


@dataclass(frozen=True)
class Status(Symbolic):
    response: Response
    asks_for_success: bool = False
    is_numeric = True

    def _digits(self, builder: StepBuilder) -> Template:
        return builder.compute_at(self.response.request, "read_response_status", [], "status")

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return COMPUTED if self.asks_for_success else self._digits(builder)

    def as_number(self, builder: StepBuilder) -> RuntimeValue:
        return None if self.asks_for_success else Number(self._digits(builder), is_whole=True)

    def _wanted(self, comparison: Comparison) -> tuple[list[str], bool] | None:
        """Return the statuses that the comparison names, and whether it is negated."""
        relation, right = comparison.relation, comparison.right
        if self.asks_for_success:
            is_truth = relation == "holds" or (relation == "equals" and isinstance(right, bool))
            return (["2xx"], comparison.negated != (right is False)) if is_truth else None
        listed = right if relation == "among" and isinstance(right, list) else [right] if relation == "equals" else []
        are_statuses = listed and all(isinstance(each, int) and 100 <= each < 600 for each in listed)
        return ([*map(str, listed)], comparison.negated) if are_statuses else None

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        if not self.response.is_latest(call.builder) or not (wanted := self._wanted(comparison)):
            return False
        return self.response.add_check(call.builder, "response_status", " or ".join(wanted[0]), negated=wanted[1])

    def as_plain(self, builder: StepBuilder, comparison: Comparison) -> Comparison:
        if not (wanted := self._wanted(comparison)):
            return comparison
        source = "|".join(wanted[0]).replace("x", ".")
        return Comparison("matches", self._digits(builder), Pattern(source=f"^(?:{source})$"), wanted[1])


@dataclass(frozen=True)
class _Headers(Symbolic):
    response: Response

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        is_name = isinstance(key, str) and key == key.lower()  # Playwright gives them in lower case only.
        return _Text(self.response, self.response.request, str(key)) if is_name else COMPUTED

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        return NotImplemented if written == "get" else self.item(builder, written)

    def call(self, call: Invocation) -> RuntimeValue:
        return self.item(call.builder, call.take("key"))


@dataclass(frozen=True)
class _Text(Symbolic):
    """The body, or a header."""

    response: Response
    anchor: Draft
    header: str = ""

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        if self.header:
            return builder.compute_at(self.anchor, "read_response_header", [self.header], self.header)
        return builder.compute_at(self.anchor, "read_response_body", [], "body")

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        if not self.response.is_latest(call.builder) or comparison.relation not in ("equals", "contains"):
            return False
        action = f"response_{'header' if self.header else 'body'}_{comparison.relation}"
        values = [self.header] * bool(self.header) + [call.text(comparison.right)]
        return self.response.add_check(call.builder, action, *values, negated=comparison.negated)


@dataclass(frozen=True)
class Partly(Symbolic):
    """What `expect.objectContaining` gives."""

    fields: dict[str, RuntimeValue]
    is_deep: bool = False
    """Objects inside it may have more fields too, as for `toMatchObject`."""


@dataclass(frozen=True)
class Field(Symbolic):
    response: Response
    anchor: Draft
    is_python: bool
    parts: tuple[str | int, ...] = ()
    is_each: bool = False
    """It stands for each item of a list, inside `map`, `some` or a comprehension."""
    is_numeric = True

    @property
    def path(self) -> str:
        def written(part: str | int) -> str:
            if isinstance(part, int) or part == "*":
                return f"[{part}]"
            return f".{part}" if re.fullmatch(r"[\w-]+", part) else f'["{part}"]'

        return "".join(map(written, self.parts)).removeprefix(".") or "$"

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        is_name = isinstance(key, str) and re.fullmatch(r'[^"*]{1,200}', key)
        is_index = isinstance(key, int) and is_number(key) and (key >= 0 or self.is_python)
        is_of_list_of_items = "*" in self.parts and not self.is_each
        if not (is_name or is_index) or is_of_list_of_items or len(self.parts) > _MAX_DEPTH:
            return COMPUTED
        assert isinstance(key, str | int)
        return replace(self, parts=(*self.parts, key))

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        return NotImplemented if self.is_python else self.item(builder, written)

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return self.item(builder, "length")

    def as_callee(self) -> RuntimeValue:
        """In JavaScript, only a call tells a method from a field."""
        return Method(replace(self, parts=self.parts[:-1]), api_name(str(self.parts[-1]))) if self.parts else None

    def call(self, call: Invocation) -> RuntimeValue:
        match call.name, call.arguments:
            case "get", [key] if self.is_python:
                return self.item(call.builder, key)
            case "map" | "some", [Closure() as function] if "*" not in self.parts:
                steps = len(call.builder.drafts)
                result = call.runner.invoke(function, [replace(self, parts=(*self.parts, "*"), is_each=True)])
                if any(not draft.is_implied for draft in call.builder.drafts[steps:]):
                    raise call.unknown()
                return _of_items(call, result)
            case name, _ if name in _CHANGING:
                raise call.unknown()
        return NotImplemented

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        if "*" in self.parts:
            return COMPUTED
        name = next((part for part in reversed(self.parts) if isinstance(part, str)), "body")
        return builder.compute_at(self.anchor, "read_response_field", [self.path], name)

    def as_number(self, builder: StepBuilder) -> RuntimeValue:
        if not isinstance(text := self.as_text(builder), Template):
            return None
        if self.parts[-1:] == ("length",):
            return Number(text, is_whole=True)
        return Number(builder.compute_at(self.anchor, "parse_literal", [text], "number"))

    def parsed(self, builder: StepBuilder, options: dict[str, bool]) -> RuntimeValue:
        text = self.as_text(builder)
        return parse_text(builder, text, options) if isinstance(text, Template) else text

    def matcher(self, call: Invocation, name: str, negated: bool) -> Comparison | None:
        if name in ("to_be_defined", "to_be_undefined"):
            return Comparison("exists", self, negated=negated != (name == "to_be_undefined"))
        if name == "to_have_property":
            field: RuntimeValue = self
            for key in call.literal(call.take("path")).split("."):
                field = field.item(call.builder, key) if isinstance(field, Field) else field
            return Comparison("equals" if call.arguments else "exists", field, call.take("value"), negated)
        if name == "to_match_object":
            return Comparison(
                "equals", self, Partly(call.instance(call.take("object"), dict, "an object"), True), negated
            )
        return Comparison("contains", self, call.take("item"), negated) if name == "to_contain_equal" else None

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        builder, relation, right, negated = call.builder, comparison.relation, comparison.right, comparison.negated
        if self.is_each:
            raise Unconvertible("This checks every item of a list, which cannot be converted.")
        if not self.response.is_latest(builder):
            return self._check_earlier(builder, comparison)

        def add(action: str, *values: Value, negated: bool = negated, is_json: bool = False) -> bool:
            return self.response.add_check(builder, action, self.path, *values, negated=negated, is_json=is_json)

        if relation == "exists":
            return add("response_has_field")
        if relation == "holds":
            return add("response_field_equals", _FALSY[self.is_python], negated=not negated)
        if relation == "is a":
            return add("response_field_type", str(right))
        if relation == "matches" and isinstance(right, Pattern):
            return add("response_field_equals", right)
        if (relation, negated) in _BOUNDS and (limit := number_of(builder, right)):
            bound = call.text(join(builder, [_BOUNDS[relation, negated], limit.digits]))
            return add("response_field_number", bound, negated=False)
        if relation == "contains":
            return self._check_contains(call, comparison)
        if relation != "equals" or (isinstance(right, Symbolic) and right.is_tolerant):
            return False
        if isinstance(right, Partly):
            return self._check_fields(call, right, negated)
        if isinstance(right, Field):  # Its type is not known here.
            return add("response_field_equals", call.text(right))
        return add("response_field_equals", json_text(call, right), is_json=True)

    def _check_contains(self, call: Invocation, comparison: Comparison) -> bool:
        builder, part, negated = call.builder, comparison.right, comparison.negated
        if isinstance(part, dict):
            raise Unconvertible(
                "To look for an object in a list, give some of its fields with expect.objectContaining."
            )
        if self.is_python and isinstance(part, str) and not self.parts:
            field = call.instance(self.item(builder, part), Field, "a plain name")
            return field.check(call, Comparison("exists", field, negated=negated))
        if self.is_python and negated and "*" not in self.parts:  # Of an object, `in` would ask for a key.
            self.response.add_check(builder, "response_field_type", self.path, "object", negated=True)
        wanted = [json_text(call, part.fields if isinstance(part, Partly) else part)]
        if isinstance(part, Field):
            # Its type is not known here. After a space it is a number if it reads as one, and in quotes it is text.
            ways = [(" ", ""), ('"', '"')] if negated else [(" ", "")]
            wanted = [call.text(join(builder, [before, part, after])) for before, after in ways]
        for each in wanted:
            self.response.add_check(builder, "response_field_contains", self.path, each, negated=negated, is_json=True)
        return True

    def _check_fields(self, call: Invocation, wanted: Partly, negated: bool) -> bool:
        if negated:
            return False
        is_deep = wanted.is_deep
        for name, value in wanted.fields.items():
            field = call.instance(self.item(call.builder, name), Field, "fields with plain names")
            if isinstance(value, Comparison) and value.relation == "is a":
                expected = replace(value, left=field)
            else:
                expected = Comparison(
                    "equals", field, Partly(value, True) if is_deep and isinstance(value, dict) else value
                )
            if not field.check(call, expected):
                raise call.unknown()
        return True

    def _check_earlier(self, builder: StepBuilder, comparison: Comparison) -> bool:
        """What is remembered of a field is its text, so its type is checked back where the response was read."""
        kind = {str: "string", Template: "string", int: "number", float: "number"}.get(type(comparison.right))
        if comparison.relation == "contains":
            kind = "string"
        if kind and (comparison.relation == "contains" or not comparison.negated):
            self.anchor.then.append(builder.marker("response_field_type", self.path, kind, line=builder.line))
        return False

    def as_plain(self, builder: StepBuilder, comparison: Comparison) -> Comparison:
        if comparison.relation == "holds":
            return Comparison("matches", self, _FALSY[self.is_python], not comparison.negated)
        if comparison.relation == "equals" and (comparison.right is None or isinstance(comparison.right, bool)):
            return replace(comparison, right=json.dumps(comparison.right))
        return comparison


@dataclass(frozen=True)
class TypeOf(Symbolic):
    field: Field

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        is_plain_type = comparison.relation == "equals" and comparison.right in ("string", "number", "boolean")
        return is_plain_type and self.field.check(call, replace(comparison, relation="is a", left=self.field))


@dataclass(frozen=True)
class SomeItem(Symbolic):
    """A comparison that Python's comprehension makes of each item, for `any`."""

    comparison: Comparison


def _of_items(call: Invocation, result: RuntimeValue) -> RuntimeValue:
    match result:
        case Field(is_each=True) if call.name == "map":
            return replace(result, is_each=False)
        case Comparison("equals", Field(is_each=True) as field, wanted, False) if not isinstance(wanted, dict | list):
            comparison = Comparison("contains", replace(field, is_each=False), wanted)
            return comparison if call.name == "some" else SomeItem(comparison)
    raise call.unknown()


def type_check(call: Invocation) -> Comparison:
    """Read `isinstance(x, list)`, `Array.isArray(x)` or `expect.any(Number)`."""
    subject = None if call.name == "expect.any" else call.take("value")
    kind = Library("Array") if call.name == "Array.isArray" else call.take("type")
    if not isinstance(kind, Library) or kind.path not in _TYPES:
        raise call.unknown()
    return Comparison("is a", subject, _TYPES[kind.path])


def json_text(call: Invocation, thing: RuntimeValue) -> str | Template:
    """Write a value as JSON. A step escapes the variables in it."""
    return call.text(join(call.builder, _json_pieces(call, thing, 0)))


def _json_pieces(call: Invocation, thing: RuntimeValue, depth: int) -> Iterator[RuntimeValue]:
    builder = call.builder
    builder.spend(1, length(thing))
    if depth > _MAX_DEPTH:
        raise Unconvertible("This JSON is nested too deeply.")
    if isinstance(thing, dict):
        yield "{"
        for position, (key, value) in enumerate(thing.items()):
            yield f"{', ' * bool(position)}{json.dumps(key, ensure_ascii=False)}: "
            yield from _json_pieces(call, value, depth + 1)
        yield "}"
    elif isinstance(thing, list):
        yield "["
        for position, value in enumerate(thing):
            yield ", " * bool(position)
            yield from _json_pieces(call, value, depth + 1)
        yield "]"
    elif thing is None or isinstance(thing, str | bool) or is_number(thing):
        yield json.dumps(thing, ensure_ascii=False)
    elif isinstance(thing, Symbolic) and thing.is_numeric and not isinstance(thing, Number):
        yield call.text(thing)
    elif number := number_of(builder, thing):
        yield number.digits
    else:
        text = call.text(thing)
        pieces = text.pieces if isinstance(text, Template) else (text,)
        yield '"'
        for piece in pieces:
            yield json.dumps(piece, ensure_ascii=False)[1:-1] if isinstance(piece, str) else Template(pieces=(piece,))
        yield '"'


@dataclass(frozen=True)
class JsonText(Symbolic):
    """What `JSON.stringify` or `json.dumps` gives. Its spacing may differ, so it converts only as a body."""

    text: str | Template


def stringify(call: Invocation) -> JsonText:
    return JsonText(json_text(call, call.take("value")))
