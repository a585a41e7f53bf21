"""Listens on loopback for the shims of one `pacts exec`, on a thread of its own, and follows their tests."""

import asyncio
import json
import logging
import secrets
import socket
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any, TypeVar

from engine.locate.attempts import Healer
from engine.model.plans import Capture
from engine.suites.browsers import Browsers
from engine.suites.entries import Entries
from engine.suites.exchange import ABANDONED, Exchange
from engine.suites.following import FollowedTest, Tools
from engine.suites.messages import Answer, Call, Closing, Ending, Opening, TestError, TestRef
from engine.suites.records import Attempt, Memory, Owner, Store, StoreAway

logger = logging.getLogger(__name__)
T = TypeVar("T")

TICK_SECONDS = 0.5
SHOWN_AFTER = timedelta(seconds=2)
"""A shorter test is stored only once, as it ends."""
LONGEST_LINE = 2**26
HELLO_SECONDS = 10
RECALL_SECONDS = 10
DRAIN_SECONDS = 2
DIED = "The process that ran the test ended before the test did."
GAVE_UP = "PACTS stopped answering during this test, so it does not know how the test ended."
BROKE = "PACTS hit an internal error, and left a call to the suite. Its log has the details."
UNSTORED = "PACTS could not read or store a test, which may have run unhealed or be missing from the run."


@dataclass(eq=False)
class _Shim:
    writer: asyncio.StreamWriter
    pid: int
    runner: str
    exchanges: dict[int, Exchange] = field(default_factory=dict)
    begun: dict[str, TestRef] = field(default_factory=dict)
    latest: FollowedTest | None = None
    has_given_up: bool = False
    """It found the bridge silent, and its tests go on unseen."""

    def turn_to(self, test: FollowedTest | None) -> FollowedTest | None:
        if test and self.latest and self.latest is not test:
            test.follows(self.latest)
        self.latest = test or self.latest
        return test

    def send(self, number: int | None, order: dict[str, Any]) -> None:
        if number is not None and not self.writer.is_closing():
            self.writer.write(json.dumps({"id": number, **order}).encode() + b"\n")


