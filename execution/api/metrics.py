"""Figures over the last week's runs."""

from datetime import timedelta
from typing import Literal

from django.db.models import Avg, Count, F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from ninja import Router
from pydantic import BaseModel, Field

from execution.models import Run, StepResult, Verdict
from projects.api import ApiRequest

router = Router(tags=["metrics"])

PERIOD = timedelta(days=7)


class Metrics(BaseModel):
    period: Literal["last_7_days"] = "last_7_days"
    total_runs: int
    passed: int
    failed: int
    pass_rate: float = Field(description="From 0 to 1, of all the runs, finished or not.")
    avg_heal_rounds: float
    avg_duration_ms: float = Field(description="Of the runs that have ended.")


class Strategy(BaseModel):
    strategy: str
    total_uses: int
    avg_confidence: float
    avg_duration_ms: float
    success_rate: float = Field(description="From 0 to 1.")


class DiscoveryMetrics(BaseModel):
    period: Literal["last_7_days"] = "last_7_days"
    strategies: list[Strategy]


@router.get("/metrics", response=Metrics)
def get_metrics(request: ApiRequest) -> Metrics:
    """How the project's runs have gone."""
    runs = Run.objects.of(request.project).alias(since=Coalesce("started_at", "created_at"))
    found = runs.filter(since__gt=timezone.now() - PERIOD).aggregate(
        total=Count("pk"),
        passed=Count("pk", filter=Q(verdict=Verdict.PASS)),
        failed=Count("pk", filter=Q(verdict=Verdict.FAIL)),
        healing=Avg("heals"),
        duration=Avg(F("finished_at") - F("started_at")),
    )
    return Metrics(
        total_runs=found["total"],
        passed=found["passed"],
        failed=found["failed"],
        pass_rate=found["passed"] / max(found["total"], 1),
        avg_heal_rounds=found["healing"] or 0,
        avg_duration_ms=(found["duration"] or timedelta()) / timedelta(milliseconds=1),
    )


@router.get("/metrics/discovery", response=DiscoveryMetrics)
def get_discovery_metrics(request: ApiRequest) -> DiscoveryMetrics:
    """How well each way of finding an element has served, the most used first."""
    steps = StepResult.objects.of(request.project).filter(started_at__gt=timezone.now() - PERIOD).exclude(strategy="")
    rows = steps.values("strategy").annotate(
        total_uses=Count("pk"),
        avg_confidence=Avg("confidence", default=0),
        avg_duration_ms=Avg("duration_ms"),
        successes=Count("pk", filter=Q(status=StepResult.Status.SUCCESS)),
    )
    strategies = [
        Strategy.model_validate({**row, "success_rate": row["successes"] / row["total_uses"]})
        for row in rows.order_by("-total_uses", "strategy")
    ]
    return DiscoveryMetrics(strategies=strategies)
