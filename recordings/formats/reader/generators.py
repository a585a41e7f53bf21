"""Values from chance: uuid, random, secrets and Faker. Each becomes a step that makes one of the same kind."""

import re
import string
from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from engine.model.values import Template
from engine.portable.generated import FAKE_KINDS, LONGEST_GENERATED
from recordings.formats.reader.arithmetic import Number
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import COMPUTED, Draft, Library, RuntimeValue, Unconvertible
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import Replacement, replaced
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import is_number, join
from recordings.formats.tree import api_name

ALPHABETS = {
    f"string.{name}": getattr(string, name)
    for name in ("ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits")
}

_FAKE_SYNONYMS = {
    **dict.fromkeys(("person.full_name", "name.full_name", "name.find_name", "name.name"), "name"),
    **dict.fromkeys(("company.name", "company.company_name"), "company"),
    **dict.fromkeys(("phone.number", "cell_phone"), "phone_number"),
    **dict.fromkeys(("zip_code", "zipcode", "postalcode"), "postcode"),
    "noun": "word",
    **{"username": "user_name", "job_title": "job", "full_address": "address", "color.human": "color_name"},
}
_UNIQUE_KINDS = {
    **dict.fromkeys(("email", "safe_email", "free_email", "company_email", "example_email", "email_address"), "email"),
    **dict.fromkeys(("uuid", "uuid4"), "uuid"),
    **dict.fromkeys(("alpha", "alphanumeric", "pystr"), "word"),
    **{"numeric": "number", "password": "password"},
}
_FAKE_GROUPS = (
    *("person", "name", "internet", "company", "phone", "phone_number", "location", "address", "lorem", "finance"),
    *("color", "word", "string", "number", "datatype"),
)


@dataclass(frozen=True)
class Uuid(Symbolic):
    text: Template

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return self.text

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        return replaced(builder, self.text, Replacement("-", "", once=False)) if written == "hex" else NotImplemented

    def call(self, call: Invocation) -> RuntimeValue:
        is_plain_hex = call.name == "to_string" and call.arguments == ["N"]
        return self.attribute(call.builder, "hex") if is_plain_hex else NotImplemented


@dataclass(frozen=True)
class Fraction(Symbolic):
    """What `Math.random()` gives, scaled and moved: a number from `low` up to, but not including, `low + span`."""

    anchor: Draft
    low: float = 0
    span: float = 1

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        other = right if left is self else left
        if not is_number(other):
            return NotImplemented
        if other <= 0 or sign not in ("+", "*"):
            return COMPUTED
        return (
            replace(self, low=self.low + other)
            if sign == "+"
            else Fraction(self.anchor, self.low * other, self.span * other)
        )

    def parsed(self, builder: StepBuilder, options: dict[str, bool]) -> RuntimeValue:
        ends = (self.low, self.low + self.span - 1)
        if not options["whole"] or not all(is_number(end) and end == int(end) for end in ends):
            return COMPUTED
        number = builder.compute_at(self.anchor, "random_integer", [str(int(end)) for end in ends], "random_number")
        return Number(number, is_whole=True)

    def rounded(self, builder: StepBuilder) -> RuntimeValue:
        return replace(self, span=self.span + 1).parsed(builder, {"whole": True})

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return self._after_the_point(builder, "number", 16)

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name == "to_string" and call.arguments in ([36], [16]):
            return self._after_the_point(call.builder, "word" if call.arguments == [36] else "hex", 11)
        return NotImplemented

    def _after_the_point(self, builder: StepBuilder, kind: str, length: int) -> RuntimeValue:
        if (self.low, self.span) != (0, 1):
            return COMPUTED
        return join(builder, ["0.", builder.compute_at(self.anchor, "unique", [kind], "random", {"length": length})])


@dataclass(frozen=True)
class Faker(Symbolic):
    locale: str = ""
    group: str = ""
    """Where JavaScript and Java keep a method, such as `person`."""
    has_groups: bool = False

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        if self.has_groups and not self.group and api_name(written) in _FAKE_GROUPS:
            return replace(self, group=api_name(written))
        return self if written == "unique" else NotImplemented

    def call(self, call: Invocation) -> RuntimeValue:
        path = f"{self.group}.{call.name}"
        kind = _FAKE_SYNONYMS.get(path) or _FAKE_SYNONYMS.get(call.name, call.name)
        call.spread_options()
        if call.name in ("int", "number", "random_int", "pyint", "number_between") and kind not in FAKE_KINDS:
            low = None if call.name == "int" and call.arguments else call.take("min")
            high = call.take("max")
            call.finish()
            return _integer(
                call,
                low or 0,
                call.integer(low or 0) + 9999 if high is None else high,
                is_open=call.name == "number_between",
            )
        if kind in _UNIQUE_KINDS:
            length = None if _UNIQUE_KINDS[kind] in ("email", "uuid") else call.take("length")
            call.finish()
            return _unique(
                call, _UNIQUE_KINDS[kind], length or (1 if kind in ("alpha", "alphanumeric", "numeric") else None)
            )
        if kind not in FAKE_KINDS or kind == "date_of_birth":
            raise Unconvertible("This method of Faker's cannot be converted. Names, addresses, words and numbers can.")
        call.finish()
        return call.builder.compute("fake", [kind], kind, {"locale": self.locale} if self.locale else {})


