"""One pass of retention, over every project."""

import logging
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from agents.models import Task
from execution.logins import saved_logins
from execution.mail.receiving import expired_mail
from execution.models import SavedLogin
from operations.findings import Finding, cause_of, in_bytes
from operations.references import names_in_use
from operations.retention import branches, runs
from operations.retention.batches import delete_in_batches
from operations.retention.files import delete_unused
from projects.audit import audit
from projects.models import Project
from projects.statistics import refresh_statistics
from projects.web.wording import counted

logger = logging.getLogger(__name__)

TASKS_ALWAYS_KEPT = 100


@dataclass
class Removed:
    runs: int = 0
    evidence_of_runs: int = 0
    tasks: int = 0
    files: int = 0
    bytes: int = 0
    branches: int = 0

    def __str__(self) -> str:
        parts = (
            self.runs and counted(self.runs, "run"),
            self.evidence_of_runs and f"the evidence of {counted(self.evidence_of_runs, 'run')}",
            self.branches and f"{self.branches} idle branch{pluralize(self.branches, 'es')}",
            self.tasks and counted(self.tasks, "finished task"),
            self.files and f"{counted(self.files, 'file')} ({in_bytes(self.bytes)})",
        )
        return ", ".join(part for part in parts if part)


def apply_retention(*, dry_run: bool = False) -> list[Finding]:
    """Remove what has expired in each project that is not archived, and expired sessions and mail."""
    now, findings = timezone.now(), []
    verb = "would remove" if dry_run else "removed"
    for project in Project.objects.filter(archived_at=None):
        try:
            if removed := str(count_expired(project, now) if dry_run else remove_expired(project, now)):
                findings.append(Finding("retention", "ok", f"{project}: {verb} {removed}."))
        except Exception as error:  # One project's trouble must not fill the disk with the others' files.
            logger.exception("Retention failed in the project %s.", project)
            remedy = "Run `pacts upkeep retention` to see the whole error."
            findings.append(Finding("retention", "fault", f"{project}: {cause_of(error)}.", remedy))
    sessions = Session.objects.filter(expire_date__lt=now)
    if expired := sessions.count() if dry_run else delete_in_batches(sessions):
        findings.append(Finding("retention", "ok", f"{verb.capitalize()} {counted(expired, 'expired session')}."))
    mail = expired_mail(now)
    if expired := mail.count() if dry_run else delete_in_batches(mail):
        findings.append(Finding("retention", "ok", f"{verb.capitalize()} {counted(expired, 'received email')}."))
    if findings and not dry_run:
        refresh_statistics()
    return findings or [Finding("retention", "ok", "Nothing was old enough to remove.")]


def count_expired(project: Project, now: datetime) -> Removed:
    whole = runs.expired_runs(project, now)
    evidence = set(runs.runs_with_expired_evidence(project, now)) - set(whole)
    dead = branches.dead_branches(project, now)
    return Removed(len(whole), len(evidence), _expired_tasks(project, now).count(), branches=len(dead))


def remove_expired(project: Project, now: datetime) -> Removed:
    once_used, removed = names_in_use(project), Removed()
    removed.branches = branches.remove_branches(project, branches.dead_branches(project, now), now)
    removed.runs = runs.remove_runs(project, runs.expired_runs(project, now), now)
    removed.evidence_of_runs = runs.remove_evidence(project, runs.runs_with_expired_evidence(project, now), now)
    removed.tasks = delete_in_batches(_expired_tasks(project, now))
    stale = SavedLogin.objects.of(project).exclude(saved_at=None).exclude(pk__in=saved_logins.usable(project))
    delete_in_batches(stale)
    removed.files, removed.bytes = delete_unused(project, once_used, now)
    if removed.runs or removed.evidence_of_runs:
        audit(project, "retention", "retention.applied", removed, after=asdict(removed))
    return removed


def _expired_tasks(project: Project, now: datetime) -> QuerySet[Task]:
    tasks, days = Task.objects.of(project), project.settings.tasks_retention_days
    newest_to_go = tasks.order_by("-id").values_list("pk", flat=True)[TASKS_ALWAYS_KEPT:].first() if days else None
    old = tasks.filter(pk__lte=newest_to_go or 0, finished_at__lt=now - timedelta(days=days))
    return old.exclude(status__in=Task.UNFINISHED)
