import logging
from collections.abc import Callable

from agents.models import Task
from insights import digesting
from insights.flakes.quarantine import apply_rules
from insights.models import RunFact

logger = logging.getLogger(__name__)

REACTIONS: list[Callable[[RunFact], None]] = [apply_rules]
"""Each is called, in this order, once a run's facts and its tests' standings are stored, and again after a retest."""


def digest(task: Task) -> None:
    for fact in digesting.digest(task.project, [task.subject_id]):
        for react in REACTIONS:
            try:
                react(fact)
            except Exception:  # One that breaks must not silence the others.
                logger.exception("%s crashed on the run %s", react.__name__, fact)


def abandon(task: Task, reason: str) -> None:
    logger.error("The trends lack run %s until `pacts history rebuild`: %s", task.subject_id, reason)
