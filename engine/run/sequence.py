"""Takes a scenario through its steps: those of the test until one fails, and then each teardown."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.actions.api import REQUEST_PARTS
from engine.actions.control import TEARDOWNS
from engine.locate.attempts import Healer
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Outcome, PlannedStep
from engine.model.values import NoValue, Value
from engine.run.conditions import decide
from engine.run.events import StepListener
from engine.run.flow_repairs import FlowRepairs
from engine.run.proving import Proving
from engine.run.step import StepRunner

NOT_TAKEN = "Not taken."
NOT_DUE = "The test did not get far enough to need this."
NOTHING_TO_CLEAN = "There is nothing to clean up: the step that gives {} its value did not run."
AFTER_NOTHING_TO_CLEAN = "It follows a step that had nothing to clean up."
PARTS_OF_A_REQUEST = tuple(action.name for action in REQUEST_PARTS)
STARTS_AFRESH = ("goto", "send_request", *PARTS_OF_A_REQUEST)


class Stop:
    """Cuts a scenario short on request, but never its teardown. Use it only on the browser's thread."""

    def __init__(self) -> None:
        self.is_requested = False
        self.task: asyncio.Task[object] | None = None
        """The task to cancel, while it may be."""

    def request(self) -> None:
        if self.task and not self.is_requested:
            self.is_requested = True
            self.task.cancel()


class StepSequence:
    def __init__(
        self, proving: Proving, healer: Healer, listeners: Sequence[StepListener], report: Callable[[Outcome], None]
    ) -> None:
        self.proving, self.healer, self.listeners, self.report = proving, healer, listeners, report
        self.session, self.steps = proving.session, proving.session.plan.steps
        self.repairs = FlowRepairs(proving, healer)
        self.has_failed = False
        self._left_out_values: set[Value] = set()
        """The values of the steps that were left out, among which are the names that those would have remembered."""
        self._teardown_ends_at: float | None = None

    async def run(self, first: int, stop: Stop) -> None:
        starts = [index for index, planned in enumerate(self.steps) if planned.step.action in TEARDOWNS]
        test, *teardowns = map(range, [first, *starts], [*starts, len(self.steps)])
        try:
            await self._run_block(test)
        except asyncio.CancelledError:
            if not stop.is_requested or not stop.task:
                raise
            stop.task.uncancel()
            self.has_failed = True
        except Exception:
            await self._tear_down(teardowns, stop)  # PACTS itself broke, which is no reason to leave data behind.
            raise
        await self._tear_down(teardowns, stop)
        for listener in self.listeners:
            await listener.after_scenario(failed=self.has_failed)

    async def _tear_down(self, blocks: list[range], stop: Stop) -> None:
        stop.task = None
        self._teardown_ends_at = asyncio.get_running_loop().time() + self.session.plan.teardown_seconds
        for block in blocks:
            await self.proving.start_afresh()
            self.session.drop_plans()
            await self._run_block(block)

    async def _run_block(self, block: range) -> None:
        """Run the steps until one fails, unless that is soft."""
        has_nothing_to_clean = False
        for index in block:
            planned = self.steps[index]
            is_within_request = self.steps[index - 1].step.action in PARTS_OF_A_REQUEST
            has_nothing_to_clean &= is_within_request or planned.step.action not in STARTS_AFRESH
            if why := self._why_left_out(planned) or (has_nothing_to_clean and AFTER_NOTHING_TO_CLEAN):
                self._leave_out(index, why)
                continue
            if index and self.session.plan.slow_mo_ms:
                await asyncio.sleep(self.session.plan.slow_mo_ms / 1000)
            for listener in self.listeners:
                await listener.before_step(planned)
            outcome = await self._run_in_time(planned, index)
            outcome.in_teardown = self._teardown_ends_at is not None
            if self._lacks_what_was_not_made(outcome):
                assert isinstance(outcome.failure, NoValue)
                self._leave_out(index, NOTHING_TO_CLEAN.format(outcome.failure.name))
                self.session.drop_plans()
                has_nothing_to_clean = True
                continue
            for listener in self.listeners:
                await listener.after_step(planned, outcome)
            self.proving.report_proofs()
            self.has_failed |= outcome.failure is not None
            if planned.step.condition:
                self.session.control.begin_if(outcome.taken)
            if outcome.failure and (planned.step.condition or not planned.step.soft):
                return

    def _why_left_out(self, planned: PlannedStep) -> str | None:
        control, action = self.session.control, planned.step.action
        is_of_open_condition = action in ("otherwise", "end_if") and control.has_asked
        if not control.skips or action in TEARDOWNS or is_of_open_condition:
            return None
        return NOT_TAKEN if control.is_due else NOT_DUE

    def _leave_out(self, index: int, why: str) -> None:
        """Report the step as skipped. The conditions among such steps must still pair up with their ends."""
        step, control = self.steps[index].step, self.session.control
        if step.condition:
            control.begin_if(None)
        elif step.action == "end_if":
            control.end_if()
        self._left_out_values.update(step.values)
        self.report(Outcome(index, skipped=why))

    def _lacks_what_was_not_made(self, outcome: Outcome) -> bool:
        """Whether a teardown's step needs a value that a step which did not run would have remembered."""
        if not outcome.in_teardown or not isinstance(outcome.failure, NoValue):
            return False
        return self.has_failed or outcome.failure.name in self._left_out_values

    async def _run_in_time(self, planned: PlannedStep, index: int) -> Outcome:
        late = Outcome(index)
        with suppress(TimeoutError):
            async with asyncio.timeout_at(self._teardown_ends_at):
                return await self._run_step(planned, index)
        limit = f"{self.session.plan.teardown_seconds:g} s (the setting teardown_timeout_seconds)"
        late.failure = StepFailed(Cause.TIMING_INSTABILITY, f"It was stopped at its time limit of {limit}.")
        return late

    async def _run_step(self, planned: PlannedStep, index: int) -> Outcome:
        if planned.step.condition:
            return await decide(self.proving, planned, self.healer, index)
        outcome = await StepRunner(self.proving, planned, self.healer, index).run()
        # A teardown that follows a failure starts from a page that no run has passed on.
        if outcome.failure and not (self.has_failed and self._teardown_ends_at):
            return await self.repairs.mend(planned, outcome)
        return outcome
