"""Finds the calls of defined flows among a scenario's steps. Each step of a call notes it in its data."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bdd.models import Scenario, Step
from recordings.formats.english.flow_titles import title_of


@lru_cache(maxsize=2000)
def flow_key(title: str) -> str:
    """Return the `Flow.key` of the flow with this title."""
    return hashlib.sha256(title_of(title).key.encode()).hexdigest()[:32]


def called_title(row: Step) -> str:
    """Return the title of the flow whose call the step is part of, or nothing."""
    return str(row.data.get("flow", {}).get("call", {}).get("title", ""))


def call_at(rows: Sequence[Step], start: int) -> Sequence[Step]:
    """Return the steps of the call that starts here. There are none if a step of it has been added or taken out."""
    length = rows[start].data.get("flow", {}).get("length", 0)
    used = rows[start : start + length]
    places = [(called_title(row), row.data.get("flow", {}).get("position", 0)) for row in used]
    return used if places == [(called_title(rows[start]), position) for position in range(length)] else ()


def calls_in(rows: Sequence[Step]) -> Iterator[tuple[int, Sequence[Step]]]:
    """Yield where each whole call starts, and its steps."""
    return ((start, used) for start in range(len(rows)) if (used := call_at(rows, start)))


def broken_call(scenario: Scenario) -> str | None:
    """Say why a call that a person wrote in the scenario can no longer be read, if there is such a one."""
    broken = scenario.steps.filter(data__flow__has_key="problem").first()
    return f"{broken.data['flow']['problem']} Correct the flow, or the line that calls it." if broken else None
