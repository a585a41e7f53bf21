"""Hands out a cluster's live browsers. They have a process of their own, so that none ever takes a run's worker."""

import logging
import threading
import traceback
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import Error, connection

from agents.queue.processes import stopping
from execution.live.sessions import claim
from execution.models import LiveSession

if TYPE_CHECKING:
    from engine.browser.thread import BrowserThread

logger = logging.getLogger(__name__)

CLAIM_SECONDS = 0.5


def serve_live_browsers(should_run: Callable[[], bool]) -> None:
    """Give each waiting session a thread, while fewer than PACTS_LIVE_BROWSERS have one."""
    hosts: dict[int, threading.Thread] = {}
    while should_run():
        free = [slot for slot in range(settings.PACTS_LIVE_BROWSERS) if slot not in hosts or not hosts[slot].is_alive()]
        try:
            if free and (session := claim()):
                hosts[free[0]] = threading.Thread(target=_host, args=(session, free[0], should_run), name="live")
                hosts[free[0]].start()
        except Error:  # The scheduler logs it, once for all.
            connection.close()
        stopping.wait(CLAIM_SECONDS)
    for thread in hosts.values():
        thread.join()


def _host(session: LiveSession, slot: int, should_run: Callable[[], bool]) -> None:
    # The healer is slow to import, and most clusters never open a live browser.
    from execution.live.hosting import host

    try:
        host(session, _browser_thread(slot), lambda: not should_run())
    except Exception as error:
        # Not its text, which may quote what a person typed.
        logger.error(
            "A live browser met a %s:\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
        )
    finally:
        connection.close()


@cache
def _browser_thread(slot: int) -> "BrowserThread":
    from engine.browser.thread import BrowserThread

    return BrowserThread()
