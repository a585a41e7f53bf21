"""Lets scenarios that read the mail of one address run one at a time, across workers and projects.

Nothing in a message says which scenario caused it, so that is the only way to keep their mail apart.
"""

import hashlib
from collections.abc import Iterable

from django.db.models import QuerySet

from engine.actions import ACTIONS
from engine.actions.mail import EMAIL_ARRIVALS
from engine.model.errors import StepFailed
from engine.model.steps import Step
from engine.model.values import Template, Variable, Variables, resolve
from execution.models import MailTurn, ScenarioResult, Verdict
from projects.shared.locks import exclusively

UNIQUE = "\0"
"""Stands for a value that no other scenario has."""


def shared_addresses(steps: Iterable[Step], variables: Variables) -> set[str] | None:
    """Return the addresses that the steps wait on and another scenario might too, or None if only the run will tell."""
    known, learned, addresses = dict(variables), set[str](), set[str]()
    is_conditional = False

    def first_value(step: Step) -> str | None:
        value = step.values[0]
        read = (
            {each.name for each in value.pieces if isinstance(each, Variable)} if isinstance(value, Template) else set()
        )
        if any(UNIQUE in known.get(name, "") for name in read - learned):
            return UNIQUE
        try:
            return None if read & learned else str(resolve(value, known))
        except StepFailed:
            return None

    for step in steps:
        is_conditional |= step.condition
        if step.action in EMAIL_ARRIVALS:
            if (address := first_value(step)) is None:
                return None
            addresses.add(address.strip().casefold())
        elif ACTIONS[step.action].remembers:
            name = str(step.values[-1])
            is_unique = step.action == "unique" or (step.action == "fake" and step.options.get("unique"))
            value = UNIQUE if is_unique else first_value(step) if step.action == "store" else None
            may_keep_old_value = is_conditional and known.get(name, value) != value
            if value is None or may_keep_old_value or (is_conditional and name in learned):
                learned.add(name)
            else:
                known[name] = value
                learned.discard(name)
    return addresses - {UNIQUE}


def open_turns() -> QuerySet[MailTurn]:
    return MailTurn.objects.filter(result__verdict=Verdict.RUNNING)


def join_queue(result: ScenarioResult, addresses: set[str] | None) -> MailTurn:
    digests = (
        None if addresses is None else sorted(hashlib.sha256(ascii(each).encode()).hexdigest() for each in addresses)
    )
    # Without the lock, a turn with a lower id could be committed after a later one had found nobody ahead.
    with exclusively("mail"):
        MailTurn.objects.exclude(result__verdict=Verdict.RUNNING).delete()
        return MailTurn.objects.get_or_create(result=result, defaults={"addresses": digests})[0]


def is_due(turn: MailTurn) -> bool:
    """Say whether every scenario that came earlier, and may want one of the same addresses, has ended."""
    ahead = open_turns().filter(pk__lt=turn.pk).values_list("addresses", flat=True)
    return not any(_may_overlap(turn.addresses, addresses) for addresses in ahead)


def _may_overlap(one: list[str] | None, other: list[str] | None) -> bool:
    if one is None or other is None:
        return one != [] and other != []
    return not set(one).isdisjoint(other)
