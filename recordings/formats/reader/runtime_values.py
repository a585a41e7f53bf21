"""What the names in a file stand for while it is read.

Beside these, a value may be None, a number, text (`str` or `Template`), a `Pattern`, a list or a dict.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import JsonValue

from engine.model.locators import Part
from engine.model.values import Pattern, Value
from recordings.formats import tree
from recordings.formats.parsed import Note

RuntimeValue = object
UNSET = object()
"""What a name held before it was first assigned."""


class Unconvertible(Exception):
    """The statement that is being read cannot be converted. The message never quotes a string from the file."""


class Returned(Exception):
    """Carries a function's result out of the blocks around its `return`."""

    def __init__(self, value: RuntimeValue) -> None:
        self.value = value


@dataclass(frozen=True)
class Unknown:
    """A value that only running the file would give. It becomes a problem where a step needs it."""

    reason: str
    inert: bool = False
    """Whether it is mere data, such as the time, so that calling its methods does nothing to the test."""
    origin: Note | None = None
    """The import that it came from, which is a problem too for any test that uses it."""


MISSING = Unknown("This reads a key or a field that has no value in the file.")
COMPUTED = Unknown("A value here is computed when the file runs, so it cannot be converted.", inert=True)


class GlobalPattern(Pattern):
    """One with JavaScript's flag `g`, which only replacing heeds."""


def undefined(name: str) -> Unknown:
    return Unknown(f"{name[:60]} is not defined in this file, so it cannot be converted.")


@dataclass(frozen=True)
class Library:
    """A name that the language, Playwright or a test runner provides, such as `os.environ`."""

    path: str
    fixtures: tuple[tuple[str, RuntimeValue], ...] = field(default=(), compare=False)
    """Those that `test.extend` has added to it, by their names."""


@dataclass(frozen=True)
class Builtin:
    """A function that a test runner gives to one test or fixture. It takes the call's arguments and keywords."""

    call: Callable[[list[RuntimeValue], dict[str, RuntimeValue]], RuntimeValue]


@dataclass(frozen=True)
class Method:
    owner: RuntimeValue
    name: str


@dataclass(eq=False)
class Scope:
    parent: "Scope | None" = None
    is_class: bool = False
    names: dict[str, RuntimeValue] = field(default_factory=dict)
    definitions: "list[Closure | Class]" = field(default_factory=list)
    """In order, with those that a later one of the same name has replaced."""

    def holding(self, name: str) -> "Scope | None":
        scope: Scope | None = self
        while scope and name not in scope.names:
            scope = scope.parent
        return scope


@dataclass(frozen=True)
class Mark:
    """A decorator, or `pytest.param`."""

    path: str
    line: int
    arguments: tuple[RuntimeValue, ...] = ()
    keywords: dict[str, RuntimeValue] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Closure:
    function: tree.Function
    scope: Scope
    marks: tuple[Mark, ...] = ()
    instance: "Instance | None" = None

    def mark(self, path: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.path == path), None)


@dataclass(frozen=True, eq=False)
class ContextManager:
    """A call to a function with `@contextmanager`, whose body has yet to be read."""

    closure: Closure
    scope: Scope


@dataclass(frozen=True, eq=False)
class Class:
    definition: tree.Class
    scope: Scope
    marks: tuple[Mark, ...] = ()


@dataclass(eq=False)
class Instance:
    kind: Class
    fields: dict[str, RuntimeValue] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Type:
    definition: tree.Type
    scope: Scope
    """The one that it is declared in."""


@dataclass(frozen=True, eq=False)
class Object:
    """An instance of a `Type`."""

    scope: Scope


@dataclass(frozen=True, eq=False)
class Overloads:
    closures: tuple[Closure, ...]


@dataclass(frozen=True, eq=False)
class Getter:
    closure: Closure


@dataclass(eq=False)
class Context:
    viewport: tuple[str, str] | None = None
    viewport_line: int = 0
    base_url: str = ""
    base_url_variable: str = ""
    touch_line: int = 0
    """Where the file asks for a touch screen, if it does."""


