"""Whether the project can ship: by the latest real result of each test that still exists, on each target.

The last run alone would not do. One scenario that passes says nothing of the others.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Window
from django.db.models.functions import RowNumber
from django.template.defaultfilters import pluralize
from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from bdd.branches import on_branch
from bdd.models import Scenario
from bdd.selection import tag_filter
from execution.lanes.objectives import Objective
from execution.models import Lane, Verdict
from execution.schemas import from_row
from healing.models import Heal
from healing.review import queue
from insights.flakes.listing import FORGOTTEN
from insights.models import REAL, ResultFact, RunFact, Standing
from insights.trends.latest import CountedRuns, Result
from insights.trends.scope import WEEK, Scope
from recordings.problems import blocked_tests

Answer = Literal["yes", "caveats", "no", "unknown"]
HEADINGS = {
    "yes": "Ready to ship",
    "caveats": "Ready to ship, with caveats",
    "no": "Not ready to ship",
    "unknown": "Cannot tell whether it is ready to ship",
}
LOOKS = {"yes": "passed", "caveats": "warning", "no": "failed", "unknown": "queued"}
NAMED = 50
NO_PASS = f"No test has passed in {WEEK} days."


class Failing(BaseModel):
    id: int
    name: str
    suite: str | None
    places: list[str] = Field(description="The targets on which its latest result is a failure.")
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
    runs: int = Field(description="How many runs of the last seven days it rests on.")
    last_run_at: datetime | None
    failing_targets: SkipJsonSchema[dict[str, int]] = Field({}, exclude=True)
    """The id of a `RunFact` on each target that has a failure, by the target's name."""

    @property
    def heading(self) -> str:
        return HEADINGS[self.answer]

    @property
    def look(self) -> str:
        return LOOKS[self.answer]


def shipping(scope: Scope) -> Shipping:
    """Decide whether to ship. A failure counts whatever its age, and a pass for a week, whatever the period."""
    counted = CountedRuns.of(scope)
    runs = counted.runs.filter(pk__in=scope.week.tagged_runs()) if scope.tag else counted.runs
    recent = runs.filter(day__gte=scope.week.first)
    ran = recent.aggregate(count=Count("pk"), last=Max("at"))
    failures, assisted = counted.failures(), counted.assisted_passes()
    gating = [each for each in failures if not each.is_excused]
    failing = {each.history for each in gating}
    blockers = [Reason(text=f"{_tests(len(failing))} failing.")] if failing else []
    if not scope.tag:  # What a whole run missed is not held against a part of it.
        blockers += _failed_runs(counted)
    if ran["count"]:
        doubts = [*_unfinished(recent), *_untested(counted, needs_pass=not failing), *_blocked(scope)]
    else:
        doubts = [Reason(text=f"Nothing has run there in the last {WEEK} days.")]
    caveats = [
        Reason(text=text.format(_tests(len(tests))))
        for tests, text in (
            ({each.history for each in failures} - failing, "{} failing in quarantine."),
            (counted.failing_in_previews() - {each.history for each in failures}, "{} failing in a preview."),
            ({each.history for each in assisted if each.heals}, "{} passing only on a heal."),
            (_changed_scenarios(scope, recent), "{} passing with a changed step."),
            ({each.history for each in assisted if each.state == "flaky"}, "{} passing only on a retry."),
        )
        if tests
    ]
    worst_first: list[tuple[Answer, list[Reason]]] = [("no", blockers), ("unknown", doubts), ("caveats", caveats)]
    return Shipping(
        answer=next((answer for answer, reasons in worst_first if reasons), "yes"),
        reasons=[*blockers, *doubts, *caveats],
        failing_count=len(failing),
        failing=_described(gating),
        runs=ran["count"],
        last_run_at=ran["last"],
        failing_targets={str(each.target): each.run_fact for each in gating},
    )


def _changed_scenarios(scope: Scope, recent: QuerySet[RunFact]) -> set[int]:
    """Return the scenarios in which these runs met a change that still waits for review."""
    cards = queue(scope.project).filter(kind=Heal.Kind.CHANGE, changed_results__result__run__fact__in=recent)
    if scope.tagged is not None:
        cards = cards.filter(scenario__history__in=scope.tagged)
    return set(cards.order_by().values_list("scenario", flat=True))


def _tests(count: int) -> str:
    return f"{count} test{pluralize(count, ' is,s are')}"


