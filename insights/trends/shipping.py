"""Whether the project can ship: by each test's latest result on the main branch, in each environment and browser.

The last run alone would not do. One scenario that passes says nothing of the others.
"""

from dataclasses import replace
from datetime import datetime
from typing import Any, Literal

from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.template.defaultfilters import pluralize
from pydantic import BaseModel, Field

from bdd.models import Scenario
from bdd.selection import tag_filter
from execution.lanes.objectives import Objective
from execution.models import Verdict
from insights.main_branch import main_runs
from insights.models import CURRENT, History, ResultFact, RunFact, Standing
from insights.trends.scope import WEEK, Scope

Answer = Literal["yes", "caveats", "no", "unknown"]
HEADINGS = {
    "yes": "Ready to ship",
    "caveats": "Ready to ship, with caveats",
    "no": "Not ready to ship",
    "unknown": "Cannot tell whether it is ready to ship",
}
LOOKS = {"yes": "passed", "caveats": "warning", "no": "failed", "unknown": "queued"}
NAMED = 50


class Failing(BaseModel):
    id: int
    name: str
    suite: str | None
    places: list[str] = Field(description="The environments and browsers in which its latest result is a failure.")
    standing: Standing
    cause: str | None
    step: str | None
    run_id: int | None = Field(description="The latest run in which it failed, unless that has been deleted.")
    since_commit: str | None = Field(description="Where it began, if the test is broken.")
    since: datetime


class Reason(BaseModel):
    text: str
    run_id: int | None = None


class Shipping(BaseModel):
    answer: Answer
    reasons: list[Reason]
    failing_count: int = Field(description="Tests that gate and whose latest result is a failure.")
    failing: list[Failing] = Field(description=f"Up to {NAMED} of them, the latest to fail first.")
    runs: int = Field(description="How many runs it rests on.")
    last_run_at: datetime | None

    @property
    def heading(self) -> str:
        return HEADINGS[self.answer]

    @property
    def look(self) -> str:
        return LOOKS[self.answer]


def shipping(scope: Scope) -> Shipping:
    """It looks at the last week, whatever the period. A branch that is asked for takes the place of the main one."""
    week = scope.week
    runs = week.runs()
    if "branch" not in scope.facets:
        runs &= main_runs(scope.project, sample=scope.project.sample).order_by()
    ran = dict(runs.values_list("pk", "at"))
    results = replace(week, facets={}).of_tests(ResultFact).filter(run_fact__in=runs.values("pk"))
    troubled = _troubled(results)
    current = History.objects.of(scope.project).filter(CURRENT)
    held = set(current.filter(scenario__quarantined=True).values_list("pk", flat=True))
    failed = [row for row in troubled if row["last"] == row["failure"]]
    # A release gates at once, but a quarantine excuses only the runs that follow it.
    gating = [row for row in failed if row["last"] == row["gating"] or row["history"] not in held]
    failing = {row["history"] for row in gating}
    blockers, doubts = _of_runs(runs, scope)
    if failing:
        blockers.insert(0, Reason(text=f"{_tests(len(failing))} failing."))
    if not ran:
        doubts = [Reason(text=f"Nothing has run there in the last {WEEK} days.")]
    elif not results.filter(history__in=current.values("pk")).exists():
        doubts.append(Reason(text="None of the present tests has a result."))
    elif untried := _untried(scope, runs):
        doubts.append(Reason(text=f"{untried} scenario{pluralize(untried, ' has,s have')} not run in {WEEK} days."))
    caveats = [
        Reason(text=text.format(_tests(len(tests))))
        for tests, text in (
            ({row["history"] for row in failed} - failing, "{} failing in quarantine."),
            ({row["history"] for row in troubled if row["last"] == row["heal"]}, "{} passing only on a heal."),
            ({row["history"] for row in troubled if row["last"] == row["retry"]}, "{} passing only on a retry."),
        )
        if tests
    ]
    return Shipping(
        answer="no" if blockers else "unknown" if doubts else "caveats" if caveats else "yes",
        reasons=[*blockers, *doubts, *caveats],
        failing_count=len(failing),
        failing=_described(scope, gating, results),
        runs=len(ran),
        last_run_at=max(ran.values(), default=None),
    )


def _tests(count: int) -> str:
    return f"{count} test{pluralize(count, ' is,s are')}"


