from collections.abc import Iterable

from django.db.models import Count, Max, Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from bdd.gherkin import feature_text
from bdd.lines import step_keywords
from bdd.models import Feature, Scenario, Step
from execution.models import ScenarioResult
from projects.models import Project
from projects.pages import ProjectRequest, page_number, paged, project_view

READ_A_FEATURE = "read_a_feature"
SCENARIOS_PER_PAGE = 20


@project_view()
def features(request: ProjectRequest) -> HttpResponse:
    scenarios = Scenario.objects.of(request.project).annotate(step_count=Count("steps")).order_by("position")
    rows = Feature.objects.of(request.project).prefetch_related(Prefetch("scenarios", scenarios))
    page = paged(rows, page_number(request))
    latest = _latest_results(request.project, [scenario for each in page for scenario in each.scenarios.all()])
    groups = [(each, [(scenario, latest.get(scenario.pk)) for scenario in each.scenarios.all()]) for each in page]
    return render(request, "bdd/features.html", {"page": page, "groups": groups})


@project_view()
def feature(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    steps = Prefetch("steps", Step.objects.of(request.project).select_related("element"))
    page = paged(
        feature.scenarios.select_related("recording").prefetch_related(steps), page_number(request), SCENARIOS_PER_PAGE
    )
    latest = _latest_results(request.project, list(page))
    scenarios = [(each, with_keywords(each.steps.all()), latest.get(each.pk)) for each in page]
    request.session[READ_A_FEATURE] = True
    return render(request, "bdd/feature.html", {"feature": feature, "page": page, "scenarios": scenarios})


@project_view()
def download(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    name = slugify(feature.name, allow_unicode=True).replace("-", "_") or "feature"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.feature")}
    return HttpResponse(feature_text(feature), content_type="text/plain; charset=utf-8", headers=headers)


@project_view()
def scenario(request: ProjectRequest, pk: int) -> HttpResponse:
    scenario = get_object_or_404(Scenario.objects.of(request.project).select_related("feature"), pk=pk)
    steps = list(scenario.steps.select_related("element__page"))
    history = scenario.results.select_related("run__environment").order_by("-pk")
    context = {
        "scenario": scenario,
        "feature": scenario.feature,
        "steps": with_keywords(steps),
        "pages": list(dict.fromkeys(step.element.page for step in steps if step.element)),
        "history": paged(history, page_number(request), 15),
    }
    request.session[READ_A_FEATURE] = True
    return render(request, "bdd/scenario.html", context)


def with_keywords(steps: Iterable[Step]) -> list[tuple[str, Step]]:
    steps = list(steps)
    return list(zip(step_keywords(steps), steps, strict=True))


def _latest_results(project: Project, scenarios: list[Scenario]) -> dict[int | None, ScenarioResult]:
    results = ScenarioResult.objects.of(project)
    latest = results.filter(scenario__in=scenarios).values("scenario").annotate(latest=Max("pk")).values("latest")
    return {result.scenario_id: result for result in results.filter(pk__in=latest)}
