"""Replaces a project's rows with a file's entries, with a few queries a model. Call it under the project's lock."""

from collections import defaultdict
from types import SimpleNamespace
from typing import Any

from django.apps import apps
from django.db import models
from django.utils import timezone

from bdd.models import Publication
from execution.models import Lane, first_lanes
from insights import bulk
from operations.state.document import Document
from operations.state.entries import Entry, fields_of
from operations.state.layout import carried_models
from operations.state.sections.recordings import RecordingEntry
from operations.state.sections.setup import AuditEntry, PublicationEntry, VariableEntry
from projects.config.variables import is_set
from projects.encryption import encrypt
from projects.errors import Refused
from projects.models import AuditEvent, Project, Variable

IMPORTED = " (imported)"
CLEARED = {
    "recordings.RecordingVersion": "It is an upload, which may hold passwords.",
    "execution.SavedLogin": "It is a browser's session, and so a secret.",
    "operations.RemovedRun": "It serves old links, whose ids mean nothing elsewhere.",
    "execution.Question": "It exists only while a step waits.",
    "execution.LiveInput": "It exists only until a live browser takes it.",
    "execution.LiveSession": "It is one person's open browser, and may hold their passwords.",
    "insights.Incident": "It points at the pages and channels of its installation. The next run opens it again.",
}
"""The models that do not travel, and that an import empties, since they refer to what it replaces."""

LateLinks = defaultdict["models.Field[Any, Any]", list[Entry]]
"""For each foreign key, the entries that were stored before the entry that it points at."""


def rows_of(model: type[models.Model], project: Project) -> models.QuerySet[Any]:
    return model._default_manager.filter(project=project)


def replace_rows(project: Project, document: Document, selections: dict[str, str]) -> None:
    """Store the entries, and a lane for each named selection of tags."""
    _keep_secrets(project, document)
    _mark_audit_events(project, document)
    no_upload = encrypt(b"")
    for recording in document.all(RecordingEntry):
        recording.encrypted = no_upload
    order, late = carried_models(), LateLinks(list)
    for model in (*map(apps.get_model, CLEARED), *reversed(order)):
        if model is not AuditEvent:
            rows_of(model, project).delete()
    for model in order:
        _insert(model, project, document.entries_of(model), late)
    for field, entries in late.items():
        changes = (SimpleNamespace(id=each.pk, **{field.attname: getattr(each, field.name).pk}) for each in entries)
        bulk.update(field.model, changes, [field.attname])  # type: ignore[arg-type]
    for model in order:
        for relation in model._meta.many_to_many:
            _insert_pairs(relation, document.entries_of(model))
    lanes = [] if "ci_integration.lanes" in document.given_lists else first_lanes(project)
    for lane in lanes:
        lane.tags = selections.get(lane.name, lane.tags)
    named = {lane.name for lane in lanes} | {lane.name for lane in document.entries_of(Lane)}
    lanes += [Lane(project=project, name=name, tags=tags) for name, tags in selections.items() if name not in named]
    Lane.objects.of(project).bulk_create(lanes)


def _keep_secrets(project: Project, document: Document) -> None:
    """Keep the value of each secret that the project already has, and the token of a remote that stays the same."""
    held = Variable.objects.of(project).filter(is_secret=True).select_related("environment")
    secrets = {(each.name, each.environment and each.environment.name): each for each in held if is_set(each)}
    for variable in document.all(VariableEntry):
        known = secrets.get((variable.name, variable.environment and variable.environment.name))
        if known and not variable.has_value:
            variable.encrypted, variable.has_value = known.encrypted, True
            variable.is_recorded, variable.is_user_name = known.is_recorded, known.is_user_name
            variable.hosts = list(dict.fromkeys([*known.hosts, *variable.hosts]))
    tokens = dict(Publication.objects.of(project).values_list("remote", "encrypted_token"))
    for publication in document.all(PublicationEntry):
        publication.encrypted_token = tokens.get(publication.remote, "")


def _mark_audit_events(project: Project, document: Document) -> None:
    """Drop the events that the log already has, and mark the rest as imported, since anybody can write a file."""
    known = set(AuditEvent.objects.of(project).values_list("at", "action"))
    for event in document.all(AuditEntry):
        event.is_dropped = (event.at, event.action) in known
        event.actor = event.actor.removesuffix(IMPORTED)[: 200 - len(IMPORTED)] + IMPORTED


def _insert(model: type[models.Model], project: Project, entries: list[Entry], late: LateLinks) -> None:
    """Insert the entries' rows, and give each entry its `pk`."""
    entries, now = sorted(entries, key=lambda entry: entry.sort_key), timezone.now()
    fields = [field for field in fields_of(model).values() if not field.many_to_many]

    def stored(entry: Entry, field: "models.Field[Any, Any]") -> Any:
        value = entry.deferred[field.name]() if field.name in entry.deferred else getattr(entry, field.name)
        if isinstance(value, Entry):
            if not value.pk and not value.is_dropped:
                late[field].append(entry)
            return value.pk or field.get_default()
        if value is None and not field.null:
            return now if isinstance(field, models.DateTimeField) else field.get_default()
        if isinstance(value, list) and value and isinstance(value[0], Entry):
            return [each.pk for each in value if each.pk]
        return value

    for batch in bulk.batches(entries, 2000):
        rows = ({field.attname: stored(entry, field) for field in fields} for entry in batch)
        bulk.insert(model, (row | {"project_id": project.pk} for row in rows))
    if entries and model is not AuditEvent:
        pks = list(rows_of(model, project).order_by("id").values_list("id", flat=True))
        if len(pks) != len(entries):
            raise Refused("The project was changed during the import. Try again.")
        for entry, pk in zip(entries, pks, strict=True):
            entry.pk = pk


def _insert_pairs(field: "models.ManyToManyField[Any, Any]", entries: list[Entry]) -> None:
    own, other = f"{field.m2m_field_name()}_id", f"{field.m2m_reverse_field_name()}_id"
    pairs = ((entry, each) for entry in entries for each in dict.fromkeys(getattr(entry, field.name) or ()))
    if rows := [{own: entry.pk, other: each.pk} for entry, each in pairs if each and each.pk]:
        bulk.insert(getattr(field.model, field.name).through, rows)
