"""How a run turned out, as `pacts run --json` and the API tell it."""

from pydantic import BaseModel

from execution.models import Run, ScenarioResult, StepResult, Verdict
from recordings.reports import RecordingReport


class StepReport(BaseModel):
    text: str
    source_line: int | None
    status: str
    healed: bool
    reused: bool = False
    note: str | None = None
    heal_id: int | None
    selector: str | None
    confidence: float | None
    duration_ms: int
    error: str | None
    expected: str | None
    found: str | None


class ScenarioReport(BaseModel):
    name: str
    source: str
    verdict: str
    state: str
    rca_class: str | None
    error: str | None
    duration_ms: int
    steps: list[StepReport]


class RunReport(BaseModel):
    req_id: str | None = None
    verdict: str
    state: str
    error: str | None = None
    duration_ms: int = 0
    scenarios: list[ScenarioReport] = []
    failed_imports: list[RecordingReport] = []

    def fail_for(self, failed_imports: list[RecordingReport]) -> None:
        """Files that were meant to be part of the run could not be read, so it has not shown what was asked."""
        names = ", ".join(each.source for each in failed_imports)
        self.verdict, self.state, self.failed_imports = Verdict.FAIL, "failed", failed_imports
        self.error = f"Not imported, and so not tested: {names}. {self.error or ''}".strip()


def report_run(run: Run) -> RunReport:
    return RunReport(
        req_id=run.req_id,
        verdict=run.verdict,
        state=run.state,
        error=run.error or None,
        duration_ms=run.duration_ms,
        scenarios=[_scenario(result) for result in run.outcomes.prefetch_related("steps")],
    )


def _scenario(result: ScenarioResult) -> ScenarioReport:
    return ScenarioReport(
        name=result.name,
        source=result.source,
        verdict=result.verdict,
        state=result.state,
        rca_class=result.rca_class or None,
        error=result.error or None,
        duration_ms=result.duration_ms,
        steps=[_step(step) for step in result.steps.all()],
    )


def _step(step: StepResult) -> StepReport:
    return StepReport(
        text=step.text,
        source_line=step.source_line,
        status=step.status,
        healed=step.healed,
        reused=step.reused,
        note=step.note or None,
        heal_id=step.heal_id,
        selector=step.selector or None,
        confidence=step.confidence,
        duration_ms=step.duration_ms,
        error=step.error or None,
        expected=step.expected or None,
        found=step.found or None,
    )
