"""The run of a `pacts exec` on another machine.

Its task belongs to that command and to no process here. The command's requests are its heartbeat, and a sweep fails the
run once they stop.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from agents.models import Task
from agents.queue.admission import admit, run_request
from execution.models import Run
from execution.runs.lifecycle import save_run
from execution.runs.revisions import Revision
from execution.suites.store import RunStore
from projects.models import Token

UNKNOWN_RUNNER = "pacts exec"
"""A run's suite until its first test names the runner."""


@transaction.atomic
def start_remote_run(run: Run, revision: Revision, token: Token) -> Run:
    """Save the run, or return the one that this token has already started under its `req_id`."""
    project = run.project
    project.lock()
    earlier = Run.objects.of(project).filter(req_id=run.req_id).first()
    if earlier and _tasks(earlier, token).exists():
        return earlier
    run.suite, run.status, run.started_at = UNKNOWN_RUNNER, Run.Status.RUNNING, timezone.now()
    save_run(run, revision)
    admit(project, run_request(run.pk), inline=True)
    Task.objects.create(
        project=project,
        kind=Task.Kind.PLANNING,
        subject_id=run.pk,
        request=run_request(run.pk),
        status=Task.Status.RUNNING,
        inline=True,
        owner=_owner(token),
        attempts=1,
        started_at=run.started_at,
        heartbeat_at=Now(),
    )
    return run


def remote_store(run: Run, token: Token) -> RunStore | None:
    """Return the run's store, if this token started it."""
    task = _tasks(run, token).first()
    return RunStore(run, task) if task else None


def note_heartbeat(run: Run, token: Token) -> bool:
    """Note that the run's command is alive. Return False if the run has ended."""
    return bool(_tasks(run, token).filter(status=Task.Status.RUNNING).update(heartbeat_at=Now()))


def _tasks(run: Run, token: Token) -> QuerySet[Task]:
    return Task.objects.of(run.project).filter(kind=Task.Kind.PLANNING, subject_id=run.pk, owner=_owner(token))


def _owner(token: Token) -> str:
    return f"pacts exec:token {token.pk}"
