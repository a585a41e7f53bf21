"""Where a suite's own code built a locator, and where it used it."""

from typing import Literal

from pydantic import Field

from engine.model.locators import Locator
from engine.model.values import Frozen


class CallSite(Frozen):
    """A call in a suite's source, as a stack frame gave it."""

    path: str
    """Relative to the suite's folder, with forward slashes."""
    line: int = Field(ge=1)
    column: int = Field(0, ge=0)
    """From 1, as Node counts. It is 0 where the frame gives none."""
    text: str = ""
    """The whole lines of the statement that holds the call, as they were when it ran."""
    first_line: int = Field(1, ge=1)
    """The line on which `text` starts."""
    occurrence: int = Field(0, ge=0)
    occurrences: int = Field(1, ge=1)
    """Which of the file's statements with that text it is, from 0, and of how many. That finds it if it moves."""
    block: int = 0
    """The line on which the block that holds the statement starts."""
    quote: Literal['"', "'"] = '"'
    """The one that the file mostly uses."""
    is_async: bool = False
    imports_re: bool = False
    page: str = ""
    """What the code there calls its page, such as `self.page`, if that is plain to see."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class LocatorUse(Frozen):
    """One action or check of a suite. A site is None if it is not in a source file of the suite's folder."""

    locator: Locator
    built: tuple[CallSite | None, ...]
    """One for each part of `locator`. Parts that one call made, as `locator("li", has_text="A")` does, share a site."""
    used: CallSite | None = None
    """The call that acted or checked. For `page.click("selector")` it is also where the one part was built."""
    nested: tuple[CallSite, ...] = ()
    """Where the locators that `has`, `or_` and the like were given were built."""
