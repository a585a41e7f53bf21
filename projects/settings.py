"""A project's settings, with their defaults and limits."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError, field_validator

from engine.plans import FALLBACK_ORDER, When
from projects.errors import Refused

MAX_TIMEOUT_SECONDS = 600
MAX_WORKERS = 64
MAX_RETENTION_DAYS = 3650
PROJECT_ONLY = (
    *("max_concurrent_agents", "max_queue_depth", "health_check_interval_seconds"),
    *("auto_quarantine", "release_after", "runs_retention_days", "runs_always_kept", "tasks_retention_days"),
)
VIEWPORT_SIDES = range(200, 7681)


class Settings(BaseModel):
    timeout_seconds: float = Field(
        30, gt=0, le=MAX_TIMEOUT_SECONDS, title="Step timeout", description="How many seconds a step may wait."
    )
    browser: Literal["chromium", "firefox", "webkit"] = Field(
        "chromium", title="Browser", description="It must be installed where the run takes place."
    )
    viewport: str = Field("1280x720", title="Viewport", description="The page's width and height, as in 390x844.")
    headed: bool = Field(False, title="Show the browser", description="It needs a display where the run takes place.")
    slow_mo_ms: int = Field(
        0, ge=0, le=10_000, title="Slow motion", description="How many milliseconds to pause between steps."
    )
    workers: int = Field(
        0,
        ge=0,
        le=MAX_WORKERS,
        title="Scenarios at once",
        description="With 0, a server uses all its workers and a terminal one.",
    )
    fail_fast: bool = Field(False, title="Fail fast", description="Start no more scenarios once one has failed.")
    max_env_faults: int = Field(
        3, ge=0, le=100, title="Environment faults in a row", description="So many end the run. With 0, none do."
    )
    retries: int = Field(
        1, ge=0, le=5, title="Retries", description="How often a failed scenario starts over. A pass is then flaky."
    )
    retry_on: Literal["network", "any"] = Field(
        "network",
        title="Retry on",
        description="A network fault before any action, or any failure, which repeats the scenario's actions.",
    )
    screenshots: When = Field("failure", title="Screenshots", description="Of every step, or of a failed one.")
    video: When = Field("never", title="Video", description="Recording makes a run slower.")
    trace: When = Field("never", title="Trace", description="For Playwright's trace viewer. It makes a run slower.")
    redact_selectors: str = Field(
        "",
        max_length=2000,
        title="Also hide",
        description="CSS selectors, with commas between them, of what screenshots, videos and traces must not show.",
    )
    redact_emails: bool = Field(
        True, title="Hide e-mail addresses", description="In screenshots and videos. Secrets are always hidden."
    )
    explain_with_claude: bool = Field(
        True, title="Ask Claude about failures", description="Once for each cause, and only when there is a key."
    )
    healing_enabled: bool = Field(
        True, title="Heal broken locators", description="When off, a broken locator fails its step."
    )
    max_heals_per_scenario: int = Field(
        10, ge=0, le=100, title="Heals per scenario", description="A scenario that needs more than this fails."
    )
    auto_apply: bool = Field(
        False, title="Apply sure heals without review", description="Only when the whole scenario then passed."
    )
    auto_apply_threshold: float = Field(
        0.9, ge=0.9, le=1, title="Confidence to apply without review", description="From 0.9 to 1."
    )
    fallback_order: tuple[str, ...] = Field(
        FALLBACK_ORDER, title="Fallback order", description="The kinds of locator that a heal prefers, best first."
    )
    reuse_logins: bool = Field(
        False, title="Reuse logins", description="Log in once for the scenarios that are not about logging in."
    )
    login_minutes: int = Field(
        480, ge=1, le=43_200, title="Life of a saved login", description="In minutes. It may end sooner."
    )
    person_timeout_seconds: int = Field(
        300, ge=1, le=3600, title="Time to answer", description="How many seconds a step may wait for a person."
    )
    priority: Literal["low", "normal", "high"] = Field(
        "normal", title="Priority", description="Which run's scenarios a free worker takes first."
    )
    agent_timeout_seconds: int = Field(
        600, ge=1, le=86_400, title="Time for a task", description="In seconds, for one scenario or one stage."
    )
    max_memory_mb: int = Field(
        512, ge=0, le=1_000_000, title="Memory for a task", description="In MB, without the browser. With 0, any."
    )
    max_cpu_percent: int = Field(
        100,
        ge=5,
        le=100,
        title="Share of a core",
        description="In percent, without the browser. Below 100, a worker rests after each task to keep to it.",
    )
    retry_failed_agents: bool = Field(
        True, title="Retry interrupted tasks", description="Never a scenario whose actions may have happened."
    )
    max_agent_retries: int = Field(2, ge=0, le=10, title="Retries of a task", description="How often it starts over.")
    max_concurrent_agents: int = Field(
        0, ge=0, le=1000, title="Tasks at once", description="Over all runs and machines. With 0, one for each worker."
    )
    max_queue_depth: int = Field(
        100,
        ge=1,
        le=10_000,
        title="Requests in the queue",
        description="A run is one, and so is an upload of any size.",
    )
    health_check_interval_seconds: int = Field(
        5, ge=1, le=300, title="Heartbeat", description="How many seconds pass between a task's signs of life."
    )
    auto_quarantine: bool = Field(
        False,
        title="Quarantine flaky scenarios automatically",
        description="At 3 flakes in 10 runs, or over 10% in 30 days. Never a broken one.",
    )
    release_after: int = Field(
        10, ge=1, le=100, title="Clean runs to leave quarantine", description="In a row, each at the first attempt."
    )
    artifacts_retention_days: int = Field(
        30,
        ge=0,
        le=MAX_RETENTION_DAYS,
        title="Days to keep evidence",
        description="A run's screenshots, videos, traces and spans. With 0, as long as the run.",
    )
    runs_retention_days: int = Field(
        90, ge=0, le=MAX_RETENTION_DAYS, title="Days to keep runs", description="Their trends stay. With 0, for ever."
    )
    runs_always_kept: int = Field(
        50, ge=0, le=100_000, title="Latest runs to keep", description="So many stay, however old they are."
    )
    tasks_retention_days: int = Field(
        30, ge=0, le=MAX_RETENTION_DAYS, title="Days to keep finished tasks", description="With 0, for ever."
    )

    @property
    def viewport_size(self) -> tuple[int, int]:
        width, height = self.viewport.split("x")
        return int(width), int(height)

    @field_validator("viewport")
    @classmethod
    def _is_a_size(cls, viewport: str) -> str:
        size = re.fullmatch(r"([0-9]{1,4}) ?[xX×,] ?([0-9]{1,4})", viewport.strip())
        if not size or not all(int(side) in VIEWPORT_SIDES for side in size.groups()):
            raise ValueError(f"Write it like 1280x720, each side from {VIEWPORT_SIDES[0]} to {VIEWPORT_SIDES[-1]}.")
        return f"{int(size[1])}x{int(size[2])}"

    @field_validator("fallback_order")
    @classmethod
    def _names_each_kind_once(cls, order: tuple[str, ...]) -> tuple[str, ...]:
        if sorted(order) != sorted(FALLBACK_ORDER):
            raise ValueError(f"List each of these once: {', '.join(FALLBACK_ORDER)}.")
        return order


def checked(overrides: Mapping[str, Any]) -> dict[str, Any]:
    """Return some settings as they are stored. One that equals its default stays, since it may override another."""
    if unknown := sorted(overrides.keys() - Settings.model_fields.keys()):
        raise Refused(
            f"There is no setting {unknown[0][:100]!r}. The settings are: {', '.join(Settings.model_fields)}."
        )
    if shared := sorted(overrides.keys() & PROJECT_ONLY):
        raise Refused(f"The setting {shared[0]} is for the whole project. Change it in the project's settings.")
    try:
        return Settings.model_validate(overrides).model_dump(mode="json", include=set(overrides))
    except ValidationError as invalid:
        problems = (f"{name}: {message}" for name, message in problems_in(invalid))
        raise Refused(" ".join(problems)) from None


def problems_in(invalid: ValidationError) -> list[tuple[str, str]]:
    return [
        (str(error["loc"][0]), error["msg"].removeprefix("Value error, ").removesuffix(".") + ".")
        for error in invalid.errors()
    ]


def layered(*layers: Mapping[str, Any]) -> Settings:
    """Each layer overrides those before it."""
    return Settings.model_validate({name: value for layer in layers for name, value in layer.items()})
