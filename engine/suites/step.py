"""Runs a suite's call as a step: the engine finds or heals its element, and the suite's Playwright makes the call."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from playwright.async_api import Error
from playwright.async_api import TimeoutError as Timeout

from engine.actions.base import Needs
from engine.actions.checks import checks_absence, checks_many, claims_by_locator
from engine.actions.phrases import phrase
from engine.effects.inputs import enters_text, is_input
from engine.evidence.screenshots import photograph
from engine.locate.attempts import Attempt, Healer, TryCheck
from engine.locate.element_wait import ElementWait
from engine.locate.gate import Inspection, Obstacle, inspect
from engine.locate.stored import StoredTarget
from engine.model.errors import Cause, StepFailed
from engine.model.plans import FoundElement, KnownRoute, PlannedStep, Route
from engine.model.snapshots import Fingerprint
from engine.model.steps import Step
from engine.run import failures
from engine.run.proving import Proving
from engine.run.step import FROZEN_SECONDS, LEAST_ACTION_SECONDS, StepRunner
from engine.suites.exchange import Exchange
from engine.suites.messages import Answer, Call
from engine.suites.reading import ReadCall
from engine.suites.secrets import SuiteSecrets

FIRST_LOOK_MS = 400
"""How long the suite's own Playwright looks before the engine does. No heal could come sooner."""
LAST_CALL_MS = 100
"""What a call gets once its time is up, so that Playwright raises its own error."""
AT_ONCE_SECONDS = 0.2
NOT_FOUND = (Obstacle.MISSING, Obstacle.AMBIGUOUS)
CUT_OFF = "The test ended during this step."


class SuiteTarget(StoredTarget):
    """Believes the suite's own locator wherever it finds an element, as the suite does without PACTS."""

    def __init__(self, wait: ElementWait, healer: Healer, exchange: Exchange, state: str) -> None:
        super().__init__(wait, healer)
        self.exchange, self.state = exchange, state
        self.gives_way = False
        """The suite has moved on to another call, so this one is left to wait by itself."""

    async def _try(self, known: KnownRoute) -> Attempt:
        if known is not self.planned.known[0]:
            return await super()._try(known)
        try:
            inspection = await inspect(self.session, self.planned.step, known.route.locator, known.fingerprint)
        except Error:  # It may use a selector engine that only the suite has.
            return Attempt(known.route, Inspection(count=0), None)
        seen, obstacle = inspection.fingerprint, None
        if seen is None:
            obstacle = Obstacle.AMBIGUOUS if inspection.count else Obstacle.MISSING
        elif seen.snapshot.hidden and self.state == "visible":
            obstacle = Obstacle.HIDDEN
        is_left_to_suite = self.gives_way or self.exchange.is_abandoned
        is_left_to_suite |= obstacle is Obstacle.AMBIGUOUS and not self.planned.may_heal
        if obstacle and (is_left_to_suite or await self.exchange.look(self.state)):
            return Attempt(known.route, Inspection(count=0), None)
        return Attempt(known.route, inspection, obstacle)


