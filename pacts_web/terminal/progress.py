"""Prints each step of a run as it ends, by watching the rows that the workers write."""

from django.core.files.storage import default_storage

from execution.models import Run, ScenarioResult, StepResult, Verdict
from pacts_web.terminal.output import note
from projects.artifacts import artifact_path

COLOURS = {"passed": "green", "healed": "yellow", "flaky": "yellow", "failed": "red", "error": "red"}
DETAIL = 11


class Progress:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.revisions: dict[int, int] = {}
        self.next_step: dict[int, int] = {}
        self.heading: int | None = None

    def update(self) -> None:
        results = self.run.results.exclude(status=ScenarioResult.Status.QUEUED)
        for pk, revision in results.values_list("pk", "revision"):
            if self.revisions.get(pk) != revision and (result := results.filter(pk=pk).first()):
                self.revisions[pk] = result.revision
                self._catch_up(result)

    def _catch_up(self, result: ScenarioResult) -> None:
        if result.verdict == Verdict.PARTIAL and not result.started_at:
            return
        if result.pk not in self.next_step:
            self._introduce(result)
        unseen = result.steps.filter(position__gte=self.next_step.setdefault(result.pk, 0))
        for step in unseen.exclude(status__in=[StepResult.Status.PENDING, StepResult.Status.RUNNING]):
            self._introduce(result)
            self._show(step)
            self.next_step[result.pk] = step.position + 1
        if result.error:
            self._introduce(result)
            note(result.error, indent=2, colour="red")

    def _introduce(self, result: ScenarioResult) -> None:
        """Name the scenario, and again whenever another worker's has come in between."""
        if self.heading != result.pk:
            self.heading = result.pk
            retry = f", retry {result.retries}" if result.retries else ""
            note(f"\n{result.name}" + (f" ({result.source})" if result.source else "") + retry)

    def _show(self, step: StepResult) -> None:
        took = "" if step.status == StepResult.Status.SKIPPED else f" ({step.duration_ms} ms)"
        note(f"{step.state:<8} {step.keyword} {step.text}{took}", indent=2, colour=COLOURS.get(step.state, ""))
        if step.note:
            note(step.note, indent=DETAIL)
        if step.retries:
            note(f"tried {step.retries + 1} times, after a network fault", indent=DETAIL)
        if step.healed:
            note(f"now found by {step.selector}", indent=DETAIL)
        if step.status == StepResult.Status.FAILED:
            note(step.error, indent=DETAIL)
            photo = step.photo and default_storage.path(artifact_path(self.run.project, step.photo["name"]))
            for label, value in (("expected:", step.expected), ("found:", step.found), ("screenshot:", photo)):
                if value:
                    note(f"{label:<11} {value}", indent=DETAIL)
