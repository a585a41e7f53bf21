"""The figures of the overview, trend and healing pages."""

from typing import Any

from django.http import HttpResponse
from ninja import Query, Router, Schema
from pydantic import BaseModel, Field

from insights.trends import healing, steps, tables
from insights.trends.lanes import LaneFigures, lanes
from insights.trends.prometheus import exposition
from insights.trends.scope import MAX_DAYS, USUAL_DAYS, Scope
from insights.trends.shipping import Shipping, shipping
from insights.trends.totals import Totals, trend
from insights.trends.worsening import Worse, worsening
from projects.api import ApiRequest, Problem, Text

router = Router(tags=["trends"])


class TrendFilter(Schema):
    period: int = Field(USUAL_DAYS, ge=1, le=MAX_DAYS, description="In days, today included.")
    environment: Text = ""
    branch: Text = ""
    browser: Text = ""
    suite: Text = ""
    tag: Text = Field("", description='As in "@smoke and not @slow".')

    def scope(self, request: ApiRequest) -> Scope:
        return Scope.of(request.project, self.model_dump())


class Figures(BaseModel):
    sample: bool = Field(description="The project's history is made up.")


class Overview(Figures):
    ship: Shipping
    too_early: bool = Field(description="The period has fewer than five runs.")
    current: Totals
    previous: Totals
    worse: list[Worse]
    waiting: healing.Waiting
    lanes: list[LaneFigures]


class Trends(Figures):
    too_early: bool
    current: Totals
    previous: Totals
    days: list[Totals]
    previous_days: list[Totals]


class Daily(Figures):
    yesterday: list[LaneFigures]
    slowest_steps: list[steps.SlowStep]
    retried_steps: list[steps.RetriedStep]
    locators: list[steps.LocatorKind]


class Healing(Figures):
    current: healing.HealingTotals
    previous: healing.HealingTotals
    waiting: healing.Waiting
    strategies: list[healing.StrategyHeals]
    fragile_elements: list[healing.FragileElement]
    drift: list[healing.Drift]


def _text(kind: str) -> dict[str, Any]:
    return {"responses": {200: {"description": "OK", "content": {kind: {"schema": {"type": "string"}}}}}}


@router.get("/overview", response={200: Overview, 400: Problem})
def get_overview(request: ApiRequest, query: Query[TrendFilter]) -> Overview:
    """Whether the project can ship, what broke, what got worse, and what waits for review."""
    found = trend(scope := query.scope(request))
    return Overview(
        sample=request.project.sample,
        ship=shipping(scope),
        too_early=found.current.is_early,
        current=found.current,
        previous=found.previous,
        worse=worsening(scope, found),
        waiting=healing.waiting(scope),
        lanes=lanes(scope),
    )


@router.get("/trends", response={200: Trends, 400: Problem})
def get_trends(request: ApiRequest, query: Query[TrendFilter]) -> Trends:
    """Pass rate, durations, heals and reruns by day, for the period and the one before it."""
    found = trend(query.scope(request))
    return Trends(sample=request.project.sample, too_early=found.current.is_early, **dict(found))


@router.get("/trends/daily", response={200: Daily, 400: Problem})
def get_daily(request: ApiRequest, query: Query[TrendFilter]) -> Daily:
    """Yesterday's runs by lane, and the last seven days' steps, whatever the period."""
    scope = query.scope(request)
    return Daily(
        sample=request.project.sample,
        yesterday=lanes(tables.yesterday(scope)),
        slowest_steps=steps.slowest_steps(scope),
        retried_steps=steps.retried_steps(scope),
        locators=steps.locator_kinds(scope),
    )


@router.get("/trends/healing", response={200: Healing, 400: Problem})
def get_healing(request: ApiRequest, query: Query[TrendFilter]) -> Healing:
    """How well healing works, and which elements are drifting."""
    scope = query.scope(request)
    return Healing(
        sample=request.project.sample,
        current=healing.healing_totals(scope),
        previous=healing.healing_totals(scope.previous),
        waiting=healing.waiting(scope),
        strategies=healing.strategies(scope),
        fragile_elements=healing.fragile_elements(scope),
        drift=healing.drifts(scope),
    )


@router.get("/trends/{table}.csv", response={400: Problem}, openapi_extra=_text("text/csv"))
def get_table(request: ApiRequest, table: tables.Name, query: Query[TrendFilter]) -> HttpResponse:
    """One table of those figures. Text that a spreadsheet would run or convert begins with an apostrophe."""
    return tables.as_csv(query.scope(request), table)


@router.get("/metrics/prometheus", response={400: Problem}, openapi_extra=_text("text/plain"))
def get_prometheus(request: ApiRequest, query: Query[TrendFilter]) -> HttpResponse:
    """Those figures as gauges for Prometheus."""
    return exposition(query.scope(request))
