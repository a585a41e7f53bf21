"""The list of runs, narrowed by verdict, lane, branch or environment."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Max, Q

from execution.feeds import RunsFeed, listed_runs
from execution.models import Run, Verdict
from projects.models import Project, Role
from projects.pages import paged

PASSED = Q(verdict=Verdict.PASS)
VERDICTS = {
    "pass": ("Passed", PASSED),
    "healed": ("Passed with heals", PASSED & Q(heals__gt=0)),
    "flaky": ("Passed on a retry", PASSED & Q(flaky__gt=0)),
    "quarantined": ("Passed, with failures in quarantine", PASSED & Q(excused__gt=0)),
    "fail": ("Failed", Q(verdict=Verdict.FAIL)),
    "partial": ("Cut short", Q(verdict=Verdict.PARTIAL)),
    "running": ("Running", Q(verdict=Verdict.RUNNING)),
}
COLUMNS = {"lane": "lane_name", "branch": "branch", "environment": "environment_name"}
OFFERED = 100


@dataclass(frozen=True)
class FilteredRunsFeed(RunsFeed):
    """A feed's fields are numbers, so a name is given as the id of a run that has it. 0 is any."""

    verdict: int
    lane: int
    branch: int
    environment: int

    name = "filtered"

    def context(self) -> dict[str, Any]:
        runs, query = listed_runs(self.project), {}
        if 0 < self.verdict <= len(VERDICTS):
            query["verdict"] = list(VERDICTS)[self.verdict - 1]
            runs = runs.filter(VERDICTS[query["verdict"]][1])
        for name, column in COLUMNS.items():
            if pk := getattr(self, name):
                query[name] = Run.objects.of(self.project).filter(pk=pk).values_list(column, flat=True).first() or ""
                runs = runs.filter(**{column: query[name]})
        return {"runs": paged(runs, self.page), "query": query}


def runs_page(project: Project, role: Role, page: int, given: Mapping[str, Any]) -> dict[str, Any]:
    query = {name: text for name in ("verdict", *COLUMNS) if (text := given.get(name, "").replace("\0", "").strip())}
    facets = {"facets": _facets(project, query)}
    if not query:
        return facets | RunsFeed(project, role, page).for_page()
    numbers = {name: _number(project, name, text) for name, text in query.items()}
    if not all(numbers.values()):
        return facets | {"query": query}
    return (
        facets
        | FilteredRunsFeed(project, role, page, *(numbers.get(name, 0) for name in ("verdict", *COLUMNS))).for_page()
    )


def _number(project: Project, name: str, text: str) -> int:
    if name == "verdict":
        return list(VERDICTS).index(text) + 1 if text in VERDICTS else 0
    return Run.objects.of(project).filter(**{COLUMNS[name]: text}).values_list("pk", flat=True).first() or 0


def _facets(project: Project, query: dict[str, str]) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """Return each filter's name, its value, and its choices with the latest first."""
    facets = [("verdict", query.get("verdict", ""), [(value, label) for value, (label, _) in VERDICTS.items()])]
    for name, column in COLUMNS.items():
        used = Run.objects.of(project).exclude(**{column: ""}).values_list(column).annotate(last=Max("pk"))
        names = [*(each for each, _ in used.order_by("-last")[:OFFERED]), query.get(name, "")]
        if choices := [(each, each) for each in dict.fromkeys(names) if each]:
            facets.append((name, query.get(name, ""), choices))
    return facets
