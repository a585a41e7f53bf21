"""The small syntax tree that every language is lowered to. What has no node here is `Unsupported`."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

LOOP = "A loop can be converted only over a list that the file spells out, or a fixed number of times."
BRANCH = "This branch cannot be converted. An if statement may ask about an element, or about a value from the page."
CATCH = "Catching errors cannot be converted, because a failed step ends its test."
THROW = "Raising an error cannot be converted. Use an assertion."
STATEMENT = "This kind of statement cannot be converted."
EXPRESSION = "This kind of expression cannot be converted."
CONSTRUCTOR = "__init__"
HIDDEN = "#"
"""Starts a name that a lowering makes up, which so cannot be one of the file's."""
PRIMARY_CONSTRUCTOR = f"{HIDDEN}primary"
"""Takes the parameters that follow the name of a class."""
BASE_ARGUMENTS = f"{HIDDEN}base"
"""Holds the primary constructor's call to its parent's."""
SUBSCRIBE = f"{HIDDEN}on"
"""Adds a listener that is given the sender before the event."""

OTHER_KEYWORDS = "**"
"""The key of the parameter that takes the keywords which no other does."""

DIALOG_OPENED = f"{HIDDEN}dialog_opened"
"""Requires that the last action has opened a dialog."""
TEST_ANNOTATIONS = (
    *("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"),
    *("TestCase", "TestCaseSource", "TestMethod", "DataTestMethod", "Fact", "Theory"),
)

_SYNONYMS = {"navigate": "goto", "dbl_click": "dblclick", "dispose": "close"}

Language = Literal["python", "javascript", "java", "csharp"]


@dataclass(frozen=True, slots=True)
class Unsupported:
    message: str


@dataclass(frozen=True, slots=True)
class Constant:
    value: str | int | float | bool | None


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Attribute:
    owner: "Expression"
    name: str
    """As written, since it may be a key of the file's own data. `api_name` gives Playwright's Python name."""


@dataclass(frozen=True, slots=True)
class Index:
    owner: "Expression"
    key: "Expression"


@dataclass(frozen=True, slots=True)
class Call:
    line: int
    callee: "Expression"
    arguments: tuple["Expression", ...] = ()
    keywords: "Record | None" = None


@dataclass(frozen=True, slots=True)
class Await:
    """Also the end of a `with` block, which is where Python waits for an expected event."""

    value: "Expression"


@dataclass(frozen=True, slots=True)
class Interpolation:
    pieces: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Regex:
    source: str
    flags: str


@dataclass(frozen=True, slots=True)
class Items:
    items: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Record:
    entries: tuple[tuple["Expression | None", "Expression"], ...]
    """An entry without a key spreads another record into this one."""


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    """As Python spells it, `??`, `range`, or `?:` with its condition first."""
    operands: tuple["Expression", ...]


@dataclass(frozen=True, slots=True)
class Import:
    line: int
    module: str
    member: str = ""


@dataclass(frozen=True, slots=True)
class Slot:
    """A parameter, or one part of a value that is taken apart."""

    key: str | int
    target: "Target"
    default: "Expression | None" = None
    kind: str = ""
    """The name of its type, where the language has one."""


@dataclass(frozen=True, slots=True)
class Unpack:
    slots: tuple[Slot, ...]


@dataclass(frozen=True, slots=True)
class Function:
    line: int
    parameters: tuple[Slot, ...]
    body: tuple["Statement", ...]
    name: str = ""
    decorators: tuple["Expression", ...] = ()


@dataclass(frozen=True, slots=True)
class Class:
    """Its methods take the instance as their first parameter."""

    line: int
    name: str
    body: tuple["Statement", ...]
    inherits: bool = False
    decorators: tuple["Expression", ...] = ()
    is_test_case: bool = False
    """Its one base is unittest's `TestCase`."""


@dataclass(frozen=True, slots=True)
class Annotation:
    line: int
    name: str
    entries: tuple[tuple[str | None, "Expression"], ...] = ()
    """Its arguments, with their names where they have one."""


@dataclass(frozen=True, slots=True)
class Method:
    function: Function
    is_static: bool = False
    annotations: tuple[Annotation, ...] = ()
    is_property: bool = False

    @property
    def is_test(self) -> bool:
        return any(annotation.name in TEST_ANNOTATIONS for annotation in self.annotations)


@dataclass(frozen=True, slots=True)
class Initializer:
    """A field with its value, an inner class, or a block that runs when an object or its class is made."""

    statement: "Statement"
    is_static: bool = False


Member = Method | Initializer


@dataclass(frozen=True)
class Members:
    methods: tuple[Method, ...]
    """Without the tests."""
    initializers: tuple["Statement", ...]

    @cached_property
    def assignments(self) -> tuple["Statement", ...]:
        """The initializers that give a value to a field which exists already, and the blocks among them."""
        return tuple(
            replace(one, target=Attribute(Name("this"), one.target.name))
            if isinstance(one, Assign) and isinstance(one.target, Name)
            else one
            for one in self.initializers
            if one.value != Constant(None) and not isinstance(one.value, Type)
        )


