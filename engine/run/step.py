"""Runs one step: finds its element, has its action do the work, and turns what goes wrong into a failure."""

import re
import time
from dataclasses import replace
from functools import partial

from playwright.async_api import Error

from engine.actions import ACTIONS
from engine.actions.base import Action, ActionContext, Needs
from engine.actions.checks import checks_absence, checks_many
from engine.actions.phrases import phrase
from engine.actions.second_factor import SECOND_FACTORS
from engine.actions.selenium import stops_at_a_dialog
from engine.actions.timeouts import element_wait_ms
from engine.effects.inputs import is_input
from engine.evidence.found_elements import add_pictures_and_fallbacks
from engine.locate.attempts import Attempt, Healer, TryCheck
from engine.locate.discovery.entries import confirm_entry
from engine.locate.discovery.split_values import use_split_value
from engine.locate.finder import Finder
from engine.locate.gate import inspect, points
from engine.mcp.acting import act
from engine.model.errors import Cause, StepFailed
from engine.model.literals import NUMBER
from engine.model.plans import FoundElement, KnownRoute, Outcome, PlannedStep, Route
from engine.model.snapshots import Fingerprint
from engine.model.steps import ONE_LOOK_MS
from engine.model.values import resolve
from engine.portable.selenium_rules import require_no_dialog
from engine.run import backoff, failures
from engine.run.described_totals import DescribedTotal
from engine.run.proving import Proving
from engine.run.success_tokens import check_tokens

FROZEN_SECONDS = 30
"""How far past its timeout a step may get before the page is taken to be stuck in a script."""
CHECK_SLICE_SECONDS = 0.5
"""A check is retried in slices, so that an element which the page replaces meanwhile is found, or healed, again."""
AT_ONCE_SECONDS = 0.02
LEAST_ACTION_SECONDS = 3.0
"""What an action gets even if its element turned up as the step's time ran out."""


