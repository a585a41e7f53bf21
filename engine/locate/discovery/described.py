"""Finds a step's element by the words that describe it. Such a step is never healed."""

import time
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error

from engine.actions import ACTIONS
from engine.actions.values import ELEMENT_VALUE_CHECKS
from engine.locate.attempts import Attempt, Healer
from engine.locate.candidates import Candidate, numbers_of
from engine.locate.discovery.explaining import explain
from engine.locate.discovery.last_resorts import LastResorts
from engine.locate.discovery.locating import for_now, locator_for
from engine.locate.discovery.sweeps import Match, Sweep, ask, need_of, sweep
from engine.locate.element_wait import ElementWait
from engine.locate.gate import Inspection, Obstacle, inspect, obstacle_in
from engine.model.errors import StepFailed
from engine.model.mentions import escaped
from engine.model.plans import Discovery, Move, Route
from engine.model.snapshots import ElementSnapshot
from engine.model.steps import Step
from engine.model.unique_values import names_in
from engine.model.values import Pattern
from engine.portable.page_search import PLAINLY_NAMED
from engine.portable.waiting import allow_navigation

CONFIDENCE = {
    "role_name": 0.95,
    "mcp": 0.95,
    "label": 0.92,
    "widget": 0.9,
    "placeholder": 0.88,
    "text": 0.85,
    "option_text": 0.8,
    "field_value": 0.8,
    "nearby_text": 0.75,
    "attribute": 0.7,
    "partial_label": 0.7,
}
NOT_STORED = ("option_text", "field_value", "widget")
"""These change the step's action, or type and scroll to find their element, which a stored locator could not do."""
CALM_SECONDS = 0.05
MAX_MOVES = 3


