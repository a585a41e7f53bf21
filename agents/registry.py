"""Queues and claims tasks.

django-q2 has no priorities and can deliver a task twice, so its tasks are only tickets that wake a worker.
The worker then claims our most urgent row with a conditional update, which exactly one claimant wins.
"""

import os
import socket
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django_q.tasks import async_task

from agents.models import Task
from projects.models import Project

# Later stages of a conversion come first, so that files finish one by one. Any of them comes before a scenario.
PRIORITY = {
    Task.Kind.BDD: 4,
    Task.Kind.DEDUPLICATION: 3,
    Task.Kind.INGESTION: 2,
    Task.Kind.PLANNING: 1,
    Task.Kind.PUBLISHING: 1,
    Task.Kind.NAMING: -1,
}


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def enqueue(project: Project, kind: Task.Kind, subject_ids: Iterable[int], *, inline: bool) -> None:
    owned = {"inline": True, "owner": this_process(), "heartbeat_at": timezone.now()} if inline else {}
    tasks = Task.objects.of(project).bulk_create(
        Task(project=project, kind=kind, subject_id=subject_id, priority=PRIORITY.get(kind, 0), **owned)
        for subject_id in subject_ids
    )
    if not inline:
        transaction.on_commit(lambda: wake_workers(len(tasks)))


def wake_workers(wanted: int) -> None:
    for _ in range(min(wanted, settings.PACTS_WORKERS)):
        async_task("agents.tasks.work", save=False)


def claimable(*, inline: bool) -> QuerySet[Task]:
    queued = Task.unscoped.filter(status=Task.Status.QUEUED)
    if inline:
        return queued.filter(inline=True, owner=this_process())
    converting = Task.unscoped.filter(project=OuterRef("project"), kind__in=Task.CONVERSION, status__in=Task.UNFINISHED)
    # A run waits for the project's uploads, so that it tests what was just sent.
    return queued.filter(inline=False).exclude(Exists(converting), kind=Task.Kind.PLANNING)


def claim(*, inline: bool) -> Task | None:
    while task := claimable(inline=inline).select_related("project").order_by("-priority", "id").first():
        now = timezone.now()
        if Task.unscoped.filter(pk=task.pk, status=Task.Status.QUEUED).update(
            status=Task.Status.RUNNING, owner=this_process(), started_at=now, heartbeat_at=now
        ):
            return task
    return None


def finish(task: Task, error: str = "") -> bool:
    """Close the task. Return False if someone else already has."""
    status = Task.Status.FAILED if error else Task.Status.COMPLETED
    unfinished = Task.unscoped.filter(pk=task.pk, status__in=Task.UNFINISHED)
    return bool(unfinished.update(status=status, error=error, finished_at=timezone.now()))
