"""The step: what every format is parsed into, and what Gherkin, runs and exports are made from."""

from pydantic import JsonValue

from engine.model.locators import Locator
from engine.model.values import Frozen, Template, Value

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


class FlowCall(Frozen):
    """A line that calls a flow which a person defined."""

    title: str = ""
    arguments: dict[str, str | Template] = {}
    fixed: tuple[str, ...] = ()
    """The parameters that decide which steps there are, and do not only fill in values and names."""


class InFlow(Frozen):
    """Where a step that a flow gave came from. It changes nothing in how the step runs."""

    call: FlowCall = FlowCall()
    position: int = 0
    length: int = 0
    """Its place among the steps of the call, and their number."""
    lines: tuple[tuple[str, int], ...] = ()
    """The title and the line of the called flow, and then of each that this calls on the way to the step."""
    values: tuple[Value, ...] = ()
    """Its values with a variable such as <role> in the place of each argument, if they have any."""
    locators: tuple[Locator, ...] = ()
    """The same for the descriptions of its element."""
    problem: str = ""
    """Why the call cannot be read since its flow changed, if no file holds it."""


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
    flow: InFlow | None = None

    @property
    def looks_once(self) -> bool:
        return self.timeout_ms == 0