@dataclass(frozen=True)
class Type:
    """A class of Java or C#. Its methods reach its fields without naming the instance."""

    line: int
    name: str
    base: str
    members: tuple[Member, ...]
    annotations: tuple[Annotation, ...] = ()
    is_abstract: bool = False

    @cached_property
    def static(self) -> Members:
        return self._only(is_static=True)

    @cached_property
    def instance(self) -> Members:
        return self._only(is_static=False)

    def _only(self, *, is_static: bool) -> Members:
        members = [member for member in self.members if member.is_static == is_static]
        methods = tuple(one for one in members if isinstance(one, Method) and not one.is_test)
        statements = [one.statement for one in members if isinstance(one, Initializer)]
        return Members(methods, tuple(sorted(statements, key=lambda one: not isinstance(one.value, Type))))


Expression = (
    Unsupported
    | Constant
    | Name
    | Attribute
    | Index
    | Call
    | Await
    | Interpolation
    | Regex
    | Items
    | Record
    | Operation
    | Import
    | Function
    | Class
    | Type
)
Target = Expression | Unpack


@dataclass(frozen=True, slots=True)
class Do:
    line: int
    value: Expression


@dataclass(frozen=True, slots=True)
class Assign:
    line: int
    target: Target
    value: Expression
    declares: bool = True
    """False where the name may belong to an enclosing function."""


@dataclass(frozen=True, slots=True)
class Assert:
    line: int
    value: Expression


@dataclass(frozen=True, slots=True)
class Return:
    line: int
    value: Expression


@dataclass(frozen=True, slots=True)
class Yield:
    line: int
    value: Expression


@dataclass(frozen=True, slots=True)
class If:
    line: int
    value: Expression
    body: tuple["Statement", ...]
    otherwise: tuple["Statement", ...] = ()


@dataclass(frozen=True, slots=True)
class For:
    line: int
    target: Target
    value: Expression
    body: tuple["Statement", ...]
    counts: bool = False
    """Its target is a counter, which the body could change."""


@dataclass(frozen=True, slots=True)
class Try:
    line: int
    body: tuple["Statement", ...]
    final: tuple["Statement", ...]
    value: Expression = Constant(None)


@dataclass(frozen=True, slots=True)
class While:
    line: int
    value: Expression
    body: tuple["Statement", ...]


@dataclass(frozen=True, slots=True)
class With:
    line: int
    target: Target
    value: Expression
    body: tuple["Statement", ...]


Statement = Do | Assign | Assert | Return | Yield | If | For | While | Try | With
CONTINUE = Unsupported("A continue can be converted only at the end of an if that is directly in its loop.")


@dataclass(frozen=True, slots=True)
class Program:
    body: tuple[Statement, ...]
    language: Language = "javascript"
    """Which says how its tests are found, and which names it has built in."""


def branch(line: int, condition: Expression, body: tuple[Statement, ...], otherwise: tuple[Statement, ...]) -> If:
    """Return an `if` that asks one thing, with the rest of an `and` or an `or` in an `if` inside it."""
    match condition:
        case Operation("and", (first, second)):
            return branch(line, first, (branch(line, second, body, otherwise),), otherwise)
        case Operation("or", (first, second)):
            return branch(line, first, body, (branch(line, second, body, otherwise),))
    return If(line, condition, body, otherwise)


def yields(statement: Statement) -> bool:
    return any(map(yields, statement.body)) if isinstance(statement, Try) else isinstance(statement, Yield)


def without_early_exits(body: tuple[Statement, ...], *, of_loop: bool = False) -> tuple[Statement, ...]:
    """Turn a function's `if (…) return;`, or a loop's `continue`, into an `if` whose other branch is the rest."""
    rest: list[Statement] = []
    for statement in reversed(body):
        match statement:
            case If(_, _, (*steps, last), ()) if (
                last == Do(last.line, CONTINUE) if of_loop else last == Return(last.line, Constant(None))
            ):
                rest = [replace(statement, body=tuple(steps), otherwise=tuple(reversed(rest)))]
            case _:
                rest.append(statement)
    return tuple(reversed(rest))


def text(value: str) -> Constant | Unsupported:
    """Return the node for a string literal. Escapes can spell characters that no database stores."""
    try:
        whole = value.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
    except UnicodeDecodeError:
        return Unsupported("Text with half of a surrogate pair cannot be stored.")
    return Unsupported("Text with a NUL character cannot be stored.") if "\0" in whole else Constant(whole)


def snake_case(name: str) -> str:
    # No name of Playwright's is long, and the cache should not hold a file's megabytes.
    return _snake_case(name[:60])


def api_name(name: str) -> str:
    """Return the one name that the reader has for a member of Playwright's, whichever language spells it."""
    name = snake_case(name).removesuffix("_async")
    return _SYNONYMS.get(name, name)


@lru_cache(maxsize=1024)
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