@dataclass(frozen=True)
class Browser:
    defaults: Context = field(default_factory=Context)
    """What its new contexts start from."""


@dataclass(eq=False)
class Page:
    tab: str = ""
    """Empty until the page is given to a variable, which may be well after the step that opens it."""
    blank: bool = True
    closed: bool = False
    context: Context | None = None


@dataclass(frozen=True)
class Element:
    """A locator. With no parts it is the page itself, as the start of a chain."""

    page: Page
    parts: tuple[Part, ...] = ()
    size: int = 0
    """Its parts, with those of the locators inside them."""
    characters: int = 0


@dataclass(eq=False)
class Draft:
    """A step that later statements may still complete."""

    action: str
    line: int
    subject: Element
    values: list[Value | Page] = field(default_factory=list)
    options: dict[str, JsonValue] = field(default_factory=dict)
    negated: bool = False
    timeout_ms: int | None = None
    soft: bool = False
    comment: str = ""
    default_timeout_ms: int | None = None
    is_implied: bool = False
    """The steps around it say the same, so it is left out."""
    precedes_look: bool = False
    """It only waits before a check that looks once, and goes if that check is to try again."""
    condition: bool = False
    then: "list[Draft]" = field(default_factory=list)
    """Steps that later code turned out to need here: a value to remember, or a note for a teardown."""
    is_shared: bool = False
    """The file runs it once for several tests."""


@dataclass(eq=False)
class Milestone:
    """A place in the test that a failure may keep it from."""

    after: Draft | None
    """None where no step comes before it."""
    line: int
    variable: str = ""
    """The one that is set there, once a condition asks."""


@dataclass(frozen=True, eq=False)
class Write:
    """An assignment to a name, a field or a list."""

    holder: dict[str, RuntimeValue] | list[RuntimeValue]
    key: str | int
    old: RuntimeValue
    """Of a list, all of its items."""
    milestone: Milestone

    @property
    def is_first_after_a_step(self) -> bool:
        was_empty = isinstance(self.holder, list) or self.old is UNSET or self.old in (None, False, "")
        return was_empty and self.milestone.after is not None


@dataclass(frozen=True)
class Finally:
    entered: Milestone
    """The start of its `try`."""
    steps: list[Draft]


@dataclass(eq=False)
class Event:
    """Something that the test has begun to wait for."""

    kind: str
    line: int
    page: Page | None
    steps_before: int
    timeout_ms: int | None = None
    url: Value | None = None
    result: RuntimeValue = None
    must_succeed: bool = False
    """The response that it waits for must have a status of 2xx."""
    start: Draft | None = None
    """The step that starts the waiting."""
    options: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True)
class Download:
    draft: Draft


@dataclass(frozen=True)
class FileChooser:
    click: Draft
    moment: int


@dataclass(eq=False)
class Dialog:
    accepted: bool | None = None
    options: dict[str, JsonValue] = field(default_factory=dict)
    answer: tuple[Value, ...] = ()
    showing: bool = True
    listener: Closure | None = None
    """None once it has removed itself, so that it answers only this dialog."""


@dataclass(frozen=True)
class Reading:
    """Something read from the browser. Compared at once, it becomes a check; kept as text, a variable."""

    source: Element | Download | Dialog
    method: str
    moment: int
    """The builder's moment when it was read."""
    steps_before: int
    attribute: Value | None = None
    trimmed: bool = False
    timeout_ms: int | None = None


@dataclass(frozen=True)
class Expectation:
    subject: RuntimeValue
    negated: bool = False
    soft: bool = False
    polls: bool = False
    """It is `expect.poll`, which reads its subject again until the check holds."""
    timeout_ms: int | None = None


@dataclass(frozen=True)
class Comparison:
    """A comparison, which matters once it is asserted."""

    relation: str
    """One of equals, contains, among, starts, ends, matches, exceeds, reaches, holds, exists, "is a" and all."""
    left: RuntimeValue
    right: RuntimeValue = None
    negated: bool = False
