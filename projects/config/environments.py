"""The places where the application under test runs."""

from typing import Any

from django.db import transaction
from django.db.models import RestrictedError

from projects.audit import audit
from projects.config.settings import checked
from projects.errors import Refused
from projects.models import Environment, Project


def environment_named(project: Project, name: str) -> Environment:
    known = {each.name: each for each in Environment.objects.of(project)}
    alike = [each for each in known if each.casefold() == name.casefold()]
    name = alike[0] if len(alike) == 1 else name
    if name not in known:
        raise Refused(f"There is no environment {name!r}. The project has: {', '.join(known) or 'none'}.")
    return known[name]


def override_settings(environment: Environment, overrides: dict[str, Any], actor: str) -> None:
    before, environment.overrides = environment.overrides, checked(overrides)
    if environment.overrides != before:
        environment.save(update_fields=["overrides"])
        audit(environment.project, actor, "environment.settings_changed", environment, before, environment.overrides)


@transaction.atomic
def remove_environment(environment: Environment, actor: str) -> None:
    """Delete an environment, unless a lane or a run under way uses it and would then test the recorded site."""
    if environment.runs.filter(finished_at=None).exists():
        raise Refused(f"A run is using {environment}. Wait for it, or cancel it.")
    audit(environment.project, actor, "environment.deleted", environment, environment.base_url)
    try:
        environment.delete()
    except RestrictedError as error:
        lanes = ", ".join(sorted(map(str, error.restricted_objects)))
        raise Refused(f"These lanes run against {environment}: {lanes}. Give them another environment first.") from None
