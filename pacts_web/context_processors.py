"""The context of the frame around every page: the sidebar, and the forms that any page may open."""

from typing import Any

from django.db.models import F
from django.http import HttpRequest

from bdd.views import READ_A_FEATURE
from healing.feeds import WaitingFeed
from pacts_web.navigation import navigation
from pacts_web.tour import DEMO_PROJECT, TourFeed
from projects.models import Environment, Role
from projects.outages import is_disk_full
from projects.people.access import projects_of
from projects.web.pages import Permissions


def frame(request: HttpRequest) -> dict[str, Any]:
    """Return the sidebar's context. It is lazy, so that a fragment which has no sidebar pays for none of it."""
    project, role = getattr(request, "project", None), getattr(request, "role", None)
    if project is None or role is None:
        return {}
    held_role = getattr(request, "held_role", role)
    route = request.resolver_match.url_name if request.resolver_match else None
    context = {
        "project": project,
        "can": Permissions.of(role),
        "is_admin": held_role == Role.ADMIN,
        "navigation": navigation(route or "", held_role),
        "projects": projects_of(request.user).order_by(F("archived_at").desc(nulls_first=True), "name"),
        "environments": Environment.objects.of(project),
        "is_disk_full": is_disk_full,
        "waiting_feed": WaitingFeed(project, role),
    }
    if project.slug == DEMO_PROJECT:
        on_overview = request.path == project.get_absolute_url()
        context["tour"] = TourFeed(project, role, request.session.get(READ_A_FEATURE, False), on_overview)
    return context
