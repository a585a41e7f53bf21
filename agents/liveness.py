"""Tells tasks whose process is alive from those that it left behind."""

import multiprocessing
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

import psutil
from django.db import DatabaseError, connection
from django.utils import timezone

from agents.models import Task
from agents.registry import this_process

BEAT_SECONDS = 5
SILENCE = timedelta(seconds=90)

stopping = multiprocessing.Event()
"""Set when the process, or the cluster that it was forked from, is shutting down."""


@contextmanager
def heartbeat() -> Iterator[None]:
    """Vouch for this process's tasks for as long as the block lasts."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(BEAT_SECONDS):
            with suppress(DatabaseError):
                mine = Task.unscoped.filter(status__in=Task.UNFINISHED, owner=this_process())
                mine.update(heartbeat_at=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def orphans() -> list[Task]:
    owned = Task.unscoped.filter(status__in=Task.UNFINISHED).exclude(owner="").select_related("project")
    return [task for task in owned if _is_dead(task)]


def _is_dead(task: Task) -> bool:
    host, _, pid = task.owner.rpartition(":")
    if host == socket.gethostname() and not psutil.pid_exists(int(pid)):
        return True
    return task.heartbeat_at is not None and timezone.now() - task.heartbeat_at > SILENCE
