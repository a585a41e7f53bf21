"""The local database as the store of one `pacts exec`. Its run begins with the first test."""

from django.db import transaction
from django.db.models import F, QuerySet

from agents.models import Task
from agents.queue import registry
from agents.queue.admission import run_request
from agents.queue.database_retries import retried_in_outage
from agents.queue.limits import Attempt as TaskAttempt
from agents.queue.liveness import Heartbeat
from engine.model.errors import Cause
from engine.suites.records import Attempt, Memory, Owner, Progress, TestRecord
from execution.models import Run, ScenarioResult, Verdict
from execution.runs.lifecycle import conclude, save_run
from execution.runs.revisions import Revision
from execution.scenarios.branches import branch_of
from execution.scenarios.results import close_result
from execution.suites.results import keep_record, show_progress
from execution.suites.scenarios import recall, scenario_for

NOT_STORED = "PACTS could not store how this test ended."


class LocalStore:
    def __init__(self, run: Run, revision: Revision, heartbeat: Heartbeat) -> None:
        """`run` is not saved yet."""
        self.run, self.project, self.revision = run, run.project, revision
        run.branch, run.pull_request = revision.branch, revision.pull_request
        self.branch = branch_of(run, None)
        self._heartbeat = heartbeat
        self._task: Task | None = None
        self._open: dict[str, ScenarioResult] = {}
        self._latest: dict[str, ScenarioResult] = {}
        """The latest attempt at each test."""
        self._count = 0

    def recall(self, owner: Owner) -> Memory:
        return recall(self.run, owner)

    def show(self, progress: Progress) -> None:
        show_progress(self._result(progress.attempt), progress)

    def keep(self, record: TestRecord) -> None:
        result = self._result(record.attempt)
        del self._open[record.attempt.id]
        if record.browser and not self.run.browser:
            self.run.browser, self.run.browser_version = record.browser, record.browser_version[:40]
            self.run.save(update_fields=["browser", "browser_version"])
        keep_record(result, record, self.branch)

    @retried_in_outage
    def _result(self, attempt: Attempt) -> ScenarioResult:
        if attempt.id not in self._open:
            if self._task is None:
                self._begin(attempt)
            self._open[attempt.id] = self._latest[attempt.test] = self._add_result(attempt)
        return self._open[attempt.id]

    @transaction.atomic
    def _begin(self, first: Attempt) -> None:
        """Save the run, with a task by which a sweep ends it if this process dies."""
        run = self.run
        run.suite, run.status, run.started_at = first.owner.runner, Run.Status.RUNNING, first.started_at
        save_run(run, self.revision)
        registry.enqueue(self.project, Task.Kind.PLANNING, [run.pk], inline=True, request=run_request(run.pk))
        self._task = registry.claim(inline=True)
        self._heartbeat.attempt = TaskAttempt(self._task) if self._task else None

    @transaction.atomic
    def _add_result(self, attempt: Attempt) -> ScenarioResult:
        self.project.lock()
        scenario = scenario_for(self.project, attempt.owner, self.branch)
        before = self._latest.get(attempt.test) if attempt.retry else None
        if before:
            self.run.results.filter(pk=before.pk).update(superseded=True, revision=F("revision") + 1)
        self._count += 1
        return ScenarioResult.objects.create(
            project=self.project,
            run=self.run,
            scenario=scenario,
            name=attempt.owner.name,
            source=attempt.owner.file,
            position=before.position if before else self._count - 1,
            retries=self._retries(before),
            quarantined=scenario.quarantined,
            status=ScenarioResult.Status.RUNNING,
            started_at=attempt.started_at,
        )

    def _retries(self, before: ScenarioResult | None) -> int:
        """Count the attempts that failed. A serial group is retried whole, with the tests that had passed."""
        return self.run.results.filter(position=before.position, verdict=Verdict.FAIL).count() if before else 0

    @property
    def is_cancelled(self) -> bool:
        return self._task is not None and self._stored().filter(cancel_requested=True).exists()

    def _stored(self) -> QuerySet[Run]:
        return Run.objects.of(self.project).filter(pk=self.run.pk)

    @retried_in_outage
    @transaction.atomic
    def finish(self, *, error: str, is_interrupted: bool) -> Run | None:
        """Give the run its verdict. With an `error`, it fails whatever its tests did."""
        if self._task is None:
            return None
        self._stored().update(cancel_requested=is_interrupted)
        for result in self.run.results.filter(verdict=Verdict.RUNNING):
            close_result(result, Verdict.FAIL, rca_class=Cause.UNKNOWN, error=NOT_STORED, is_fault=True, cut_off=True)
        conclude(self.run, refusal=error, is_last_word=True)
        registry.finish(self._task, said=f"Tests: {self.run.outcomes.count()}.")
        return self._stored().get()
