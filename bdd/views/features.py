"""The list of features, and a feature as its Gherkin is laid out."""

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Prefetch, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from bdd import details
from bdd.flow_texts import downloadable
from bdd.implied_pages import lay_out_to_read
from bdd.models import Feature, Scenario
from bdd.views import READ_A_FEATURE
from execution.models import ScenarioResult
from projects.errors import Refused
from projects.models import Project, Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, paged, project_view
from recordings.models import Recording
from recordings.problems import blocked_tests

SCENARIOS_PER_PAGE = 20
OFFERED_TAGS = 20


@project_view()
def features(request: ProjectRequest) -> HttpResponse:
    tags, expression, error = details.tags_by_scenario(request.project), request.GET.get("tags", "").strip(), ""
    rows = Feature.objects.of(request.project).filter(branch="").defer("typed")
    scenarios = Scenario.objects.of(request.project)
    try:
        if expression:
            scenarios = scenarios.filter(pk__in=details.matching(tags, expression))
            rows = rows.filter(pk__in=scenarios.values("feature"))
    except Refused as refusal:
        error = str(refusal)
    counted = scenarios.annotate(step_count=Count("steps")).order_by("position")
    page = paged(rows.prefetch_related(Prefetch("scenarios", counted)), page_number(request))
    latest = _latest_results(request.project, [scenario for each in page for scenario in each.scenarios.all()])
    context = {
        "page": page,
        "groups": [(each, [(one, latest.get(one.pk)) for one in each.scenarios.all()]) for each in page],
        "tags": details.tag_counts(tags)[:OFFERED_TAGS],
        "blocked": blocked_tests(request.project),
        "expression": expression,
        "error": error,
    }
    return render(request, "bdd/features.html", context)


@project_view()
def feature(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    document = lay_out_to_read(feature)
    page = Paginator(document.blocks, SCENARIOS_PER_PAGE).get_page(page_number(request))
    latest = _latest_results(request.project, [row.scenario for block in page for row in block.rows])
    sources = Recording.objects.of(request.project).filter(scenarios__feature=feature)
    context = {
        "feature": feature,
        "background": document.background,
        "page": page,
        "blocks": [(block, [(row, latest.get(row.scenario.pk)) for row in block.rows]) for block in page],
        "sources": sources.values_list("pk", "name").distinct().order_by("name"),
        "blocked": blocked_tests(request.project),
        "is_skipped": all(row.scenario.skipped for block in document.blocks for row in block.rows),
    }
    request.session[READ_A_FEATURE] = True
    return render(request, "bdd/feature.html", context)


@project_view()
def download(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    if feature.runner:
        raise Http404
    name = slugify(feature.name, allow_unicode=True).replace("-", "_") or "feature"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.feature")}
    return HttpResponse(downloadable(feature), content_type="text/plain; charset=utf-8", headers=headers)


@dialog_action(Role.TESTER)
def change(request: ProjectRequest, pk: int) -> str:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    details.change_feature(feature, posted_details(request), request.actor, shown_details(request))
    return f"{feature} is saved."


def posted_details(request: ProjectRequest) -> details.Details:
    posted = request.POST
    return details.read_details(posted.get("name", ""), posted.get("tags", ""), skipped="skipped" in posted)


def shown_details(request: ProjectRequest) -> details.Details | None:
    posted = request.POST
    if "shown_name" not in posted:
        return None
    name, tags = " ".join(posted.get("shown_name", "").split()), posted.get("shown_tags", "").split()
    return details.Details(name, tags, "shown_skipped" in posted)


def _latest_results(project: Project, scenarios: list[Scenario]) -> dict[int | None, ScenarioResult]:
    own = ScenarioResult.unscoped.filter(scenario=OuterRef("pk")).order_by("-scenario_id", "-pk").values("pk")[:1]
    chosen = Scenario.objects.of(project).filter(pk__in=[scenario.pk for scenario in scenarios])
    latest = chosen.annotate(latest=Subquery(own)).values("latest")
    return {result.scenario_id: result for result in ScenarioResult.unscoped.filter(pk__in=latest)}
