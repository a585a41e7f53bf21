"""Removes old runs, and the evidence of younger ones."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db.models import Count, Exists, F, Max, Min, OuterRef, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat, Trim

from agents.models import ModelCall, Task
from execution.models import Lane, Run, ScenarioResult, StepResult, Verdict
from execution.runs.heals import LINKS
from healing.models import Heal
from insights import bulk
from insights.digesting import digest
from operations.models import RemovedRun
from operations.retention.batches import short_transaction
from projects.models import Environment, Project

ATTEMPTS_AT_ONCE = 200
RUNS_AT_ONCE = 50
EXPIRED = "Its evidence has been removed, since it was older than the project keeps it."
SETTING = "artifacts_retention_days"


def expired_runs(project: Project, now: datetime) -> list[int]:
    settings = project.settings
    if not settings.runs_retention_days:
        return []
    latest = Run.objects.of(project).order_by("-id").values_list("pk", flat=True)[: settings.runs_always_kept]
    spared = {*latest, *_evidence_of_heals(project)}
    old = _finished_runs(project).filter(finished_at__lt=now - timedelta(days=settings.runs_retention_days))
    return [pk for pk in old.values_list("pk", flat=True) if pk not in spared]


def runs_with_expired_evidence(project: Project, now: datetime) -> list[int]:
    """Return their ids by today's settings, not the run's own, so that shortening the time frees space."""
    environments = dict(Environment.objects.of(project).values_list("pk", "overrides"))
    lanes = dict(Lane.objects.of(project).values_list("pk", "overrides"))
    usual, spared, old = project.settings.artifacts_retention_days, _evidence_of_heals(project), []
    runs = _finished_runs(project).values_list("pk", "finished_at", "environment", "lane", "options")
    for pk, ended, environment, lane, options in runs.iterator():
        days = (environments.get(environment, {}) | lanes.get(lane, {}) | options).get(SETTING, usual)
        if days and ended and ended < now - timedelta(days=days) and pk not in spared:
            old.append(pk)
    return [pk for ids in bulk.batches(old) for pk in sorted(_with_evidence(ids))]


def remove_runs(project: Project, ids: Sequence[int], now: datetime) -> int:
    """Delete runs, each only once the trends have digested it. Return how many went."""
    count = 0
    for batch in _batches(ids):
        undigested = Run.objects.of(project).filter(pk__in=batch).exclude(fact__cycle=F("cycle"))
        digest(project, list(undigested.order_by("id").values_list("pk", flat=True)))
        with short_transaction():
            project.lock()
            runs = Run.objects.of(project).filter(pk__in=_still_finished(project, batch, now), fact__cycle=F("cycle"))
            rows = list(runs.annotate(last=Max("results")).values_list("pk", "fact", "last", "req_id"))
            RemovedRun.objects.of(project).bulk_create(
                RemovedRun(project=project, number=pk, fact_id=fact, last_attempt=last or 0)
                for pk, fact, last, _ in rows
            )
            # What the calls cost stays on record, but another run may now take the name.
            ModelCall.objects.of(project).filter(req_id__in=[row[3] for row in rows]).update(req_id="", result_id=None)
            Run.objects.of(project).filter(pk__in=[row[0] for row in rows]).delete()
        count += len(rows)
    return count


def remove_evidence(project: Project, ids: Sequence[int], now: datetime) -> int:
    count = 0
    for batch in _batches(ids):
        with short_transaction():
            project.lock()
            runs = _still_finished(project, batch, now)
            _attempts_with_evidence(runs).update(
                video="",
                other_videos=[],
                trace="",
                video_began_at=None,
                capture_note=Trim(Concat("capture_note", Value(f" {EXPIRED}"), output_field=TextField())),
                revision=F("revision") + 1,
            )
            StepResult.unscoped.filter(result__run__in=runs).exclude(photo={}, candidates=[]).update(
                photo={}, candidates=[]
            )
            count += Run.objects.of(project).filter(pk__in=runs).update(spans="")
    return count


def _finished_runs(project: Project) -> QuerySet[Run]:
    digesting = Task.objects.of(project).filter(kind=Task.Kind.DIGEST, status__in=Task.UNFINISHED)
    ended = Run.objects.of(project).exclude(verdict=Verdict.RUNNING)
    return ended.exclude(pk__in=digesting.values("subject_id")).order_by("id")


def _still_finished(project: Project, ids: Sequence[int], now: datetime) -> list[int]:
    """Lock and return those of the runs that no retest has reopened since they were chosen."""
    runs = _finished_runs(project).filter(pk__in=ids, finished_at__lt=now - timedelta(days=1))
    return list(runs.select_for_update().values_list("pk", flat=True))


def _evidence_of_heals(project: Project) -> set[int]:
    """Return, for each heal that waits for review, the first and the latest run that it played a part in."""
    waiting, runs = Heal.objects.of(project).filter(status=Heal.Status.PENDING), set[int]()
    for link in LINKS.values():
        steps = StepResult.unscoped.filter(**{f"{link}__in": waiting}).order_by()
        ends = steps.values(link).annotate(first=Min("result__run"), last=Max("result__run"))
        runs |= {run for both in ends.values_list("first", "last") for run in both}
    return runs


def _attempts_with_evidence(runs: Sequence[int]) -> QuerySet[ScenarioResult]:
    has_photos = Exists(StepResult.unscoped.filter(result=OuterRef("pk")).exclude(photo={}, candidates=[]))
    return ScenarioResult.unscoped.filter(~Q(video="", other_videos=[], trace="") | Q(has_photos), run__in=runs)


def _with_evidence(runs: Sequence[int]) -> set[int]:
    with_spans = Run.unscoped.filter(pk__in=runs).exclude(spans="").values_list("pk", flat=True)
    return {*with_spans, *_attempts_with_evidence(runs).values_list("run", flat=True)}


def _batches(ids: Sequence[int]) -> Iterator[list[int]]:
    """Group runs by their number of attempts. A run is never split, since half of one would read as a whole."""
    for some in bulk.batches(ids, RUNS_AT_ONCE):
        attempts = ScenarioResult.unscoped.filter(run__in=some).order_by().values_list("run")
        sizes = dict(attempts.annotate(size=Count("pk")))
        batch, total = list[int](), 0
        for pk in some:
            if batch and total + sizes.get(pk, 0) > ATTEMPTS_AT_ONCE:
                yield batch
                batch, total = [], 0
            batch.append(pk)
            total += sizes.get(pk, 0)
        yield batch
