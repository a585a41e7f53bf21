"""The list of runs, narrowed by verdict, lane, branch, environment, browser, suite, days, tags or an element."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from bdd.models import Scenario
from bdd.selection import tag_filter
from components.models import Element
from execution.models import Run, ScenarioResult, StepResult, Verdict
from execution.runs.feeds import RunsFeed, page_of_runs
from projects.errors import Refused
from projects.models import Project, Role

MOST_OBJECTIVES = 4
PASSED = Q(verdict=Verdict.PASS)
MISSED = Q(*((f"objectives__{place}__met", False) for place in range(MOST_OBJECTIVES)), _connector=Q.OR)
VERDICTS = {
    "pass": ("Passed", PASSED),
    "healed": ("Passed with heals", PASSED & Q(heals__gt=0)),
    "flaky": ("Passed on a retry", PASSED & Q(flaky__gt=0)),
    "quarantined": ("Passed, with failures in quarantine", PASSED & Q(excused__gt=0)),
    "fail": ("Failed", Q(verdict=Verdict.FAIL)),
    "partial": ("Cut short", Q(verdict=Verdict.PARTIAL)),
    "running": ("Running", Q(verdict=Verdict.RUNNING)),
    "heals": ("Any with heals", Q(heals__gt=0)),
    "changes": ("Any with changed steps", Q(changes__gt=0)),
    "missed": ("Any that missed a goal", MISSED),
    "reruns": ("Any with a rerun", Q(pk__in=ScenarioResult.unscoped.filter(superseded=True).values("run"))),
}
COLUMNS = {
    "lane": "lane_name",
    "branch": "branch",
    "environment": "environment_name",
    "browser": "browser",
    "suite": "suite",
}
OFFERED = 100


@dataclass(frozen=True)
class FilteredRunsFeed(RunsFeed):
    """A feed's fields are numbers, so a name is given as the id of a run that has it. 0 is any."""

    verdict: int
    lane: int
    branch: int
    environment: int
    browser: int
    suite: int

    name = "filtered"

    def context(self) -> dict[str, Any]:
        query = {"verdict": list(VERDICTS)[self.verdict - 1]} if 0 < self.verdict <= len(VERDICTS) else {}
        for name, column in COLUMNS.items():
            if pk := getattr(self, name):
                query[name] = Run.objects.of(self.project).filter(pk=pk).values_list(column, flat=True).first() or ""
        return {"runs": page_of_runs(self.project, self.page, *_conditions(query)), "query": query}


def runs_page(project: Project, role: Role, page: int, given: Mapping[str, Any]) -> dict[str, Any]:
    names = ("verdict", *COLUMNS, *LINKED)
    query = {name: text for name in names if (text := given.get(name, "").replace("\0", "").strip())}
    facets = {"facets": _facets(project, query)}
    if not query:
        return facets | RunsFeed(project, role, page).for_page()
    numbers = {name: _number(project, name, text) for name, text in query.items() if name not in LINKED}
    if not all(numbers.values()):
        return facets | {"query": query}
    if query.keys() & LINKED.keys():
        return facets | {"query": query} | _linked_page(project, page, query)
    feed = FilteredRunsFeed(project, role, page, *(numbers.get(name, 0) for name in ("verdict", *COLUMNS)))
    return facets | feed.for_page()


def _conditions(query: Mapping[str, str]) -> list[Q]:
    columns = [Q(**{column: query[name]}) for name, column in COLUMNS.items() if name in query]
    return [*columns, VERDICTS[query["verdict"]][1]] if "verdict" in query else columns


def _linked_page(project: Project, page: int, query: Mapping[str, str]) -> dict[str, Any]:
    """Return the list for the filters that the trends link to. It does not update by itself."""
    try:
        found = {name: narrow(project, query[name]) for name, narrow in LINKED.items() if name in query}
    except Refused as error:
        return {"problem": str(error)}
    return {
        "runs": page_of_runs(project, page, *_conditions(query), *(condition for _, condition in found.values())),
        "linked": [(name, query[name], label) for name, (label, _) in found.items()],
    }


def _midnight(text: str, days_later: int = 0) -> datetime:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        day = date.min
    if not 1970 <= day.year < 9000:
        raise Refused("Write a day as in 2030-01-31.")
    return timezone.make_aware(datetime.combine(day + timedelta(days=days_later), time.min))


def _tagged(project: Project, expression: str) -> tuple[str, Q]:
    accepts, scenarios = tag_filter(expression), Scenario.objects.of(project)
    ids = [pk for pk, own, shared in scenarios.values_list("pk", "tags", "feature__tags") if accepts(own + shared)]
    # Behind a function, the column has no index, so the planner reads the few results of a run.
    results = ScenarioResult.unscoped.alias(of=Coalesce("scenario_id", 0)).filter(run=OuterRef("pk"), of__in=ids)
    # Another suite's tests have no tags.
    return f"Tags {expression}", Q(Exists(results)) | (~Q(suite="") if accepts([]) else Q())


def _using(project: Project, pk: str) -> tuple[str, Q]:
    element = Element.objects.of(project).filter(pk=int(pk[:18])).first() if pk.isdecimal() else None
    if element is None:
        raise Refused("This project has no such element.")
    return f"Using the {element}", Q(pk__in=StepResult.unscoped.filter(element=element).values("result__run"))


LINKED: dict[str, Callable[[Project, str], tuple[str, Q]]] = {
    "since": lambda project, day: (f"From {day}", Q(at__gte=_midnight(day))),
    "until": lambda project, day: (f"To {day}", Q(at__lt=_midnight(day, 1))),
    "without": lambda project, _: ("In no test plan or suite", Q(lane_name="", suite="")),
    "tag": _tagged,
    "element": _using,
}


def _number(project: Project, name: str, text: str) -> int:
    if name == "verdict":
        return list(VERDICTS).index(text) + 1 if text in VERDICTS else 0
    return Run.objects.of(project).filter(**{COLUMNS[name]: text}).values_list("pk", flat=True).first() or 0


def _facets(project: Project, query: dict[str, str]) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Return each filter's name, its value, and its choices with the latest first."""
    facets = [("verdict", query.get("verdict", ""), [(value, label) for value, (label, _) in VERDICTS.items()])]
    used = list(Run.objects.of(project).values_list(*COLUMNS.values()).annotate(last=Max("pk")).order_by("-last"))
    for position, name in enumerate(COLUMNS):
        names = [*list(dict.fromkeys(row[position] for row in used if row[position]))[:OFFERED], query.get(name, "")]
        if choices := [(each, each) for each in dict.fromkeys(names) if each]:
            facets.append((name, query.get(name, ""), choices))
    return facets