class SuiteStep(StepRunner):
    def __init__(
        self,
        proving: Proving,
        planned: PlannedStep,
        healer: Healer,
        index: int,
        *,
        call: Call,
        read: ReadCall,
        exchange: Exchange,
        secrets: SuiteSecrets,
        is_recent: bool,
    ) -> None:
        super().__init__(proving, planned, healer, index)
        self.call, self.read, self.exchange, self.secrets, self.is_recent = call, read, exchange, secrets, is_recent
        self.target = SuiteTarget(self.wait, healer, exchange, read.state)
        self.finder.stored = self.finder.healing.stored = self.target
        self.own = planned.known[0].route if planned.known else None
        self.was_described = False
        self.not_found: StepFailed | None = None
        self.outcome.url = call.url

    def _time_limit(self) -> None:
        """The suite's own timeouts limit its call. Only the search has a limit of ours."""

    async def _perform(self) -> None:
        if not self.read.is_findable:
            await self._make(await self._approved_for_negation())
            await self._check_stand_ins()
        elif not await self._passes_as_remembered():
            await (self._check() if self.action.is_check else self._act())

    async def _passes_as_remembered(self) -> bool:
        """Make the call with no look of ours at the page, whose first costs more than most steps."""
        before = self.planned.known[0].fingerprint
        if not (self.is_recent and before and self.own) or self.proving.unproved:
            return False
        timeout_ms = round(min(FIRST_LOOK_MS, self.timeout * 1000 / 2)) or 1
        if self.action.is_check and not self.call.is_soft:
            is_there = not (await self.exchange.call(timeout_ms=timeout_ms, is_try=True)).error
        else:
            is_there = await self.exchange.look(self.read.state, timeout_ms)
        if not is_there:
            return False
        self.outcome.route, self.outcome.found_element = self.own, FoundElement(self.own, before)
        self.outcome.waited_ms = self.wait.ready_ms
        await self._note_typing(self.own, before)
        if not self.exchange.made:
            await self._make(self.own)
        return True

    async def _act(self) -> None:
        if attempt := await self._found():
            await self._note_element(attempt.route, attempt.inspection.fingerprint)
            await self._note_typing(attempt.route, attempt.inspection.fingerprint)
            await self._make(attempt.route)

    async def _check(self) -> None:
        if not (attempt := await self._found(None if self.call.is_soft else self._holds)):
            return
        seen, began = attempt.inspection.fingerprint, time.monotonic()
        if not attempt.held:
            await self._make(attempt.route)
        if seen and time.monotonic() - began > AT_ONCE_SECONDS:
            # What satisfied a check that had to wait may have come after what was first found.
            seen = (await inspect(self.session, self.step, attempt.route.locator, seen)).fingerprint
        await self._note_element(attempt.route, seen)

    async def _holds(self, route: Route, seconds: float = 0.5) -> bool:
        answer = await self.exchange.call(route.locator, round(seconds * 1000), is_try=True)
        self.exchange.made = None  # It counts only if the heal is used.
        return not answer.error

    async def _found(self, try_check: TryCheck | None = None) -> Attempt | None:
        """Return the element. Without one, leave the call to the suite, and return None if that passes after all."""
        try:
            async with asyncio.timeout(self.timeout + FROZEN_SECONDS):
                attempt = await self._find(try_check)
        except StepFailed as failure:
            self.not_found = failure
        else:
            self.exchange.made = Answer() if attempt.held else None
            return attempt
        # One that came late, or only because a menu was opened to look for it, would have failed without PACTS.
        if self.session.hold.is_aborted or self.outcome.healed or await self.exchange.look(self.read.state):
            self.outcome.healed = False
            raise self.not_found
        answer = await self.exchange.call(timeout_ms=LAST_CALL_MS if self.call.timeout else None)
        if failure_of(self.step, answer, self.timeout):
            raise self.not_found
        self.outcome.route, self.outcome.heal_result, self.not_found = self.own, None, None
        return None

    @property
    def _approved(self) -> list[Route]:
        routes = [known.route for known in self.planned.known[1:] if not known.superseded]
        return [route for route in routes if route != self.planned.untried]

    async def _approved_for_negation(self) -> Route | None:
        """Return the approved way to the element of a check such as `not_to_be_disabled`, if its own finds none."""
        routes = [route for route in self._approved if not route.reveal]
        needs_its_element = self.step.negated and not checks_many(self.step) and not claims_by_locator(self.step)
        if not (routes and needs_its_element):
            return None
        began = time.monotonic()
        look_ms = round(min(FIRST_LOOK_MS, self.timeout * 1000 / 2)) or 1
        while not (self.exchange.is_abandoned or await self.exchange.look("attached", look_ms)):
            self.outcome.waited_ms = round((time.monotonic() - began) * 1000)
            for route in routes:
                if await self.session.locate(self.step.tab, route.locator).count() == 1:
                    self.outcome.route = route
                    return route
            if self.target.gives_way or self.outcome.waited_ms >= self.timeout * 1000:
                break
        return self.own

    async def _check_stand_ins(self) -> None:
        """Check an absence by each locator that stands in for this one, since the broken one alone would pass."""
        if self.own and checks_absence(self.step):
            for route in dict.fromkeys((*self._approved, *self.planned.pending, *self.session.found_by[self.own])):
                if route.locator != self.own.locator:
                    self.outcome.route = route
                    await self._make(route)

    async def _find(self, try_check: TryCheck | None = None) -> Attempt:
        attempt = await super()._find(try_check)
        if self.own:
            self.session.found_by[self.own].append(attempt.route)
        return attempt

    async def _note_element(self, route: Route, seen: Fingerprint | None) -> None:
        if seen is None:
            return
        self.was_described, self.outcome.found_element = True, FoundElement(route, seen)
        if self.outcome.healed or seen.snapshot.picture_key in self.planned.photographed:
            return
        with suppress(Error):
            element = await self.session.locate(self.step.tab, route.locator).element_handle(timeout=500)
            photo = await photograph(self.session, self.session.tab(self.step.tab), element)
            self.outcome.found_element = replace(self.outcome.found_element, photo=photo)

    async def _note_typing(self, route: Route, seen: Fingerprint | None) -> None:
        if not enters_text(self.step) or self.action.needs is Needs.CHOICE:
            return
        self.secrets.note_typing(self.step.values, is_password=bool(seen and seen.snapshot.type == "password"))
        self.session.secrets.update(self.secrets.known)
        field = self.session.locate(self.step.tab, route.locator)
        await self.session.cover.note_typing(field, list(map(str, self.step.values)))

    async def _make(self, route: Route | None) -> None:
        await self._call_action(route, self._seconds_left() if route else self.timeout)

    def _seconds_left(self) -> float:
        """Return what is left of the suite's timeout, of which describing the element takes nothing."""
        left = self.timeout - self.outcome.waited_ms / 1000
        if self.outcome.healed:
            least = self.wait.remaining if self.action.is_check else min(self.timeout, LEAST_ACTION_SECONDS)
            left = max(left, least)
        return max(left, LAST_CALL_MS / 1000)

    async def _run_action(self, route: Route | None, seconds: float) -> None:
        if is_input(self.step):
            self.session.traffic.acting()
        is_its_own = route is None or self.own is None or route.locator == self.own.locator
        keeps_its_timeout = not self.call.timeout or self.timeout - seconds < AT_ONCE_SECONDS
        timeout_ms = None if keeps_its_timeout else round(seconds * 1000)
        answer = await self.exchange.call(None if is_its_own or not route else route.locator, timeout_ms)
        if failure := failure_of(self.step, answer, self.timeout):
            raise failure


def failure_of(step: Step, answer: Answer, seconds: float) -> StepFailed | None:
    """Explain the error that the suite's Playwright gave for a call, if it gave one."""
    if answer.is_abandoned:
        return StepFailed(Cause.TIMING_INSTABILITY, CUT_OFF)
    if answer.error is None:
        return None
    message = answer.error.message.strip() or "It failed."
    if answer.error.kind == "check":
        return failures.mismatch(step, phrase(step), AssertionError(message))
    return failures.refusal(step, (Timeout if answer.error.kind == "timeout" else Error)(message), seconds)
