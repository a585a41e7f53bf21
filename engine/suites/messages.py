"""What a shim tells the bridge."""

from typing import Any, Literal

from engine.model.values import Frozen

StackFrame = tuple[str, int, int]
"""A file, a line and a column."""


class SharedCode(Frozen):
    """A fixture or a hook that serves several tests, and runs as a part of whichever comes first."""

    file: str
    name: str


class TestRef(Frozen):
    id: str
    file: str
    name: str
    retry: int = 0

    @property
    def attempt(self) -> str:
        return f"{self.id} {self.retry}"


class BrowserRef(Frozen):
    name: str
    marker: str = ""
    """The switch that the shim gave its process. With none, it has no debugging port."""


class Invocation(Frozen):
    """A method of Playwright's, under its name in either language, with its arguments."""

    name: str
    args: list[Any] = []
    options: dict[str, Any] = {}
    at: tuple[StackFrame, ...] = ()
    """The suite's frames, the innermost first."""


class CallError(Frozen):
    message: str
    kind: Literal["timeout", "check", "error"]


class Answer(Frozen):
    """How an order went."""

    is_there: bool = False
    error: CallError | None = None
    duration_ms: int = 0
    is_abandoned: bool = False
    """The suite cancelled the call, and takes no more orders about it."""


class Opening(Frozen):
    """A test has opened a browser context."""

    test: TestRef
    fixture: SharedCode | None = None
    browser: BrowserRef | None = None


class Call(Opening, Invocation):
    page: str = ""
    """Chromium's id of the page."""
    url: str = ""
    locator: tuple[Invocation, ...] = ()
    selector: str = ""
    """Stands in for the calls that built its locator, where the shim did not see them."""
    timeout: float = 0
    """In milliseconds, whether stated or by default. 0 is no limit."""
    test_timeout: float = 0
    is_negated: bool = False
    is_soft: bool = False
    """Its failure counts even if it is made again and then holds."""
    test_id_attribute: str = ""
    answer: Answer | None = None
    """Set for a call that has already been made."""


class Closing(Frozen):
    test: TestRef
    pages: tuple[str, ...]
    has_failed: bool = False


class TestError(Frozen):
    message: str
    at: tuple[StackFrame, ...] = ()
    is_check: bool = False


Status = Literal["passed", "failed", "skipped", "interrupted"]


class Ending(Frozen):
    test: TestRef
    status: Status
    errors: tuple[TestError, ...] = ()
    reason: str = ""