class StepRunner:
    def __init__(self, proving: Proving, planned: PlannedStep, healer: Healer, index: int) -> None:
        session, self.proving = proving.session, proving
        self.session, self.planned, self.healer = session, planned, healer
        self.step, self.outcome = planned.step, Outcome(index)
        self.timeout = element_wait_ms(planned.step, session.plan.timeout_ms) / 1000
        self.finder = Finder(session, planned, healer, self.timeout)
        self.wait, self.described = self.finder.wait, self.finder.described

    @property
    def action(self) -> Action:
        return ACTIONS[self.step.action]

    async def run(self) -> Outcome:
        outcome = self.outcome
        try:
            async with self.session.guard.timeout(self._time_limit()):
                await self._perform()
            outcome.failure = self.session.dialogs.failure
        except StepFailed as failure:
            outcome.failure = failure
            if self.session.shows_a_mock(self.step.tab) and (self.step.target or self.step.action in backoff.LOADS):
                failure.cause = Cause.ASSERTION_MISMATCH if failure.cause is Cause.ENV_FAULT else failure.cause
        except TimeoutError:
            outcome.failure = StepFailed(Cause.ENV_FAULT, "The page stopped responding.")
        outcome.network_fault &= not self.session.shows_a_mock(self.step.tab)
        outcome.duration_ms = round((time.monotonic() - outcome.began) * 1000)
        if self.described and outcome.route and not outcome.healed:
            # A locator for this moment only would mean nothing to a reader, and may quote a variable's value.
            stored = outcome.discovery.route if outcome.discovery else None
            outcome.route = stored or Route(locator=self.described.last.reading)
        return outcome

    def _time_limit(self) -> float | None:
        if self.step.action == "wait_for_timeout":
            return None
        if self.step.action in SECOND_FACTORS:
            return self.timeout + 2 * (self.session.plan.second_factor_seconds + FROZEN_SECONDS)
        return self.timeout + FROZEN_SECONDS

    async def _perform(self) -> None:
        """Do what the step says. Raises `StepFailed`, whatever it was in the page or the browser that went wrong."""
        try:
            self.outcome.network_fault = backoff.is_on_gateway_page(self.session, self.step)
            if self.step.action in backoff.LOADS:
                await backoff.load(
                    self.session, self.step, partial(self._call_action, None), self.timeout, self.outcome
                )
            elif not self.step.target:
                await self._call_action(None, self.timeout)
            elif checks_absence(self.step):
                await self._check_absence()
            elif checks_many(self.step):
                await self._check_many()
            elif self.action.is_check:
                await self._check()
            else:
                await self._act()
            if self.session.plan.success_tokens:
                await check_tokens(self.session, self.step, self.outcome.url, self.wait.remaining)
        except AssertionError as error:
            # One with no words is an `assert` of our own.
            if not self.action.is_check or not str(error):
                raise
            raise failures.mismatch(self.step, phrase(self.step), error) from None
        except Error as error:
            if failures.is_probes_fault(error):
                raise RuntimeError(f"The probe failed: {self.session.scrub(error.message)}") from None
            self.outcome.network_fault |= backoff.never_went_idle(self.step, error)
            error = type(error)(self.session.guard.with_real_error(error.message))
            raise failures.refusal(self.step, error, self.timeout) from None

    async def _act(self) -> None:
        attempt = await self._find()
        session, locator, seen = self.session, attempt.route.locator, attempt.inspection.fingerprint
        if self.outcome.healed and self.step.options.get("force"):
            # The test vouched for its own element, not for one that a heal found.
            self.step = self.step.model_copy(update={"options": self.step.options | {"force": False}})
        texts = [str(resolve(value, session.variables)) for value in self.step.values]
        if seen and seen.snapshot.type == "password" and self.step.action != "press":
            session.secrets.update(texts)
        await self._note_element(attempt.route, seen)
        if self.action.needs is Needs.TEXT_ENTRY:
            await session.cover.note_typing(session.locate(self.step.tab, locator), texts)
        try:
            await self._call_action(attempt.route, max(self.wait.remaining, min(self.timeout, LEAST_ACTION_SECONDS)))
        except Error as error:
            if obstacle := failures.obstacle_named_in(error):
                self.outcome.gate = points(self.step, obstacle)
                raise failures.blocked(self.finder, replace(attempt, obstacle=obstacle)) from None
            raise
        is_choice_by_its_name = self.planned.step.action == "check" and self.step.action == "select_option"
        if self.planned.confirms_entry or is_choice_by_its_name:
            await confirm_entry(session, self.step, locator)

    async def _check(self) -> None:
        while True:
            attempt, found_at = await self._find(self._holds), time.monotonic()
            if attempt.held or await self._holds(attempt.route):
                break
        seen, page = attempt.inspection.fingerprint, self.session.tab(self.step.tab)
        # What satisfied a check that had to wait may have come after what was first found.
        if attempt.held or time.monotonic() - found_at > AT_ONCE_SECONDS or page.url != self.outcome.url:
            self.outcome.url = page.url
            seen = (await inspect(self.session, self.step, attempt.route.locator, seen)).fingerprint
        await self._note_element(attempt.route, seen)

    async def _check_many(self) -> None:
        if self.described:
            self.outcome.route = Route(locator=self.described.readings[0])
            return await DescribedTotal(self.described, self._holds).check()
        routes = [known.route for known in self.planned.known]
        while True:
            matching = [route for route in routes if await self.session.locate(self.step.tab, route.locator).count()]
            self.outcome.route = (matching or routes)[0]
            if await self._holds(self.outcome.route):
                return

    async def _check_absence(self) -> None:
        """Check by every way that the element is known by, since a stale locator alone would pass."""
        stored = list(self.planned.known)
        if self.described:
            await self._check_many()
            if not (stored := [known for known in stored if not known.route.locator.is_described]):
                return
        trusted = [known.route for known in stored]
        used = self.session.found_by[trusted[-1]]
        still_works = any(route in trusted for route in used)
        for known in stored:
            if known is stored[0] or await self._still_finds_it(known):
                self.outcome.route = known.route
                await self._call_action(known.route, self.wait.remaining)
        for route in dict.fromkeys((*self.planned.pending, *used)):
            if route not in trusted:
                self.outcome.route, self.outcome.healed = route, not still_works
                await self._call_action(route, self.wait.remaining)

    async def _still_finds_it(self, known: KnownRoute) -> bool:
        """Say whether a later route matches the element. One that a heal replaced may by now match something else."""
        seen = (await inspect(self.session, self.step, known.route.locator)).fingerprint
        return seen is not None and self.healer.recognises(self.planned, known, seen)

    async def _holds(self, route: Route, seconds: float = CHECK_SLICE_SECONDS) -> bool:
        """Try the check for a while. Its failure is raised once the step has no time left."""
        try:
            await self._call_action(route, min(seconds, self.wait.remaining))
        except AssertionError:
            if self.step.looks_once or self.wait.remaining <= 0:
                raise
            return False
        return True

    async def _find(self, try_check: TryCheck | None = None) -> Attempt:
        """Wait for the element, and note in the outcome how it was found. Raises `StepFailed` if it was not."""
        attempt, outcome, healing = await self.finder.find(try_check), self.outcome, self.finder.healing
        outcome.url, outcome.gate = self.session.tab(self.step.tab).url, points(self.step, attempt.obstacle)
        outcome.waited_ms = outcome.waited_ms or self.wait.ready_ms
        outcome.healed = attempt.route == healing.route
        outcome.route = attempt.route if outcome.healed or not attempt.obstacle else None
        # A proposal means nothing once the element has turned up after all.
        outcome.heal_result = healing.result if outcome.healed or attempt.obstacle else None
        outcome.discovery = self.described.discovery if self.described else None
        if attempt.obstacle:
            failure = failures.blocked(self.finder, attempt)
            if self.described and attempt.route.locator.is_described and failure.cause is not Cause.ENV_FAULT:
                failure = await self.described.failure()
            raise failure
        self.session.found_by[self.planned.known[-1].route].append(attempt.route)
        if self.described:
            self.step = self.described.step_as_found()
        return attempt

    async def _note_element(self, route: Route, seen: Fingerprint | None) -> None:
        if seen is None:
            return
        self.outcome.found_element = FoundElement(route, seen)
        if not self.described or (self.outcome.discovery and self.outcome.discovery.route):
            await add_pictures_and_fallbacks(self.session, self.planned, self.outcome)

    async def _call_action(self, route: Route | None, seconds: float) -> None:
        if not is_input(self.step):
            return await self._run_action(route, seconds)
        found = self.outcome.found_element
        seen = found.fingerprint.snapshot if found else None
        await self.proving.act(self.outcome, seen, partial(self._run_action, route, seconds), seconds)

    async def _run_action(self, route: Route | None, seconds: float) -> None:
        session, step, action = self.session, self.step, self.action
        if stops_at_a_dialog(step):
            require_no_dialog(session.dialogs)
        if action.acts:
            session.forget_events()
            session.traffic.acting()
        ctx = self._action_context(route, seconds)
        async with session.secret_guard.guarding(action, ctx):
            if session.mcp and session.mcp.switches.mcp_actions and await act(session.mcp, ctx):
                self.outcome.by_mcp = True
            elif not self.described:
                await action.run(ctx)
            elif not await use_split_value(ctx):
                await action.run(ctx)
                await use_split_value(ctx)  # What passed may be the first part of a value that came meanwhile.

    def _action_context(self, route: Route | None, seconds: float) -> ActionContext:
        session, step, found = self.session, self.step, self.outcome.found_element
        values = [resolve(value, session.variables) for value in step.values]
        if self.action.numeric and not all(re.fullmatch(NUMBER, str(value).strip()) for value in values):
            raise StepFailed(Cause.DATA_ISSUE, "This step takes a number.", found=", ".join(map(str, values)))
        element = session.locate(step.tab, route.locator) if route else None
        former = [known.fingerprint.snapshot for known in self.planned.known if known.fingerprint]
        labels = {value: label for snapshot in former for value, label in snapshot.options}
        seen = found.fingerprint.snapshot if found else None
        timeout_ms = ONE_LOOK_MS if step.looks_once else max(seconds * 1000, ONE_LOOK_MS)
        return ActionContext(session, step, values, timeout_ms, element, seen, labels, self.planned.is_described)
