"""Makes one input with its writes held, and lets them go only if they are what the step used to send."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from playwright.async_api import Error

from engine import probe
from engine.browser.settling import live_frames
from engine.effects.attribution import Attribution, Span
from engine.effects.calls import Sent
from engine.effects.comparing import (
    Leeway,
    closest,
    contradicts,
    contrast,
    endpoint_of,
    is_same,
    same_path,
    same_records,
)
from engine.effects.hold import Held
from engine.effects.inputs import enters_text
from engine.effects.proofs import Evidence, same_destination, switches_the_same, telling_read, telling_writes
from engine.effects.recorder import CONTENT
from engine.model.effects import Call, Effect
from engine.model.errors import Cause, StepFailed
from engine.portable.waiting import POLL_SECONDS, QUIET_SECONDS
from engine.run.effect_watch import EffectWatch
from engine.run.input_rest import InputRest

BRIEF_QUIET_SECONDS = 0.08
"""How long a page with no request under way, and no timer due, must send nothing more before it is judged."""
AS_BEFORE = "as this step did when it last passed."


class Disproved(StepFailed):
    """What was tried does not do what the step did."""

    def __init__(self, reason: str, *, expected: str = "", found: str = "") -> None:
        super().__init__(Cause.SELECTOR_DRIFT, reason, expected=expected, found=found)


class Doubt(StrEnum):
    """What a trial is there to settle, which decides how far a write may differ."""

    CONTROL = "control"
    """This control, or the way to it. Its writes must be the same."""
    FIELD = "field"
    """Only an earlier field. The write may have gained others."""
    NONE = "none"
    """Its words prove it. A write goes out unless it does something else through the same API."""


class Trial:
    """The session's hold must be on, and the recorder's current span must be this input's."""

    def __init__(self, watch: EffectWatch, tab: str, before: Effect, evidence: Evidence | None, doubt: Doubt) -> None:
        """`evidence` is what would prove this input's own element, if that is only being tried."""
        self.watch, self.session, self.hold = watch, watch.session, watch.session.hold
        self.tab, self.before, self.evidence, self.doubt = tab, before, evidence, doubt
        self._awaits_writes = not before.entered
        """Whether a field saves itself before the next step depends on timing."""
        self.owed = list(before.writes) if self._awaits_writes else []
        """The remembered writes that have not come yet."""
        self.proof: str | None = None
        self._released: list[Call] = []
        self._leeway = Leeway()
        self._noise: set[str] = set()

    async def run(self, make_input: Coroutine[None, None, None], seconds: float) -> None:
        """Make the input, and watch until the page has done the same as before or has come to rest.

        Raises `Disproved` if it would have sent anything else. After any failure, the hold is aborted.
        """
        await self._prepare()
        # Playwright's click does not return while a request that the page waits for is held.
        acting = asyncio.create_task(make_input)
        try:
            await self._watch(InputRest(self.session, self.tab, acting), time.monotonic() + seconds)
            if self.evidence is Evidence.DESTINATION and not self.proof:
                raise self.nothing_of_it()
            if self.evidence is Evidence.SWITCHES:
                await self._check_switches()
            self.hold.reads_held = ()
            is_free = bool(self.proof) or self.doubt is Doubt.NONE
            await self.hold.release([each for each in self.hold.waiting if is_free or not each.sent.is_write])
            await acting
        except BaseException:
            acting.cancel()
            await self.hold.abort()
            with suppress(asyncio.CancelledError, Error, StepFailed):
                await acting
            raise

    def nothing_of_it(self) -> Disproved:
        if old := self._first_call():
            return Disproved(f"It did not send {old.endpoint}, {AS_BEFORE}", expected=old.endpoint)
        if self.before.downloads:
            return Disproved(f'It did not download "{self.before.downloads[0]}", {AS_BEFORE}')
        return Disproved(f"It did not lead to {self.before.led_to} and show the same, {AS_BEFORE}")

    async def _check_switches(self) -> None:
        attribution = self.session.effects.attribution()
        span = replace(attribution.spans[-1], shown_after=await self.watch.shown(self.tab))
        if not switches_the_same(self.before, attribution.effect_of(span)):
            raise Disproved(f"It did not add, take away or tick the same controls, {AS_BEFORE}")

    async def _prepare(self) -> None:
        recorder, before, names, prefilled = self.session.effects, self.before, list[str](), list[str]()
        for frame in live_frames(self.session.tab(self.tab)) if self.before.writes else ():
            with suppress(Error):
                fields, text_fields = await probe.ask(frame, "fieldNames")
                names, prefilled = [*names, *fields], [*prefilled, *text_fields]
        attribution = recorder.attribution()
        pages = before.page, attribution.effect_of(recorder.span).page
        self._leeway = Leeway(
            varying=before.varying,
            records=same_records(*pages),
            any_record=self.doubt is Doubt.NONE,
            any_date=self.doubt is Doubt.NONE,
            added=names,
            any_added=self.doubt is Doubt.FIELD,
            caption=before.caption,
            prefilled=prefilled,
            pages=pages,
            is_new_record=recorder.span.is_on_new_record,
        )
        self._noise = {*before.noise, *attribution.noise}

        if self.evidence in (Evidence.WRITES, Evidence.DESTINATION, Evidence.NEXT_ELEMENT, Evidence.SWITCHES):
            self.hold.reads_held = CONTENT  # Another control's effect may be a read too.
        elif self.evidence not in (None, Evidence.ADDRESS):
            self.hold.reads_held = ("document",)

    async def _watch(self, rest: InputRest, deadline: float) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            quiet, is_late = await rest.quiet_seconds(), time.monotonic() > deadline
            if quiet < BRIEF_QUIET_SECONDS and not is_late:
                continue
            held = await self.hold.held()
            attribution = self._attribution(held)
            # An answer may bring on another write, so the page must come to rest again.
            if await self._judge_writes(held, attribution) and not is_late:
                rest.restart()
                continue
            self.proof = await self._proof(attribution)
            if self.proof or is_late:
                return
            if await self._judge_reads(held, attribution):
                rest.restart()
            elif quiet >= QUIET_SECONDS or not (self.owed or self.evidence is Evidence.DESTINATION):
                return

    def _attribution(self, held: list[Held]) -> Attribution:
        """Attribute the traffic so far. The recorder hears of a held WebSocket message only once it is sent."""
        recorded = self.session.effects.attribution()
        if not (unheard := [each.sent for each in held if each.sent not in recorded.calls]):
            return recorded
        *earlier, span = recorded.spans
        return Attribution([*earlier, replace(span, sent=[*span.sent, *unheard])], recorded.values)

    async def _judge_writes(self, held: list[Held], attribution: Attribution) -> bool:
        """Release the held writes if some are the step's own and the rest are noise, and say whether any were."""
        writes = [each for each in held if each.sent.is_write]
        calls = {each.sent: attribution.calls[each.sent] for each in writes}
        own = [call for call in calls.values() if any(is_same(old, call, self._leeway) for old in self.before.writes)]
        foreign = [call for sent, call in calls.items() if call not in own and not self._is_noise(sent, attribution)]
        self.owed = [old for old in self.owed if not any(is_same(old, call, self._leeway) for call in own)]
        if foreign and self.doubt is Doubt.NONE:
            foreign = [call for call in foreign if any(contradicts(old, call, self._leeway) for old in self.owed)]
            own, self.owed = list(calls.values()), self.owed if foreign else []
        if foreign:
            raise self._other_write(foreign[0])
        if own:
            self._released += own
            await self.hold.release(writes)
        return bool(own)

    def _is_noise(self, sent: Sent, attribution: Attribution) -> bool:
        call = attribution.calls[sent]
        endpoint = endpoint_of(call)
        # A field may save itself a step or two later, but only with what it used to.
        typing = (each.effect for each in self.session.plan.steps if each.effect and enters_text(each.step))
        if saves := [old for effect in typing for old in effect.writes if endpoint_of(old) == endpoint]:
            return any(is_same(old, call, self._leeway) for old in saves)
        if endpoint in map(endpoint_of, self.before.writes):
            return sent.is_unprompted or sent.is_loading
        # Where one endpoint takes everything, what looks like a report may be the work, and no write would tell.
        is_proved_without_writes = self.evidence not in (None, Evidence.WRITES, Evidence.CARRIER)
        if is_proved_without_writes and not (sent.is_unprompted or sent.is_loading or sent.kind == "ping"):
            return False
        if sent.is_unprompted and endpoint not in self._noise:
            # A site that sends all its writes from a timer could send this input's that way too.
            return any(telling_writes(each.effect) for each in self.session.plan.steps)
        return endpoint in self._noise or endpoint in attribution.noise

    def _other_write(self, call: Call) -> Disproved:
        if not self.before.writes:
            reason = f"It would have sent {call.endpoint}. This step used to send no write."
            return Disproved(reason, found=call.endpoint)
        old, now = contrast(closest(call, self.owed or self.before.writes), call, self._leeway)
        if not self.owed:
            return Disproved(f"It would also have sent {now}. This step used to send only {old}.", found=now)
        return Disproved(f"It would have sent {now}. This step used to send {old}.", expected=old, found=now)

    async def _judge_reads(self, held: list[Held], attribution: Attribution) -> bool:
        """Release the held reads, unless they show that this is another control, and say whether there were any.

        Where a read is the step's whole effect, or its write has yet to come, no other is let through, since a site may
        change data on one. What a step opens or leads to may need new ones.
        """
        reads = [each for each in held if not each.sent.is_write]
        self._check_address(attribution)
        is_whole_effect = self.evidence is Evidence.DESTINATION and not self.before.led_to
        awaits_write = self.evidence is Evidence.WRITES and not self._released
        for sent in (each.sent for each in reads if not each.sent.is_unprompted and not each.sent.is_loading):
            call = attribution.calls[sent]
            is_remembered = any(is_same(old, call, self._leeway) for old in self.before.reads)
            is_its_page = sent.kind == "document" and call.path == self.before.led_to and not self.owed
            is_known = is_remembered or is_its_page or endpoint_of(call) in self._noise
            if not is_known and (is_whole_effect or awaits_write or sent.kind == "document"):
                old = self._first_call()
                was, now = contrast(old, call, self._leeway) if old else ("no request", call.endpoint)
                raise Disproved(f"It would have sent {now}. This step used to send {was}.", expected=was, found=now)
        await self.hold.release(reads)
        return any(not each.sent.is_unprompted for each in reads)

    def _check_address(self, attribution: Attribution) -> None:
        """Raise `Disproved` if a step that is to be proved by where it leads has already led elsewhere."""
        if self.evidence is Evidence.DESTINATION and not attribution.spans[-1].is_loading:
            led_to = attribution.effect_of(self._span_so_far(attribution)).led_to
            if led_to and not same_path(self.before.led_to, led_to, self._leeway):
                used_to = f"lead to {self.before.led_to}" if self.before.led_to else "stay on its page"
                raise Disproved(f"It leads to {led_to}. This step used to {used_to}.", found=led_to)

    def _span_so_far(self, attribution: Attribution) -> Span:
        page = self.session.open_page(self.tab)
        return replace(attribution.spans[-1], ended_at_url=page.url if page else "")

    async def _proof(self, attribution: Attribution) -> str | None:
        if self.owed:
            return None
        if self._awaits_writes and telling_writes(self.before) and self._released:
            return f"It sends {self._released[0].endpoint}, {AS_BEFORE}"
        if self.evidence is Evidence.ADDRESS:
            return "It links to the address that this step went to when it last passed."
        if self.evidence is not Evidence.DESTINATION:
            return None
        is_stuck = any(not each.sent.is_write for each in self.hold.waiting)
        shown = await self.watch.shown(self.tab) if self.before.led_to and not is_stuck else None
        span = replace(self._span_so_far(attribution), shown_after=shown)
        appeared = list(map(attribution.values.of_text, span.appeared))
        said = same_destination(self.before, attribution.effect_of(span), appeared, self._leeway)
        return said and f"{said}, {AS_BEFORE}"

    def _first_call(self) -> Call | None:
        return next(iter(self.owed), None) or telling_read(self.before)