def _troubled(results: QuerySet[ResultFact]) -> list[dict[str, Any]]:
    """Of each test that did not always simply pass, when each kind of result last came about in each place."""
    tests = History.unscoped.filter(CURRENT, pk__in=results.exclude(state="passed").values("history"))
    ids = list(tests.exclude(scenario__skipped=True).values_list("pk", flat=True))
    places: Any = results.filter(history__in=ids or [0]).values("history", "environment", "browser")
    kinds = {
        "failure": Q(passed=False),
        "gating": Q(passed=False, quarantined=False),
        "heal": Q(passed=True, heals__gt=0),
        "retry": Q(state="flaky"),
    }
    latest = {name: Max("run_fact__at", filter=kind) for name, kind in kinds.items()}
    return list(places.annotate(last=Max("run_fact__at"), **latest).order_by("-last", "history"))


def _of_runs(runs: QuerySet[RunFact], scope: Scope) -> tuple[list[Reason], list[Reason]]:
    """Return what blocks, and what leaves a doubt, in the latest run of each lane in each place."""
    age = Window(RowNumber(), partition_by=["lane", "environment", "browser", "suite"], order_by=["-at", "-id"])
    latest = runs.annotate(age=age).filter(age=1).values("pk")
    blockers, doubts = [], []
    for run in RunFact.unscoped.filter(pk__in=latest).order_by("lane", "-at"):
        name = f"The last {run.lane or run.suite} run" if run.lane or run.suite else "The last run"
        name += f" on {run.environment}" if run.environment else ""
        missed = [each.title.lower() for each in map(Objective.model_validate, run.objectives) if not each.met]
        if run.verdict == Verdict.PARTIAL:
            doubts.append(Reason(text=f"{name} was cut short.", run_id=run.run_id))
        elif scope.tag:
            continue  # What a whole run missed is not held against a part of it.
        elif missed:
            blockers.append(Reason(text=f"{name} missed its {' and '.join(missed)}.", run_id=run.run_id))
        elif run.verdict == Verdict.FAIL and run.failed == run.excused:
            blockers.append(Reason(text=f"{name} failed.", run_id=run.run_id))
    return _once_each(blockers), _once_each(doubts)


def _once_each(reasons: list[Reason]) -> list[Reason]:
    """Several browsers may say the same."""
    return [each for at, each in enumerate(reasons) if all(each.text != other.text for other in reasons[:at])]


def _untried(scope: Scope, runs: QuerySet[RunFact]) -> int:
    if "suite" in scope.facets:
        return 0
    tried = ResultFact.unscoped.filter(history=OuterRef("history"), day__gte=scope.week.first)
    tried = tried.filter(Exists(runs.filter(pk=OuterRef("run_fact"))))
    scenarios = Scenario.objects.of(scope.project).filter(~Exists(tried), skipped=False, quarantined=False)
    if not scope.tag:
        return scenarios.count()
    accepts = tag_filter(scope.tag)
    return sum(accepts(own + shared) for own, shared in scenarios.values_list("tags", "feature__tags"))


def _described(scope: Scope, rows: list[dict[str, Any]], results: QuerySet[ResultFact]) -> list[Failing]:
    places: dict[int, list[dict[str, Any]]] = {}
    for row in rows:
        places.setdefault(row["history"], []).append(row)
    named = list(places)[:NAMED]
    failures = results.filter(passed=False, history__in=named or [0])
    failures = failures.filter(run_fact__at__in=[places[pk][0]["last"] for pk in named] or [scope.project.created_at])
    facts = failures.select_related("run_fact", "history__since__run_fact").order_by("run_fact__at")
    latest = {fact.history_id: fact for fact in facts}
    return [_failing(latest[pk], places[pk]) for pk in named if pk in latest]


def _failing(fact: ResultFact, places: list[dict[str, Any]]) -> Failing:
    test = fact.history
    began = test.since if test.standing == Standing.BROKEN and test.since else None
    return Failing(
        id=test.pk,
        name=test.name,
        suite=test.suite or None,
        places=sorted(filter(None, (" in ".join(filter(None, (at["environment"], at["browser"]))) for at in places))),
        standing=Standing(test.standing),
        cause=fact.cause or None,
        step=fact.step or None,
        run_id=fact.run_fact.run_id,
        since_commit=(began.commit or None) if began else None,
        since=(began or fact).run_fact.at,
    )
