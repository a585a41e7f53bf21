"""What it takes to declare an action."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from playwright.async_api import Locator, Page

from engine.actions.exporting import Export
from engine.model.snapshots import ElementSnapshot
from engine.model.steps import Step
from engine.portable.waiting import Waiter

if TYPE_CHECKING:
    from engine.browser.session import Session


class Needs(StrEnum):
    """What an action asks of its element."""

    NOTHING = "nothing"
    PRESENCE = "presence"
    SIGHT = "sight"
    CLICK = "click"
    KEYS = "keys"
    TEXT_ENTRY = "text entry"
    TICK = "tick"
    CHOICE = "choice"
    FILE = "file"


@dataclass(frozen=True)
class ActionContext:
    """Everything that an action is given when it runs."""

    session: "Session"
    step: Step
    values: list[str | re.Pattern[str]]
    timeout: float
    """In milliseconds."""
    found: Locator | None = None
    seen: ElementSnapshot | None = None
    option_labels: Mapping[str, str] = field(default_factory=dict)
    """What each value of a <select> was labelled, for when it has become a widget that knows only labels."""
    waits_for_state: bool = False
    """A switch may change late, as it may not for Playwright. So it is for a step in words, or one of Selenium's."""

    @property
    def page(self) -> Page:
        return self.session.tab(self.step.tab)

    @property
    def element(self) -> Locator:
        assert self.found is not None
        return self.found

    @property
    def texts(self) -> list[str]:
        return [value if isinstance(value, str) else value.pattern for value in self.values]

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.step.options)

    def whole(self, position: int) -> int:
        return int(float(self.texts[position]))

    def waiter(self) -> Waiter:
        """Start the step's time."""
        return Waiter(self.page, self.timeout, self.session.traffic)


@dataclass(frozen=True)
class Action:
    name: str
    """Playwright's Python name for it, where it has one."""
    phrase: str
    """Its Gherkin. {target} is the element, {0} and {1} are values, and {all} is the list of them."""
    run: Callable[[ActionContext], Awaitable[object]]
    needs: Needs = Needs.NOTHING
    export: Export = field(kw_only=True)
    values: int | None = 0
    """How many values it takes, or None for any number."""
    numeric: bool = False
    """Its values are numbers, which Gherkin writes without quotes."""
    options: tuple[str, ...] = ()
    negative: str = ""
    """The phrase of a negated check. Having one is what makes an action a check."""
    after_click: str = ""
    """The phrase for a click on the element followed by this action, which is how recorders see most input."""
    fixed: tuple[int, ...] = ()
    """The positions of values that say what the step does, such as a key or a variable's name, and are not data."""
    navigates: bool = False
    awaits: bool = False
    """It waits for what the step before it caused, such as a popup."""
    takes_event: bool = False
    """It is about a popup, download, dialog or navigation, which must have come since the last action."""
    remembers: bool = False
    """Its last value names the variable that it sets."""
    computes: bool = False
    """It works out a value, and neither reads an element nor gives the page anything."""
    generates: bool = False
    """What it remembers comes from chance or the clock, and so differs from run to run."""
    reads_text: bool = False
    """The element's text is what the step tests or takes, so it cannot help to identify the element."""
    patterns: tuple[int, ...] | None = None
    """The positions of the values that may be a /pattern/. By default that is any of a check's."""
    module: str = ""
    """What its exported code calls, where a suite has that module only if a step needs it."""

    @property
    def is_check(self) -> bool:
        return bool(self.negative)

    @property
    def acts(self) -> bool:
        """Whether it counts as the last action, since which a popup, a download or a dialog must have come."""
        return not self.is_check and not self.awaits and not self.computes
