"""What a running scenario may ask of PACTS: a person's answer, a turn at a one-time code, mail, or a saved login."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from engine.model.errors import Cause, StepFailed
from engine.portable.emails import Email

T = TypeVar("T")


class Services(Protocol):
    """What needs the database. Its methods run on the thread that called `play`, and any may raise `StepFailed`."""

    def ask(self, prompt: str, *, wants_code: bool) -> None:
        """Put a question to a person, for the step that is running."""

    def poll_answer(self, frame: bytes | None) -> str | None:
        """Show the page's newest picture beside the question, and return the answer once there is one."""

    def claim_code(self, secret: bytes, window: int) -> bool:
        """Take the secret's code for this time window, unless a scenario has already used it."""

    def new_mail(self) -> list[Email]:
        """Return the mail that has come since the last call, or since the scenario began."""

    def claim_login(self) -> str | None:
        """Return the saved login, "" if this scenario is to log in, or None while another one is doing that."""

    def keep_login(self, saved: str) -> None: ...

    def drop_login(self, saved: str, why: str) -> None:
        """Forget the saved login, unless a newer one has replaced it. With "", let the next scenario log in."""


@dataclass(frozen=True)
class ServiceCall:
    job: Callable[[Services], Any]
    result: Future[Any] = field(default_factory=Future)

    def run(self, services: Services | None) -> None:
        if not self.result.set_running_or_notify_cancel():
            return
        try:
            if services is None:
                raise StepFailed(Cause.ENV_FAULT, "This step works only as part of a run.")
            self.result.set_result(self.job(services))
        except StepFailed as failure:
            self.result.set_exception(failure)


@dataclass(frozen=True)
class ServiceClient:
    """Calls the services from the browser's thread."""

    send: Callable[[ServiceCall], None] = lambda call: call.run(None)

    async def catch_up(self) -> None:
        """Return once the services' thread has dealt with all that was sent to it before."""
        with suppress(StepFailed):  # With no services, the answer is a refusal.
            await self(lambda services: None)

    async def __call__(self, job: Callable[[Services], T]) -> T:
        self.send(call := ServiceCall(job))
        result: T = await asyncio.wrap_future(call.result)
        return result
