"""A feature as its Gherkin is laid out."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from bdd import details
from bdd.flow_texts import downloadable
from bdd.implied_pages import lay_out_to_read
from bdd.models import Feature
from bdd.views import READ_A_FEATURE
from bdd.views.listing import latest_results
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, project_view
from recordings.models import Recording
from recordings.problems import blocked_tests

SCENARIOS_PER_PAGE = 20


@project_view()
def feature(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    document = lay_out_to_read(feature)
    page = Paginator(document.blocks, SCENARIOS_PER_PAGE).get_page(page_number(request))
    latest = latest_results(request.project, [row.scenario.pk for block in page for row in block.rows])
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
