"""Finds, changes and deletes lanes."""

from execution.models import Lane
from projects.errors import Refused
from projects.models import Project


def lane_named(project: Project, name: str) -> Lane:
    known = {each.name: each for each in Lane.objects.of(project).select_related("environment")}
    if name not in known:
        raise Refused(f"There is no lane {name!r}. The project has: {', '.join(known) or 'none'}.")
    return known[name]
