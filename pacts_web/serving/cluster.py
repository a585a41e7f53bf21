"""Runs django-q2's processes, in the child that the supervisor starts.

django-q2's own guard replaces a worker that was killed, but an idle one dies holding the queue's lock, and the rest
then wait for ever. This guard ends the whole cluster instead, and the supervisor starts a fresh one.
"""

import logging
import multiprocessing
import os
import socket
import sys
import threading
import time
import uuid
from contextlib import suppress

import psutil
from django.db import DatabaseError, connection
from django_q.cluster import Sentinel

from agents.liveness import stopping
from agents.models import Task
from agents.tasks import sweep
from execution.lanes.schedules import start_due_lanes
from insights.alerts.deliveries import queue_due_deliveries
from insights.chores import queue_due_chores
from pacts_web.serving.signals import on_stop_signal

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
SCENARIO_GRACE_SECONDS = 5
BROWSER_GRACE_SECONDS = 2


def run_cluster(workers: int) -> None:
    """Work until standard input closes, a signal says to stop, or one of the cluster's processes dies."""
    sentinel = Sentinel(multiprocessing.Event(), multiprocessing.Event(), uuid.uuid4(), start=False)
    sentinel.pool_size = workers
    try:
        sentinel.spawn_cluster()
        _guard(sentinel)
    finally:
        _stop(sentinel)


def _guard(sentinel: Sentinel) -> None:
    signalled: list[bool] = []
    on_stop_signal(lambda: signalled.append(True))
    lifeline = threading.Thread(target=os.read, args=[sys.stdin.fileno(), 1], daemon=True)
    lifeline.start()
    next_sweep = 0.0
    while lifeline.is_alive() and not signalled and _is_whole(sentinel):
        if time.monotonic() > next_sweep:
            _sweep()
            _keep_schedules()
            next_sweep = time.monotonic() + SWEEP_SECONDS
        lifeline.join(0.25)


def _is_whole(sentinel: Sentinel) -> bool:
    for process in (sentinel.pusher, sentinel.monitor, *sentinel.pool):
        if process.is_alive():
            continue
        if process.exitcode or process not in sentinel.pool:
            logger.error("The workers' process %d has died, with exit code %d.", process.pid, process.exitcode)
            return False
        # django-q2 retires a worker after some hundred tasks.
        sentinel.reincarnate(process)
    return True


def _sweep() -> None:
    try:
        sweep()
    except DatabaseError as error:
        logger.error("The workers cannot use the database: %s", error)
        connection.close()


def _keep_schedules() -> None:
    for start in (start_due_lanes, queue_due_chores, queue_due_deliveries):
        try:
            start()
        except Exception:
            # One schedule's trouble must not take the workers down.
            logger.exception("Scheduled work could not be started.")
            connection.close()


def _stop(sentinel: Sentinel) -> None:
    # On a thread, because a worker may have been killed while it held the event's lock.
    threading.Thread(target=stopping.set, daemon=True).start()
    with suppress(DatabaseError):
        _let_scenarios_end(sentinel)
    family = psutil.Process().children(recursive=True)
    for process in multiprocessing.active_children():
        process.kill()
        process.join()
    _let_browsers_end(family)
    _sweep()


def _let_scenarios_end(sentinel: Sentinel) -> None:
    deadline = time.monotonic() + SCENARIO_GRACE_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.1)
        owners = [f"{socket.gethostname()}:{worker.pid}" for worker in sentinel.pool if worker.is_alive()]
        if not Task.unscoped.filter(status=Task.Status.RUNNING, owner__in=owners).exists():
            return


def _let_browsers_end(family: list[psutil.Process]) -> None:
    """Once its worker is gone, Playwright's driver closes the browser and deletes its profile."""
    deadline = time.monotonic() + BROWSER_GRACE_SECONDS
    while (family := list(filter(_is_running, family))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in family:
        with suppress(psutil.Error):
            process.kill()


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