def _unique(call: Invocation, kind: str, length: RuntimeValue = None) -> Template:
    options: dict[str, JsonValue] = {} if length is None else {"length": call.integer(length)}
    if length is not None and not 0 < call.integer(length) <= LONGEST_GENERATED:
        raise call.unknown()
    return call.builder.compute("unique", [kind], kind if kind in ("uuid", "email") else f"random_{kind}", options)


def _integer(call: Invocation, low: RuntimeValue, high: RuntimeValue, *, is_open: bool = False) -> Number:
    ends = [str(call.integer(low)), str(call.integer(high) - is_open)]
    return Number(call.builder.compute("random_integer", ends, "random_number"), is_whole=True)


def _between(call: Invocation) -> Number:
    """Only Python's `randint` includes its upper end."""
    low, high = call.arguments if len(call.arguments) == 2 else (0, call.take("stop"))
    if len(call.arguments) not in (0, 2) or call.options:
        raise call.unknown()
    return _integer(call, low, high, is_open=call.name != "random.randint")


def _characters(call: Invocation) -> Template:
    """The characters are drawn from a part of the alphabet, which chance could have done too."""
    alphabet, length = call.literal(call.take("population")), call.options.pop("k", 1)
    call.finish()
    for kind, needed in (("word", string.ascii_lowercase), ("hex", "0123456789abcdef"), ("number", string.digits)):
        if set(needed) <= set(alphabet):
            return _unique(call, kind, length)
    raise call.unknown()


def _token(call: Invocation) -> Template:
    size = call.integer(call.take("nbytes") or 32)
    return _unique(call, "hex", size * 2 if call.name.endswith("hex") else (size * 4 + 2) // 3)


@dataclass(frozen=True)
class _Bytes(Symbolic):
    count: int

    def call(self, call: Invocation) -> RuntimeValue:
        is_hex = call.name == "to_string" and call.arguments == ["hex"]
        return _unique(call, "hex", self.count * 2) if is_hex else NotImplemented


def _faker(call: Invocation) -> Faker:
    locale = call.literal(call.take("locale") or "")
    call.finish()
    if not re.fullmatch(r"(?:[a-z]{2,3}(?:[_-][A-Z]{2})?)?", locale):
        raise call.unknown()
    return Faker(locale, has_groups=call.runner.language != "python")


def _seed(call: Invocation) -> None:
    raise Unconvertible("A seed cannot be converted, because a run makes its own random values.")


SEEDS = dict.fromkeys(("random.seed", "faker.Faker.seed"), _seed)
HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(
        ("uuid.uuid4", "uuid.uuid1", "UUID.randomUUID", "Guid.NewGuid"), lambda c: Uuid(_unique(c, "uuid"))
    ),
    **dict.fromkeys(("crypto.randomUUID", "uuid.v4"), lambda call: _unique(call, "uuid")),
    **dict.fromkeys(("random.randint", "random.randrange", "secrets.randbelow", "crypto.randomInt"), _between),
    **dict.fromkeys(("Random.nextInt", "Random.Next", "Random.Shared.Next", "ThreadLocalRandom.nextInt"), _between),
    **dict.fromkeys(("random.choice", "random.choices", "secrets.choice"), _characters),
    **dict.fromkeys(("secrets.token_hex", "secrets.token_urlsafe"), _token),
    **dict.fromkeys(("Math.random", "random.random"), lambda call: Fraction(call.builder.anchor())),
    **dict.fromkeys(("faker.Faker", "Faker"), _faker),
    "crypto.randomBytes": lambda call: _Bytes(call.integer(call.take("size"))),
    "Random": lambda call: COMPUTED if call.arguments else Library("Random"),
    "ThreadLocalRandom.current": lambda _: Library("ThreadLocalRandom"),
}
