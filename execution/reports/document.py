"""How a run turned out, as `pacts run --json` and the API tell it. Every other report is written from this."""

import json
from collections import Counter
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, computed_field

from agents.llm.prices import Spending
from engine.model.journal import ConsoleLine, Exchange
from engine.model.plans import StepValue
from execution.fixes.reports import FixReport
from execution.lanes.objectives import Objective
from execution.models import StepResult, Verdict
from recordings.reports import RecordingReport, not_imported

STATES = ("passed", "healed", "flaky", "quarantined", "failed", "error", "skipped", "cancelled", "running", "queued")


class Screenshot(BaseModel):
    name: str
    width: int
    height: int
    box: list[float] | None = None


class StepReport(BaseModel):
    text: str
    source_line: int | None
    in_flow: list[str] = []
    """The flow that gave it, with its line and sentence, and then each flow that this calls on the way."""
    status: str
    healed: bool
    changed: bool = False
    """It passed, but its writes are not the remembered ones."""
    differences: list[str] = []
    reused: bool = False
    note: str | None = None
    variables: list[StepValue] = []
    """Those that it read or set."""
    heal_id: int | None
    change_id: int | None = None
    repair_id: int | None = None
    selector: str | None
    confidence: float | None
    duration_ms: int
    error: str | None
    expected: str | None
    found: str | None
    keyword: str = ""
    state: str = ""
    started_at: datetime | None = None
    retries: int = 0
    url: str | None = None
    screenshot: Screenshot | None = None
    console_errors: list[ConsoleLine] = []
    failed_requests: list[Exchange] = []


class Finding(BaseModel):
    step: int | None = None
    """A place in the scenario's `steps`, from 0."""
    message: str


class CheckReport(BaseModel):
    """What a skill said of a scenario whose steps had all passed."""

    skill: str
    status: Literal["passed", "failed", "skipped", "error"]
    blocking: bool
    """Otherwise it has no say in the verdict."""
    used_baseline: bool = False
    summary: str
    findings: list[Finding] = []


class AttemptReport(BaseModel):
    verdict: str
    state: str
    rca_class: str | None
    rca_label: str | None = None
    rca_confidence: float | None = None
    rca_summary: str | None = None
    rca_action: str | None = None
    rca_by_claude: str | None = None
    error: str | None
    cycle: int = 0
    retries: int = 0
    started_at: datetime | None = None
    duration_ms: int
    video: str | None = None
    trace: str | None = None
    steps: list[StepReport]
    checks: list[CheckReport] = []

    @property
    def title(self) -> str:
        parts = [f"{word} {number}" for word, number in (("retest", self.cycle), ("retry", self.retries)) if number]
        return ", ".join(parts).capitalize() or "First attempt"

    @property
    def failed_step(self) -> StepReport | None:
        return next((step for step in self.steps if step.error), None)

    @property
    def later_teardown_failures(self) -> list[StepReport]:
        failed = [step for step in self.steps if step.error]
        return [step for step in failed[1:] if str(step.error).startswith(StepResult.TEARDOWN_FAILED)]

    @property
    def message(self) -> str:
        return self.error or (self.failed_step and self.failed_step.error) or ""

    @property
    def healed_steps(self) -> int:
        return sum(step.healed for step in self.steps)


class ScenarioReport(AttemptReport):
    """Its latest attempt, which decides."""

    name: str
    source: str
    quarantined: bool = False
    """If it failed, its state is quarantined, and it does not decide the run's verdict."""
    earlier_attempts: list[AttemptReport] = []


class CauseReport(BaseModel):
    signature: str | None
    rca_class: str | None
    label: str
    is_fault: bool
    confidence: float | None
    summary: str
    action: str | None
    by_claude: str | None
    scenarios: list[int]
    """Places in the run's `scenarios`, from 0."""


class UsedHeal(BaseModel):
    id: int
    status: str
    is_proposal: bool
    element: str
    confidence: float
    old_selector: str
    new_selector: str
    before: Screenshot | None
    after: Screenshot | None


class UsedRepair(BaseModel):
    id: int
    status: str
    scenario: str
    diff: list[str]
    """Each line starts with +, - or a space."""
    proof: str


class Setting(BaseModel):
    name: str | None = None
    base_url: str | None = None
    browser: str | None = None
    browser_version: str | None = None
    viewport: str | None = None
    headless: bool | None = None


class Trend(BaseModel):
    """Of the latest runs before it with the same lane and target."""

    runs: int
    passed: int
    median_ms: int


class RunReport(BaseModel):
    req_id: str | None = None
    verdict: str
    state: str
    error: str | None = None
    duration_ms: int = 0
    project: str | None = None
    suite: str | None = None
    """The other suite whose results these are."""
    trigger: str | None = None
    started_by: str | None = None
    started_at: datetime | None = None
    finished_at: datetime | None = None
    commit: str | None = None
    branch: str | None = None
    pull_request: int | None = None
    environment: Setting = Setting()
    tags: str | None = None
    lane: str | None = None
    objectives: list[Objective] = []
    cycle: int = 0
    fixes: list[FixReport] = []
    caveats: list[str] = []
    """What the verdict of a retested run does not show."""
    trend: Trend | None = None
    sums_up: bool = True
    """Whether reports for people begin with the causes."""
    trace_id: str | None = None
    model_usage: Spending = Spending()
    causes: list[CauseReport] = []
    heals: list[UsedHeal] = []
    repairs: list[UsedRepair] = []
    scenarios: list[ScenarioReport] = []
    failed_imports: list[RecordingReport] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[str, int]:
        """How many scenarios are in each state."""
        return dict.fromkeys(STATES, 0) | Counter(scenario.state for scenario in self.scenarios)

    @property
    def heals_to_review(self) -> list[UsedHeal]:
        return [heal for heal in self.heals if heal.status == "pending"]

    @property
    def repairs_to_review(self) -> list[UsedRepair]:
        return [repair for repair in self.repairs if repair.status == "pending"]

    @property
    def changed_steps(self) -> list[tuple[ScenarioReport, StepReport]]:
        return [(scenario, step) for scenario in self.scenarios for step in scenario.steps if step.changed]

    def scenarios_in(self, state: str) -> list[ScenarioReport]:
        return [scenario for scenario in self.scenarios if scenario.state == state]

    def fail_for(self, failed_imports: list[RecordingReport]) -> None:
        """Fail the report, because files that were meant to be part of the run could not be read."""
        self.verdict, self.state, self.failed_imports = Verdict.FAIL, "failed", failed_imports
        self.error = f"{not_imported([each.source for each in failed_imports])} {self.error or ''}".strip()

    def as_json(self) -> str:
        return json.dumps(self.model_dump(mode="json"), indent=2) + "\n"
