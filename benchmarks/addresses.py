"""The address of every page of a project, found from the routes, so that a new page cannot be left out."""

import re
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.test import Client
from django.urls import URLResolver, reverse

from bdd.definitions import definitions_of
from execution.models import ScenarioResult
from pacts_web.urls import project_pages
from projects.models import Project

MODELS = {
    "attempts": "execution.ScenarioResult",
    "elements": "components.Element",
    "environments": "projects.Environment",
    "features": "bdd.Feature",
    "flakes": "insights.History",
    "flows": "bdd.Flow",
    "heals": "healing.Heal",
    "lanes": "execution.Lane",
    "pages": "components.PageObject",
    "recordings": "recordings.Recording",
    "runs": "execution.Run",
    "scenarios": "bdd.Scenario",
    "steps": "bdd.Step",
    "success-tokens": "projects.SuccessToken",
}
"""By the part of a route that stands before its `pk`."""


def pages_of(project: Project, client: Client) -> tuple[dict[str, str], list[str]]:
    """Return the pages by name, and the names of the routes that take a row of which the project has none."""
    pages, lacking = {}, []
    for name, route in _routes(project_pages):
        arguments = [_argument(project, *part) for part in re.findall(r"([\w-]*)/[^/]*?<(?:\w+:)?(\w+)>", f"/{route}")]
        path = reverse(name, args=[project.slug, *arguments]) if None not in arguments else ""
        if not path:
            lacking.append(name)
        elif (response := client.get(path)).status_code == 200 and b'class="sidebar"' in response.getvalue():
            pages[name] = path
    return pages, lacking


def _routes(patterns: Any) -> Iterator[tuple[str, str]]:
    for each in patterns:
        yield from _routes(each.url_patterns) if isinstance(each, URLResolver) else [(each.name, str(each.pattern))]


def _argument(project: Project, before: str, name: str) -> object:
    if name == "signature":
        return ScenarioResult.objects.of(project).exclude(signature="").values_list(name, flat=True).last()
    if before == "definitions":
        return next((each.key for each in definitions_of(project)), None)
    if name != "pk" or before not in MODELS:
        return None
    rows = apps.get_model(MODELS[before]).objects.of(project).order_by("pk").values_list("pk", flat=True)
    # A failure has the most to show.
    return (before in ("runs", "attempts") and rows.filter(verdict="fail").last()) or rows.first()