class DescribedTarget:
    def __init__(self, wait: ElementWait, healer: Healer) -> None:
        self.wait, self.healer, self.session = wait, healer, wait.session
        self.step, self.readings = wait.planned.step, wait.planned.readings
        self.last = Sweep(self.readings[0])
        """The latest search of the page."""
        self.discovery: Discovery | None = None
        self._route: Route | None = None
        self._moves: list[Move] = []
        self._moved_on_versions: set[str] = set()
        self._last_resorts = LastResorts(wait)

    async def attempt(self) -> Attempt:
        with allow_navigation():
            # A message may be gone by the time that the page is calm.
            is_glance = self.step.action == "to_be_visible"
            if (is_glance or await self.is_calm()) and (route := await self._discover()):
                inspection = await inspect(self.session, self.step, route.locator)
                obstacle = obstacle_in(inspection, self.step)
                return Attempt(route, inspection, obstacle, held=is_glance and obstacle is None)
        self.discovery, count = None, len(self.last.matches)
        is_ambiguous = count > 1 and self.last.choice is None and self.last.parts[-1].index is None
        if is_ambiguous and self.wait.is_settled:
            self.wait.deadline = time.monotonic()
        obstacle = Obstacle.AMBIGUOUS if is_ambiguous else Obstacle.MISSING
        return Attempt(Route(locator=self.last.reading), Inspection(count=count), obstacle)

    async def search(self) -> Sweep:
        """Take the first reading that the page plainly has, or else the one that comes nearest."""
        sweeps = []
        for reading in self.readings:
            sweeps.append(await sweep(self.session, self.step, reading))
            if sweeps[-1].is_plain:
                break
        self.last = max(sweeps, key=lambda each: each.promise)
        if self.last.choice is None and not self.last.is_plain and (on_field := _as_field_check(self.step)):
            sweeps.append(await sweep(self.session, on_field, self.last.reading))
            if sweeps[-1].choice:
                self.last = sweeps[-1] = replace(sweeps[-1], strategy="field_value", rank=PLAINLY_NAMED + 1)
        if self.last is not sweeps[-1]:
            # The probe keeps only the elements of its latest search.
            self.last = await sweep(self.session, self.step, self.last.reading)
        return self.last

    async def is_calm(self) -> bool:
        """Say whether the page has loaded. Until then a namesake may be on its way, or this may be the page before."""
        activity = await self.wait.watch()
        return (not activity.loading and activity.quiet >= CALM_SECONDS) or self.wait.has_waited_long

    @property
    def _accepts_weak_match(self) -> bool:
        """Whether nothing better can be expected of the page."""
        return self.wait.is_settled or (self.wait.has_waited_long and not self.wait.activity.loading)

    async def _discover(self) -> Route | None:
        started, found = time.monotonic(), await self.search()
        self.wait.hold(found.choice is not None and not found.is_plain)
        if (match := found.choice) is None:
            if found.matches or not self._accepts_weak_match or not (other := await self._last_resorts.find()):
                return None
            return self._note(Route(locator=other.locator), other.strategy, started, lasts=other.is_constant)
        if self._route and self.discovery and await self._leads_to(self._route, match):
            return self._route
        if not found.is_plain and (not self._accepts_weak_match or self._may_move):
            return None
        if locator := await locator_for(found, match, reads_text=need_of(self.step) == "value"):
            route = Route(locator=locator, reveal=tuple(self._moves))
            # A unique value names the same record in each run. Any other variable may come to name anything.
            names = names_in(found.reading)
            lasts = names <= self.session.unique_values.keys() & names_in(locator) and not names_in(found.parts[-1])
            return self._note(route, found.strategy, started, lasts=lasts)
        return self._note(Route(locator=await for_now([match])), found.strategy, started, lasts=False)

    def _note(self, route: Route, strategy: str, started: float, *, lasts: bool) -> Route:
        stored = route if lasts and strategy not in NOT_STORED else None
        self.discovery = Discovery(stored, strategy, CONFIDENCE[strategy], round((time.monotonic() - started) * 1000))
        self._route = route
        return route

    async def _leads_to(self, route: Route, match: Match) -> bool:
        with suppress(Error):
            url, numbers = await numbers_of(self.session.locate(self.step.tab, route.locator))
            return numbers == [match.number] and url == match.frame.url
        return False

    @property
    def _takes_text(self) -> bool:
        return need_of(self.step) in ("fill", "input")

    @property
    def _may_move(self) -> bool:
        """Whether a harmless move might show the element. A check must not be what shows its own."""
        moved_on = self._moved_on_versions
        is_allowed = not ACTIONS[self.step.action].is_check and len(moved_on) < MAX_MOVES and self.wait.remaining > 0
        has_a_lead = len(self.last.hidden) == 1 or (not self.last.matches and self._takes_text)
        return is_allowed and has_a_lead and not self.last.is_plain and self.wait.activity.version not in moved_on

    async def reveal(self, attempt: Attempt) -> bool:
        """Open a search box, or what hides the only match. Say whether that was tried."""
        if not self._accepts_weak_match or not self._may_move:
            return False
        self._moved_on_versions.add(self.wait.activity.version)
        with suppress(Error):
            move = await self._open_search_box() if self._takes_text else None
            if move is None and len(self.last.hidden) == 1:
                move = await self.healer.uncover(await self.last.hidden[0].candidate())
            if move and move not in self._moves:
                self._moves.append(move)
                self.wait.is_settled = False
        return True

    async def _open_search_box(self) -> Move | None:
        for frame in self.last.frames:
            if opener := await ask(self.session, frame, "searchOpener"):
                snapshot = ElementSnapshot.model_validate(opener["snapshot"])
                return await self.healer.open(Candidate(self.session, frame, opener["number"], snapshot))
        return None

    async def failure(self) -> StepFailed:
        """Explain a description that led to no element."""
        return await explain(self.session, await self.search())

    def step_as_found(self) -> Step:
        """Return the step that suits the element: an option is chosen through its list, and a field has a value."""
        strategy = self.discovery.strategy if self.discovery else None
        if strategy == "field_value":
            only = self.last.choice and self.last.choice.known
            return _as_field_check(self.step, is_list=bool(only and only.snapshot.tag == "select")) or self.step
        if strategy == "option_text":
            choosing = {"action": "select_option", "values": (self.last.parts[-1].name,), "options": {}}
            return self.step.model_copy(update=choosing)
        return self.step


def _as_field_check(step: Step, *, is_list: bool = False) -> Step | None:
    """Return the check of a field's value that says what this check of a text does."""
    if step.action in ELEMENT_VALUE_CHECKS and step.target:
        return step.model_copy(update={"target": step.target.model_copy(update={"noun": "field"})})
    if step.action not in ("to_have_text", "to_contain_text") or step.negated or len(step.values) != 1:
        return None
    value = step.values[0]
    if step.action == "to_contain_text" and not isinstance(value, Pattern):
        if not isinstance(value, str):
            return None
        value = Pattern(source=escaped(value), flags=("i",))
    action = "to_have_selected" if is_list else "to_have_value"
    return step.model_copy(update={"action": action, "values": (value,), "options": {}})
