from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from execution.fixes.cycles import start_retest
from execution.fixes.recording import FixDetails, record_fix
from execution.models import Run, Verdict
from projects.errors import Refused
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, project_action

OUTCOMES = {"passed": True, "failed": False}


@dialog_action(Role.TESTER)
def record(request: ProjectRequest, pk: int) -> str:
    run, form = get_object_or_404(Run.objects.of(request.project), pk=pk), request.POST
    if (failure := run.results.filter(pk=_number(form.get("result", "")) or 0).first()) is None:
        raise Refused("Choose the failure that the fix is for.")
    failures = [failure]
    if form.get("alike") and failure.signature:
        failures += run.outcomes.filter(verdict=Verdict.FAIL, signature=failure.signature).exclude(pk=failure.pk)
    details = FixDetails(
        root_cause=form.get("root_cause", ""),
        change=form.get("change", ""),
        files=form.get("files", "").splitlines(),
        lint_passed=OUTCOMES.get(form.get("lint", "")),
        tests_passed=OUTCOMES.get(form.get("tests", "")),
        commit=form.get("commit", ""),
    )
    record_fix(run, failures, details, request.actor)
    return f"Added the fix note to {failure if len(failures) == 1 else f'{len(failures)} tests'}."


@project_action(Role.TESTER)
def retest(request: ProjectRequest, pk: int) -> HttpResponse:
    run = get_object_or_404(Run.objects.of(request.project), pk=pk)
    start_retest(run, request.actor, after_cycle=_number(request.POST.get("after_cycle", "")))
    return redirect(run)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 19 else None
