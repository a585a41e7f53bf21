"""The list of all of a project's tests, however each was made, with search and filters."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import render

from bdd import details
from bdd.models import Feature, Scenario, Step
from execution.models import ScenarioResult
from projects.errors import Refused
from projects.models import Project
from projects.web.pages import PER_PAGE, ProjectRequest, page_number, project_view
from recordings.models import Recording
from recordings.problems import blocked_tests

OFFERED_TAGS = 20
SOURCES = {
    "recorded": "Recorded",
    "uploaded": "Uploaded",
    "english": "Plain English",
    "gherkin": "Gherkin",
    "suite": "Own suite",
}
RESULTS = {
    "passed": "Passed",
    "healed": "Healed",
    "flaky": "Flaky",
    "failed": "Failed",
    "blocked": "Blocked",
    "skipped": "Skipped",
    "unfinished": "Not finished",
    "none": "Not run",
}
FAILED_STATES = ("error", "quarantined")


class ListedTest(NamedTuple):
    """What the filters need of a test. Only the tests of one page are fetched whole."""

    pk: int
    source: str
    words: str
    """Its name, feature, file and tags, in lower case."""
    is_skipped: bool
    is_blocked: bool


@project_view()
def tests(request: ProjectRequest) -> HttpResponse:
    project = request.project
    query = {name: text for name in ("q", "result", "source", "tags") if (text := request.GET.get(name, "").strip())}
    tags, blocked, error = details.tags_by_scenario(project), blocked_tests(project), ""
    everything = _all_tests(project, tags, blocked)
    words = query.get("q", "").casefold().split()
    found = [test for test in everything if all(word in test.words for word in words)]
    if "source" in query:
        found = [test for test in found if test.source == query["source"]]
    if "tags" in query:
        try:
            tagged = set(details.matching(tags, query["tags"]))
            found = [test for test in found if test.pk in tagged]
        except Refused as refusal:
            error = str(refusal)
    if "result" in query:
        latest = latest_results(project, [test.pk for test in found])
        found = [test for test in found if _result_of(test, latest.get(test.pk)) == query["result"]]
    page = Paginator(found, PER_PAGE).get_page(page_number(request))
    context = {
        "page": page,
        "rows": _rows(project, list(page)),
        "has_tests": bool(everything),
        "empty_features": Feature.objects.of(project).filter(branch="", scenarios=None).values_list("pk", "name"),
        "query": query,
        "facets": [("result", query.get("result"), RESULTS), ("source", query.get("source"), SOURCES)],
        "tags": details.tag_counts(tags)[:OFFERED_TAGS],
        "blocked": blocked,
        "expression": query.get("tags", ""),
        "error": error,
    }
    return render(request, "bdd/tests.html", context)


def latest_results(project: Project, scenario_ids: Iterable[int]) -> dict[int | None, ScenarioResult]:
    """Return each scenario's latest result, by the scenario's id."""
    own = ScenarioResult.unscoped.filter(scenario=OuterRef("pk")).order_by("-scenario_id", "-pk").values("pk")[:1]
    latest = Scenario.objects.of(project).filter(pk__in=scenario_ids).annotate(latest=Subquery(own)).values("latest")
    return {result.scenario_id: result for result in ScenarioResult.unscoped.filter(pk__in=latest).defer("script")}


def _all_tests(project: Project, tags: dict[int, list[str]], blocked: Collection[int]) -> list[ListedTest]:
    scenarios = Scenario.objects.of(project).filter(feature__branch="").order_by("feature__name", "feature", "position")
    rows = scenarios.values_list(
        "pk", "name", "feature__name", "feature__runner", "recording__name", "arranged_by_hand", "skipped", "test_id"
    )
    return [
        ListedTest(
            pk,
            source=_source(runner, file or "", is_arranged=is_arranged),
            words=" ".join([name, feature, file or "", *tags.get(pk, ())]).casefold(),
            is_skipped=is_skipped,
            is_blocked=test_id in blocked,
        )
        for pk, name, feature, runner, file, is_arranged, is_skipped, test_id in rows
    ]


def _source(runner: str, file_name: str, *, is_arranged: bool) -> str:
    """Say how a test was made. One with no file was recorded in the page, unless the Gherkin editor arranged it."""
    if runner:
        return "suite"
    file = Recording(name=file_name)
    if not file_name or file.is_holder:
        return "gherkin" if is_arranged else "recorded"
    if file.is_gherkin:
        return "gherkin"
    return "english" if file.is_text else "uploaded"


def _result_of(test: ListedTest, result: ScenarioResult | None) -> str:
    """Return the key of `RESULTS` under which the test is listed."""
    if test.is_skipped:
        return "skipped"
    if test.is_blocked:
        return "blocked"
    if result is None:
        return "none"
    if result.state in FAILED_STATES:
        return "failed"
    return result.state if result.state in RESULTS else "unfinished"


def _rows(project: Project, listed: list[ListedTest]) -> list[tuple[Scenario, str, int, ScenarioResult | None]]:
    """Return each test's scenario, source, number of steps and latest result."""
    ids = [test.pk for test in listed]
    scenarios = Scenario.objects.of(project).select_related("feature").defer("feature__typed").in_bulk(ids)
    steps = Step.objects.of(project).filter(scenario__in=ids).order_by().values_list("scenario")
    counts, latest = dict(steps.annotate(Count("pk"))), latest_results(project, ids)
    return [
        (scenarios[test.pk], SOURCES[test.source], counts.get(test.pk, 0), latest.get(test.pk))
        for test in listed
        if test.pk in scenarios
    ]
