"""Gets a failed step past a confirmation or a wizard page that was added or dropped, if the same writes go out."""

import asyncio
from dataclasses import replace

from playwright.async_api import Error

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.effects.attribution import Span
from engine.effects.inputs import is_input, next_with_element
from engine.effects.moved_writes import already_sent, still_owed
from engine.effects.proofs import Evidence, Wanted, next_write, telling_writes
from engine.evidence.screenshots import photograph
from engine.locate.attempts import Healer
from engine.locate.candidates import Candidate, Wording, scan
from engine.locate.element_wait import ElementWait
from engine.locate.stored import StoredTarget
from engine.match.names import has_words
from engine.match.onward import is_another_page, way_onward
from engine.model.effects import Effect
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Answer, FlowRepair, FoundElement, Outcome, PlannedStep, Route
from engine.model.snapshots import Fingerprint
from engine.portable.waiting import Settling
from engine.run.failures import Blocked
from engine.run.proving import Proving, Unproved
from engine.run.step import FROZEN_SECONDS, LEAST_ACTION_SECONDS, StepRunner
from engine.run.trials import Doubt, Trial

MOST_ADDED = 2
"""How many clicks one repair may add."""


class FlowRepairs:
    def __init__(self, proving: Proving, healer: Healer) -> None:
        self.proving, self.healer = proving, healer
        self.session, self.steps = proving.session, proving.session.plan.steps

    async def mend(self, planned: PlannedStep, failed: Outcome) -> Outcome:
        """Return the step's outcome after a repair, or else the failure as it was."""
        if not self._may_repair(planned, failed):
            return failed
        try:
            async with asyncio.timeout((2 * MOST_ADDED + 1) * self.session.plan.timeout_ms / 1000 + 2 * FROZEN_SECONDS):
                if self.proving.idle_click:
                    outcome = await self._go_on_after(self.proving.idle_click, planned, failed)
                else:
                    outcome = await self._drop(planned, failed) or await self._add(planned, failed)
        except (StepFailed, Error, TimeoutError):
            await self.session.hold.abort()
            return failed
        if outcome is None:
            return failed
        self.session.heals += 1
        outcome.healed = not outcome.failure
        is_click = ACTIONS[planned.step.action].needs is Needs.CLICK
        outcome.flow_edit = "dropped" if is_click and not outcome.failure and not outcome.route else "added"
        outcome.began, outcome.started_at = failed.began, failed.started_at
        outcome.duration_ms += failed.duration_ms
        return outcome

    def _may_repair(self, planned: PlannedStep, failed: Outcome) -> bool:
        session, last = self.session, self.session.effects.span
        assert failed.failure is not None
        has_not_acted = last.index < failed.index and ACTIONS[planned.step.action].is_check
        was_blocked = isinstance(failed.failure, Blocked) and last.index < failed.index
        is_untouched = has_not_acted or was_blocked or self.proving.idle_click is not None
        is_about_the_page = failed.failure.cause in (Cause.SELECTOR_DRIFT, Cause.ASSERTION_MISMATCH)
        is_allowed = planned.may_repair and planned.may_heal and self.steps[last.index].may_heal and not planned.untried
        has_room = not session.plan.proposes_only and session.heals < session.plan.max_heals
        return is_untouched and is_about_the_page and is_allowed and has_room and not session.hold.is_aborted

    async def _go_on_after(self, clicked: FoundElement, planned: PlannedStep, failed: Outcome) -> Outcome | None:
        """Keep a tried button as an added step, if all that it did was to bring up the step's own element."""
        self.proving.idle_click, wanted = None, next_write(self.steps, failed.index)
        if wanted is None or not await self._is_there(failed.index):
            return None
        return await self._run_after((clicked,), wanted, planned, failed)

    async def _run_after(
        self, added: tuple[FoundElement, ...], wanted: Wanted, planned: PlannedStep, failed: Outcome
    ) -> Outcome:
        repair = FlowRepair(added, "A page has come before this step. Going on from it sends no write.")
        self.proving.defer(Unproved(failed.index, wanted, repair=repair))
        return await StepRunner(self.proving, planned, self.healer, failed.index).run()

    async def _drop(self, planned: PlannedStep, failed: Outcome) -> Outcome | None:
        """Leave out a click whose write has been sent without it, or which only led to what is there already."""
        effect, outcome = planned.effect, Outcome(failed.index, url=failed.url)
        if ACTIONS[planned.step.action].needs is not Needs.CLICK or effect is None:
            return None
        if writes := already_sent(self.session, planned):
            outcome.repair = FlowRepair((), f"The step before it now sends {writes[0].endpoint}, as this step used to.")
            return outcome
        following = next_with_element(self.steps, failed.index)
        if effect.writes or following is None or planned.fingerprint is None:
            return None
        old, wanted = planned.fingerprint.snapshot, next_write(self.steps, following)
        is_toggle = "disclose" in old.can or (not has_words(old.words) and not effect.went)
        # What a menu held may be in another menu now, where the next step will look for it.
        only_opened = is_toggle and not effect.led_to and is_input(self.steps[following].step)
        only_led_on = effect.opens_next and (wanted or is_toggle)
        may_go_on = (wanted and only_opened) or (only_led_on and await self._is_there(following))
        if not may_go_on or await self.session.hold_writes(planned.step.tab):
            return None
        repair = FlowRepair((), "It sent no write, and the next step's element is reached without it.")
        proof = wanted if wanted and not is_toggle else Wanted(Evidence.NEXT_ELEMENT)
        self.proving.defer(Unproved(failed.index, proof, repair=repair))
        return outcome

    async def _add(self, planned: PlannedStep, failed: Outcome) -> Outcome | None:
        """Click on through what has come between the last input and this step, and then run the step again."""
        last = self.proving.watch.outcomes.get(self.session.effects.span.index)
        clicked = last.found_element.fingerprint if last and last.found_element else None
        owed, wanted = still_owed(self.session), next_write(self.steps, failed.index)
        if last is None or clicked is None or not ACTIONS[self.steps[last.index].step.action].navigates:
            return None
        if not owed and not (wanted and await self._is_on_another_page(planned)):
            return None
        effect = self.steps[last.index].effect or Effect()
        before = effect if owed else Effect(noise=effect.noise)
        added: list[FoundElement] = []
        while len(added) < MOST_ADDED:
            if not (step := await self._click_onward(planned, last.index, clicked, before)):
                break
            found, trial = step
            added.append(found)
            if trial.proof:
                outcome = await StepRunner(self.proving, planned, self.healer, failed.index).run()
                proof = f"The step before it no longer sends {telling_writes(before)[0].endpoint}. With this, it does."
                outcome.repair = None if outcome.failure else FlowRepair(tuple(added), proof)
                return outcome
            if wanted and not owed and not await self._is_on_another_page(planned):
                return await self._run_after(tuple(added), wanted, planned, failed)
        if added:
            await self.session.hold.abort()
        return None

    async def _click_onward(
        self, planned: PlannedStep, index: int, clicked: Fingerprint, before: Effect
    ) -> tuple[FoundElement, Trial] | None:
        session, page = self.session, self.session.tab(planned.step.tab)
        now = await scan(session, page, words=clicked.snapshot.words.casefold().split(), context=[], tag="button")
        place = way_onward(clicked, [each.snapshot for each in now.candidates], now.page)
        found = None if place is None else await self._describe(now.candidates[place])
        if found is None or await session.hold_writes(planned.step.tab):
            return None
        last = session.effects.span
        session.effects.begin(Span(index, last.control, found.fingerprint.snapshot.words, False, last.url), page)
        trial = Trial(self.proving.watch, planned.step.tab, before, None, Doubt.CONTROL)
        session.traffic.acting()
        seconds = max(session.plan.timeout_ms / 1000, LEAST_ACTION_SECONDS)
        button = session.locate(planned.step.tab, found.route.locator)
        await trial.run(button.click(timeout=seconds * 1000), seconds)
        await Settling().wait(page, session.traffic, 0 if trial.proof else seconds, horizon=1)
        return found, trial

    async def _describe(self, candidate: Candidate) -> FoundElement | None:
        locator = await candidate.locator(self.session.plan.fallback_order, Wording())
        if not locator or not (element := await candidate.handle()):
            return None
        photo = await photograph(self.session, candidate.frame.page, element)
        return FoundElement(Route(locator=locator), await candidate.fingerprint(), photo)

    async def _is_there(self, index: int) -> bool:
        """Whether a later step's element is on the page, by its own locator or by the same words."""
        planned = replace(self.steps[index], usual_ms=0)
        attempt = await StoredTarget(ElementWait(self.session, planned, 0), self.healer).attempt()
        if attempt.has_element:
            return True
        return (await self.healer.search(self.session, planned, attempt, explore=False)).answer is Answer.HEAL

    async def _is_on_another_page(self, planned: PlannedStep) -> bool:
        if planned.fingerprint is None:
            return False
        now = await scan(self.session, self.session.tab(planned.step.tab), words=[], context=[], tag="")
        return is_another_page(planned.fingerprint, [each.snapshot for each in now.candidates], now.page)
