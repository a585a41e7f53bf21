"""Fetches and authorises a page's project in one move."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from projects.access import role_in
from projects.models import Project, Role

View = Callable[..., HttpResponseBase]


class ProjectRequest(HttpRequest):
    project: Project
    role: Role


def project_view(role: Role = Role.VIEWER) -> Callable[[View], View]:
    """Put the URL's project and the user's role on the request. To a stranger, the project does not exist."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: ProjectRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            project = get_object_or_404(Project, slug=slug)
            held = role_in(project, request.user)
            if held is None:
                raise Http404
            if held < role:
                raise PermissionDenied(f"This needs the {role.label.lower()} role.")
            request.project, request.role = project, held
            return view(request, **arguments)

        return guarded

    return decorate
