"""Runs claimed tasks. Each has one owner here for its whole life, whichever stage it is."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from django.db import transaction
from django_q.brokers import get_broker

from agents import registry
from agents.liveness import heartbeat, orphans, stopping
from agents.models import Task
from bdd import tasks as bdd
from components import tasks as components
from execution import tasks as execution
from insights import tasks as insights
from projects.errors import Refused
from projects.statistics import refresh_statistics
from recordings import tasks as recordings

TASKS_BETWEEN_STATISTICS = 200

logger = logging.getLogger(__name__)


class Stage(NamedTuple):
    run: Callable[[Task], None]
    abandon: Callable[[Task, str], None]
    """Tells the task's subject that PACTS itself could not finish it."""


STAGES: dict[str, Stage] = {
    Task.Kind.INGESTION: Stage(recordings.ingest, recordings.abandon),
    Task.Kind.DEDUPLICATION: Stage(components.deduplicate, recordings.abandon),
    Task.Kind.BDD: Stage(bdd.convert, recordings.abandon),
    Task.Kind.NAMING: Stage(bdd.name, bdd.abandon_naming),
    Task.Kind.PUBLISHING: Stage(bdd.publish, bdd.abandon_publishing),
    Task.Kind.PLANNING: Stage(execution.plan, execution.abandon_run),
    Task.Kind.EXECUTION: Stage(execution.execute, execution.abandon_scenario),
    Task.Kind.DIGEST: Stage(insights.digest, insights.abandon),
    Task.Kind.ALERT: Stage(insights.alert, insights.abandon_alert),
    Task.Kind.CHORE: Stage(insights.chore, insights.abandon_chore),
}


def work(*, inline: bool = False) -> None:
    """Run tasks until none is left to claim."""
    with heartbeat():
        while not stopping.is_set() and (task := registry.claim(inline=inline)):
            try:
                STAGES[task.kind].run(task)
            except Refused as error:
                _abandon(task, str(error))
            except Exception as error:
                logger.exception("%s crashed", task)
                _abandon(task, f"PACTS hit an internal error ({type(error).__name__}). Its log has the details.")
            else:
                registry.finish(task)
            if task.pk % TASKS_BETWEEN_STATISTICS == 0:
                refresh_statistics()


def sweep() -> None:
    """Fail the tasks of processes that died, and replace tickets that died with them."""
    for task in orphans():
        _abandon(task, "The PACTS process that had this work stopped before it was done.")
    if (waiting := registry.claimable(inline=False).count()) and not get_broker().queue_size():
        registry.wake_workers(waiting)


@transaction.atomic
def _abandon(task: Task, reason: str) -> None:
    if registry.finish(task, reason):
        STAGES[task.kind].abandon(task, reason)
