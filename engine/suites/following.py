"""Follows one attempt at a test, from its first call to its record."""

import asyncio
import logging
import time
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from engine.locate.attempts import Healer
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Outcome
from engine.model.steps import MAIN_TAB
from engine.suites.browsers import AttachedSession, Browsers, NotAttached
from engine.suites.entries import Entries
from engine.suites.exchange import ABANDONED, Exchange
from engine.suites.messages import Call, Closing, Ending, Opening, StackFrame, TestError
from engine.suites.reading import ReadCall, Unreadable, read_call
from engine.suites.recalling import Recall
from engine.suites.records import MOST_STEPS, Attempt, Failure, Memory, Owner, Progress, TestRecord
from engine.suites.sequence import CallSequence, Entry, empty_plan
from engine.suites.step import SuiteStep, failure_of

logger = logging.getLogger(__name__)

CUT_OFF_SECONDS = 10
LAST_LOOK_SECONDS = 15
NOTICEABLE_MS = 50
UNPROVED = "The test passed only with a heal that was not proved."
BROKE = "PACTS hit an internal error, so the rest of a test ran unhealed. Its log has the details."


@dataclass(frozen=True)
class Tools:
    """What all of a run's tests share."""

    browsers: Browsers
    entries: Entries
    healer: Callable[[], Healer]
    recall: Callable[[Owner], Awaitable[Memory]]
    warn: Callable[[str], None]


@dataclass
class _Turn:
    """The call that the engine is working on. Any that overlaps it is left to the suite."""

    exchange: Exchange
    runner: SuiteStep | None = None
    is_overlapped: bool = False


