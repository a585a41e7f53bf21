"""The steps of a live browser: those of the test that is debugged, and those that the person adds among them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.actions import ACTIONS
from engine.actions.control import TEARDOWNS
from engine.actions.phrases import literal, mention, parts
from engine.browser.session import Session
from engine.effects.inputs import enters_text
from engine.live.state import DraftStep, Line, Status
from engine.locate.attempts import Healer
from engine.model.effects import Effect, ScenarioEffects
from engine.model.plans import FoundElement, KnownRoute, Outcome, PlannedStep
from engine.model.snapshots import Fingerprint
from engine.model.steps import Step, Target
from engine.redact.redaction import MASK
from engine.run.effect_watch import EffectWatch
from engine.run.events import StepListener
from engine.run.listeners import HostCheck
from engine.run.proving import Proving
from engine.run.sequence import StepSequence, Stop
from engine.run.step import StepRunner

Namer = Callable[[Step, Fingerprint | None], Target]
"""Gives a step's target the name that the library would."""


@dataclass(eq=False)
class Entry:
    planned: PlannedStep
    step_id: int | None = None
    """Set for one of the test's own steps."""
    status: Status = "recorded"
    outcome: Outcome | None = None
    before: list[DraftStep] = field(default_factory=list)
    """Replies to the dialogs that it raised, which a test states ahead."""
    effect: Effect | None = None
    is_secret: bool = False
    is_deleted: bool = False

    @property
    def step(self) -> Step:
        return self.planned.step

    @property
    def found(self) -> FoundElement | None:
        return self.outcome.found_element if self.outcome else None


class GrowingWatch(EffectWatch):
    """Watches a scenario to which steps are still being added."""

    def follow_plan(self) -> None:
        self.steps = self.session.plan.steps
        self._scripts = self._digests()


class SingleSteps(StepSequence):
    """Runs a test's steps one at a time, as a run does them all."""

    async def run_one(self, index: int) -> None:
        await self._run_block(range(index, index + 1))

    async def tear_down(self, first: int) -> None:
        """Run the teardown blocks that begin at `first` or later."""
        starts = [at for at, planned in enumerate(self.steps) if planned.step.action in TEARDOWNS and at >= first]
        await self._tear_down(list(map(range, starts, [*starts[1:], len(self.steps)])), Stop())


