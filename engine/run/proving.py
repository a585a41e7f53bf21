"""Decides which inputs are made under the hold, and keeps it on until every element that was tried is proved."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, replace

from engine.actions.control import ends_block
from engine.effects.comparing import Leeway, is_same
from engine.effects.inputs import LOADS
from engine.effects.proofs import Evidence, Wanted, telling_writes, wanted_of
from engine.match.matcher import match
from engine.match.missing import missing_element
from engine.model.effects import Effect
from engine.model.errors import StepFailed
from engine.model.plans import Answer, FlowRepair, FoundElement, HealResult, Outcome, PlannedStep, Proved
from engine.model.snapshots import ElementSnapshot
from engine.portable.waiting import Settling
from engine.run.effect_watch import LAST_WAIT_SECONDS, LATE_WRITE_SECONDS, EffectWatch
from engine.run.events import StepListener
from engine.run.trials import Disproved, Doubt, Trial

CONFIDENCE_PROVED, CONFIDENCE_DISPROVED = 0.95, 0.1
PROVED_BY_EFFECT = "effect"
"""The strategy of such a heal."""
AWAITS_PROOF = "It was tried with writes held, and no later step has proved it."
BY_NEXT_ELEMENT = "It sends no write, and the next step finds its element in what it opens, as before."
BY_WHAT_FOLLOWS = "It sends no write, and what the test does next in what it opens has the same effect as before."
CARRIED = {
    Evidence.CARRIER: "What is entered into it is sent in",
    Evidence.SWITCHES: "It adds, takes away or ticks the same controls, and the scenario goes on to send",
}

Input = Coroutine[None, None, None]


@dataclass(frozen=True, eq=False)
class Unproved:
    """A heal or a flow repair that the scenario has gone on with, and that a later step must prove."""

    index: int
    wanted: Wanted
    heal_result: HealResult | None = None
    repair: FlowRepair | None = None
    first_span: int = 0


class Proving(StepListener):
    def __init__(self, watch: EffectWatch, report: Callable[[Proved], None]) -> None:
        self.watch, self.session, self.report = watch, watch.session, report
        self.unproved: list[Unproved] = []
        self.idle_click: FoundElement | None = None
        """What was tried and sent nothing. It may have been the way on from a page that has been added."""
        self._proofs: list[Proved] = []
        self._guards_next_write = False
        """Two dialogs may have the same button, so the write that follows a proved opener is held as well."""

    async def act(
        self, outcome: Outcome, seen: ElementSnapshot | None, make_input: Callable[[], Input], seconds: float
    ) -> None:
        """Make a step's input: freely, or as a trial if its element or an earlier one is in doubt."""
        session, planned = self.session, self.session.plan.steps[outcome.index]
        result, wanted = outcome.heal_result if outcome.healed else None, None
        if result and result.answer is not Answer.HEAL:
            wanted = wanted_of(session.plan.steps, outcome.index, seen, session.effects.values) if seen else None
            if wanted is None:
                raise self._failure(outcome, Disproved("It changed before it could be tried."), is_own_fault=True)
        await self.watch.begin(outcome.index, seen, is_tried=wanted is not None)
        if self.unproved:
            self._prove_by_element(planned, outcome)
        is_guarded = bool(telling_writes(planned.effect)) and (outcome.healed or self._guards_next_write)
        is_strict = bool(wanted or self.unproved)
        needs_hold = planned.step.action not in LOADS and (is_strict or is_guarded)
        # What is in doubt may have been tried by another user, in whose context alone the hold is on so far.
        obstacle = await session.hold_writes(planned.step.tab) if needs_hold else None
        if obstacle and is_strict:
            raise self._failure(outcome, Disproved(f"This step's writes could not be held, since {obstacle}."))
        if obstacle or not needs_hold:
            if not self.unproved:
                await session.hold.stop()
            return await make_input()

        self._guards_next_write &= not is_guarded
        before, evidence = planned.effect or Effect(), wanted.evidence if wanted else None
        trial = Trial(self.watch, planned.step.tab, before, evidence, Doubt.CONTROL if wanted else self._doubt())
        try:
            await trial.run(make_input(), seconds)
        except Disproved as disproved:
            raise self._failure(outcome, disproved, is_own_fault=bool(wanted) or not self.unproved) from None
        if trial.owed and is_strict:
            self.idle_click = outcome.found_element if wanted and trial.owed == list(before.writes) else None
            raise self._failure(outcome, trial.nothing_of_it(), is_own_fault=bool(wanted))

        if trial.proof:
            self._prove_carried([each for each in self.unproved if each.wanted.carrier in before.writes])
            self._prove(self._openers(outcome.index), BY_WHAT_FOLLOWS)
        if wanted and result and trial.proof and wanted.evidence is not Evidence.CARRIER:
            outcome.heal_result = _proved(result, trial.proof)
        elif wanted and result:
            outcome.heal_result = replace(result, why_not=AWAITS_PROOF)
            self.defer(Unproved(outcome.index, wanted, heal_result=result))

    def _doubt(self) -> Doubt:
        if not self.unproved:
            return Doubt.NONE
        are_fields = all(each.wanted.evidence is Evidence.CARRIER and not each.repair for each in self.unproved)
        return Doubt.FIELD if are_fields else Doubt.CONTROL

    def defer(self, unproved: Unproved) -> None:
        self.unproved.append(replace(unproved, first_span=len(self.session.effects.spans) - 1))

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        hold, is_last = self.session.hold, ends_block(self.session.plan.steps, outcome.index)
        if self.unproved and not outcome.failure:
            self._prove_by_element(planned, outcome)
            self._prove_by_carriers()
        if self.unproved and is_last and not outcome.failure and (page := self.session.open_page(planned.step.tab)):
            await Settling().wait(page, self.session.traffic, LAST_WAIT_SECONDS, LATE_WRITE_SECONDS)
            self._prove_by_carriers()
        if self.unproved and is_last and not outcome.failure:
            outcome.failure = self._failure(outcome, Disproved("Nothing that followed has proved it."))
        if isinstance(outcome.failure, Disproved) or (self.unproved and outcome.failure and not planned.step.soft):
            await hold.abort()
        elif not self.unproved:
            await hold.stop()

    async def start_afresh(self) -> None:
        """Give up on what is still unproved, and let writes out again, as a teardown needs."""
        self.unproved, self.idle_click, self._guards_next_write = [], None, False
        if self.session.hold.is_on or self.session.hold.is_aborted:
            await self.session.hold.reset()

    def report_proofs(self) -> None:
        """Report what the last step has proved. Call it once that step's own outcome is reported."""
        while self._proofs:
            self.report(self._proofs.pop(0))

    def _prove_by_element(self, planned: PlannedStep, outcome: Outcome) -> None:
        """Prove the clicks that only opened something, if this step's element has its own words in its own place."""
        found, result = outcome.found_element, outcome.heal_result if outcome.healed else None
        openers = self._openers(outcome.index)
        if not openers or not found or not planned.fingerprint or (result and result.answer is not Answer.HEAL):
            return
        seen = found.fingerprint
        matched = match(missing_element(planned, planned.fingerprint), (seen.snapshot, *seen.others), seen.page)
        if result or (matched.answer is Answer.HEAL and matched.ranking[0].index == 0):
            self._guards_next_write = True
            self._prove(openers, BY_NEXT_ELEMENT)

    def _prove_by_carriers(self) -> None:
        self._prove_carried([each for each in self.unproved if self._is_carried(each)])

    def _prove_carried(self, carried: list[Unproved]) -> None:
        for each in carried:
            assert each.wanted.carrier is not None
            what = "The scenario goes on to send" if each.repair else CARRIED[each.wanted.evidence]
            self._prove([each], f"{what} {each.wanted.carrier.endpoint}, as before.")
            self._prove(self._openers(each.index), BY_WHAT_FOLLOWS)

    def _is_carried(self, unproved: Unproved) -> bool:
        """Whether its carrier has gone out unheld, as a read does, or with a field that saves itself."""
        recorder, carrier = self.session.effects, unproved.wanted.carrier
        sender = self.session.plan.steps[unproved.wanted.carried_at].effect
        if carrier is None or sender is None:
            return False
        held = {each.sent for each in self.session.hold.waiting}
        sent = (sent for span in recorder.spans[unproved.first_span :] for sent in span.sent if sent not in held)
        calls = (each.call(recorder.values) for each in sent)
        return any(is_same(carrier, call, Leeway(sender.varying)) for call in calls)

    def _openers(self, before_index: int) -> list[Unproved]:
        earlier = (each for each in self.unproved if each.index < before_index)
        return [each for each in earlier if each.wanted.evidence is Evidence.NEXT_ELEMENT]

    def _prove(self, proved: list[Unproved], proof: str) -> None:
        for each in proved:
            self.unproved.remove(each)
            heal_result = _proved(each.heal_result, proof) if each.heal_result else None
            repair = replace(each.repair, proof=f"{each.repair.proof} {proof}") if each.repair else None
            self._proofs.append(Proved(each.index, heal_result, repair))

    def _failure(self, outcome: Outcome, disproved: Disproved, *, is_own_fault: bool = False) -> StepFailed:
        """Fail the step, and leave what was tried as a proposal that says why."""
        if is_own_fault and outcome.healed and outcome.heal_result:
            outcome.heal_result, outcome.healed = _disproved(outcome.heal_result, disproved.message), False
            said = "Its element was not found. A possible match was tried with its writes held, and waits for review."
        else:
            steps = ", ".join(str(each.index + 1) for each in self.unproved) or "an earlier step"
            said = f"What was tried at {'step ' if self.unproved else ''}{steps} does not do the same as before."
            for each in self.unproved:
                if each.heal_result:
                    self._proofs.append(Proved(each.index, _disproved(each.heal_result, disproved.message)))
        return Disproved(f"{said} {disproved.message}", expected=disproved.expected, found=disproved.found)


def _proved(result: HealResult, proof: str) -> HealResult:
    first, *rest = result.choices
    choices = (replace(first, confidence=max(first.confidence, CONFIDENCE_PROVED)), *rest)
    return HealResult(Answer.HEAL, choices, PROVED_BY_EFFECT, proof=proof)


def _disproved(result: HealResult, why_not: str) -> HealResult:
    first, *rest = result.choices
    choices = (replace(first, confidence=CONFIDENCE_DISPROVED), *rest)
    return HealResult(Answer.PROPOSE, choices, result.strategy, why_not)
