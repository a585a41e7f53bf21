"""Which artifacts a project's rows name. A file that none of them names is deleted, so this list must be whole."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db import models, transaction

from bdd.models import BranchFingerprint, Fingerprint
from execution.models import Run, ScenarioResult, StepResult
from healing.models import Heal
from insights.golden.models import Baseline
from operations.stored import digest_in_name
from projects.models import Project, ProjectModel
from recordings.models import Attachment


class Column(NamedTuple):
    """A column that holds an artifact's name, or JSON with photos anywhere in it."""

    model: type[ProjectModel]
    name: str

    def filled(self, project: Project) -> models.QuerySet[Any]:
        empty = self.model._meta.get_field(self.name).get_default()  # type: ignore[union-attr]
        rows = self.model.objects.of(project).order_by()
        return rows if empty is None else rows.exclude(**{self.name: empty})


SHARED = (
    Column(Fingerprint, "photo"),
    Column(BranchFingerprint, "photo"),
    Column(Heal, "old_photo"),
    Column(Heal, "new_photo"),
    Column(Heal, "alternatives"),
    Column(Heal, "added"),
    Column(StepResult, "photo"),
    Column(StepResult, "candidates"),
    Column(ScenarioResult, "video"),
    Column(ScenarioResult, "other_videos"),
    Column(ScenarioResult, "trace"),
    Column(Run, "spans"),
    Column(Attachment, "artifact"),
)
GOLDEN = Column(Baseline, "data")
"""Its pictures are copies, in a folder that `insights.golden.pictures` looks after."""


def names_in_use(project: Project, columns: Collection[Column] = SHARED) -> set[str]:
    return {
        name
        for column in columns
        for value in column.filled(project).values_list(column.name, flat=True).iterator()
        for name in _names(value)
    }


def forget(project: Project, lost: Collection[str], columns: Collection[Column]) -> None:
    """Make the rows do without these files. A recording then asks for its attachment again."""
    for column in columns:
        values = column.filled(project).values_list("pk", column.name).iterator()
        for pk in [pk for pk, value in values if any(name in lost for name in _names(value))]:
            with transaction.atomic():
                project.lock()
                row = column.filled(project).filter(pk=pk)
                if column.model is Attachment:
                    row.delete()
                for value in row.values_list(column.name, flat=True):
                    row.update(**{column.name: _without(value, lost) if not isinstance(value, str) else ""})


def _names(value: Any) -> Iterator[str]:
    if name := value if isinstance(value, str) else _photo_name(value):
        yield name
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            if not isinstance(inner, str):
                yield from _names(inner)


def _photo_name(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else None
    return name if isinstance(name, str) and digest_in_name(name) else ""


def _without(value: Any, lost: Collection[str]) -> Any:
    if isinstance(value, dict):
        return {} if _photo_name(value) in lost else {key: _without(inner, lost) for key, inner in value.items()}
    return [_without(inner, lost) for inner in value] if isinstance(value, list) else value