class LiveSteps(StepListener):
    """Keeps the session's plan equal to its entries. None is ever taken out, since effects are kept by position."""

    def __init__(self, session: Session, step_ids: Sequence[int], healer: Healer, namer: Namer) -> None:
        self.session, self.healer, self.namer = session, healer, namer
        self.entries = [Entry(*each, status="waiting") for each in zip(session.plan.steps, step_ids, strict=True)]
        self.position = 0
        """That of the next step to run, which is also where a new one goes."""
        self.was_reloaded = False
        """The last step that failed had tried another element, after which the page must start anew."""
        self.watch = GrowingWatch(session, self._note_effects)
        self.proving = Proving(self.watch, lambda proved: None)

    @property
    def next(self) -> Entry | None:
        return self.entries[self.position] if self.position < len(self.entries) else None

    @property
    def is_running_the_test(self) -> bool:
        return self.next is not None and self.next.status == "running"

    @property
    def last_recorded(self) -> Entry | None:
        """The step just before the next, if the person added it."""
        done = [entry for entry in self.entries[: self.position] if not entry.is_deleted]
        return done[-1] if done and done[-1].step_id is None else None

    def add(self, step: Step, found: FoundElement | None = None) -> Entry:
        """Add a step that the person makes in the page, on the element that was `found`."""
        if found:
            step = step.model_copy(update={"target": Target(locators=(found.route.locator,))})
            step = step.model_copy(update={"target": self.namer(step, found.fingerprint)})
        known = (KnownRoute(found.route),) if found else ()
        entry = self.add_planned(PlannedStep(step, known=known, may_heal=False, may_repair=False))
        page = self.session.open_page(step.tab)
        entry.outcome = Outcome(self.position - 1, url=page.url if page else "", found_element=found)
        return entry

    def add_planned(self, planned: PlannedStep) -> Entry:
        self.entries.insert(self.position, entry := Entry(planned))
        self.position += 1
        self.update_plan()
        return entry

    def change(self, entry: Entry, **fields: object) -> None:
        entry.planned = replace(entry.planned, step=entry.step.model_copy(update=fields))
        self.update_plan()

    def update_plan(self) -> None:
        self.session.plan = replace(self.session.plan, steps=tuple(entry.planned for entry in self.entries))
        self.watch.follow_plan()

    async def begin_input(self, entry: Entry) -> None:
        """Count what the page sends from now on to this step, whose input the person is about to make."""
        index = self.entries.index(entry)
        await self.watch.begin(index, entry.found.fingerprint.snapshot if entry.found else None)
        self.session.forget_events()
        self.session.traffic.acting()
        if entry.outcome:
            self.watch.outcomes[index] = entry.outcome

    def note_text(self, entry: Entry) -> None:
        """Note what a field holds once the typing is over, which was not known when it began."""
        index, text = self.entries.index(entry), str(entry.step.values[0]) if entry.step.values else ""
        number = sum(enters_text(each.step) for each in self.entries[: index + 1])
        for span in (span for span in self.session.effects.spans if span.index == index):
            span.entered = self.session.effects.values.note_entry(text, number)
        if entry.is_secret and text:
            self.session.secrets.add(text)

    async def perform(self, entry: Entry) -> None:
        """Run a step that was just added. If it fails, delete it and raise its failure."""
        index, described = self.entries.index(entry), entry.found
        entry.status = "running"
        planned = entry.planned
        if described:  # It has its picture and its fallbacks already.
            pictured = frozenset({described.fingerprint.snapshot.picture_key})
            planned = replace(planned, photographed=pictured, fallbacks=described.fallbacks or ())
        try:
            outcome = await StepRunner(self.proving, planned, self.healer, index).run()
        except BaseException:
            entry.is_deleted = True
            raise
        outcome.found_element = described or outcome.found_element
        entry.status, entry.outcome, self.watch.outcomes[index] = "recorded", outcome, outcome
        seen = outcome.found_element.fingerprint.snapshot if outcome.found_element else None
        entry.is_secret |= enters_text(entry.step) and seen is not None and seen.type == "password"
        if failure := self.session.guard.take_failure() or outcome.failure:
            entry.is_deleted = True
            self.session.drop_plans()
            raise failure

    async def run_next(self) -> bool:
        """Run the test's next step, and say whether it passed. One that failed stays the next."""
        entry = self.entries[self.position]
        entry.status = "running"
        self.session.guard.take_failure()
        await self._sequence().run_one(self.position)
        if entry.outcome and entry.outcome.failure:
            self.was_reloaded = self.session.hold.is_on or self.session.hold.is_aborted
            await self.proving.start_afresh()
            self.session.dialogs.failure = None
            if entry.step.condition:
                self.session.control.end_if()
            return False
        self.position += 1
        return True

    def skip_next(self) -> None:
        if entry := self.next:
            if entry.step.condition:
                self.session.control.begin_if(None)
            entry.status, entry.outcome = "skipped", None
            self.position += 1

    async def tear_down(self) -> None:
        """Clean up after a test of which some steps have run, as a run that is cut short does."""
        if self.position:
            await self._sequence().tear_down(self.position)

    def _sequence(self) -> SingleSteps:
        listeners = (self.proving, HostCheck(self.session), self.watch, self)
        return SingleSteps(self.proving, self.healer, listeners, self._note_outcome)

    async def after_step(self, planned: PlannedStep, outcome: Outcome) -> None:
        self._note_outcome(outcome)

    def _note_outcome(self, outcome: Outcome) -> None:
        entry = self.entries[outcome.index]
        passed: Status = "healed" if outcome.healed or outcome.flow_edit else "passed"
        entry.outcome, entry.status = outcome, "failed" if outcome.failure else "skipped" if outcome.skipped else passed

    def _note_effects(self, effects: ScenarioEffects) -> None:
        for update in effects.updates:
            self.entries[update.index].effect = update.remembered

    def delete(self, number: int) -> None:
        """Delete a line that the person added, with the click that is shown as part of it."""
        for shown in self._shown():
            if shown[-1] is self.entries[min(number, len(self.entries) - 1)] and shown[-1].step_id is None:
                for entry in shown:
                    entry.is_deleted = True

    def lines(self) -> Iterator[Line]:
        for *click, entry in self._shown():
            failure = entry.outcome.failure if entry.outcome else None
            texts = [self._words(each.step, is_secret=each.is_secret, after_click=False) for each in entry.before]
            yield Line(
                number=self.entries.index(entry),
                text=self._words(entry.step, is_secret=entry.is_secret, after_click=bool(click)),
                status=entry.status,
                note=self.session.scrub_evidence(failure.message) if failure else ". ".join(texts),
                is_next=entry is self.next,
            )

    def _shown(self) -> list[list[Entry]]:
        """Return the entries of each line. A click into a field is one line with what is then entered."""
        lines: list[list[Entry]] = []
        for entry in (each for each in self.entries if not each.is_deleted):
            if lines and _only_focuses(lines[-1][-1], entry):
                lines[-1].append(entry)
            else:
                lines.append([entry])
        return lines

    def _words(self, step: Step, *, is_secret: bool, after_click: bool) -> str:
        if is_secret and any(isinstance(value, str) for value in step.values):
            step = step.model_copy(update={"values": (MASK,)})
        step = step.model_copy(update={"options": {key: each for key, each in step.options.items() if key != "by"}})
        words = (
            mention(part) if isinstance(part, Target) else part if isinstance(part, str) else literal(step, part)
            for part in parts(step, after_click=after_click)
        )
        return self.session.scrub("".join(words))

    def draft_steps(self, *, with_pictures: bool) -> Iterator[DraftStep]:
        after, site = None, self.session.site
        for entry in self.entries[: self.position]:
            if entry.step_id is not None:
                after = entry.step_id
                continue
            yield from (
                each.model_copy(update={"after": after, "is_deleted": entry.is_deleted}) for each in entry.before
            )
            yield DraftStep(
                step=entry.step,
                after=after,
                url=self.session.scrub(site.as_recorded(entry.outcome.url)) if entry.outcome else "",
                found=entry.found if with_pictures or not entry.found else replace(entry.found, photo=None),
                discovery=entry.outcome.discovery if entry.outcome else None,
                effect=entry.effect,
                is_secret=entry.is_secret,
                is_deleted=entry.is_deleted,
            )


def _only_focuses(click: Entry, entry: Entry) -> bool:
    are_new = click.step_id is None and entry.step_id is None
    is_plain_click = click.step.action == "click" and not click.step.options and not click.before
    is_same_field = click.step.target is not None and click.step.target == entry.step.target
    return are_new and is_plain_click and is_same_field and bool(ACTIONS[entry.step.action].after_click)
