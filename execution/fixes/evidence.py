"""A failure as an outside program reads it."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from engine.model.journal import ConsoleLine, Exchange
from engine.redact.redaction import mask_secrets
from engine.redact.url_hashes import hash_urls
from execution.causes.evidence import is_error
from execution.models import Run, ScenarioResult, StepResult
from execution.runs.variables import values_for

STEPS_BEFORE = 5
MAX_LINES = 30


class Failure(BaseModel):
    rca_class: str | None
    confidence: float | None
    is_fault: bool = Field(description="PACTS itself broke, so this says nothing of the application.")
    cause: str
    next_action: str
    error: str
    step: str | None = Field(description="The first step that failed. Null where no step is to blame.")
    step_number: int | None
    source_line: int | None
    selector: str | None
    expected: str | None
    found: str | None
    url: str | None
    console: list[str] = Field(description="Up to the failure, from a few steps before it. Errors are kept first.")
    network: list[str] = Field(description="Likewise.")
    screenshot: str | None = Field(description="An artifact's name.")


def read_failures(run: Run, results: Sequence[ScenarioResult]) -> dict[int, Failure]:
    """Mask again what was masked as it was stored, since a value may have been made a secret in the meantime."""
    steps: dict[int, list[StepResult]] = {result.pk: [] for result in results}
    if not steps:
        return {}
    ran = [StepResult.Status.SUCCESS, StepResult.Status.FAILED]
    for step in StepResult.objects.of(run.project).filter(result__in=results, status__in=ran):
        steps[step.result_id].append(step)
    secrets = values_for(run)[1]
    return {result.pk: _failure(result, steps[result.pk], secrets) for result in results}


def _failure(result: ScenarioResult, steps: Sequence[StepResult], secrets: Sequence[str]) -> Failure:
    def clean(text: str) -> str:
        return hash_urls(mask_secrets(text, secrets))

    at = next((index for index, step in enumerate(steps) if step.status == StepResult.Status.FAILED), None)
    failed = StepResult() if at is None else steps[at]
    so_far = steps if at is None else steps[: at + 1]
    near = so_far[-STEPS_BEFORE - 1 :]
    console = [(_logged(line), is_error(line)) for step in near for line in step.console_lines]
    network = [(_called(call), not 0 < call.status < 400) for step in near for call in step.requests]
    return Failure(
        rca_class=result.rca_class or None,
        confidence=result.rca_confidence,
        is_fault=result.is_fault,
        cause=clean(result.rca_summary),
        next_action=clean(result.rca_action),
        error=clean(result.error or failed.error),
        step=clean(failed.text) or None,
        step_number=None if at is None else failed.position + 1,
        source_line=failed.source_line,
        selector=mask_secrets(failed.selector, secrets) or None,
        expected=clean(failed.expected) or None,
        found=clean(failed.found) or None,
        url=clean(failed.page_url) or None,
        console=[clean(line) for line in _most_telling(console)],
        network=[clean(line) for line in _most_telling(network)],
        screenshot=failed.photo.get("name"),
    )


def _logged(line: ConsoleLine) -> str:
    return f"{line.level}: {line.text}" + (f" ({line.source})" if line.source else "")


def _called(call: Exchange) -> str:
    return f"{call.method} {call.url} → {call.failure or call.status or 'no answer yet'}"


def _most_telling(lines: Sequence[tuple[str, bool]]) -> list[str]:
    """Keep the bad lines and then the latest, in their order, up to the limit."""
    kept = sorted(range(len(lines)), key=lambda index: (lines[index][1], index))[-MAX_LINES:]
    return [lines[index][0] for index in sorted(kept)]
