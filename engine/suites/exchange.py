"""The orders that the bridge gives a shim about one call, and the shim's answers."""

import asyncio
from collections.abc import Callable
from typing import Any

from engine.model.locators import Locator
from engine.suites.messages import Answer
from engine.suites.reading import calls_building

ABANDONED = Answer(is_abandoned=True)


class Exchange:
    def __init__(self, send: Callable[[dict[str, Any]], None], made: Answer | None = None) -> None:
        self._send = send
        self.made = made
        """How the call went, once it has been made for good."""
        self.is_in_doubt: Callable[[], bool] = lambda: False
        """Whether a heal is still unproved, so that the shim must fail the test if it loses the bridge."""
        self.shim_ms = 0
        """The time that the suite's own Playwright has taken over it."""
        self.is_abandoned = self.is_cut_off = self.has_ended = False
        self._waiting: asyncio.Future[Answer] | None = None
        self._answer: asyncio.Future[Answer] | None = None

    async def look(self, state: str, timeout_ms: int = 0) -> bool:
        """Ask whether the suite's own Playwright finds the element, now or within the timeout."""
        return (await self._ask("look", state=state, timeout=timeout_ms)).is_there

    async def call(
        self, locator: Locator | None = None, timeout_ms: int | None = None, *, is_try: bool = False
    ) -> Answer:
        """Have the call made, with another locator or timeout if given. A try counts only if it succeeds."""
        calls = calls_building(locator) if locator else None
        self.made = None if is_try else ABANDONED
        answer = await self._ask("call", locator=calls, timeout=timeout_ms, is_try=is_try)
        self.shim_ms += answer.duration_ms
        self.made = None if is_try and answer.error else answer
        return answer

    async def end(self, do: str = "done", **details: Any) -> None:
        """Let the suite go on: with the call's own result, or by `fail` with an error of ours."""
        self.has_ended = True
        await self._last_answer()
        self._send({"do": do, "in_doubt": self.is_in_doubt(), **details})

    def cut_off(self) -> None:
        """Wait no more for the call, since its test is over. The shim goes on with it."""
        self.is_cut_off = True
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(ABANDONED)

    def answered(self, answer: Answer) -> None:
        self.is_abandoned |= answer.is_abandoned
        for future in (self._answer, self._waiting):
            if future and not future.done():
                future.set_result(answer)

    async def _ask(self, do: str, **details: Any) -> Answer:
        await self._last_answer()
        if self.is_abandoned:
            return ABANDONED
        loop = asyncio.get_running_loop()
        self._answer, self._waiting = loop.create_future(), loop.create_future()
        self._send({"do": do, "in_doubt": self.is_in_doubt(), **details})
        return ABANDONED if self.is_cut_off and do == "call" else await self._waiting

    async def _last_answer(self) -> None:
        """Wait for the shim to finish an order that nobody waits for any more, as after a trial that was disproved."""
        if self._answer:
            await asyncio.shield(self._answer)
