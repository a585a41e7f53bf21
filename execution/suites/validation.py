"""Reads what a `pacts exec` on another machine has sent, which may be anything."""

import math
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.utils import timezone
from pydantic import ValidationError

from engine.actions import ACTIONS
from engine.model.journal import storable
from engine.model.plans import FlowRepair
from engine.model.snapshots import Photo
from engine.model.steps import Step
from engine.suites.records import MOST_RECORD_BYTES, MOST_STEPS, Attempt, Owner, Progress, TestRecord, from_data
from projects.errors import Refused

T = TypeVar("T", Owner, Progress, TestRecord)

DEEPEST = 60
LONGEST_NAME = 2000
LARGEST_NUMBER = 2**53
LARGEST_SIDE = 2**16
CLOCK_DIFFERENCE = timedelta(days=7)


class Invalid(Refused):
    pass


def validated(kind: type[T], data: object) -> T:
    try:
        value = from_data(kind, _storable(data))
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(f"{'.'.join(map(str, first['loc'][1:]))[:200]}: {first['msg']}.") from None
    for part in _parts(value):
        if problem := _problem(part):
            raise Invalid(problem)
    return value


def _storable(data: object, depth: int = 0) -> object:
    """Take out of its texts what a database refuses, and refuse numbers and nesting that no suite makes."""
    if depth > DEEPEST:
        raise Invalid("It is nested too deeply.")
    if isinstance(data, dict):
        return {_storable(key): _storable(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list):
        return [_storable(each, depth + 1) for each in data]
    if isinstance(data, int | float) and (abs(data) > LARGEST_NUMBER or math.isnan(data)):
        raise Invalid("A number is out of range.")
    return storable(data, MOST_RECORD_BYTES) if isinstance(data, str) else data


def _parts(value: object) -> Iterator[object]:
    yield value
    if is_dataclass(value):
        yield from _parts(list(vars(value).values()))
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _parts(each)


def _problem(part: object) -> str | None:
    match part:
        # With no runner it would be a stored test's scenario, which the server's workers run.
        case Owner() if not re.fullmatch(r"\w[\w .-]{0,39}", part.runner):
            return "A runner's name has 1 to 40 letters and digits."
        case Owner() if max(len(part.file), len(part.name)) > LONGEST_NAME:
            return f"A test's file and name have at most {LONGEST_NAME} characters each."
        case Attempt() if not re.fullmatch(r"\w{1,40}", part.id):
            return "An attempt's id has 1 to 40 letters and digits."
        case Progress() | TestRecord() if len(part.steps) > MOST_STEPS:
            return f"A test has at most {MOST_STEPS} steps."
        case TestRecord() if not (_is_recent(part.finished_at) and _is_recent(part.attempt.started_at)):
            return _problem(part.finished_at) or _problem(part.attempt.started_at)
        case TestRecord() if part.finished_at < part.attempt.started_at:
            return "A test cannot end before it began."
        case TestRecord() if part.status == "passed" and _has_failure(part):
            return "A test that has passed cannot have a failure that it did not catch."
        case Step() if part.action not in ACTIONS:
            return "A step's action is unknown. Use the same version of PACTS as the server."
        case Photo() if not part.data.startswith((b"\x89PNG", b"\xff\xd8")):
            return "A picture is a PNG or a JPEG."
        case Photo() if not (0 < part.width < LARGEST_SIDE and 0 < part.height < LARGEST_SIDE):
            return "A picture's size is out of range."
        case FlowRepair():
            return "A suite has no flow repairs."
        case datetime() if not _is_recent(part):
            return f"A time needs a zone, and must be within {CLOCK_DIFFERENCE.days} days of the server's clock."
    return None


def _is_recent(time: datetime) -> bool:
    return timezone.is_aware(time) and abs(time - timezone.now()) < CLOCK_DIFFERENCE


def _has_failure(record: TestRecord) -> bool:
    return record.failure is not None or any(each.failure and not each.is_caught for each in record.steps)
