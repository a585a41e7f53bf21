from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify

from execution.models import ScenarioResult
from execution.viewer.feeds import AttemptFeed
from operations.removed import removed_attempt
from projects.web.downloads import send_artifact
from projects.web.pages import ProjectRequest, project_view


@project_view()
def attempt(request: ProjectRequest, pk: int) -> HttpResponse:
    context = AttemptFeed(request.project, request.role, pk).for_page()
    if (timeline := context["timeline"]) is None:
        return removed_attempt(request, pk)
    asked = (entry for entry in timeline.entries if str(entry.number) == request.GET.get("step"))
    template = "_panel.html" if "panel" in request.GET else "attempt.html"
    return render(request, f"execution/viewer/{template}", context | {"chosen": next(asked, timeline.opening)})


@project_view()
def video(request: ProjectRequest, pk: int) -> HttpResponse:
    result = get_object_or_404(ScenarioResult.objects.of(request.project), pk=pk)
    others = {str(number): each.get("name", "") for number, each in enumerate(result.other_videos, 2)}
    name = others.get(request.GET["user"], "") if "user" in request.GET else result.video
    if name and not result.shows_video_to(request.held_role):
        raise PermissionDenied("This video may show a secret, so it needs the admin role.")
    return send_artifact(request, request.project, name, _title(result))


@project_view()
def trace(request: ProjectRequest, pk: int) -> HttpResponse:
    result = get_object_or_404(ScenarioResult.objects.of(request.project), pk=pk)
    return send_artifact(request, request.project, result.trace, f"{_title(result)}-trace")


def _title(result: ScenarioResult) -> str:
    return f"run-{result.run_id}-{slugify(result.name)[:60] or 'scenario'}-{result.pk}"
