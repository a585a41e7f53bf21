"""The pages of a live browser. No address names one: each person only ever reaches their own."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.models import Scenario
from execution.live import saving, sessions
from execution.models import LiveSession, Run, StepResult
from execution.runs.lifecycle import start_run
from projects.errors import Refused
from projects.models import Environment, Role
from projects.web.pages import ProjectRequest, project_action, project_view

Purpose = LiveSession.Purpose


@project_view(Role.TESTER)
def record(request: ProjectRequest) -> HttpResponse:
    return _start(request, None)


@project_view(Role.TESTER)
def debug(request: ProjectRequest, pk: int) -> HttpResponse:
    return _start(request, get_object_or_404(Scenario.objects.of(request.project), pk=pk))


def _start(request: ProjectRequest, scenario: Scenario | None) -> HttpResponse:
    """Ask where to open the browser, and open it."""
    environments, refusal = list(Environment.objects.of(request.project)), ""
    asked = request.POST.get("environment", request.GET.get("environment"))
    chosen = next((each for each in environments if asked in (None, str(each.pk))), None)
    if request.method == "POST":
        purpose, url = Purpose.DEBUG if scenario else Purpose.RECORD, request.POST.get("url", "")
        try:
            return redirect(
                sessions.open_session(
                    request.project, _user(request), purpose, environment=chosen, url=url, scenario=scenario
                )
            )
        except Refused as error:
            refusal = str(error)
    context = {
        "scenario": scenario,
        "environments": environments,
        "chosen": chosen,
        "refusal": refusal,
        "url": request.POST.get("url", ""),
        "earlier": sessions.own_session(request.project, _user(request)),
    }
    return render(request, "execution/live/start.html", context, status=422 if refusal else 200)


@project_action(Role.TESTER)
def open_at_step(request: ProjectRequest, pk: int) -> HttpResponse:
    """Debug a run's scenario with that run's settings, paused at one of its steps."""
    row = get_object_or_404(StepResult.objects.of(request.project), pk=pk)
    run = row.result.run
    if row.step is None:
        raise Refused("That step has been changed or deleted since this run.")
    if run.environment_name and not run.environment:
        raise Refused(f"The environment {run.environment_name} has been deleted.")
    # The step is tried again, so that the browser shows why, and its element can be pointed at.
    run_to = row.step.position + 1
    session = sessions.open_session(
        request.project,
        _user(request),
        Purpose.DEBUG,
        environment=run.environment,
        url=run.base_url,
        scenario=row.step.scenario,
        run=run,
        run_to=run_to,
    )
    return redirect(session)


@project_action(Role.ADMIN)
def log_in(request: ProjectRequest, pk: int) -> HttpResponse:
    environment = get_object_or_404(Environment.objects.of(request.project), pk=pk)
    return redirect(sessions.open_session(request.project, _user(request), Purpose.LOGIN, environment=environment))


@project_view(Role.TESTER)
def browser(request: ProjectRequest) -> HttpResponse:
    if not (session := _own(request)):
        return _start(request, None)
    return render(request, "execution/live/browser.html", {"live": session})


@project_action(Role.TESTER)
def save(request: ProjectRequest) -> HttpResponse:
    project, session = request.project, _own(request)
    if not session or request.POST.get("session") != str(session.pk):
        raise Refused("That browser has been saved or discarded already.")
    if session.purpose == Purpose.LOGIN:
        saving.keep_login(session, sessions.finish(session), request.actor)
        messages.success(request, f"The login is kept. Tests on {session.environment} now start logged in.")
        return redirect("environment", project.slug, session.environment_id)
    scenario = saving.save_steps(session, sessions.finish(session), request.POST.get("name", ""), request.actor)
    messages.success(request, f"{scenario} is saved.")
    if request.POST.get("then") == "run":
        try:
            return redirect(
                start_run(
                    project,
                    trigger=Run.Trigger.WEB,
                    actor=request.actor,
                    scenario_ids=[scenario.pk],
                    environment=session.environment,
                    base_url=session.url,
                )
            )
        except Refused as error:
            messages.error(request, f"No run was started. {error}")
    return redirect("scenario", project.slug, scenario.pk)


@project_action(Role.TESTER)
def discard(request: ProjectRequest) -> HttpResponse:
    session = sessions.own_session(request.project, _user(request))
    if session and request.POST.get("session") == str(session.pk):
        session.delete()
        if session.scenario_id:
            return redirect("scenario", request.project.slug, session.scenario_id)
    return redirect(request.project)


def _own(request: ProjectRequest) -> LiveSession | None:
    session = sessions.own_session(request.project, _user(request))
    if session and request.role < session.least_role:
        raise PermissionDenied("Keeping a login needs the admin role.")
    return session


def _user(request: ProjectRequest) -> User:
    return cast(User, request.user)
