"""Checks that the database answers, and that workers and the daily upkeep are doing their work."""

from datetime import timedelta

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.timesince import timesince

from agents.models import Task
from agents.queue.liveness import live_clusters
from operations import schema
from operations.daily_jobs import all_jobs
from operations.findings import Finding, cause_of, some_of
from operations.integrity.rows import RESTORE
from operations.models import Job
from operations.schema import migration_lock, pending_migrations, refuse_half_restored
from projects.errors import Refused
from projects.models import Project
from projects.web.wording import counted

WAIT_WITHOUT_WORKERS = timedelta(minutes=2)
LONG_QUEUE = timedelta(hours=1)
OVERDUE = timedelta(hours=2)


def check_database() -> Finding:
    """Check that it is up to date and takes writes. This creates a missing database, but upgrades none."""
    is_sqlite = connection.vendor == "sqlite"
    try:
        refuse_half_restored()
        if not schema.applied_migrations():
            with migration_lock():
                schema.migrate()
        if pending := pending_migrations():
            remedy = "Start PACTS, or run `pacts migrate`. Either makes a backup first."
            return Finding("database", "warning", f"It is {counted(pending, 'migration')} behind this release.", remedy)
        with transaction.atomic():
            Project.objects.filter(pk=Project.objects.values("pk")[:1]).update(name=F("name"))
            version = ".".join(map(str, connection.get_database_version()[:2]))
    except Refused as error:
        return Finding("database", "fault", str(error), "Do not start this PACTS on it until then.")
    except Error as error:
        connection.close()
        if is_sqlite:
            remedy = f"Check the disk and the rights on {connection.settings_dict['NAME']}. If it is damaged: {RESTORE}"
        else:
            remedy = "Start Postgres, or correct DATABASE_URL. Its user must own the database's tables."
        return Finding("database", "fault", f"PACTS cannot use it: {cause_of(error)}.", remedy)
    return Finding("database", "ok", f"{connection.display_name} {version} is up to date, and takes writes.")


def check_workers() -> Finding:
    clusters = list(live_clusters())
    queued = Task.unscoped.filter(status=Task.Status.QUEUED, inline=False)
    if not clusters:
        start = "Start `pacts serve` or `pacts worker`."
        if waiting := queued.filter(queued_at__lt=Now() - WAIT_WITHOUT_WORKERS).count():
            return Finding(
                "workers", "fault", f"No worker is running, with {counted(waiting, 'task')} in the queue.", start
            )
        return Finding("workers", "warning", "No worker is running.", f"{start} `pacts run` needs none.")
    hosts = sorted({cluster.host for cluster in clusters})
    running = f"{counted(sum(cluster.workers for cluster in clusters), 'worker')} on {some_of(hosts)}"
    if late := queued.filter(queued_at__lt=Now() - LONG_QUEUE).count():
        message = f"With {running}, the queue has held {counted(late, 'task')} for over an hour."
        return Finding(
            "workers", "warning", message, "See Work queue, under Runs, for what they are doing, or add workers."
        )
    return Finding("workers", "ok", f"{running}, with {counted(queued.count(), 'task')} in the queue.")


def check_upkeep() -> list[Finding]:
    return [_check_job(job) for job in all_jobs()]


def _check_job(job: Job) -> Finding:
    now, title = timezone.now(), str(job).lower()
    if job.kind == Job.Kind.BACKUP and not settings.PACTS_BACKUPS:
        return Finding(job.kind, "warning", "Automatic backups are off.", "Unset PACTS_BACKUPS, or make your own.")
    age = timesince(job.finished_at, depth=1).replace("\xa0", " ") if job.finished_at else ""
    if job.status != "ok":
        first = next(finding for finding in job.findings if finding.status == job.status)
        remedy = (
            first.remedy if "pacts upkeep" in first.remedy else f"{first.remedy} Then run `pacts upkeep {job.kind}`."
        )
        return Finding(job.kind, job.status, f"The last {title}, {age} ago: {first.message}", remedy.strip())
    if job.due_at < now - OVERDUE and not (job.finished_at and job.finished_at > now - timedelta(days=1)):
        message = f"The daily {title} last ran {age} ago." if age else f"The daily {title} has never run."
        return Finding(job.kind, "warning", message, "Keep a worker running, or run `pacts upkeep` from cron.")
    first_time = f"The first {title} is due at {timezone.localtime(job.due_at):%Y-%m-%d %H:%M %Z}."
    return Finding(job.kind, "ok", f"The last {title}, {age} ago, went well." if age else first_time)
