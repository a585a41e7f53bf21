"""Turns a project's skills on and off, and changes their configuration."""

from collections.abc import Mapping

from django.db import transaction
from pydantic import TypeAdapter, ValidationError

from agents.skills.calling import try_import
from agents.skills.index import Entry, Index, SkillError, fits
from agents.skills.manifests import Settings, first_error
from projects.audit import audit
from projects.models import Project

TYPES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def change_skill(
    project: Project,
    name: str,
    actor: str,
    *,
    enabled: bool | None = None,
    configuration: Mapping[str, object] | None = None,
) -> list[str]:
    """Make both changes or neither. Return the skills that are on and now lack this one."""
    project.require_active()
    index = Index(project)
    entry = index[name]
    before = {"enabled": entry.enabled, "configuration": entry.configuration}
    own = _checked(entry, configuration or {})
    fields: dict[str, object] = {"configuration": entry.state.configuration | own} if own else {}
    if enabled is not None:
        fields |= _turning_on(index, entry) if enabled else _turning_off(entry)
    after = {"enabled": entry.enabled if enabled is None else enabled, "configuration": entry.configuration | own}
    with transaction.atomic():
        if fields:
            entry.store(**fields)
        if after != before:
            audit(project, actor, "skill.set", name, before, after)
    return [each.name for each in index.dependants(entry) if each.enabled] if enabled is False else []


def verify(entry: Entry) -> None:
    """Raise `SkillError` unless it has all that it needs and can be imported."""
    if entry.problem:
        raise SkillError(f"The skill {entry} cannot be used. {entry.problem}")
    try_import(entry)


def _turning_on(index: Index, entry: Entry) -> dict[str, object]:
    if not entry.is_custom:
        return {"enabled": True}
    verify(entry)
    for other in index.of_kind(entry.manifest.kind):
        shared = set(other.manifest.extensions).intersection(entry.manifest.extensions)
        if shared and other.enabled and other is not entry:
            raise SkillError(f"The skill {other} already takes {min(shared)} files. Turn it off first.")
    return {"enabled": True, "manifest": entry.manifest.model_dump(mode="json", exclude_defaults=True)}


def _turning_off(entry: Entry) -> dict[str, object]:
    if entry.skill.essential:
        raise SkillError(f"PACTS cannot work without the skill {entry}, so it stays on.")
    return {"enabled": False}


def _checked(entry: Entry, values: Mapping[str, object]) -> Settings:
    defaults = entry.skill.manifest.defaults if entry.skill.manifest else {}
    for name, value in values.items():
        if name not in defaults:
            raise SkillError(f"The skill {entry} has no setting {name!r}. It has: {', '.join(defaults) or 'none'}.")
        if not fits(value, defaults[name]):
            raise SkillError(f"The setting {name} is {TYPES[type(defaults[name])]}.")
    try:
        return TypeAdapter(Settings).validate_python(values)
    except ValidationError as error:
        raise SkillError(first_error(error)) from None
