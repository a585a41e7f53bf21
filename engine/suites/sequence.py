"""The calls that one test, or one shared fixture, makes in one browser. To the engine they are a scenario's steps.

Its plan is never complete: it is the steps so far, then those that followed last time, for proofs to look ahead to.
"""

import asyncio
import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace

from playwright.async_api import Error

from engine.effects.inputs import LOADS, is_input
from engine.evidence.step_evidence import StepEvidence
from engine.model.effects import Effect, ScenarioEffects
from engine.model.errors import StepFailed
from engine.model.plans import Outcome, Plan, PlannedStep, Proved
from engine.model.snapshots import ElementSnapshot
from engine.model.steps import MAX_TIMEOUT_MS, Step
from engine.run.effect_watch import EffectWatch
from engine.run.proving import Proving
from engine.suites.browsers import AttachedSession
from engine.suites.recalling import Recall, Renaming
from engine.suites.records import Memory, StepRecord

CATCH_UP_SECONDS = 0.5


def empty_plan(memory: Memory, secrets: set[str]) -> Plan:
    return Plan(
        steps=(),
        timeout_ms=MAX_TIMEOUT_MS,
        capture=replace(memory.capture, full_page=False),
        secrets=tuple(secrets),
        max_heals=memory.max_heals,
        heal_rounds=memory.heal_rounds,
        keeps_scopes=True,
        proposes_only=memory.proposes_only,
        fallback_order=memory.fallback_order,
        track_record=memory.track_record,
    )


@dataclass
class Entry:
    """A call of the test, as the engine has it and as it will be stored."""

    record: StepRecord
    planned: PlannedStep
    """With this run's values."""
    renaming: Renaming
    is_recent: bool = False
    is_running: bool = True
    was_cut_off: bool = False


class SuiteEffects(EffectWatch):
    """A step's effect is learned afresh when the source of the inputs up to it changes, not when their data does."""

    def __init__(self, session: AttachedSession, entries: list[Entry]) -> None:
        self.entries = entries
        self.catching_up: asyncio.Task[None] | None = None
        super().__init__(session, self._keep)

    async def begin(self, index: int, seen: ElementSnapshot | None, *, is_tried: bool = False) -> None:
        if self.catching_up:
            await self.catching_up
        await super().begin(index, seen, is_tried=is_tried)

    def follow_plan(self) -> None:
        self.steps, self._scripts = self.session.plan.steps, self._digests()

    def _digests(self) -> list[str]:
        running, digests = hashlib.sha256(), []
        for entry in self.entries:
            running.update(entry.record.key.encode() if is_input(entry.planned.step) else b"")
            digests.append(running.hexdigest()[:12])
        return digests

    def _in_same_place(self, observed: dict[int, Effect]) -> set[int]:
        """A record under a new name is a new record, so its id is expected to differ."""
        return {index for index in super()._in_same_place(observed) if not self.entries[index].renaming.pairs}

    def _keep(self, effects: ScenarioEffects) -> None:
        for update in effects.updates:
            self.entries[update.index].record.effect = update


class CallSequence:
    def __init__(self, session: AttachedSession, recall: Recall) -> None:
        self.session, self.recall = session, recall
        self.entries: list[Entry] = []
        self.effects = SuiteEffects(session, self.entries)
        self.proving = Proving(self.effects, self._keep_proof)
        self.evidence = StepEvidence(session)
        self._wound_up_at = 0

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.proving.unproved) or self.session.hold.is_on

    def add(self, entry: Entry) -> int:
        """Make the entry the plan's current step, and return its index."""
        if is_input(entry.planned.step):
            self.effects.catching_up = asyncio.create_task(self._catch_up())
        self.entries.append(entry)
        self._plan(*(each.planned for each in self.recall.expected))
        return len(self.entries) - 1

    async def _catch_up(self) -> None:
        """Hear of what the last input sent before the next begins, while the suite looks for its element."""
        span = self.session.effects.span
        last = self.entries[span.index].planned.step if span.index >= 0 else None
        if last and last.action not in LOADS and (page := self.session.open_page(last.tab)):
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(self.session.round_trip(page), CATCH_UP_SECONDS)

    def _plan(self, *expected: PlannedStep) -> None:
        self.session.plan = replace(self.session.plan, steps=(*(each.planned for each in self.entries), *expected))
        self.effects.follow_plan()

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        for listener in (self.proving, self.evidence, self.effects):
            await listener.after_step(planned, outcome)
        self.proving.report_proofs()

    def _keep_proof(self, proved: Proved) -> None:
        self.entries[proved.index].record.proofs.append(proved)

    async def wind_up(self, *, has_failed: bool) -> StepFailed | None:
        """Take the steps so far for all there are, and learn their effects. Return a failure if a heal is unproved."""
        if self._wound_up_at == len(self.entries):
            return None
        self._wound_up_at = len(self.entries)
        self._plan()
        ending = Outcome(len(self.entries) - 1)
        if self.proving.unproved and not self.session.hold.is_aborted:
            await self.proving.after_step(self.entries[-1].planned, ending)
            self.proving.report_proofs()
        await self.effects.after_scenario(failed=has_failed or bool(self.proving.unproved))
        return ending.failure

    async def last_look(self, failure: StepFailed) -> Outcome:
        """Return the evidence for a failure in the test's own code."""
        outcome = Outcome(len(self.entries), failure=failure)
        tab = self.entries[-1].planned.step.tab
        await self.evidence.after_step(PlannedStep(Step(action="wait_for_load_state", tab=tab)), outcome)
        return replace(outcome, failure=None)
