from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from execution.feeds import RunFeed, RunsFeed
from execution.forms import RunForm
from execution.models import Run
from execution.runs import cancel_run, run_again, start_run
from projects.models import Role
from projects.pages import ProjectRequest, page_number, project_action, project_view


@project_view()
def runs(request: ProjectRequest) -> HttpResponse:
    feed = RunsFeed(request.project, request.role, page_number(request))
    return render(request, "execution/runs.html", feed.for_page())


@project_view()
def run(request: ProjectRequest, pk: int) -> HttpResponse:
    context = RunFeed(request.project, request.role, pk, page_number(request)).for_page()
    if context["run"] is None:
        raise Http404
    return render(request, "execution/run.html", context)


@project_action(Role.TESTER)
def start(request: ProjectRequest) -> HttpResponse:
    options = RunForm(request.project, request.POST).options()
    return redirect(start_run(request.project, trigger=Run.Trigger.WEB, actor=request.actor, **options))


@project_action(Role.TESTER)
def cancel(request: ProjectRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.of(request.project), pk=pk)
    cancel_run(run)
    return redirect(run)


@project_action(Role.TESTER)
def again(request: ProjectRequest, pk: int) -> HttpResponse:
    return redirect(run_again(get_object_or_404(Run.objects.of(request.project), pk=pk), request.actor))
