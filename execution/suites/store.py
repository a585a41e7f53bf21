"""The database as the store of one `pacts exec`."""

import hashlib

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
from projects.errors import Refused
from projects.models import Environment, Project

MOST_ATTEMPTS = 100_000
NOT_STORED = "PACTS could not store how this test ended."
UNEXPLAINED = "The command exited with {}, though no test failed. Its own output says why."


class RunEnded(Refused):
    def __init__(self) -> None:
        super().__init__("The run has ended, and takes no more results.")


def new_run(project: Project, environment: Environment | None, trigger: Run.Trigger, actor: str) -> Run:
    """Return a suite's run, which is not saved yet."""
    settings = project.settings_in(environment)
    return Run(
        project=project,
        trigger=trigger,
        started_by=actor,
        environment=environment,
        environment_name=environment.name if environment else "",
        overrides=settings.model_dump(mode="json"),
        timeout_seconds=settings.timeout_seconds,
        browser="",
    )


class RunStore:
    """Keeps nothing between calls, so any process may serve the next. A call that is repeated stores nothing twice."""

    def __init__(self, run: Run, task: Task | None) -> None:
        """A sweep ends the run by its `task`, if the command dies."""
        self.run, self.project, self.task = run, run.project, task
        self.branch = branch_of(run, None)

    def recall(self, owner: Owner) -> Memory:
        return recall(self.run, owner)

    @retried_in_outage
    @transaction.atomic
    def show(self, progress: Progress) -> None:
        show_progress(self._result(progress.attempt), progress)

    @retried_in_outage
    @transaction.atomic
    def keep(self, record: TestRecord) -> None:
        result = self._result(record.attempt)
        if record.browser and not self.run.browser:
            self.run.browser, self.run.browser_version = record.browser[:40], record.browser_version[:40]
            self.run.save(update_fields=["browser", "browser_version"])
        keep_record(result, record, self.branch)

    def _result(self, attempt: Attempt) -> ScenarioResult:
        """Take the project's lock, and return the attempt's result, which is added if it is new."""
        self.project.lock()
        if not self._stored().filter(verdict=Verdict.RUNNING).exists():
            raise RunEnded
        test = hashlib.sha256(attempt.test.encode(errors="replace")).hexdigest()[:16]
        key = f"{test} {attempt.id}"
        if result := self.run.results.filter(attempt_key=key).first():
            result.project = self.project
            return result
        before = self.run.results.filter(attempt_key__startswith=test).last() if attempt.retry else None
        return self._add_result(attempt, key, before)

    def _add_result(self, attempt: Attempt, key: str, before: ScenarioResult | None) -> ScenarioResult:
        count = self.run.results.count()
        if count >= MOST_ATTEMPTS:
            raise Refused(f"A run holds at most {MOST_ATTEMPTS:,} tests.")
        if not count:
            self._stored().update(suite=attempt.owner.runner)
        if before:
            self.run.results.filter(pk=before.pk).update(superseded=True, revision=F("revision") + 1)
        scenario = scenario_for(self.project, attempt.owner, self.branch)
        return ScenarioResult.objects.create(
            project=self.project,
            run=self.run,
            scenario=scenario,
            attempt_key=key,
            name=attempt.owner.name,
            source=attempt.owner.file,
            position=before.position if before else count,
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
        return self.task is not None and self._stored().filter(cancel_requested=True).exists()

    def _stored(self) -> QuerySet[Run]:
        return Run.objects.of(self.project).filter(pk=self.run.pk)

    @retried_in_outage
    @transaction.atomic
    def finish(self, *, error: str, is_interrupted: bool, status: int = 0) -> Run | None:
        """Give the run its verdict. With an `error`, or a `status` of the command's that no test explains, it fails."""
        if self.task is None:
            return None
        self.project.lock()
        if self._stored().filter(verdict=Verdict.RUNNING).update(cancel_requested=is_interrupted):
            if status and not error and not self.run.outcomes.filter(verdict=Verdict.FAIL).exists():
                error = UNEXPLAINED.format(status)
            for result in self.run.results.filter(verdict=Verdict.RUNNING):
                close_result(
                    result, Verdict.FAIL, rca_class=Cause.UNKNOWN, error=NOT_STORED, is_fault=True, cut_off=True
                )
            conclude(self.run, refusal="" if is_interrupted else error, is_last_word=True)
            registry.finish(self.task, said=f"Tests: {self.run.outcomes.count()}.")
        return self._stored().get()


class LocalStore(RunStore):
    """The store of a command that has the database at hand. Its run begins with the first test."""

    def __init__(self, run: Run, revision: Revision, heartbeat: Heartbeat) -> None:
        """`run` is not saved yet."""
        run.branch, run.pull_request = revision.branch, revision.pull_request
        super().__init__(run, None)
        self._revision, self._heartbeat = revision, heartbeat

    def show(self, progress: Progress) -> None:
        self._begin(progress.attempt)
        super().show(progress)

    def keep(self, record: TestRecord) -> None:
        self._begin(record.attempt)
        super().keep(record)

    @retried_in_outage
    def _begin(self, first: Attempt) -> None:
        if self.task:
            return
        run = self.run
        run.suite, run.status, run.started_at = first.owner.runner, Run.Status.RUNNING, first.started_at
        with transaction.atomic():
            save_run(run, self._revision)
            registry.enqueue(self.project, Task.Kind.PLANNING, [run.pk], inline=True, request=run_request(run.pk))
            task = registry.claim(inline=True)
        self.task, self._heartbeat.attempt = task, TaskAttempt(task) if task else None
