"""All that passes between the bridge and storage: a `Memory` before a test, and a `TestRecord` after it.

Both can be sent as JSON, so that a `Store` may be a database or a server.
"""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import Any, Protocol, TypeVar

from pydantic import ConfigDict, TypeAdapter

from engine.model.effects import EffectUpdate
from engine.model.errors import Cause
from engine.model.locators import Locator
from engine.model.plans import FALLBACK_ORDER, Capture, Outcome, PlannedStep, Proved
from engine.model.sources import LocatorUse
from engine.model.steps import Step
from engine.suites.messages import Status

T = TypeVar("T")

MOST_STEPS = 1000
MOST_RECORD_BYTES = 32 * 2**20
"""The largest record that a server takes, as JSON."""


@dataclass(frozen=True)
class Owner:
    """Whose steps they are: a test, or a fixture or hook that several tests share."""

    file: str
    """Relative to the suite's folder."""
    name: str
    runner: str


@dataclass(frozen=True)
class RememberedStep:
    id: int
    key: str
    """Equal for the same call from the same lines of source."""
    locator: Locator | None
    planned: PlannedStep
    is_recent: bool = False
    """Its element was lately described where its own locator found it, so a pass need not describe it again."""


@dataclass(frozen=True)
class Memory:
    """An owner's steps as they last ran, and the settings to heal them by."""

    steps: tuple[RememberedStep, ...] = ()
    timeout_ms: int = 30_000
    capture: Capture = field(default_factory=Capture)
    max_heals: int = 10
    heal_rounds: int = 3
    proposes_only: bool = False
    fallback_order: tuple[str, ...] = FALLBACK_ORDER
    track_record: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Failure:
    cause: Cause
    message: str
    expected: str = ""
    found: str = ""
    line: int | None = None
    """In the test's own file."""


@dataclass(frozen=True)
class ShownStep:
    """A step as a run shows it. It holds no secret."""

    step: Step
    locator: Locator | None
    line: int | None
    """In the test's own file."""
    place: str
    """The file and line of the call, if that is in another file."""


@dataclass
class StepRecord:
    """A call that a test made. What may be remembered of it has the values that the step was first stored with."""

    owner: Owner
    key: str
    step_id: int | None
    shown: ShownStep
    planned: PlannedStep
    use: LocatorUse | None
    outcome: Outcome
    """Its failure, which is an exception, is in `failure` instead."""
    failure: Failure | None = None
    is_caught: bool = False
    """It failed, and that did not fail the test."""
    was_described: bool = False
    proofs: list[Proved] = field(default_factory=list)
    effect: EffectUpdate | None = None


@dataclass(frozen=True)
class Attempt:
    """One go at a test."""

    id: str
    owner: Owner
    test: str
    """Equal for a test's first attempt and its retries."""
    retry: int
    started_at: datetime


@dataclass(frozen=True)
class Progress:
    """A test that is under way."""

    attempt: Attempt
    steps: tuple[ShownStep, ...]
    states: tuple[str, ...]
    """For each step: running, passed, healed or failed."""


@dataclass(frozen=True)
class TestRecord:
    attempt: Attempt
    finished_at: datetime
    status: Status
    steps: tuple[StepRecord, ...] = ()
    failure: Failure | None = None
    """Why it failed, if no step is to blame."""
    last_look: Outcome | None = None
    """The evidence for that failure."""
    reason: str = ""
    """Why it was skipped or cut short."""
    browser: str = ""
    browser_version: str = ""


class StoreAway(Exception):
    """The store is gone for the rest of the run, and has said so."""


class Store(Protocol):
    """Its methods may block. `recall` runs on one thread, and the others in order on another."""

    def recall(self, owner: Owner) -> Memory: ...

    def show(self, progress: Progress) -> None:
        """Show a test that has taken more than a moment. Nothing depends on it."""

    def keep(self, record: TestRecord) -> None: ...


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    config = ConfigDict(arbitrary_types_allowed=True, ser_json_bytes="base64", val_json_bytes="base64")
    return TypeAdapter(tuple[kind], config=config)


def as_data(value: object) -> Any:
    """Return one of these values, or a part of one, as JSON data."""
    kind: Any = type(value)
    return _adapter(kind).dump_python((value,), mode="json", by_alias=True)[0]


def from_data(kind: type[T], data: object) -> T:
    value: T = _adapter(kind).validate_python((data,))[0]  # type: ignore[arg-type]
    return value
