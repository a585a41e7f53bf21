from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from execution.lanes.editing import remove_lane, save_lane
from execution.lanes.feeds import LanesFeed
from execution.lanes.forms import LaneForm
from execution.models import Lane, Run
from execution.runs.lifecycle import start_run
from projects.config.settings_forms import FOR_LANES, OverridesForm
from projects.errors import Refused
from projects.models import Role
from projects.web.pages import ProjectRequest, page_number, project_action, project_view


def _lane(request: ProjectRequest, pk: int) -> Lane:
    return get_object_or_404(Lane.objects.of(request.project), pk=pk)


@project_view()
def lanes(request: ProjectRequest) -> HttpResponse:
    feed = LanesFeed(request.project, request.role, page_number(request))
    return render(request, "execution/lanes/lanes.html", feed.for_page())


@project_view(Role.ADMIN)
def edit(request: ProjectRequest, pk: int | None = None) -> HttpResponse:
    lane = Lane(project=request.project) if pk is None else _lane(request, pk)
    data = request.POST if request.method == "POST" else None
    form = LaneForm(lane, data)
    settings = OverridesForm(
        data, inherited=request.project.settings_in(lane.environment), overrides=lane.overrides, names=FOR_LANES
    )
    if form.is_valid() and settings.is_valid():
        lane.overrides = settings.overrides
        try:
            save_lane(form.filled(), request.actor, scheduled=form.cleaned_data["scheduled"])
        except Refused as error:
            form.add_error("name", str(error))
        else:
            messages.success(request, f"The test plan {lane} is saved.")
            return redirect(lane)
    return render(request, "execution/lanes/edit.html", {"lane": lane, "form": form, "settings": settings})


@project_action(Role.TESTER)
def start(request: ProjectRequest, pk: int) -> HttpResponse:
    return redirect(start_run(request.project, trigger=Run.Trigger.WEB, actor=request.actor, lane=_lane(request, pk)))


@project_action(Role.ADMIN)
def switch_schedule(request: ProjectRequest, pk: int) -> HttpResponse:
    lane, scheduled = _lane(request, pk), request.POST.get("scheduled") == "on"
    save_lane(lane, request.actor, scheduled=scheduled)
    messages.success(request, f"The schedule of {lane} is {'on' if scheduled else 'off'}.")
    return redirect(lane)


@project_action(Role.ADMIN)
def delete(request: ProjectRequest, pk: int) -> HttpResponse:
    lane = _lane(request, pk)
    remove_lane(lane, request.actor)
    messages.success(request, f"The test plan {lane} is deleted.")
    return redirect("lanes", request.project.slug)
