"""The small syntax tree that every language is lowered to. What has no node here is `Unsupported`."""

import re
from dataclasses import dataclass
from functools import lru_cache

LOOP = "A loop cannot be converted. Write its steps out one by one."
BRANCH = "A branch cannot be converted. Write one test for each path."
CATCH = "Catching errors cannot be converted, because a failed step ends its test."
THROW = "Raising an error cannot be converted. Use an assertion."
STATEMENT = "This kind of statement cannot be converted."
EXPRESSION = "This kind of expression cannot be converted."
CONSTRUCTOR = "__init__"
HIDDEN = "#"
"""Starts a name that a lowering makes up, which so cannot be one of the file's."""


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
    """As written, since it may be a key of the file's own data. `snake_case` gives Playwright's Python name."""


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
    """As Python spells it, or `??`."""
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


Statement = Do | Assign | Assert | Return | Yield


@dataclass(frozen=True, slots=True)
class Program:
    body: tuple[Statement, ...]
    finds_tests_by_name: bool = False
    """Whether functions named test… are tests, as they are to pytest."""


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


@lru_cache(maxsize=1024)
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