def _failed_runs(counted: CountedRuns) -> list[Reason]:
    """Return what no test's result shows, in the latest run of each lane or suite on each target.

    Only a run that has a real result of a test that gates has a say. A missed pass rate is told by its tests.
    """
    scope, columns = counted.scope, counted.targets.columns()
    lanes = Q(lane="") | Q(lane__in=Lane.objects.of(scope.project).values("name"))
    is_recent = Q(day__gte=scope.week.first) | (~Q(suite="") & Q(day__gte=scope.last - FORGOTTEN))
    tested = ResultFact.unscoped.filter(REAL, run_fact=OuterRef("pk"), quarantined=False)
    runs = counted.runs.filter(lanes, is_recent, Exists(tested)).annotate(**columns)
    age = Window(RowNumber(), partition_by=["lane", "suite", "browser", *columns], order_by=["-at", "-id"])
    latest = runs.annotate(age=age).filter(age=1).values("pk")
    reasons = {}
    for run in RunFact.unscoped.filter(pk__in=latest).exclude(verdict=Verdict.PARTIAL).order_by("lane", "at"):
        objectives = map(Objective.model_validate, run.objectives)
        if missed := [each.title.lower() for each in objectives if not each.met and each.name != "pass_rate"]:
            reasons[f"{_named(run)} missed its {' and '.join(missed)}."] = run.run_id
        elif run.verdict == Verdict.FAIL and run.failed == run.excused:
            reasons[f"{_named(run)} failed."] = run.run_id
    return [Reason(text=text, run_id=run_id) for text, run_id in reasons.items()]


def _unfinished(runs: QuerySet[RunFact]) -> list[Reason]:
    """Return a doubt if the very last run had tests to run, and left some without a real result."""
    run = runs.exclude(passed=0, failed=0, skipped=0).order_by("at", "id").last()
    if run and run.verdict == Verdict.PARTIAL:
        return [Reason(text=f"{_named(run)} was cut short.", run_id=run.run_id)]
    if run and (run.state == "error" or not run.passed + run.failed):
        return [Reason(text=f"{_named(run)} could not run its tests.", run_id=run.run_id)]
    return []


def _named(run: RunFact) -> str:
    name = f"The last {run.lane or run.suite} run" if run.lane or run.suite else "The last run"
    place = run.environment or run.base_url
    return f"{name} on {place}" if place else name


def _untested(counted: CountedRuns, *, needs_pass: bool) -> list[Reason]:
    """Return a doubt if no test has passed this week, or some scenario that gates has no real result in it."""
    scope = counted.scope
    untried = 0
    if "suite" not in scope.facets:
        week = ResultFact.unscoped.filter(REAL, counted.counts(), day__gte=scope.week.first)
        tried = Exists(week.filter(history=OuterRef("history")))
        untried = _count_gating(scope, ~Q(tried))
    has_pass = counted.results.filter(passed=True, day__gte=scope.week.first).exists()
    if untried:
        return [Reason(text=f"{untried} test{pluralize(untried, ' has,s have')} not run in {WEEK} days.")]
    return [Reason(text=NO_PASS)] if needs_pass and not has_pass else []


def _blocked(scope: Scope) -> list[Reason]:
    """Return a doubt if a scenario cannot run as it stands, since its last pass was of an earlier version."""
    if "suite" in scope.facets:
        return []
    count = _count_gating(scope, Q(test__in=blocked_tests(scope.project) or [0]))
    return [Reason(text=f"{count} test{pluralize(count, ' is,s are')} blocked.")] if count else []


def _count_gating(scope: Scope, condition: Q) -> int:
    """Count the scenarios that gate, fit the filters and meet the condition."""
    scenarios = Scenario.objects.of(scope.project).filter(on_branch(scope.facets.get("branch", "")))
    tags = scenarios.filter(condition, skipped=False, quarantined=False).values_list("tags", "feature__tags")
    accepts = tag_filter(scope.tag)
    return sum(accepts(own + shared) for own, shared in tags)


def _described(failures: Sequence[Result]) -> list[Failing]:
    by_test: dict[int, list[Result]] = {}
    for failure in failures:
        by_test.setdefault(failure.history, []).append(failure)
    named = list(by_test.values())[:NAMED]
    facts = ResultFact.unscoped.select_related("run_fact", "history__since__run_fact")
    latest = facts.in_bulk([own[0].pk for own in named] or [0])
    return [_failing(latest[own[0].pk], own) for own in named if own[0].pk in latest]


def _failing(fact: ResultFact, failures: Sequence[Result]) -> Failing:
    test = fact.history
    began = test.since if test.standing == Standing.BROKEN and test.since else None
    return from_row(
        Failing,
        test,
        places=sorted(filter(None, (each.target.place for each in failures))),
        cause=fact.cause,
        step=fact.step,
        run_id=fact.run_fact.run_id,
        since_commit=began and began.commit,
        since=(began or fact).run_fact.at,
    )
