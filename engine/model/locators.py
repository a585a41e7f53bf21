"""A locator is a chain of parts. Each part names one Playwright call, which serves to run it and to show it."""

import hashlib
import json
import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from engine.model.literals import written
from engine.model.values import Frozen, Pattern, Template, Value, Variables, resolve

DESCRIBED_ROLES = {
    **{same: same for same in ("button", "link", "checkbox", "switch", "tab", "slider", "dialog", "row", "heading")},
    **{same: same for same in ("cell", "table", "form", "menu", "navigation")},
    **{"image": "img", "item": "listitem", "card": "article", "header": "banner", "footer": "contentinfo"},
    **{"sidebar": "complementary", "section": "region", "message": "alert"},
}


class Call(NamedTuple):
    """A method with its arguments, or a property when `args` is None."""

    name: str
    args: tuple[Any, ...] | None = None
    options: tuple[tuple[str, Any], ...] = ()


def _given(**options: Any) -> tuple[tuple[str, Any], ...]:
    return tuple((name, value) for name, value in options.items() if value is not None)


class ByRole(Frozen):
    kind: Literal["role"]
    role: str
    name: Value | None = None
    exact: bool = False
    description: Value | None = None
    level: int | None = None
    checked: bool | None = None
    disabled: bool | None = None
    expanded: bool | None = None
    include_hidden: bool | None = None
    pressed: bool | None = None
    selected: bool | None = None

    def call(self) -> Call:
        options = {name: value for name, value in self if name not in ("kind", "role")}
        return Call("get_by_role", (self.role,), _given(**options | {"exact": self.exact or None}))


class ByText(Frozen):
    kind: Literal["text", "label", "placeholder", "alt_text", "title", "test_id"]
    text: Value
    exact: bool = False

    def call(self) -> Call:
        return Call(f"get_by_{self.kind}", (self.text,), _given(exact=self.exact or None))


class BySelector(Frozen):
    """CSS, XPath or any other selector of Playwright's."""

    kind: Literal["selector"]
    selector: str | Template

    def call(self) -> Call:
        return Call("locator", (self.selector,))


class Frame(Frozen):
    """Enters the frame that the chain has reached or, as `any_frame`, searches all of them."""

    kind: Literal["frame", "any_frame"]

    def call(self) -> Call:
        return Call("content_frame") if self.kind == "frame" else Call("frame_locator", ())


class Nth(Frozen):
    kind: Literal["nth"]
    index: int
    implied: bool = False
    """Nobody asked for a position: the recording's format takes the first match of any locator."""

    def call(self) -> Call:
        return {0: Call("first"), -1: Call("last")}.get(self.index) or Call("nth", (self.index,))


class Filter(Frozen):
    kind: Literal["filter"]
    has_text: Value | None = None
    has_not_text: Value | None = None
    has: "Locator | None" = None
    has_not: "Locator | None" = None
    visible: bool | None = None

    def call(self) -> Call:
        return Call("filter", (), _given(**{name: value for name, value in self if name != "kind"}))


class Combine(Frozen):
    kind: Literal["and_", "or_", "within"]
    other: "Locator"

    def call(self) -> Call:
        return Call(self.kind, (self.other,))


class Described(Frozen):
    """What a person calls an element or, before the last part, a region around it. Discovery finds the real locator."""

    kind: Literal["described"]
    name: str | Template
    """It may be empty where the noun says enough, as in "the dialog"."""
    noun: str = "element"
    index: int | None = None
    """Which of several, where the person said: 0 is the first and -1 the last."""

    def call(self) -> Call:
        """The strictest plain reading, for where there is no discovery."""
        if self.noun in ("text", "region"):
            return Call("get_by_text", (self.name,))
        role = DESCRIBED_ROLES.get(self.noun)
        if role or not self.name:
            is_whole = self.noun not in ("row", "item", "card")
            return Call("get_by_role", (role or self.noun,), _given(name=self.name or None, exact=is_whole or None))
        return Call(
            "get_by_label" if self.noun in ("field", "list") else "get_by_text", (self.name,), (("exact", True),)
        )

    def __str__(self) -> str:
        place = "" if self.index is None else "last" if self.index < 0 else f"no. {self.index + 1}"
        return " ".join(filter(None, ("the", place, written(self.name) if self.name else "", self.noun)))


