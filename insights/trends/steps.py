"""The last week's steps: the slowest, the most retried, and how each way of finding an element served."""

from typing import Any

from django.db.models import F, FloatField, Max, Sum
from django.db.models.functions import Cast
from pydantic import BaseModel, Field

from insights.models import StepDay
from insights.trends.scope import Scope

TOP = 10


class StepOf(BaseModel):
    action: str
    element: str | None
    element_id: int | None


class SlowStep(StepOf):
    passes: int
    mean_ms: int


class RetriedStep(StepOf):
    retried: int = Field(description="How often it backed off, or failed and so led to a retry.")
    mean_retries: float


class LocatorKind(BaseModel):
    strategy: str
    uses: int
    success_rate: float
    mean_match: float | None = Field(description="How well its elements matched, from 0 to 1.")
    discovery_ms: int | None = Field(description="The mean time to find an element from its description.")


def slowest_steps(scope: Scope) -> list[SlowStep]:
    rows = _by_step(scope, passed__gt=0).annotate(passes=Sum("passed"), mean=_ratio("passed_ms", "passed"))
    top = rows.order_by("-mean", "action", "element_id")[:TOP]
    return [SlowStep(**_named(row), passes=row["passes"], mean_ms=round(row["mean"])) for row in top]


def retried_steps(scope: Scope) -> list[RetriedStep]:
    rows = _by_step(scope, retried__gt=0).annotate(times=Sum("retried"), mean=_ratio("retries", "retried"))
    top = rows.order_by("-mean", "-times", "action", "element_id")[:TOP]
    return [RetriedStep(**_named(row), retried=row["times"], mean_retries=round(row["mean"], 2)) for row in top]


def locator_kinds(scope: Scope) -> list[LocatorKind]:
    kinds: Any = scope.week.of_tests(StepDay).exclude(strategy="").values("strategy")
    rows = kinds.annotate(
        uses=Sum(F("passed") + F("failed")),
        **{f"all_{name}": Sum(name) for name in ("passed", "rated", "confidence", "discovered", "discovery_ms")},
    )
    return [
        LocatorKind(
            strategy=row["strategy"],
            uses=row["uses"],
            success_rate=row["all_passed"] / row["uses"],
            mean_match=round(row["all_confidence"] / row["all_rated"], 2) if row["all_rated"] else None,
            discovery_ms=round(row["all_discovery_ms"] / row["all_discovered"]) if row["all_discovered"] else None,
        )
        for row in rows.order_by("-uses", "strategy")
    ]


def _by_step(scope: Scope, **having: int) -> Any:
    return (
        scope.week.of_tests(StepDay).filter(**having).values("action", "element_id").annotate(name=Max("element_name"))
    )


def _ratio(above: str, below: str) -> Any:
    return Cast(Sum(above), FloatField()) / Cast(Sum(below), FloatField())


def _named(row: dict[str, Any]) -> dict[str, Any]:
    return {"action": row["action"], "element": row["name"] or None, "element_id": row["element_id"]}
