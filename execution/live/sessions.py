"""A live session's life, as the web process sees it: asked for, fed with commands, finished and discarded."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from bdd.models import Scenario
from engine.live.state import Draft
from execution.models import LiveInput, LiveSession, Run
from execution.runs.lifecycle import check_request
from projects.audit import audit
from projects.encryption import decrypt, encrypt
from projects.errors import Refused
from projects.models import Environment, Project

Status, Purpose = LiveSession.Status, LiveSession.Purpose

FINISH_SECONDS = 20
SILENCE = timedelta(seconds=45)
KEPT = timedelta(days=7)
LOST = "The worker that had this browser has stopped."
UNSAVED = "You have steps that are not saved yet. Save or discard them first."


def own_session(project: Project, user: User) -> LiveSession | None:
    return LiveSession.objects.of(project).filter(owner=user).defer("frame").first()


def draft_of(session: LiveSession) -> Draft:
    return Draft.model_validate_json(decrypt(session.draft)) if session.draft else Draft()


def has_unsaved_steps(session: LiveSession) -> bool:
    """A recording's first step, which only opens its address, is no loss."""
    return sum(not each.is_deleted for each in draft_of(session).steps) > (session.purpose == Purpose.RECORD)


@transaction.atomic
def open_session(
    project: Project,
    user: User,
    purpose: LiveSession.Purpose,
    *,
    environment: Environment | None,
    url: str = "",
    scenario: Scenario | None = None,
    run: Run | None = None,
    run_to: int = 0,
) -> LiveSession:
    """Ask for a browser. It replaces the one that the person has in this project, unless that would lose steps."""
    project.lock()
    url = url.strip() or (environment.base_url if environment else "")
    check_request("", url, None)
    if scenario:
        scenario.feature.require_ours()
    elif not url:
        raise Refused("Choose an environment, or give the address to start at.")
    if project.sample:
        raise Refused("The sample history is made up, so it has no site to open.")
    if earlier := own_session(project, user):
        if has_unsaved_steps(earlier):
            raise Refused(UNSAVED)
        earlier.delete()
    audit(
        project,
        user.get_username(),
        "live_browser.opened",
        scenario or environment or "an address",
        after=purpose.value,
    )
    return LiveSession.objects.create(
        project=project,
        owner=user,
        purpose=purpose,
        environment=environment,
        url=url,
        scenario=scenario,
        run=run,
        run_to=run_to,
    )


def send(session: LiveSession, commands: Sequence[str]) -> None:
    """Pass on commands, each a line of JSON. Those for a session that has just been discarded are dropped."""
    encrypted = encrypt("\n".join(commands).encode())
    with suppress(IntegrityError):
        LiveInput.objects.create(project_id=session.project_id, session=session, encrypted=encrypted)


def finish(session: LiveSession) -> Draft:
    """Have the browser close, and return all that it leaves to be saved."""
    row = LiveSession.objects.of(session.project).filter(pk=session.pk)
    deadline = time.monotonic() + FINISH_SECONDS
    if row.filter(status=Status.OPEN).exists():
        send(session, ['{"type": "finish"}'])
    while row.filter(status=Status.OPEN).exists():
        if time.monotonic() > deadline:
            raise Refused("The browser has not answered yet. Try again in a moment.")
        time.sleep(0.05)
    return draft_of(row.first() or session)


def close(rows: QuerySet[LiveSession], why: str) -> None:
    """Mark sessions as closed. Their steps stay, but no picture or keystroke does."""
    if ids := list(rows.values_list("pk", flat=True)):
        LiveSession.unscoped.filter(pk__in=ids).update(status=Status.CLOSED, why_closed=why, frame="")
        LiveInput.unscoped.filter(session__in=ids).delete()


def sweep_sessions() -> None:
    """Close the sessions whose worker has died, and delete those that nobody came back to."""
    close(LiveSession.unscoped.filter(status=Status.OPEN, heartbeat_at__lt=Now() - SILENCE), LOST)
    if old := list(LiveSession.unscoped.filter(created_at__lt=Now() - KEPT).values_list("pk", flat=True)):
        LiveSession.unscoped.filter(pk__in=old).delete()


def claim() -> LiveSession | None:
    """Take the session that has waited longest. Of several workers, one wins."""
    waiting = LiveSession.unscoped.filter(status=Status.WAITING)
    while pk := waiting.order_by("pk").values_list("pk", flat=True).first():
        if waiting.filter(pk=pk).update(status=Status.OPEN, heartbeat_at=Now()):
            return LiveSession.unscoped.select_related("project", "owner").filter(pk=pk).first()
    return None
