"""The mail of one scenario of a run."""

import time
from collections.abc import Callable

from django.conf import settings

from agents.queue import limits
from agents.queue.database_retries import retried_in_outage
from engine.actions.mail import EMAIL_ARRIVALS
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Plan
from engine.portable.emails import Email
from engine.portable.inboxes import NO_INBOX, Inbox, InboxError, with_second_try
from execution.mail.receiving import open_inbox
from execution.mail.turns import is_due, join_queue, shared_addresses
from execution.models import ScenarioResult
from execution.scenarios.interruptions import must_stop

QUEUE_SECONDS = 0.25
QUEUEING = "Waiting for another scenario that reads the mail of the same address."


class ScenarioMail:
    def __init__(self, result: ScenarioResult, plan: Plan) -> None:
        self.result, self.plan = result, plan
        self._inbox: Inbox | None = None
        self._fault: str | None = None

    def begin(self, note: Callable[[str], None]) -> None:
        """Wait for the scenario's turn, and let the mail from then on count. A fault fails the first mail step."""
        steps = [planned.step for planned in self.plan.steps]
        if not settings.PACTS_INBOX or not any(step.action in EMAIL_ARRIVALS for step in steps):
            return
        turn = retried_in_outage(join_queue)(self.result, shared_addresses(steps, self.plan.variables))
        if not retried_in_outage(is_due)(turn):
            note(QUEUEING)
            while not retried_in_outage(is_due)(turn) and not must_stop(self.result):
                limits.waiting()
                time.sleep(QUEUE_SECONDS)
            limits.waiting(still=False)
            note("")
        self._inbox = open_inbox(settings.PACTS_INBOX)
        try:
            with_second_try(retried_in_outage(self._inbox.start))
        except InboxError as error:
            self._fault = str(error)

    def fetch(self) -> list[Email]:
        if self._inbox is None:
            raise StepFailed(Cause.DATA_ISSUE, NO_INBOX)
        if self._fault:
            raise StepFailed(Cause.ENV_FAULT, self._fault)
        try:
            return with_second_try(retried_in_outage(self._inbox.fetch))
        except InboxError as error:
            raise StepFailed(Cause.ENV_FAULT, str(error)) from None

    def close(self) -> None:
        if self._inbox:
            self._inbox.close()
