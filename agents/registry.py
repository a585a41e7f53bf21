"""Queues and claims tasks.

django-q2 has no priorities and can deliver a task twice, so its tasks are only tickets that wake a worker.
The worker then claims our most urgent row with a conditional update, which exactly one claimant wins.
"""

import os
import socket
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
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
    Task.Kind.DIGEST: 1,
    Task.Kind.PUBLISHING: 1,
    Task.Kind.NAMING: -1,
    Task.Kind.ALERT: -1,
    Task.Kind.CHORE: -2,
}


def this_process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def works_inline(project: Project) -> bool:
    """Say whether this process is a command that is working through tasks of its own."""
    return Task.objects.of(project).filter(status__in=Task.UNFINISHED, inline=True, owner=this_process()).exists()


def enqueue(
    project: Project,
    kind: Task.Kind,
    subject_ids: Iterable[int],
    *,
    inline: bool,
    group: int | None = None,
    limit: int = 0,
    first: bool = False,
) -> None:
    """With a `limit`, no more than that of the group run at once. `first` puts these before others of their kind."""
    owned = {"inline": True, "owner": this_process(), "heartbeat_at": timezone.now()} if inline else {}
    limited = {"group": group, "limit": limit} if limit and not inline else {}
    priority = PRIORITY.get(kind, 0) + first
    tasks = Task.objects.of(project).bulk_create(
        Task(project=project, kind=kind, subject_id=subject_id, priority=priority, **owned, **limited)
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
    ready = queued.filter(inline=False).exclude(Exists(converting), kind=Task.Kind.PLANNING)
    return ready.filter(Q(group=None) | ~Q(group__in=_full_groups().values("group")))


def _full_groups() -> QuerySet[Task, Any]:
    running = Task.unscoped.filter(status=Task.Status.RUNNING, group__isnull=False).order_by()
    return running.values("group").annotate(free=Max("limit") - Count("pk")).filter(free__lte=0)


def claim(*, inline: bool) -> Task | None:
    while task := claimable(inline=inline).select_related("project").order_by("-priority", "id").first():
        if _take(task) if task.group is None else _take_if_room(task):
            return task
    return None


def _take(task: Task) -> bool:
    now, queued = timezone.now(), Task.unscoped.filter(pk=task.pk, status=Task.Status.QUEUED)
    return bool(queued.update(status=Task.Status.RUNNING, owner=this_process(), started_at=now, heartbeat_at=now))


@transaction.atomic
def _take_if_room(task: Task) -> bool:
    # Without the lock, two workers could each see room for one more.
    task.project.lock()
    return not _full_groups().filter(group=task.group).exists() and _take(task)


def finish(task: Task, error: str = "") -> bool:
    """Close the task. Return False if someone else already has."""
    status = Task.Status.FAILED if error else Task.Status.COMPLETED
    unfinished = Task.unscoped.filter(pk=task.pk, status__in=Task.UNFINISHED)
    return bool(unfinished.update(status=status, error=error, finished_at=timezone.now()))
