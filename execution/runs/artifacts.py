"""The files that a run has left."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from execution.models import Run, StepResult
from execution.spans.publishing import spans_file
from projects.storage import artifacts
from projects.web.downloads import content_type_of

Kind = Literal["screenshot", "video", "trace", "spans"]


@dataclass(frozen=True)
class Artifact:
    kind: Kind
    name: str
    """What `projects.storage.artifacts.read` takes."""
    size: int
    scenario: str | None
    result_id: int | None
    """The attempt at that scenario."""
    step: int | None
    """Its position in the scenario, from 0."""

    @property
    def content_type(self) -> str:
        return content_type_of(self.name)


def artifacts_of(run: Run) -> list[Artifact]:
    """List the files of every attempt, but none that has since been deleted."""
    found = []
    for kind, name, scenario, result_id, step in _named(run):
        with suppress(FileNotFoundError):
            found.append(Artifact(kind, name, artifacts.size(run.project, name), scenario, result_id, step))
    return found


def _named(run: Run) -> Iterator[tuple[Kind, str, str | None, int | None, int | None]]:
    steps = StepResult.objects.of(run.project).filter(result__run=run).exclude(photo={})
    for photo, scenario, result, position in steps.values_list("photo", "result__name", "result", "position"):
        yield "screenshot", photo["name"], scenario, result, position
    for attempt in run.results.exclude(video="", trace=""):
        if attempt.video:
            yield "video", attempt.video, attempt.name, attempt.pk, None
        for other in filter(None, attempt.other_videos):
            yield "video", other["name"], attempt.name, attempt.pk, None
        if attempt.trace:
            yield "trace", attempt.trace, attempt.name, attempt.pk, None
    if spans := spans_file(run):
        yield "spans", spans, None, None, None
