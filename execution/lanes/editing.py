"""Finds, changes and deletes lanes."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from execution.lanes.cron import next_turn
from execution.models import Lane
from execution.models.lanes import lane_renamed
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project

AUDITED = "name tags features overrides budget_seconds heal_allowance fails_on_change pass_rate schedule time_zone"


def lane_named(project: Project, name: str) -> Lane:
    known = {each.name: each for each in Lane.objects.of(project).select_related("environment")}
    if name not in known:
        raise Refused(f"There is no lane {name!r}. The project has: {', '.join(known) or 'none'}.")
    return known[name]


@transaction.atomic
def save_lane(lane: Lane, actor: str, *, scheduled: bool) -> None:
    if scheduled and not lane.schedule:
        raise Refused("The lane has no schedule to turn on.")
    stored = Lane.objects.of(lane.project).select_for_update(no_key=True).filter(pk=lane.pk or 0).first()
    if not scheduled:
        lane.next_run_at, lane.schedule_note = None, ""
    elif stored and stored.next_run_at and (stored.schedule, stored.time_zone) == (lane.schedule, lane.time_zone):
        lane.next_run_at = stored.next_run_at
    else:
        lane.next_run_at = next_turn(lane.schedule, lane.time_zone, timezone.now())
    try:
        lane.save()
    except IntegrityError:
        raise Refused(f"There is already a lane {lane}.") from None
    if stored and stored.name != lane.name:
        lane.runs.update(lane_name=lane.name)
        lane_renamed.send(Lane, lane=lane, former=stored.name)
    before = _facts(stored) if stored else None
    if before != _facts(lane):
        audit(lane.project, actor, "lane.set", lane, before, _facts(lane))


@transaction.atomic
def remove_lane(lane: Lane, actor: str) -> None:
    audit(lane.project, actor, "lane.deleted", lane, _facts(lane))
    lane.delete()


def _facts(lane: Lane) -> dict[str, Any]:
    state = {"environment": str(lane.environment or ""), "scheduled": lane.next_run_at is not None}
    return {name: getattr(lane, name) for name in AUDITED.split()} | state
