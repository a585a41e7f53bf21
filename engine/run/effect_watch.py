"""Divides a scenario's traffic among its steps, and reports what a scenario that passed has shown of their effects."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from urllib.parse import urlsplit

from playwright.async_api import Error

from engine import probe
from engine.actions import ACTIONS
from engine.browser.session import Session
from engine.browser.settling import live_frames
from engine.effects.attribution import Shown, Span
from engine.effects.comparing import endpoint_of
from engine.effects.inputs import LOADS, control_of, enters_text, is_input, next_with_element
from engine.effects.memory import updates_from
from engine.effects.values import ENTERED
from engine.model.effects import Effect, ScenarioEffects
from engine.model.errors import StepFailed
from engine.model.plans import Outcome, PlannedStep
from engine.model.snapshots import ElementSnapshot, Fingerprint
from engine.model.unique_values import unique_names_in
from engine.model.values import Value, resolve
from engine.portable.waiting import Settling
from engine.run.events import StepListener

LATE_WRITE_SECONDS = 1.2
"""A timer that is due later than this is not waited for, in case it sends a write."""
LAST_WAIT_SECONDS = 2.0
LAST_QUIET_SECONDS = 0.03


class EffectWatch(StepListener):
    """It waits for nothing between steps, and looks at what a page shows only while a step's effect is new."""

    def __init__(self, session: Session, report: Callable[[ScenarioEffects], None]) -> None:
        self.session, self.report = session, report
        self.steps, self.recorder = session.plan.steps, session.effects
        self.outcomes: dict[int, Outcome] = {}
        self._scripts = self._digests()

    async def begin(self, index: int, seen: ElementSnapshot | None, *, is_tried: bool = False) -> None:
        """Start the span of a step whose input is about to be made."""
        planned, last = self.steps[index], self.recorder.span
        step, page = planned.step, self.session.open_page(planned.step.tab)
        span = Span(index, control_of(planned), seen.words if seen else "", is_loading=step.action in LOADS)
        is_in_unique_row = seen is not None and bool(unique_names_in(seen.record, self.session.unique_values))
        span.is_on_new_record = planned.is_on_new_record or is_in_unique_row
        span.url = page.url if page else ""
        self.recorder.values.note_page(urlsplit(span.url).path)
        if enters_text(step):
            number = sum(enters_text(each.step) for each in self.steps[: index + 1])
            span.entered = self.recorder.values.note_entry(str(resolve(step.values[0], self.session.variables)), number)
        looks = ACTIONS[step.action].navigates and not span.is_loading and (is_tried or self._is_new(index))
        shown = await self.shown(step.tab) if looks or last.shown_before is not None else None
        last_tab = self.steps[last.index].step.tab
        is_same_user = last.index < 0 or self.session.share_a_context(last_tab, step.tab)
        self._end(last, shown if is_same_user or last.shown_before is None else await self.shown(last_tab))
        span.shown_before = shown if looks else None
        self.recorder.begin(span, self.session.tab(step.tab))

    async def shown(self, tab: str) -> Shown | None:
        """Return what the tab shows, or None if it is changing."""
        if page := self.session.open_page(tab):
            with suppress(Error):
                selector = self.session.plan.capture.selector
                frames = [Shown(*await probe.ask(frame, "shown", selector)) for frame in live_frames(page)]
                texts = [text for frame in frames for text in frame.texts]
                return Shown(texts, [control for frame in frames for control in frame.controls])
        return None

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        self.outcomes[outcome.index] = outcome

    async def after_scenario(self, *, failed: bool) -> None:
        if failed:
            return
        last = self.recorder.span
        tab = self.steps[last.index].step.tab
        if self._awaits_more(last) and (page := self.session.open_page(tab)):
            settling = Settling(quiet=LAST_QUIET_SECONDS, restless=0)
            # Once the input has had its answer, a timer is more likely the page's clock than a write to come.
            is_answered = last.is_loading or any(sent.is_write for sent in last.sent)
            horizon = 0 if is_answered and self._is_new(last.index) else LATE_WRITE_SECONDS
            await settling.wait(page, self.session.traffic, LAST_WAIT_SECONDS, horizon)
        self._end(last, await self.shown(tab) if last.shown_before is not None else None)

        attribution, scripts = self.recorder.attribution(), self._digests()
        observed = {
            span.index: attribution.effect_of(span).model_copy(
                update={"script": scripts[span.index], "opens_next": self._opens_next(span)}
            )
            for span in self.recorder.spans
            if span.index >= 0 and self.steps[span.index].step.action not in LOADS
        }
        healed = {index for index, outcome in self.outcomes.items() if outcome.healed}
        repaired = any(outcome.repair for outcome in self.outcomes.values())
        if not repaired:  # Otherwise its writes have moved between steps, until the repair is approved.
            self.report(
                ScenarioEffects(
                    updates_from(self.steps, observed, attribution.all_writes, healed, self._in_same_place(observed))
                )
            )

    def _in_same_place(self, observed: dict[int, Effect]) -> set[int]:
        """Return the steps whose element is in a row, or else among texts, that say just what they used to."""

        def place(seen: Fingerprint) -> tuple[str, ...]:
            return seen.snapshot.record or (seen.page.heading, seen.snapshot.section, seen.snapshot.near)

        found = {index: each.found_element.fingerprint for index, each in self.outcomes.items() if each.found_element}
        before = {index: planned.fingerprint for index, planned in enumerate(self.steps) if planned.fingerprint}
        same = {index for index in found.keys() & before.keys() if place(found[index]) == place(before[index])}
        return {index for index in same if not self._is_made_by_the_test(place(found[index]), index, observed)}

    def _is_made_by_the_test(self, texts: tuple[str, ...], index: int, observed: dict[int, Effect]) -> bool:
        """Whether a row is a new record in each run: it has a unique value, or an entry that an earlier write sent."""
        writes = (call for earlier, effect in observed.items() if earlier < index for call in effect.writes)
        sent = {entry for call in writes for value in call.fields.values() for entry in ENTERED.findall(value)}
        shows_an_entry = any(self.recorder.values.of_text(text) in sent for text in texts)
        return shows_an_entry or bool(unique_names_in(texts, self.session.unique_values))

    def _end(self, span: Span, shown: Shown | None) -> None:
        page = self.session.open_page(self.steps[span.index].step.tab)
        span.ended_at_url, span.shown_after = page.url if page else "", shown

    def _is_new(self, index: int) -> bool:
        effect = self.steps[index].effect
        return effect is None or effect.script != self._scripts[index]

    def _awaits_more(self, span: Span) -> bool:
        """Whether the last input may yet send something: nothing is known of it, or a write of its own is missing."""
        if span.index < 0 or self.steps[span.index].step.action in LOADS:
            return False
        effect = self.steps[span.index].effect
        if effect is None or self._is_new(span.index):
            return True
        sent = {endpoint_of(each.call(self.recorder.values)) for each in span.sent if each.is_write}
        return any(endpoint_of(call) not in sent for call in effect.writes)

    def _opens_next(self, span: Span) -> bool:
        following = self.outcomes.get(next_with_element(self.steps, span.index) or -1)
        if following is None or following.found_element is None:
            return False
        snapshot = following.found_element.fingerprint.snapshot
        return bool({snapshot.name, snapshot.label, snapshot.text, snapshot.column} & set(span.appeared))

    def _digests(self) -> list[str]:
        """Return each step's `Effect.script`. A secret is left out, since guesses could be tried against a digest."""
        running, so_far = hashlib.sha256(), list[str]()
        for planned in self.steps:
            if is_input(planned.step):
                said = (planned.step.action, control_of(planned), [self._public(each) for each in planned.step.values])
                running.update(repr(said).encode(errors="replace"))
            so_far.append(running.hexdigest()[:12])
        inputs = [index for index, planned in enumerate(self.steps) if is_input(planned.step)]
        following = dict(pairwise(inputs))
        return [so_far[following.get(index, index)] for index in range(len(self.steps))]

    def _public(self, value: Value) -> str:
        with suppress(StepFailed):
            if resolve(value, self.session.plan.variables) in self.session.secrets:
                return ""
        return repr(value)