class FollowedTest:
    def __init__(self, attempt: Attempt, tools: Tools) -> None:
        self.attempt, self.tools, self.secrets = attempt, tools, tools.entries.secrets
        self.entries: list[Entry] = []
        self.revision = 1
        self.is_unproved = False
        """It went on after a heal that was disproved, or ended before one was proved."""
        self._healer, self._lock = tools.healer(), asyncio.Lock()
        self._recalls: dict[Owner, Recall] = {}
        # It is read while the suite is still setting the test up.
        self._memory = asyncio.ensure_future(tools.recall(attempt.owner))
        self._frames: list[tuple[Entry, Call]] = []
        self._sequence: CallSequence | None = None
        self._sequence_of: tuple[Owner, str] | None = None
        self._turn: _Turn | None = None
        self._last: FollowedTest | None = None
        self._is_broken = self._has_left = False
        self._last_look: Outcome | None = None
        self._browser = self._browser_version = ""

    def follows(self, last: "FollowedTest") -> None:
        """Note the test that its worker ran before, which must be left first since the two may share a page."""
        self._last = last

    async def opening(self, opening: Opening, pid: int) -> None:
        """Attach while the suite is still opening its page."""
        async with self._lock:
            if self._sequence is None:
                await self._guarded(self._sequence_for(opening, pid))

    async def call(self, call: Call, exchange: Exchange, pid: int) -> None:
        try:
            read = read_call(call) if len(self.entries) < MOST_STEPS else None
        except Unreadable:
            read = None
        if call.answer is None and (self._turn or read is None):
            self._give_way()
            await exchange.call()
        if exchange.made and (read is None or not exchange.made.error):
            await exchange.end()
            if read:
                async with self._lock:
                    await self._guarded(self._note(call, read, exchange, pid))
            return
        assert read is not None
        turn = _Turn(exchange)
        self._turn = self._turn if exchange.made else turn
        began, entries_before = time.monotonic(), len(self.entries)
        async with self._lock:
            await self._guarded(
                self._note(call, read, exchange, pid) if exchange.made else self._run(call, read, turn, pid)
            )
            entry = self.entries[-1] if len(self.entries) > entries_before else None
            if self._turn is turn:
                self._turn = None
        await self._reply(exchange, turn, entry, time.monotonic() - began)

    def _give_way(self) -> None:
        if self._turn:
            self._turn.is_overlapped = True
            if self._turn.runner:
                self._turn.runner.target.gives_way = True

    async def _reply(self, exchange: Exchange, turn: _Turn, entry: Entry | None, seconds: float) -> None:
        """End the call. A failure is Playwright's own error wherever that has one."""
        outcome = entry.record.outcome if entry else Outcome(0)
        if self._is_broken and self.is_unproved:
            return await exchange.end("fail", message=UNPROVED)
        if not exchange.made and not outcome.failure:
            await exchange.call()
            if entry and exchange.made:
                outcome.failure, entry.is_running = failure_of(entry.planned.step, exchange.made, 0), False
        own_ms = round(seconds * 1000) - exchange.shim_ms - outcome.waited_ms * (not outcome.healed)
        spent_ms = own_ms if own_ms > NOTICEABLE_MS and not outcome.failure else 0
        said = f"PACTS: {self.secrets.text(outcome.failure.message)}" if outcome.failure else ""
        not_found = bool(turn.runner and turn.runner.not_found)
        has_own_error = exchange.made is not None and (exchange.made.error is not None or exchange.is_cut_off)
        if outcome.failure and not has_own_error:
            await exchange.end("fail", message=said, is_timeout=not_found)
        else:
            await exchange.end(message=said if not_found and outcome.heal_result else "", spent_ms=spent_ms)

    async def _guarded(self, work: Awaitable[object]) -> None:
        """Do the work. If PACTS itself breaks, leave the rest of the test to the suite."""
        try:
            await work
        except Exception as error:
            is_closed = self._sequence and not all(map(self._sequence.session.open_page, self._tabs))
            if isinstance(error, NotAttached):
                self.tools.warn(f"PACTS could not attach to a browser, so a test ran unhealed: {error}.")
            elif not is_closed:
                logger.error("A test of a suite could not be followed: %s", self.secrets.text(_traceback(error)))
                self.tools.warn(BROKE)
            self._is_broken = True
            await self._detach()

    @property
    def _tabs(self) -> list[str]:
        return list(self._sequence.session.tab_names.values())[-1:] if self._sequence else []

    async def _begin(self, call: Call, read: ReadCall, pid: int) -> tuple[Entry, CallSequence | None]:
        owner = self._owner(call)
        sequence = await self._sequence_for(call, pid) if call.page else None
        tab = await sequence.session.tab_for(call.page) if sequence else MAIN_TAB
        entry = self.tools.entries.entry(call, read, tab, self.attempt.owner, owner, await self._recall(owner))
        self.entries.append(entry)
        self._frames.append((entry, call))
        self.revision += 1
        if sequence:
            sequence.session.secrets.update(self.secrets.known)
            sequence.session.use_test_id_attribute(call.test_id_attribute)
            entry.record.outcome.index = sequence.add(entry)
        elif call.browser and not call.browser.marker:
            self._browser = call.browser.name
            which = "a remote browser" if call.browser.name == "chromium" else call.browser.name
            self.tools.warn(f"PACTS heals only in a Chromium that the suite launches. Tests in {which} ran unhealed.")
        return entry, sequence

    async def _run(self, call: Call, read: ReadCall, turn: _Turn, pid: int) -> None:
        entry, sequence = await self._begin(call, read, pid)
        if sequence is None:
            self._turn = None
            await turn.exchange.call()
            return await self._finish(entry, None, call, turn.exchange)
        turn.exchange.is_in_doubt = lambda: sequence.is_in_doubt
        turn.runner = runner = SuiteStep(
            sequence.proving,
            entry.planned,
            self._healer,
            entry.record.outcome.index,
            call=call,
            read=replace(read, is_findable=self.tools.entries.is_findable(read)),
            exchange=turn.exchange,
            secrets=self.secrets,
            is_recent=entry.is_recent,
        )
        runner.target.gives_way = turn.is_overlapped
        entry.record.outcome = runner.outcome  # Even if PACTS breaks midway, a heal that was used must show.
        await runner.run()
        entry.record.was_described, entry.was_cut_off = runner.was_described, turn.exchange.is_cut_off
        await self._after_step(entry, sequence)

    async def _note(self, call: Call, read: ReadCall, exchange: Exchange, pid: int) -> None:
        """Add a call that the suite has already made."""
        await self._finish(*await self._begin(call, read, pid), call, exchange)

    async def _finish(self, entry: Entry, sequence: CallSequence | None, call: Call, exchange: Exchange) -> None:
        answer, outcome = exchange.made or ABANDONED, entry.record.outcome
        outcome.failure = failure_of(entry.planned.step, answer, call.timeout / 1000)
        outcome.duration_ms = answer.duration_ms
        outcome.started_at = datetime.now(UTC) - timedelta(milliseconds=answer.duration_ms)
        await self._after_step(entry, sequence)

    async def _after_step(self, entry: Entry, sequence: CallSequence | None) -> None:
        entry.is_running = False
        if sequence:
            await sequence.after_step(entry.planned, entry.record.outcome)
            self.is_unproved |= sequence.session.hold.is_aborted
        self.revision += 1

    def _owner(self, opening: Opening) -> Owner:
        test, shared = self.attempt.owner, opening.fixture
        return self.tools.entries.owner(shared.file, shared.name, test.runner) if shared else test

    async def _recall(self, owner: Owner) -> Recall:
        if owner not in self._recalls:
            self._recalls[owner] = Recall(
                await (self._memory if owner == self.attempt.owner else self.tools.recall(owner))
            )
        return self._recalls[owner]

    async def _sequence_for(self, opening: Opening, pid: int) -> CallSequence | None:
        if not (opening.browser and opening.browser.marker) or self._is_broken or self._has_left:
            return None
        owner, marker = self._owner(opening), opening.browser.marker
        if self._sequence is None or self._sequence_of != (owner, marker):
            last, self._last = self._last, None
            if last:
                await last.leave()
            await self._wind_up(has_failed=False)
            await self._detach()
            attaching = asyncio.create_task(self.tools.browsers.attach(pid, marker))
            recall = await self._recall(owner)
            session = AttachedSession(await attaching, empty_plan(recall.memory, self.secrets.known))
            self._sequence, self._sequence_of = CallSequence(session, recall), (owner, marker)
            self._browser, self._browser_version = "chromium", session.browser.version
        return self._sequence

    async def closing(self, closing: Closing) -> str | None:
        """Take a last look at pages that are about to close. Return why the test must fail, if it must."""
        sequence = self._sequence
        if sequence is None or not sequence.entries:
            return None
        tabs = {sequence.session.tab_names.get(each) for each in closing.pages}
        if sequence.entries[-1].planned.step.tab not in tabs:
            return None
        self._cut_off()
        async with self._lock:
            was_unproved = self.is_unproved
            await self._guarded(self._last_moment(has_failed=closing.has_failed))
        return f"PACTS: {UNPROVED}" if self.is_unproved and not was_unproved and not closing.has_failed else None

    async def _last_moment(self, *, has_failed: bool) -> None:
        async with asyncio.timeout(LAST_LOOK_SECONDS):
            sequence = self._sequence
            if has_failed and sequence and sequence.entries and not sequence.entries[-1].record.outcome.failure:
                self._last_look = await sequence.last_look(StepFailed(Cause.UNKNOWN, ""))
            await self._wind_up(has_failed=has_failed)

    def _cut_off(self) -> None:
        """End the step under way, as when the test has timed out in it. The suite's own call is left to fail."""
        if self._turn:
            self._give_way()
            self._turn.exchange.cut_off()

    async def _wind_up(self, *, has_failed: bool) -> None:
        if self._sequence and (failure := await self._sequence.wind_up(has_failed=has_failed)):
            self.is_unproved, self._sequence.entries[-1].record.outcome.failure = True, failure

    async def _detach(self) -> None:
        sequence, self._sequence = self._sequence, None
        if sequence:
            self.is_unproved |= sequence.is_in_doubt
            await sequence.session.detach()

    async def leave(self, *, has_failed: bool = False) -> None:
        """Detach for good, since the test has ended or its worker has gone on to another."""
        self._cut_off()
        with suppress(TimeoutError):
            async with asyncio.timeout(CUT_OFF_SECONDS + LAST_LOOK_SECONDS), self._lock:
                if not self._has_left and not self._last_look:
                    await self._guarded(self._last_moment(has_failed=has_failed))
        self._has_left = True
        await self._detach()

    def progress(self) -> Progress:
        def state(entry: Entry) -> str:
            outcome = entry.record.outcome
            return (
                "running"
                if entry.is_running
                else "failed"
                if outcome.failure
                else "healed"
                if outcome.healed
                else "passed"
            )

        return Progress(
            self.attempt, tuple(map(self.tools.entries.shown, self.entries)), tuple(map(state, self.entries))
        )

    async def end(self, ending: Ending) -> TestRecord:
        finished_at = datetime.now(UTC)
        await self.leave(has_failed=ending.status != "passed")
        status = "failed" if self.is_unproved and ending.status == "passed" else ending.status
        failed = [(entry, call) for entry, call in self._frames if entry.record.outcome.failure]
        for entry, call in failed:
            entry.record.is_caught = status != "failed" or not (self.is_unproved or _is_to_blame(entry, call, ending))
        is_blamed = any(not entry.record.is_caught for entry, _ in failed)
        failure = self._own_failure(ending) if status == "failed" and not is_blamed else None
        return TestRecord(
            self.attempt,
            finished_at,
            status,
            tuple(map(self.tools.entries.stored, self.entries)),
            failure,
            self._last_look if failure else None,
            self.secrets.text(ending.reason).strip(),
            self._browser,
            self._browser_version,
        )

    def _own_failure(self, ending: Ending) -> Failure:
        error = next(iter(ending.errors), TestError(message=UNPROVED if self.is_unproved else "It failed."))
        cause = Cause.ASSERTION_MISMATCH if error.is_check else Cause.UNKNOWN
        line = self.tools.entries.line_in(self.attempt.owner, error.at)
        return self.tools.entries.failure(Failure(cause, error.message.strip(), line=line))


def _is_to_blame(entry: Entry, call: Call, ending: Ending) -> bool:
    """Whether the step's failure is among the test's, and not one that the test caught."""

    def lines(frames: tuple[StackFrame, ...]) -> set[tuple[str, int]]:
        return {(file, line) for file, line, _ in frames}

    is_thrown_there = any(lines(call.at[:1]) & lines(error.at) for error in ending.errors)
    return is_thrown_there or call.is_soft or entry.was_cut_off


def _traceback(error: Exception) -> str:
    return "".join(traceback.format_exception(error, limit=-5, chain=False))
