"""Finds events, and says what each one changed."""

import json
from datetime import date
from typing import Any, NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from projects.models import Event

E = TypeVar("E", bound=Event)

SEARCHED = ("actor", "action", "subject", "reason", "before", "after")
MAX_WORDS = 10


class Change(NamedTuple):
    name: str
    before: str
    after: str


def matching(
    events: QuerySet[E],
    q: str = "",
    actor: str = "",
    action: str = "",
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[E]:
    """`action` is a whole one, or the part before its dot. The days are in the installation's time zone."""
    for word in q.split()[:MAX_WORDS]:
        # SQLite keeps JSON as it was written, with other alphabets escaped.
        escaped = json.dumps(word)[1:-1]
        anywhere = Q(*((f"{field}__icontains", word) for field in SEARCHED), _connector=Q.OR)
        events = events.filter(anywhere | Q(before__icontains=escaped) | Q(after__icontains=escaped))
    if action:
        events = events.filter(Q(action=action) | Q(action__startswith=f"{action}."))
    narrowing = {"actor": actor, "at__date__gte": since, "at__date__lte": until}
    return events.filter(**{lookup: value for lookup, value in narrowing.items() if value})


def changes_of(event: Event) -> list[Change]:
    """Of two sets of facts, only those that differ."""
    before = {} if event.before is None else event.before
    after = {} if event.after is None else event.after
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return [Change("", as_text(event.before), as_text(event.after))]
    changes = (Change(name, as_text(before.get(name)), as_text(after.get(name))) for name in before | after)
    return [each for each in changes if each.before != each.after]


def as_text(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
