"""Decides a condition: one look at the page once it has settled, with no heal."""

import time
from dataclasses import replace

from engine.actions.control import check_of
from engine.locate.attempts import Healer
from engine.locate.gate import Obstacle
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Outcome, PlannedStep
from engine.model.steps import Step
from engine.portable.control import settle_for_condition
from engine.run.failures import Blocked
from engine.run.proving import Proving
from engine.run.step import StepRunner


async def decide(proving: Proving, planned: PlannedStep, healer: Healer, index: int) -> Outcome:
    """Return an outcome that says whether the steps under the condition are taken, or fails if that cannot be told."""
    session, step, undecided = proving.session, planned.step, Outcome(index)
    try:
        if step.action not in ("to_equal", "to_contain"):
            await settle_for_condition(session.tab(step.tab), session.traffic, session.plan.timeout_ms)
    except StepFailed as failure:
        undecided.failure = failure
        return undecided
    check = check_of(step)
    outcome = await StepRunner(proving, replace(planned, step=check, may_heal=False), healer, index).run()
    if outcome.failure is None:
        outcome.taken = not step.negated
    elif _is_a_no(check, outcome.failure):
        outcome = Outcome(index, taken=step.negated)
    outcome.began, outcome.started_at = undecided.began, undecided.started_at
    outcome.duration_ms = round((time.monotonic() - outcome.began) * 1000)
    return outcome


def _is_a_no(check: Step, failure: StepFailed) -> bool:
    """Say whether the failure answers the question. That an element is missing says nothing of its state."""
    asks_for_presence = check.action == "to_be_visible"
    if isinstance(failure, Blocked):
        return asks_for_presence and failure.obstacle in (Obstacle.MISSING, Obstacle.HIDDEN)
    return failure.cause is Cause.ASSERTION_MISMATCH or (asks_for_presence and failure.cause is Cause.SELECTOR_DRIFT)
