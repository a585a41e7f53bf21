"""A test as it is written, before its lines are read."""

from dataclasses import dataclass, field


@dataclass
class Entry:
    """A line that must become steps."""

    line: int
    text: str = ""
    parts: dict[str, str] | None = None
    """Its element, action, value and so on, where it is not a sentence."""
    exact: bool = False
    expected: bool = False
    comment: str = ""
    problem: str = ""
    may_be_prose: bool = False
    """It stands where a description would, so a problem with it says how to mark one."""
    indent: int = 0
    rank: int = 0
    """Its line's. Together they say whether it is under a condition or a loop."""
    number: int | None = None
    """The step's own, by which a loop may name it."""
    table: list[list[str]] = field(default_factory=list)
    """The rows that it goes through, if it starts a loop."""


@dataclass
class Data:
    columns: list[str]
    line: int
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    delimiter: str = ","


@dataclass
class Draft:
    name: str = ""
    line: int = 1
    entries: list[Entry] = field(default_factory=list)
    teardown: list[Entry] = field(default_factory=list)
    url: str = ""
    tags: list[str] = field(default_factory=list)
    description: list[str] = field(default_factory=list)
    data: Data | None = None
    data_file: tuple[int, str] | None = None
    """The line that names a file of data, and its name."""
    variables: dict[str, str] = field(default_factory=dict)
    """Values that the text gives a name, such as "user: ada" under "Test data"."""


@dataclass
class Document:
    shared: Draft = field(default_factory=Draft)
    """What comes before the tests and holds for all of them. Its name is the file's title."""
    tests: list[Draft] = field(default_factory=list)
    files: dict[str, Draft] = field(default_factory=dict)
    """Each holds the rows of a file of data."""
    remarks: list[tuple[int, str]] = field(default_factory=list)
    """How lines were taken that might have been meant as steps."""
