"""An element that has several locators. They are tried in order, because a union could match a lookalike."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from playwright.sync_api import Error, Locator

from bdd.export.runtime.settings import timeout_ms
from bdd.export.runtime.tabs import Tab

NEED_NO_SIGHT = (
    *("blur", "dispatch_event", "evaluate", "locator", "set_input_files"),
    *("get_attribute", "inner_text", "input_value", "text_content"),
)
IS_OPEN = "control => control.getAttribute('aria-expanded') === 'true' || control.matches('details[open] > summary')"
RESTLESS_SECONDS = 3
"""A clock or a carousel never goes quiet, so changes alone hold up a later locator for no longer than this."""

Move = tuple[Literal["click", "hover"], Locator]


@dataclass(frozen=True)
class Route:
    locator: Locator
    after: Sequence[Move] = ()
    """What brings the element within reach, such as opening its menu."""
    named: str = ""
    """A locator that was replaced may by now match another control, so it counts only if this is still its name."""

    def leads_to_it(self, *, visible: bool) -> bool:
        with suppress(Error):
            if self.locator.count() == 1 and (not visible or self.locator.is_visible()):
                return not self.named or self.named.casefold() in self._words().casefold()
        return False

    def _words(self) -> str:
        return " ".join(f"{self.locator.aria_snapshot(timeout=500)} {self.locator.text_content(timeout=500)}".split())


class Alternatives:
    """Use it as a Locator. `labels` are what a <select> called its values, for when it has become a combobox."""

    def __init__(self, tab: Tab, *routes: Locator | Route, labels: Mapping[str, str] | None = None) -> None:
        self.tab, self.labels = tab, labels or {}
        self.routes = [route if isinstance(route, Route) else Route(route) for route in routes]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not callable(getattr(Locator, name, None)):
            raise AttributeError(f"Call find() for a Locator that has {name}.")

        def call(*arguments: Any, **options: Any) -> Any:
            found = self.find(visible=name not in NEED_NO_SIGHT, timeout=options.get("timeout"))
            return getattr(found, name)(*arguments, **options)

        return call

    def find(self, *, visible: bool = True, timeout: float | None = None) -> Locator:
        """Wait for a locator to match. A later one counts only once the page has settled without the first."""
        started, limit = time.monotonic(), (timeout or timeout_ms()) / 1000
        moves = [move for route in self.routes for move in route.after]
        while True:
            waited = time.monotonic() - started
            may_fall_back = waited > limit or self.tab.has_settled(patient=waited < RESTLESS_SECONDS)
            for route in self.routes if may_fall_back else self.routes[:1]:
                if route.leads_to_it(visible=visible):
                    return route.locator
            if waited > limit:
                tried = "".join(f"\n  {route.locator}" for route in self.routes)
                raise AssertionError(f"None of these matched exactly one {'visible ' * visible}element:{tried}")
            self.tab.wait(100)
            if not self.routes[0].leads_to_it(visible=visible):
                _reveal(moves)

    def many(self) -> Locator:
        """Return the first locator that matches anything now."""
        return next((route.locator for route in self.routes if _count(route.locator)), self.routes[0].locator)

    def every(self) -> Iterator[Locator]:
        """Yield the locators by which it must be absent. A later one that matches several things is not about it."""
        yield self.routes[0].locator
        yield from (route.locator for route in self.routes[1:] if route.leads_to_it(visible=False))

    def count(self) -> int:
        return self.many().count()


Element = Locator | Alternatives


def _count(locator: Locator) -> int:
    with suppress(Error):  # One locator that is not valid must not keep the others from being tried.
        return locator.count()
    return 0


def _reveal(moves: list[Move]) -> None:
    """Make the next move that is called for, and strike it from the list."""
    for position, (kind, control) in enumerate(moves):
        with suppress(Error):
            if control.count() == 1 and control.is_visible() and not control.evaluate(IS_OPEN, timeout=500):
                del moves[position]
                getattr(control, kind)(timeout=2000)
                return
