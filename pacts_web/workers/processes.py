"""The processes of a cluster: django-q2's workers, and the scheduler, which sweeps and starts what is due.

django-q2 would feed its workers through one queue, whose lock an idle worker takes with it when it is killed, so that
the rest wait for ever. Here each fetches its own tickets from the broker. They share no lock, so any may die alone.
"""

import logging
import multiprocessing
import os
import signal
import time
from typing import Any

from django.db import Error, connection
from django_q.conf import Conf
from django_q.worker import worker

from agents.queue import limits
from agents.queue.liveness import report_cluster
from agents.queue.processes import stopping
from agents.queue.tickets import Tickets
from execution.lanes.schedules import start_due_lanes
from execution.live.sessions import sweep_sessions
from insights.alerts.deliveries import queue_due_deliveries
from insights.weekly_work import queue_due_chores
from operations.daily_jobs import JobRunner
from pacts_web.workers.live_browsers import serve_live_browsers
from pacts_web.workers.loop import sweep, work
from projects.outages import outage_in

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
RECOVERY_SECONDS = 30
"""Nobody's heartbeat gets through while the database is away, so for this long afterwards silence proves nothing."""
SCHEDULES = (start_due_lanes, queue_due_chores, queue_due_deliveries, sweep_sessions, JobRunner().poll)


class TicketQueue:
    """The task queue and the result queue of one django-q2 worker. It reads tickets straight from the broker."""

    def __init__(self, shared_limits: limits.WorkerLimits, *, browser: bool) -> None:
        self.tickets, self.shared_limits, self.browser = Tickets(browser=browser), shared_limits, browser

    def get(self) -> dict[str, Any] | str:
        while _should_run() and not self.shared_limits.should_exit:
            try:
                if ticket := self.tickets.take():
                    # Whatever function a ticket names, it only ever starts the loop.
                    return ticket | {"func": work, "args": (), "kwargs": {"browser": self.browser}}
            except Error:  # The scheduler logs it, once for all.
                connection.close()
                stopping.wait(1)
        return "STOP"

    def put(self, ticket: dict[str, Any]) -> None:
        if not ticket["success"] and not stopping.is_set():
            logger.error("A worker failed: %s", ticket["result"])


def run_worker(shared_limits: limits.WorkerLimits, browser: bool) -> None:
    _leave_signals_to_the_watchdog()
    limits.shared = shared_limits
    feeder = TicketQueue(shared_limits, browser=browser)
    worker(feeder, feeder, multiprocessing.Value("f", -1), Conf.TIMEOUT)


def run_live_browsers() -> None:
    _leave_signals_to_the_watchdog()
    serve_live_browsers(_should_run)


def run_scheduler(cluster: str, workers: int) -> None:
    _leave_signals_to_the_watchdog()
    failed_at, trouble = time.monotonic(), ""
    while _should_run():
        try:
            report_cluster(cluster, workers)
            sweep(by_silence=time.monotonic() - failed_at > RECOVERY_SECONDS)
        except Error as error:
            connection.close()
            if trouble != (now := str(outage_in(error) or error)):
                logger.error("The workers are waiting. %s", now)
            failed_at, trouble = time.monotonic(), now
        else:
            trouble = ""
            _start_scheduled_work()
        stopping.wait(SWEEP_SECONDS)


def _start_scheduled_work() -> None:
    for start in SCHEDULES:
        try:
            start()
        except Exception:
            # One schedule's trouble must not stop the others.
            logger.exception("Scheduled work could not be started.")
            connection.close()


def _leave_signals_to_the_watchdog() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _should_run() -> bool:
    watchdog = multiprocessing.parent_process()
    return (
        not stopping.is_set()
        and watchdog is not None
        and watchdog.is_alive()
        and (os.name == "nt" or watchdog.pid == os.getppid())
    )
