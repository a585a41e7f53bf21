"""Carries out a step that describes its element."""

import asyncio
from dataclasses import replace

from engine import failures
from engine.actions import ACTIONS
from engine.actions.checks import checks_many
from engine.discovery.finder import Discoverer
from engine.errors import Cause, StepFailed
from engine.finder import POLL_SECONDS, Attempt, Healer, Trial
from engine.looks import Fingerprint
from engine.performer import Performer
from engine.phrases import phrase
from engine.plans import Outcome, PlannedStep, Route, Sighting
from engine.session import Session


class DescribedPerformer(Performer):
    finder: Discoverer

    def __init__(self, session: Session, planned: PlannedStep, healer: Healer, timeout: float, outcome: Outcome):
        super().__init__(session, planned, healer, timeout, outcome)
        self.finder = Discoverer(session, planned, healer, timeout)

    async def perform(self) -> None:
        try:
            await super().perform()
        finally:
            # A locator for this moment only would mean nothing to a reader, and may quote a variable's value.
            if self.outcome.route and not self.outcome.healed:
                found = self.finder.discovery
                self.outcome.route = (found and found.route) or Route(locator=self.finder.last.reading)

    async def _find(self, trial: Trial | None = None) -> Attempt:
        try:
            attempt = await super()._find(trial)
        finally:
            self.outcome.discovery = self.finder.report()
        self.step = self.finder.as_found()
        self.action = ACTIONS[self.step.action]
        return attempt

    async def _blocked(self, attempt: Attempt) -> StepFailed:
        failure = await super()._blocked(attempt)
        is_explained = failure.cause is Cause.ENV_FAULT or not attempt.route.locator.is_described
        return failure if is_explained else await self.finder.failure()

    async def _note(self, route: Route, seen: Fingerprint | None) -> None:
        if self.finder.report().route:
            await super()._note(route, seen)
        elif seen:
            self.outcome.sighting = Sighting(route, seen)

    async def _check_absence(self) -> None:
        """Nothing may fit the description, nor be at the end of a route that the element has been found by."""
        await self._check_many()
        if stored := tuple(known for known in self.planned.known if not known.route.locator.is_described):
            self.planned = replace(self.planned, known=stored)
            await super()._check_absence()

    async def _check_many(self) -> None:
        self.outcome.route = Route(locator=self.finder.readings[0])
        while True:
            is_last = self.finder.remaining <= 0
            locator = await self.finder.everything()
            if locator is None:
                if is_last:
                    raise await self.finder.failure()
            elif checks_many(self.step) or self.step.action == "to_be_in_viewport":
                if await self._holds(Route(locator=locator), POLL_SECONDS):
                    return
            elif not self.finder.fitting:
                return
            elif is_last:
                raise failures.mismatch(self.step, phrase(self.step), AssertionError("Actual value: it is there"))
            await asyncio.sleep(POLL_SECONDS)
