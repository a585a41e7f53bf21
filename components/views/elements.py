"""An element, and the changes to it and its selectors."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.definitions import definitions_of
from bdd.models import Fingerprint
from components import editing
from components.models import Element, Selector
from projects.audit import audit
from projects.errors import Refused
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, paged, project_action, project_view

SHOWN_HEALS = 50
MOVES = {"up": -1, "down": 1}


@project_view()
def element(request: ProjectRequest, pk: int) -> HttpResponse:
    element = get_object_or_404(Element.objects.of(request.project).select_related("page", "leads_to"), pk=pk)
    photos = Fingerprint.objects.of(request.project).filter(selector__element=element).exclude(photo={})
    steps = (
        element.steps.select_related("scenario__feature", "scenario__recording")
        .defer("scenario__recording__encrypted", "scenario__recording__listing")
        .order_by("scenario_id", "position")
    )
    selectors = list(element.selectors.all())
    context = {
        "element": element,
        "nouns": editing.nouns_for(element),
        "selectors": selectors,
        "trusted": sum(each.is_trusted for each in selectors),
        "last_resort": next((each for each in selectors if editing.is_last_resort(each, selectors)), None),
        "last_photo": photos.values_list("photo", flat=True).first(),
        "steps": paged(steps, page_number(request)),
        "definitions": definitions_of(request.project, [element]),
        "heals": element.heals.order_by("-pk")[:SHOWN_HEALS],
    }
    return render(request, "components/element.html", context)


@project_action(Role.REVIEWER)
def switch_healing(request: ProjectRequest, pk: int) -> HttpResponse:
    elements = Element.objects.of(request.project)
    element = get_object_or_404(elements, pk=pk)
    enabled = request.POST.get("healing") == "on"
    if elements.filter(pk=pk, healing_enabled=not enabled).update(healing_enabled=enabled):
        audit(request.project, request.actor, "element.healing", element, not enabled, enabled)
    messages.success(request, f"Healing is {'on' if enabled else 'off'} for the {element}.")
    return redirect(element)


@dialog_action(Role.TESTER)
def rename(request: ProjectRequest, pk: int) -> str:
    element = get_object_or_404(Element.objects.of(request.project), pk=pk)
    editing.rename_element(element, request.POST.get("name", ""), request.POST.get("noun", ""), request.actor)
    return f"Every step now calls it the {element}."


@dialog_action(Role.REVIEWER)
def add_selector(request: ProjectRequest, pk: int) -> str:
    element = get_object_or_404(Element.objects.of(request.project), pk=pk)
    editing.add_selector(element, editing.typed_route(request.POST.get("locator", "")), request.actor)
    return "The locator is added. A run tries it after those above it."


@dialog_action(Role.REVIEWER)
def edit_selector(request: ProjectRequest, pk: int) -> str:
    selector = get_object_or_404(Selector.objects.of(request.project), pk=pk)
    # Not every recorded selector reads back as itself, and one that was left alone must keep what runs saw by it.
    if (text := request.POST.get("locator", "").strip()) != str(selector):
        editing.replace_selector(selector, editing.typed_route(text), request.actor)
    return "The locator is saved."


@project_action(Role.REVIEWER)
def arrange_selector(request: ProjectRequest, pk: int) -> HttpResponse:
    selector = get_object_or_404(Selector.objects.of(request.project), pk=pk)
    change = request.POST.get("change", "")
    if change in MOVES:
        editing.move_selector(selector, MOVES[change], request.actor)
        return redirect(f"{selector.element.get_absolute_url()}#selector-{pk}")
    if change == "trust":
        editing.add_selector(selector.element, selector.route, request.actor)
        messages.success(request, "Runs now trust that locator.")
    elif change == "remove":
        editing.remove_selector(selector, request.actor)
        messages.success(request, f"Removed {selector}")
    else:
        raise Refused("A locator can be moved up or down, trusted or removed.")
    return redirect(selector.element)
