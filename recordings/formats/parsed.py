"""What every parser is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from engine.model.steps import InFlow, Step

SKIPPING = ("@skip", "@ignore", "@disabled")
"""The tags that keep a test from being run."""
Table = tuple[tuple[str, ...], ...]
Rewordings = Callable[[str], list[str] | None]
"""Gives the sentences that a model has offered for a line of English."""


class Flows(Protocol):
    """A project's flows."""

    def __call__(self, text: str, table: Table) -> list[Step] | None:
        """Return the steps that a line of Gherkin and its table stand for, if it is the phrase of a detected flow."""

    def definitions(self, own: list["FlowDefinition"]) -> list["FlowDefinition"]:
        """Return the defined flows for a file that has these of its own. Of two with one title, the first counts."""


@dataclass(frozen=True)
class Upload:
    """What every parser is given."""

    text: str
    """With no byte order mark, and \\n for every line end."""
    suffix: str
    """In lower case."""
    flows: Flows | None = None
    rewordings: Rewordings | None = None


@dataclass(frozen=True)
class Note:
    """Something to tell the user about a line. It never quotes a string from the file, which might be a password."""

    line: int
    message: str


@dataclass(frozen=True)
class FlowDefinition:
    """A flow as a person wrote it."""

    title: str
    text: str
    line: int = 0
    """That of its title, from which its own lines are counted."""
    former_titles: tuple[str, ...] = ()
    problems: tuple[Note, ...] = ()
    passwords: tuple[str, ...] = ()
    is_copy: bool = False
    """It came with a .feature file, which may have been downloaded from this very project."""

    @property
    def has_title(self) -> bool:
        """Whether its title, which is its line 0, can be read."""
        return all(note.line for note in self.problems)


@dataclass(frozen=True)
class ParsedAction:
    step: Step
    line: int
    comment: str = ""
    """What the author says about the steps that start here, such as the title of a `test.step`."""
    keyword: str = ""
    """Given, When or the like, where the file is Gherkin."""
    flow: InFlow | None = None
    """It is kept apart from the step while a test's steps are put in order."""


@dataclass
class ParsedTest:
    name: str
    """As a person would write it, or empty where the file has only a recorder's default such as `test_example`."""
    line: int
    actions: list[ParsedAction] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    """Each with its @."""
    skipped: bool = False
    outline: str = ""
    """The title of the outline that it is a row of."""
    description: str = ""
    problems: list[Note] = field(default_factory=list)
    """Statements that could change this test's meaning and were not converted. They keep it from passing."""
    warnings: list[Note] = field(default_factory=list)


@dataclass
class ParsedFile:
    tests: list[ParsedTest]
    title: str = ""
    """The name of the group of tests, where the file gives one."""
    description: str = ""
    tags: list[str] = field(default_factory=list)
    background: int = 0
    """How many steps of each test the file gives as its Background."""
    listing: str = ""
    """Its text with the passwords masked, where the format does not put them in quotes."""
    base_url: str = ""
    """What relative addresses start from, where the file says."""
    base_url_variable: str = ""
    """The variable that the file takes its base URL from. `base_url` is then what it falls back on."""
    flows: list[FlowDefinition] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)
    """Like a test's problems, but outside any test, so they keep all of them from passing."""
    warnings: list[Note] = field(default_factory=list)

    @property
    def steps(self) -> list[Step]:
        return [action.step for test in self.tests for action in test.actions]

    @property
    def all_problems(self) -> list[Note]:
        return [*self.problems, *(note for test in self.tests for note in test.problems)]


class Unreadable(Exception):
    """Nothing in the file can be used."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line, self.message = line, message
