"""The address of every page of a project, found from the routes and by following links, so that none is left out."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from django.apps import apps
from django.test import Client
from django.urls import NoReverseMatch, Resolver404, URLResolver, resolve, reverse

from pacts_web.urls import project_pages
from projects.models import Project

PREFERRED = {"runs": "execution.Run", "attempts": "execution.ScenarioResult", "recordings": "recordings.Recording"}
"""By the part of a route that stands before its `pk`. A failure is preferred, since it has the most to show."""


def pages_of(project: Project, client: Client) -> tuple[dict[str, str], list[str]]:
    """Return the pages by name, and the names of the routes that were not reached."""
    routes = dict(_routes(project_pages))
    found = {name: path for name, route in routes.items() if (path := _known(project, name, route))}
    pages, waiting = {}, list(found)
    for name in waiting:
        response = client.get(found[name])
        if response.status_code != 200 or not response.get("Content-Type", "").startswith("text/html"):
            continue
        if b'class="sidebar"' in response.getvalue():
            pages[name] = found[name]
        for linked, path in _links(project, response.getvalue().decode()):
            if linked not in found:
                found[linked] = path
                waiting.append(linked)
    return pages, [name for name in routes if name not in found]


def pages_outside(client: Client) -> dict[str, str]:
    """Return the pages that belong to no project. Django's admin and the API's reference are not ours."""
    from pacts_web.urls import urlpatterns

    plain = [each for each in urlpatterns if not isinstance(each, URLResolver) or each.app_name is None]
    pages = {}
    for name, route in _routes(plain):
        try:
            path = reverse(name) if name and "<" not in route else ""
        except NoReverseMatch:
            continue
        if path and (response := client.get(path)).status_code == 200 and b"pacts.css" in response.getvalue():
            pages[name] = path
    return pages


def _routes(patterns: Any) -> Iterator[tuple[str, str]]:
    for each in patterns:
        yield from _routes(each.url_patterns) if isinstance(each, URLResolver) else [(each.name, str(each.pattern))]


def _known(project: Project, name: str, route: str) -> str:
    if "<" not in route:
        return reverse(name, args=[project.slug])
    if route.count("<") == 1 and (model := PREFERRED.get(route.partition("/<int:pk>")[0])):
        rows = apps.get_model(model).objects.of(project).order_by("pk").values_list("pk", flat=True)
        if name == "rewrite":  # It takes only plain English.
            rows = rows.filter(name__endswith=".txt")
        if pk := (model.startswith("execution") and rows.filter(verdict="fail").last()) or rows.first():
            return reverse(name, args=[project.slug, pk])
    return ""


def _links(project: Project, page: str) -> Iterator[tuple[str, str]]:
    for link in dict.fromkeys(re.findall(r'(?:href|src|hx-get)="(/p/[^"]*)"', page)):
        path = urlsplit(html.unescape(link)).path
        try:
            match = resolve(path)
        except Resolver404:
            continue
        if match.kwargs["slug"] == project.slug:
            yield match.url_name, path


def answers_get(project: Project, client: Client, name: str) -> bool:
    """Whether a route may be a page. A change refuses a GET before it looks for its row."""
    route = dict(_routes(project_pages))[name]
    try:
        return client.get(reverse(name, args=[project.slug, *"0" * route.count("<")])).status_code != 405
    except NoReverseMatch:
        return True