Part = Described | ByRole | ByText | BySelector | Frame | Nth | Filter | Combine


class Locator(Frozen):
    parts: tuple[Annotated[Part, Field(discriminator="kind")], ...] = Field(min_length=1)

    def then(self, *parts: Part) -> "Locator":
        return Locator(parts=self.parts + parts)

    @property
    def as_written(self) -> "Locator":
        return Locator(parts=tuple(part for part in self.parts if not (isinstance(part, Nth) and part.implied)))

    @property
    def is_described(self) -> bool:
        return isinstance(self.parts[-1], Described)

    @property
    def key(self) -> str:
        """The same for equal locators, in every process and release."""
        return hashlib.sha256(json.dumps(self.dump(), sort_keys=True).encode()).hexdigest()[:32]

    @property
    def has_variables(self) -> bool:
        return '"pieces":' in self.model_dump_json()

    @property
    def enters_a_frame(self) -> bool:
        return any(isinstance(part, Frame) for part in self.parts)

    def on(self, root: Any, variables: Variables, test_id_attribute: str = "data-testid") -> Any:
        """Return Playwright's locator, starting from the page or frame `root`.

        Playwright's own test id attribute is one for the whole driver, which the scenarios of all projects share.
        """

        def argument(value: Any) -> Any:
            if isinstance(value, Locator):
                return value.on(root, variables, test_id_attribute)
            return resolve(value, variables) if isinstance(value, Template | Pattern) else value

        found = root
        for name, args, options in (part.call() for part in self.parts):
            if name == "get_by_test_id" and args and test_id_attribute != "data-testid":
                name, args = "locator", (_test_id_selector(test_id_attribute, argument(args[0])),)
            found = getattr(found, name)
            if args is not None:
                found = found(*map(argument, args), **{option: argument(value) for option, value in options})
        return found

    def __str__(self) -> str:
        if self.is_described:
            return " in ".join(map(str, reversed(self.parts)))
        return ".".join(_show(part.call()) for part in self.parts)


def _test_id_selector(attribute: str, test_id: str | re.Pattern[str]) -> str:
    """Write the selector that Playwright's `get_by_test_id` would."""
    if isinstance(test_id, str):
        escaped = re.sub(r'["\\]', r"\\\g<0>", test_id)
        return f'internal:testid=[{attribute}="{escaped}"s]'
    source = re.sub(r"""\\.|(["'`>/])""", lambda found: f"\\{found[1]}" if found[1] else found[0], test_id.pattern)
    flags = "".join(letter for letter, flag in zip("ism", (re.I, re.S, re.M), strict=True) if test_id.flags & flag)
    return f"internal:testid=[{attribute}=/{source}/{flags}]"


def _show(call: Call) -> str:
    def argument(value: Any) -> str:
        if isinstance(value, Locator):
            return f"page.{value}"
        return written(value) if isinstance(value, str | Template | Pattern) else repr(value)

    if call.args is None:
        return call.name
    arguments = [*map(argument, call.args), *(f"{option}={argument(value)}" for option, value in call.options)]
    return f"{call.name}({', '.join(arguments)})"


def chain(*parts: Part) -> Locator:
    return Locator(parts=parts)


def described(name: str | Template, noun: str = "element", index: int | None = None) -> Described:
    return Described(kind="described", name=name, noun=noun, index=index)


def selector(text: str) -> BySelector:
    return BySelector(kind="selector", selector=text)


FIRST_MATCH = Nth(kind="nth", index=0, implied=True)

Filter.model_rebuild()
Combine.model_rebuild()
