"""Works through an inline run on threads, while the main thread shows progress and listens for Ctrl-C."""

import signal
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count

from django.db import connection

from agents.queue import processes
from execution.fixes.state_folder import StateFolder
from execution.mail.receiving import receiving_mail
from execution.models import Run
from execution.runs.lifecycle import cancel_run, plan_run
from pacts_web.dead_commands import watching_for_dead_commands
from pacts_web.serving.signals import stop_signals
from pacts_web.terminal.asking import Asker
from pacts_web.terminal.output import note
from pacts_web.terminal.progress import Progress
from pacts_web.workers.loop import work

POLL_SECONDS = 0.1
POLLS_PER_UPDATE = 3
"""Reading the rows takes time from the scenarios, but Ctrl-C must be heard at once."""
POLLS_PER_QUESTION = 9
ONE_REQUEST_SECONDS = 1
CANCELLING = "\nCancelling the run. Press Ctrl-C again to quit at once."


def see_through(run: Run, workers: int, state: StateFolder | None = None) -> None:
    progress, asker = Progress(run, sys.stderr), Asker(run)
    # A scenario may queue behind one of another command, for a login or an address, and that command may be killed.
    with (
        interruptions() as interrupted,
        watching_for_dead_commands(),
        receiving_mail(),
        ThreadPoolExecutor(workers) as pool,
    ):
        # A thread that finds nothing queued ends, so the scenarios must be there before the threads start.
        plan_run(run, inline=True)
        threads, cancelled = [pool.submit(work_inline) for _ in range(workers)], False
        polls = count()
        while wait(threads, POLL_SECONDS).not_done:
            if interrupted and not cancelled:
                cancel_run(run, run.started_by)
                cancelled = True
                note(CANCELLING)
            if (poll := next(polls)) % POLLS_PER_UPDATE:
                continue
            progress.update()
            if asker.asked or poll % POLLS_PER_QUESTION == 0:
                asker.update()
            if state:
                state.follow(run)
        for thread in threads:
            thread.result()
    progress.update()
    run.refresh_from_db()


def work_inline() -> None:
    try:
        work(inline=True)
    finally:
        connection.close()


@contextmanager
def interruptions() -> Iterator[list[float]]:
    """Collect requests to stop instead of raising them in the middle of a query. The second is obeyed at once.

    A closing terminal and `timeout` each send their signal twice, to the process and to its group. That is one request.
    """
    received: list[float] = []

    def receive(number: int, frame: object) -> None:
        now = time.monotonic()
        if received and (number == signal.SIGINT or now - received[0] > ONE_REQUEST_SECONDS):
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        received.append(now)
        processes.interrupted.set()

    before = {number: signal.signal(number, receive) for number in stop_signals()}
    try:
        yield received
    finally:
        processes.interrupted.clear()
        for number, handler in before.items():
            signal.signal(number, handler)
