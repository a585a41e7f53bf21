"""The step: what every format is parsed into, and what Gherkin, runs and exports are made from."""

from pydantic import JsonValue

from engine.model.locators import Locator
from engine.model.values import Frozen, Value

MAIN_TAB = "main"
MAX_TIMEOUT_MS = 600_000
ONE_LOOK_MS = 1
"""The timeout with which Playwright's `expect` looks once. To Playwright, 0 means no limit."""


class Target(Frozen):
    """The element that a step works on, such as the "Log in" button."""

    locators: tuple[Locator, ...] = ()
    """The recording's own alternatives, in the order to try them."""
    name: str = ""
    noun: str = "element"
    page: str = ""
    """The name of its page, where another page has an element of the same name."""


class Step(Frozen):
    action: str
    """A key of `engine.actions.ACTIONS`."""
    target: Target | None = None
    values: tuple[Value, ...] = ()
    options: dict[str, JsonValue] = {}
    negated: bool = False
    tab: str = MAIN_TAB
    timeout_ms: int | None = None
    """The wait that the test states. 0 is a check that looks once."""
    default_timeout_ms: int | None = None
    """What the test's tool waits where the test states nothing, such as the 5 s of `expect`. Gherkin leaves it out."""
    soft: bool = False
    """If this check fails, the scenario fails too, but its other steps still run."""
    condition: bool = False
    """This check fails nothing. It decides whether the steps up to its `otherwise` or `end_if` run."""

    @property
    def looks_once(self) -> bool:
        return self.timeout_ms == 0
