"""Reports a Playwright call to the bridge, and carries out its orders until the call is done.

Each conversation is a generator that yields Playwright's results, so that one serves both the sync and the async API.
"""

from __future__ import annotations

import asyncio
import concurrent.futures
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Callable

from .bridge import Bridge
from .locators import build

Conversation = Any
BLOCKING_SECONDS = 0.02
UNPROVED = "PACTS stopped answering before it had proved a heal in this test."


def run_sync(conversation: Conversation) -> Any:
    __tracebackhide__ = True
    result = None
    while True:
        try:
            result = conversation.send(result)
        except StopIteration as ended:
            return ended.value


async def run_async(conversation: Conversation) -> Any:
    __tracebackhide__ = True
    resume, result = conversation.send, None
    while True:
        try:
            awaitable = resume(result)
        except StopIteration as ended:
            return ended.value
        try:
            resume, result = conversation.send, await awaitable
        except BaseException as error:
            resume, result = conversation.throw, error


@dataclass
class Call:
    page: Any
    message: dict[str, Any]
    make: Callable[[Any, Any], Any]
    """Makes the call with another locator, or None for its own, and another timeout, or None for its own."""
    locator: Any = None
    result: Any = None
    error: Any = None
    timeouts: list[Any] = field(default_factory=list)


class Caller:
    """Makes the calls of one of Playwright's two APIs."""

    def __init__(self, bridge: Bridge, api: Any, *, is_async: bool) -> None:
        self.bridge, self.api, self.is_async = bridge, api, is_async
        self.run: Callable[[Conversation], Any] = run_async if is_async else run_sync
        self.test_id_attribute = ""
        self._test_in_doubt: Any = None

    @property
    def is_watching(self) -> bool:
        return self.bridge.test is not None and (not self.bridge.is_lost or self._is_in_doubt)

    @property
    def _is_in_doubt(self) -> bool:
        return self._test_in_doubt is self.bridge.test

    def about(self, context: Any) -> dict[str, Any]:
        """Say which test, fixture and browser a message is about."""
        browser = getattr(context, "_pacts_browser", None) or getattr(context.browser, "_pacts_browser", None)
        return {"test": self.bridge.test, "fixture": self.bridge.fixture, "browser": browser}

    def ask(self, owner: Any, number: int, **message: Any) -> Any:
        """Wait for the bridge's reply, while the suite's routes and other handlers go on working."""
        reply = self.bridge.ask(number, **message)
        if self.is_async:
            return _awaited(reply)
        with suppress(concurrent.futures.TimeoutError):
            return reply.result(BLOCKING_SECONDS)
        return owner._sync(_awaited(reply))

    def watch(self, call: Call) -> Conversation:
        """Make a call that PACTS must know of beforehand."""
        __tracebackhide__ = True
        number, is_made = self.bridge.new_id(), False
        order = yield self.ask(call.page, number, type="call", **(yield from self._describe(call)))
        try:
            while order and order["do"] in ("look", "call"):
                self._test_in_doubt = self.bridge.test if order["in_doubt"] else None
                if order["do"] == "look":
                    answer = {"is_there": (yield from self._look(call, order))}
                else:
                    answer = yield from self._make(call, order.get("locator"), order.get("timeout"))
                    is_made = not (call.error and order.get("is_try"))
                order = yield self.ask(call.page, number, type="answer", **answer)
        except BaseException:
            self.bridge.tell(id=number, type="answer", is_abandoned=True)
            raise
        if order is None and not self._is_in_doubt and not is_made:
            yield from self._make(call)
        return self._end(call, order)

    def report(self, call: Call) -> Conversation:
        """Make a call that only waits, and tell PACTS afterwards."""
        __tracebackhide__ = True
        answer = yield from self._make(call)
        message = {"type": "call", "answer": answer, **(yield from self._describe(call))}
        if call.error:
            yield self.ask(call.page, self.bridge.new_id(), **message)
            raise call.error
        self.bridge.tell(**message)
        return call.result

    def close(self, owner: Any, pages: list[Any], close: Callable[[], Any]) -> Conversation:
        """Let PACTS have its last look at the pages."""
        __tracebackhide__ = True
        targets = [page._pacts_target for page in pages if hasattr(page, "_pacts_target")]
        message = {"test": self.bridge.test, "pages": targets, "has_failed": self.bridge.has_failed}
        order = (yield self.ask(owner, self.bridge.new_id(), type="closing", **message)) if targets else None
        yield close()
        if order and order["do"] == "fail":
            raise AssertionError(order["message"])

    def _describe(self, call: Call) -> Conversation:
        page, about = call.page, self.about(call.page.context)
        if not hasattr(page, "_pacts_target") and about["browser"] and about["browser"].get("marker"):
            with suppress(self.api.Error):
                session = yield page.context.new_cdp_session(page)  # It listens to nothing, and ends with its page.
                page._pacts_target = (yield session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
        where = {"page": getattr(page, "_pacts_target", ""), "url": page.url}
        return {**call.message, **about, **where, "test_id_attribute": self.test_id_attribute}

    def _look(self, call: Call, order: dict[str, Any]) -> Conversation:
        """Say whether the suite's own Playwright finds the element, or has a handler to run for what covers it."""
        with suppress(self.api.Error):
            if order["timeout"]:
                yield self.api.Locator.wait_for.__wrapped__(
                    call.locator, state=order["state"], timeout=order["timeout"]
                )
                return True
            for overlay in getattr(call.page, "_pacts_overlays", ()):
                if (yield overlay.first.is_visible()):
                    return True
            if order["state"] == "visible":
                return (yield call.locator.is_visible())
            return (yield call.locator.count()) == 1
        return False

    def _make(self, call: Call, calls: Any = None, timeout: Any = None) -> Conversation:
        __tracebackhide__ = True
        began, failure = time.monotonic(), None
        try:
            call.result, call.error = (yield call.make(calls and build(call.page, calls), timeout)), None
        except Exception as error:
            is_timeout, is_check = isinstance(error, self.api.TimeoutError), isinstance(error, AssertionError)
            call.error = error
            if timeout:
                _reword(error, lambda text: text.replace(f" {timeout}ms", f" {call.message['timeout']:g}ms"))
            failure = {"message": str(error), "kind": "timeout" if is_timeout else "check" if is_check else "error"}
        return {"error": failure, "duration_ms": round((time.monotonic() - began) * 1000)}

    def _end(self, call: Call, order: dict[str, Any] | None) -> Any:
        __tracebackhide__ = True
        if order is None and self._is_in_doubt:
            raise AssertionError(UNPROVED)
        if order:
            self._test_in_doubt = self.bridge.test if order["in_doubt"] else None
            if order["do"] == "fail":
                is_timeout = order.get("is_timeout") and not call.message.get("is_check")
                raise (self.api.TimeoutError if is_timeout else AssertionError)(order["message"])
            if call.error and order.get("message"):
                _reword(call.error, lambda text: f"{text.rstrip()}\n\n{order['message']}")
        if call.error:
            raise call.error
        return call.result


async def _awaited(reply: concurrent.futures.Future[Any]) -> Any:
    return await asyncio.wrap_future(reply)


def _reword(error: Any, change: Callable[[str], str]) -> None:
    if len(error.args) == 1 and isinstance(error.args[0], str):
        error.args = (change(error.args[0]),)
