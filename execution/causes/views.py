from django.db.models import Count, Max
from django.http import Http404, HttpResponse
from django.shortcuts import render

from execution.causes import groups
from execution.models import CAUSE_LABELS, FAULT_LABEL, ScenarioResult, Verdict
from execution.pointing.lost_elements import with_candidates
from projects.web.pages import ProjectRequest, page_number, paged, project_view

MOST_SCENARIOS = 30


@project_view()
def failures(request: ProjectRequest) -> HttpResponse:
    labels, counts = CAUSE_LABELS | {groups.FAULTS: FAULT_LABEL}, groups.causes_by_kind(request.project)
    kind = given if (given := request.GET.get("class", "")) in counts else ""
    by_count = request.GET.get("sort") == "count"
    context = {
        "kinds": [(name, label, counts[name]) for name, label in labels.items() if name in counts],
        "kind": kind,
        "by_count": by_count,
        "rows": groups.tallied(request.project, kind, page_number(request), by_count=by_count),
    }
    return render(request, "execution/failures.html", context)


@project_view()
def cause(request: ProjectRequest, signature: str) -> HttpResponse:
    failed = groups.failures(request.project).filter(signature=signature)
    if is_fixed := not failed.exists():
        # A later attempt has replaced each of them, but reports and alerts still link here.
        failed = ScenarioResult.objects.of(request.project).filter(verdict=Verdict.FAIL, signature=signature)
    failed = failed.order_by("-pk")
    if (latest := failed.first()) is None:
        raise Http404
    scenarios = failed.values("name").annotate(count=Count("pk"), live=Max("scenario")).order_by("-count", "name")
    context = {
        "latest": latest,
        "is_fixed": is_fixed,
        "lost": with_candidates(request.project).filter(result=latest).first(),
        "tally": failed.aggregate(**groups.TALLY),
        "scenarios": scenarios[:MOST_SCENARIOS],
        "rows": paged(failed.select_related("run__environment"), page_number(request)),
    }
    return render(request, "execution/cause.html", context)