class Bridge:
    def __init__(
        self,
        listener: socket.socket,
        token: str,
        store: Store,
        *,
        entries: Entries,
        healer: Callable[[], Healer],
        warn: Callable[[str], None],
    ) -> None:
        self.listener, self.token, self.store, self._healer, self._warn = listener, token, store, healer, warn
        self._entries, self.secrets = entries, entries.secrets
        self.has_playwright = False
        """Some test has started Playwright."""
        self.has_tests = False
        self.has_unproved_pass = False
        """The runner passed a test that PACTS had to fail."""
        self.has_lost_results = False
        self._is_store_away = False
        """Then tests that begin are left to the suite."""
        self._last_write: Future[None] | None = None
        self._tests: dict[str, FollowedTest] = {}
        self._ended: set[str] = set()
        self._shims: set[_Shim] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._warned: set[str] = set()
        self._numbers = count(1)
        self._reading, self._writing = ThreadPoolExecutor(1, "recall"), ThreadPoolExecutor(1, "store")
        self._stopping, self._is_interrupted = threading.Event(), False
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="bridge", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self, *, is_interrupted: bool, on_each_thread: Callable[[], None]) -> None:
        """Wait until every test is stored. Call it once the command has ended."""
        self._is_interrupted = is_interrupted
        self._stopping.set()
        self._thread.join()
        for pool in (self._reading, self._writing):
            pool.submit(on_each_thread)
            pool.shutdown()

    def warn(self, text: str) -> None:
        if text not in self._warned:
            self._warned.add(text)
            self._warn(text)

    async def _serve(self) -> None:
        self._tools = Tools(Browsers(), self._entries, self._healer, self._recall, self.warn)
        server = await asyncio.start_server(self._listen, sock=self.listener, limit=LONGEST_LINE)
        ticking = asyncio.create_task(self._tick())
        await asyncio.to_thread(self._stopping.wait)
        for _ in range(round(DRAIN_SECONDS / 0.02)):
            await asyncio.sleep(0.02)
            if not self._shims:
                break
        server.close()
        ticking.cancel()
        for shim in list(self._shims):
            self._lose(shim)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=30)
        await self._tools.browsers.close()

    async def _tick(self) -> None:
        """Show the shims that the bridge is alive, and the run which tests are under way."""
        shown: dict[str, int] = {}
        while True:
            for shim in self._shims:
                shim.writer.write(b"\n")
            if self._last_write is None or self._last_write.done():  # A slow store gets no backlog of progress.
                for name, test in self._tests.items():
                    is_lasting = datetime.now(UTC) - test.attempt.started_at > SHOWN_AFTER
                    if is_lasting and shown.get(name) != test.revision:
                        shown[name] = test.revision
                        self._write(self.store.show, test.progress())
                shown = {name: revision for name, revision in shown.items() if name in self._tests}
            await asyncio.sleep(TICK_SECONDS)

    async def _listen(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        shim = None
        try:
            hello = json.loads(await asyncio.wait_for(reader.readline(), HELLO_SECONDS))
            if secrets.compare_digest(str(hello["token"]).encode(), self.token.encode()):
                self._shims.add(shim := _Shim(writer, int(hello["pid"]), str(hello["runner"])))
                while line := await reader.readline():
                    self._receive(shim, json.loads(line))
        except (OSError, ValueError, LookupError, TypeError):
            logger.debug("A connection to the bridge was dropped.")
        finally:
            writer.close()
            if shim:
                self._lose(shim)

    def _receive(self, shim: _Shim, message: dict[str, Any]) -> None:
        number = message.get("id")
        match message["type"]:
            case "answer" if number in shim.exchanges:
                shim.exchanges[number].answered(Answer.model_validate(message))
            case "environment" | "started":
                self.has_playwright |= message["type"] == "started"
                self.secrets.note_environment(message["environment"])
            case "unsupported":
                self.has_playwright = True
                self.warn(
                    f"PACTS heals with Playwright 1.48 and later. With {message['version']}, the suite ran unhealed."
                )
            case "leaving":
                shim.has_given_up = self.has_lost_results = True
            case "begin":
                ref = TestRef.model_validate(message["test"])
                self._ended.discard(ref.attempt)
                shim.begun[ref.attempt] = ref
                self._test(shim, ref)
            case "opening":
                opening = Opening.model_validate(message)
                if test := shim.turn_to(self._test(shim, opening.test)):
                    self._start(test.opening(opening, shim.pid))
            case "call":
                self._start(self._call(shim, number, message))
            case "closing":
                self._start(self._closing(shim, number, Closing.model_validate(message)))
            case "end":
                self._end(shim, Ending.model_validate(message), number)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _test(self, shim: _Shim, ref: TestRef) -> FollowedTest | None:
        """Return the test, unless it has ended. A worker's first call may come before the runner says that it began."""
        self.has_tests = True
        if ref.attempt not in self._tests and ref.attempt not in self._ended and not self._is_store_away:
            owner = self._entries.owner(ref.file, ref.name, shim.runner)
            attempt = Attempt(str(next(self._numbers)), owner, ref.id, ref.retry, datetime.now(UTC))
            self._tests[ref.attempt] = FollowedTest(attempt, self._tools)
        return self._tests.get(ref.attempt)

    async def _call(self, shim: _Shim, number: int | None, message: dict[str, Any]) -> None:
        made = Answer.model_validate(message["answer"]) if message.get("answer") else None
        exchange = Exchange(lambda order: shim.send(number, order), made)
        shim.exchanges[number or 0] = exchange
        try:
            call = Call.model_validate(message)
            if test := shim.turn_to(self._test(shim, call.test)):
                await test.call(call, exchange, shim.pid)
        except Exception as error:
            logger.error("A call of a suite could not be followed: %s", type(error).__name__)
            self.warn(BROKE)
        finally:
            if not exchange.has_ended:
                if not exchange.made:
                    await exchange.call()
                await exchange.end()
            shim.exchanges.pop(number or 0, None)

    async def _closing(self, shim: _Shim, number: int | None, closing: Closing) -> None:
        test, failure = self._tests.get(closing.test.attempt), None
        try:
            failure = await test.closing(closing) if test else None
        finally:
            shim.send(number, {"do": "fail", "message": failure} if failure else {"do": "done"})

    def _end(self, shim: _Shim, ending: Ending, number: int | None = None) -> None:
        test = self._test(shim, ending.test)
        self._tests.pop(ending.test.attempt, None)
        self._ended.add(ending.test.attempt)
        shim.begun.pop(ending.test.attempt, None)
        self._start(self._keep(shim, number, test, ending))

    async def _keep(self, shim: _Shim, number: int | None, test: FollowedTest | None, ending: Ending) -> None:
        try:
            if test:
                record = await test.end(ending)
                self.has_unproved_pass |= record.status != ending.status
                self._write(self.store.keep, record)
        except Exception:
            self._note_lost_result()
        finally:
            shim.send(number, {"do": "done"})

    def _lose(self, shim: _Shim) -> None:
        self._shims.discard(shim)
        for exchange in shim.exchanges.values():
            exchange.answered(ABANDONED)
        for ref in list(shim.begun.values()):
            if self._is_interrupted or shim.has_given_up:
                self._end(shim, Ending(test=ref, status="interrupted", reason=GAVE_UP if shim.has_given_up else ""))
            else:
                self._end(shim, Ending(test=ref, status="failed", errors=(TestError(message=DIED),)))

    async def _recall(self, owner: Owner) -> Memory:
        try:
            return await asyncio.wait_for(
                asyncio.wrap_future(self._reading.submit(self.store.recall, owner)), RECALL_SECONDS
            )
        except StoreAway:
            self._is_store_away = True
            return Memory(capture=Capture(screenshots="never"))
        except Exception:
            logger.exception("A test's memory could not be read")
            self.warn(UNSTORED)
            return Memory()

    def _write(self, method: Callable[[T], None], value: T) -> None:
        def write() -> None:
            try:
                method(value)
            except StoreAway:
                self._is_store_away = self.has_lost_results = True
            except Exception:
                self._note_lost_result()

        with suppress(RuntimeError):  # The bridge has stopped.
            self._last_write = self._writing.submit(write)

    def _note_lost_result(self) -> None:
        logger.exception("A test could not be stored")
        self.has_lost_results = True
        self.warn(UNSTORED)
