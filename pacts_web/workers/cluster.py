"""The watchdog of a cluster's processes, which is the child that the supervisor starts.

It replaces one that has died, and ends a worker whose task is over its time or its memory. It keeps no connection to
the database, which could hold it up and would not survive a fork.
"""

import gc
import logging
import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess

import psutil
from django.conf import settings
from django.db import Error, connection
from django_q.cluster import get_mp_context

from agents.models import Cluster, Task
from agents.queue import limits
from agents.queue.processes import owner_prefix, stopping, this_process
from pacts_web.serving.signals import on_stop_signal
from pacts_web.workers.entry import enter
from pacts_web.workers.loop import give_up, sweep
from pacts_web.workers.processes import run_live_browsers, run_scheduler, run_worker

logger = logging.getLogger(__name__)

WATCH_SECONDS = 0.25
RESPAWN_SECONDS = 1
"""A process that dies as it starts would otherwise keep a core busy."""
OVERTIME_SECONDS = 5
"""In which a scenario that is out of time stops by itself, and so keeps its browser."""
SCENARIO_GRACE_SECONDS = 5
BROWSER_GRACE_SECONDS = 2


class ProcessSlot:
    """Keeps one child process running, and replaces it when it dies."""

    def __init__(self, target: Callable[..., None], *arguments: object) -> None:
        self._target, self._arguments = target, arguments
        self.process = self._spawn()

    def _spawn(self) -> BaseProcess:
        connection.close()
        process: BaseProcess = get_mp_context().Process(
            target=enter, args=(stopping, self._target, *self._arguments), daemon=True
        )
        process.start()
        self._started_at = time.monotonic()
        return process

    def watch(self) -> None:
        if not self.process.is_alive() and time.monotonic() - self._started_at > RESPAWN_SECONDS:
            if code := self.process.exitcode:
                logger.error("The workers' process %d has died, with exit code %d.", self.process.pid, code)
            self.process.close()
            self.process = self._spawn()


class WorkerSlot(ProcessSlot):
    def __init__(self, *, browser: bool) -> None:
        self.shared_limits = multiprocessing.RawValue(limits.WorkerLimits)
        super().__init__(run_worker, self.shared_limits, browser)

    def _spawn(self) -> BaseProcess:
        self.shared_limits.task, self.shared_limits.should_exit = 0, False
        return super()._spawn()

    def watch(self) -> None:
        with suppress(psutil.Error):
            if (task := self.shared_limits.task) and self.process.is_alive() and (reason := self._excess()):
                self._end(task, reason)
        super().watch()

    def _excess(self) -> str | None:
        """Say which limit the worker's task is over, if any."""
        if 0 < self.shared_limits.memory_mb < (used := limits.memory_mb(self.process.pid)):
            return limits.out_of_memory(used, self.shared_limits.memory_mb)
        is_overdue = time.monotonic() > self.shared_limits.deadline + OVERTIME_SECONDS
        return limits.out_of_time(self.shared_limits.seconds) if is_overdue else None

    def _end(self, task_id: int, reason: str) -> None:
        """Kill the worker and fail its task. It is reaped last, so that no sweep gives the task another reason."""
        worker = psutil.Process(self.process.pid)
        descendants = worker.children(recursive=True)
        worker.kill()
        logger.warning("Task %d: %s", task_id, reason)
        with _database_briefly():
            if task := Task.unscoped.filter(pk=task_id, owner__startswith=owner_prefix(worker.pid)).first():
                give_up(task, reason, may_retry=False)
        self.process.join()
        _let_browsers_end(descendants)


def run_cluster(workers: int) -> None:
    """Work until standard input closes or a signal says to stop."""
    signalled: list[bool] = []
    on_stop_signal(lambda: signalled.append(True))
    stdin_reader = threading.Thread(target=os.read, args=[sys.stdin.fileno(), 1], daemon=True)
    stdin_reader.start()
    slots: list[ProcessSlot] = []
    gc.freeze()  # Or each worker's collections would make it a copy of the memory that they share.
    try:
        # One more has no browser, so that uploads go on while all the others are in long scenarios.
        slots += (WorkerSlot(browser=number < workers) for number in range(workers + 1))
        slots.append(ProcessSlot(run_scheduler, this_process(), workers))
        if settings.PACTS_LIVE_BROWSERS:
            slots.append(ProcessSlot(run_live_browsers))
        while stdin_reader.is_alive() and not signalled:
            for slot in slots:
                slot.watch()
            stdin_reader.join(WATCH_SECONDS)
    finally:
        _stop([slot.process for slot in slots])


def _stop(processes: list[BaseProcess]) -> None:
    descendants = psutil.Process().children(recursive=True)
    stopping.set()
    deadline = time.monotonic() + SCENARIO_GRACE_SECONDS
    for process in processes:
        process.join(max(deadline - time.monotonic(), 0))
    descendants += psutil.Process().children(recursive=True)
    for process in processes:
        process.kill()
        process.join()
    _let_browsers_end(descendants)
    with _database_briefly():
        Cluster.objects.filter(owner=this_process()).delete()
        sweep(by_silence=False)


@contextmanager
def _database_briefly() -> Iterator[None]:
    """Use the database, and close the connection. What cannot be recorded now is left to a later sweep."""
    try:
        yield
    except Error as error:
        logger.error("The workers cannot use the database: %s", error)
    finally:
        connection.close()


def _let_browsers_end(descendants: list[psutil.Process]) -> None:
    """Give Playwright's drivers time to close their browsers and delete their profiles, then kill what is left."""
    deadline = time.monotonic() + BROWSER_GRACE_SECONDS
    while (descendants := list(filter(_is_running, descendants))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()


def _is_running(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
