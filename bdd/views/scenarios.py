"""A scenario step by step, with its history and the fixes to its steps."""

from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd import fixes
from bdd.definitions import definition_key
from bdd.details import change_scenario
from bdd.lines import lines_of, step_keywords
from bdd.models import Scenario, Step
from bdd.views import READ_A_FEATURE
from bdd.views.features import posted_details, shown_details
from components.descriptions import namesakes
from components.models import Element
from execution.models import StepResult
from projects.errors import Refused
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, paged, project_action, project_view
from recordings.problems import blocking


@project_view()
def scenario(request: ProjectRequest, pk: int) -> HttpResponse:
    scenario = get_object_or_404(Scenario.objects.of(request.project).select_related("feature"), pk=pk)
    steps = list(scenario.steps.select_related("element__page", "flow"))
    lines = lines_of(steps, namesakes(request.project))
    keys = [definition_key(line.definition) for line in lines for _ in line.steps]
    failure = StepResult.objects.of(request.project).filter(result=OuterRef("pk"), status=StepResult.Status.FAILED)
    history = scenario.results.select_related("run__environment").annotate(
        failure=Subquery(failure.values("error")[:1])
    )
    problems = list(blocking(scenario.test)) if scenario.test else []
    context = {
        "scenario": scenario,
        "feature": scenario.feature,
        "steps": list(zip(step_keywords(steps), steps, map(fixes.switch_for, steps), keys, strict=True)),
        "obstacles": sorted({each.line for each in problems if not each.is_conflict}),
        "has_conflict": any(each.is_conflict for each in problems),
        "pages": list(dict.fromkeys(step.element.page for step in steps if step.element)),
        "flows": list(dict.fromkeys(step.flow for step in steps if step.flow and step.flow.shared)),
        "history": paged(history.order_by("-pk"), page_number(request), 15),
    }
    request.session[READ_A_FEATURE] = True
    return render(request, "bdd/scenario.html", context)


@dialog_action(Role.TESTER)
def change(request: ProjectRequest, pk: int) -> str:
    scenario = get_object_or_404(Scenario.objects.of(request.project), pk=pk)
    change_scenario(scenario, posted_details(request), request.actor, shown_details(request))
    return f"{scenario} is saved."


@project_action(Role.TESTER)
def switch(request: ProjectRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(Step.objects.of(request.project), pk=pk)
    messages.success(request, fixes.switch_action(step, request.POST.get("to", ""), request.actor).outcome)
    return redirect(step)


@project_view(Role.TESTER)
def hover(request: ProjectRequest, pk: int) -> HttpResponse:
    step = get_object_or_404(Step.objects.of(request.project).select_related("scenario__feature", "element"), pk=pk)
    choices, typed, error = list(fixes.hover_choices(step)), request.POST, ""
    if request.method == "POST":
        try:
            over = fixes.hover_target(_chosen(request), typed.get("text", ""), typed.get("locator", ""))
            added = fixes.add_hover(step, over, request.actor)
        except Refused as refusal:
            error = str(refusal)
        else:
            messages.success(request, "The hover is added. Run the test to try it.")
            return redirect(added)
    return render(request, "bdd/hover.html", {"step": step, "choices": choices, "typed": typed, "error": error})


def _chosen(request: ProjectRequest) -> Element | None:
    if not (given := request.POST.get("element", "")):
        return None
    pk = int(given) if given.isdecimal() and len(given) < 18 else 0
    if element := Element.objects.of(request.project).filter(pk=pk).first():
        return element
    raise Refused("That element is no longer in the library.")
