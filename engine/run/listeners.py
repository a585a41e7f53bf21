"""The listeners that decide on a step's traffic, and pass its outcome on to be stored."""

import asyncio
from collections.abc import Callable

from engine.actions import ACTIONS
from engine.actions.control import ends_block
from engine.browser.session import Session
from engine.model.plans import Outcome, PlannedStep
from engine.run.events import StepListener

LAST_REQUESTS_SECONDS = 1.0
POLL_SECONDS = 0.01


class HostCheck(StepListener):
    """Fails the step during which a page asked for a host that it may not reach."""

    def __init__(self, session: Session) -> None:
        self.session = session

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        is_last = ends_block(self.session.plan.steps, outcome.index)
        if is_last and (planned.step.soft or not outcome.failure):
            await self._let_requests_finish()
        outcome.failure = self.session.guard.take_failure() or outcome.failure

    async def _let_requests_finish(self) -> None:
        """Wait for what the last action sent, which closing the context would cut off."""
        traffic = self.session.traffic
        for _ in range(round(LAST_REQUESTS_SECONDS / POLL_SECONDS)):
            if not traffic.pending(since=traffic.acted_at):
                return
            await asyncio.sleep(POLL_SECONDS)


class Progress(StepListener):
    """Reports each outcome, and holds an action back until those before it are stored.

    Should this process die, the record then shows every action but the one that was under way.
    """

    def __init__(self, session: Session, report: Callable[[Outcome], None]) -> None:
        self.services, self.report = session.services, report

    async def before_step(self, planned: PlannedStep) -> None:
        if not ACTIONS[planned.step.action].is_check:
            await self.services.catch_up()

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        self.report(outcome)
