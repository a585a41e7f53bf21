from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.models import Fingerprint, Scenario
from components.models import Element, PageObject
from healing.models import Heal
from projects.audit import audit
from projects.models import Role
from projects.pages import ProjectRequest, page_number, paged, project_action, project_view
from recordings.models import Recording

SHOWN_HEALS = 50


@project_view()
def pages(request: ProjectRequest) -> HttpResponse:
    rows = PageObject.objects.of(request.project).prefetch_related("elements__selectors")
    waiting = Count("elements__heals", filter=Q(elements__heals__status=Heal.Status.PENDING))
    listed = paged(rows.annotate(waiting=waiting).order_by("name", "id"), page_number(request))
    weakest = [
        max((element.primary for element in each.elements.all()), key=lambda selector: selector.fragility, default=None)
        for each in listed
    ]
    return render(request, "components/pages.html", {"listed": listed, "rows": list(zip(listed, weakest, strict=True))})


@project_view()
def page(request: ProjectRequest, pk: int) -> HttpResponse:
    page = get_object_or_404(PageObject.objects.of(request.project), pk=pk)
    elements = page.elements.prefetch_related("selectors").annotate(
        uses=Count("steps", distinct=True),
        waiting=Count("heals", filter=Q(heals__status=Heal.Status.PENDING), distinct=True),
    )
    recordings = Recording.objects.of(request.project).filter(scenarios__steps__element__page=page)
    context = {
        "page": page,
        "elements": paged(elements.order_by("id"), page_number(request)),
        "entrances": page.entrances.exclude(page=page),
        "sources": recordings.values("pk", "name").distinct().order_by("name"),
        "scenarios": Scenario.objects.of(request.project).filter(steps__element__page=page).distinct(),
    }
    return render(request, "components/page.html", context)


@project_view()
def element(request: ProjectRequest, pk: int) -> HttpResponse:
    element = get_object_or_404(Element.objects.of(request.project).select_related("page", "leads_to"), pk=pk)
    photos = Fingerprint.objects.of(request.project).filter(selector__element=element).exclude(photo={})
    steps = (
        element.steps.select_related("scenario__feature", "scenario__recording")
        .defer("scenario__recording__encrypted", "scenario__recording__listing")
        .order_by("scenario_id", "position")
    )
    context = {
        "element": element,
        "last_photo": photos.values_list("photo", flat=True).first(),
        "steps": paged(steps, page_number(request)),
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
