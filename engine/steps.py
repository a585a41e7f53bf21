"""The step: what every format is parsed into, and what Gherkin, runs and exports are made from."""

from pydantic import JsonValue

from engine.locators import Locator
from engine.values import Frozen, Value

MAIN_TAB = "main"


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
    soft: bool = False
    """If this check fails, the scenario fails too, but its other steps still run."""
