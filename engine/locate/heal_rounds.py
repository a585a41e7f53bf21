"""Decides when one step asks the healer, and whether it may use the answer."""

import asyncio
import math
import time
from dataclasses import replace

from engine.effects.inputs import index_of, is_input, next_with_element
from engine.effects.moved_writes import already_sent, still_owed
from engine.locate.attempts import Attempt, Healer, TryCheck
from engine.locate.element_wait import ElementWait
from engine.locate.gate import Inspection, inspect, obstacle_in
from engine.locate.stored import StoredTarget
from engine.model.literals import written
from engine.model.plans import Answer, HealResult, Route
from engine.portable.waiting import POLL_SECONDS, QUIET_SECONDS, Settling

GRACE_SECONDS = 2.0
"""What a step gets to use a heal that was found as its time ran out."""
LATE_SECONDS = 10.0
"""How long a step with a shorter wait of its own is watched, to tell a late element from a broken locator."""


class HealRounds:
    def __init__(self, wait: ElementWait, healer: Healer, stored: StoredTarget) -> None:
        self.wait, self.healer, self.stored = wait, healer, stored
        self.session, self.planned = wait.session, wait.planned
        self.result: HealResult | None = None
        self.route: Route | None = None
        """The healed route, once the step goes by it."""
        self._searched_versions: list[str] = []
        self._preview: HealResult | None = None
        self._preview_held = False

    def applies_to(self, attempt: Attempt) -> bool:
        is_allowed = self.planned.may_heal and not self.planned.untried and not self.planned.readings
        return is_allowed and not self.route and not attempt.has_element

    async def attempt(self) -> Attempt:
        assert self.route is not None
        inspection = await inspect(self.session, self.planned.step, self.route.locator)
        return Attempt(self.route, inspection, obstacle_in(inspection, self.planned.step))

    async def preview(self, attempt: Attempt, try_check: TryCheck | None) -> None:
        """Try a check on the best candidate while only a timer keeps the page from settling.

        That timer often takes a message away. The result counts only if the real element has not come by then.
        """
        activity = self.wait.activity
        if try_check and not self._preview and not activity.loading and activity.quiet >= QUIET_SECONDS:
            self._preview = await self.healer.search(self.session, self.planned, attempt, explore=False)
            if self._preview.answer is Answer.HEAL:
                self._preview_held = await try_check(self._preview.choices[0].found_element.route)

    def adopt_preview(self) -> Attempt | None:
        """Return the previewed candidate, if the check held for it and the step may use it."""
        if not (self._preview and self._preview_held and self._adopt(self._preview)):
            return None
        found = self._preview.choices[0].found_element
        return Attempt(found.route, Inspection(count=1, fingerprint=found.fingerprint), None, held=True)

    async def search(self, attempt: Attempt, *, is_last: bool) -> bool:
        """Search once, and say whether the step is healed.

        A page that has not changed is not searched again, and one round is kept for the very end.
        """
        rounds = self.session.plan.heal_rounds if is_last else max(self.session.plan.heal_rounds - 1, 1)
        version = self.wait.activity.version
        if version in self._searched_versions or len(self._searched_versions) >= rounds:
            return False
        explore = not self._searched_versions and not self.wait.ended_while_loading
        result = await self.healer.search(self.session, self.planned, attempt, explore=explore)
        if explore and result.answer is not Answer.HEAL:
            # Searching may open and close menus, and those changes are no reason to search again.
            version = (await self.session.traffic.activity(self.session.tab(self.planned.step.tab), 0)).version
        self._searched_versions.append(version)

        if result.answer is not Answer.HEAL and self._preview and self._preview.confidence > result.confidence:
            result = replace(self._preview, answer=Answer.PROPOSE, may_try=False)
        # After a reveal, the step's own locator matches because of the move.
        is_usable = result.answer is Answer.HEAL or result.may_try
        is_plain_heal = is_usable and not result.choices[0].found_element.route.reveal
        if is_last and is_plain_heal and await self._comes_late():
            result = HealResult(Answer.GONE, why_not="It came only after the step's time was up.")
        if result.may_try and not self._objection(by_effect=True) and (obstacle := await self._begin_trial()):
            result = replace(result, may_try=False, why_not=f"{result.why_not} It was not tried, since {obstacle}.")
        return self._adopt(result)

    async def _begin_trial(self) -> str | None:
        """Put the hold on, or say why a trial could prove nothing."""
        steps, effect = self.session.plan.steps, self.planned.effect
        following = next_with_element(steps, index_of(steps, self.planned) or 0)
        if following and effect and effect.opens_next and not effect.writes:
            later = StoredTarget(ElementWait(self.session, steps[following], 0), self.healer)
            if is_input(steps[following].step) and (await later.attempt()).has_element:
                return "what it used to open is there already"
        return await self.session.hold_writes(self.planned.step.tab)

    async def _comes_late(self) -> bool:
        """Say whether the element turns up by its own locator before the page settles, though the step's time is up.

        Then it was slow and not broken, and a heal would give the step more time than its own tool does.
        """
        limit = min(self.session.plan.timeout_ms / 1000, LATE_SECONDS)
        settling = Settling(restless=math.inf)
        while not (await self.stored.attempt()).has_element:
            left = max(limit - self.wait.waited, 0)
            activity = await self.session.traffic.activity(self.session.tab(self.planned.step.tab), left)
            self.wait.ended_while_loading = activity.loading
            if settling.judge(activity) or not left:
                return False
            await asyncio.sleep(POLL_SECONDS)
        return True

    def _adopt(self, result: HealResult) -> bool:
        self.result = result
        if result.answer is not Answer.HEAL and not result.may_try:
            return False
        if objection := self._objection(by_effect=result.may_try):
            self.result = replace(result, answer=Answer.PROPOSE, why_not=objection, may_try=False)
            return False
        self.session.heals += 1
        found = result.choices[0].found_element
        self.route = found.route
        if result.may_try:
            self.session.tried[self.planned.known[-1].route].add(found.fingerprint.snapshot.digest)
        self.wait.deadline = max(self.wait.deadline, time.monotonic() + GRACE_SECONDS)
        return True

    def _objection(self, *, by_effect: bool) -> str | None:
        plan = self.session.plan
        if self.wait.ended_while_loading:
            return "The page was still loading, so the real element may have been on its way."
        if (former := self.planned.former_name) and not by_effect:
            return f"It was first called {written(former)}, and nobody has accepted its change of name."
        if already_sent(self.session, self.planned):
            return "The step before it has already sent what this step used to."
        if by_effect and still_owed(self.session):
            return "The step before it has not sent what it used to."
        if plan.proposes_only:
            return "The settings let no run use a heal before it is approved."
        if self.session.heals >= plan.max_heals:
            return f"The scenario had already used its limit of {plan.max_heals} heals."
        return None
