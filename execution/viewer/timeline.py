"""Lays out an attempt's steps in time, each with its picture and what went wrong around it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from engine.model.journal import ConsoleLine, Exchange
from execution.causes.evidence import is_error, went_wrong
from execution.models import ScenarioResult, StepResult
from execution.viewer.outline import Place, outline
from execution.viewer.pictures import Picture, pictures_of
from projects.models import Project

EVEN_SHARE = 0.25
"""So much of a timeline is shared out evenly, so that the quickest step can still be seen and clicked."""


@dataclass(frozen=True)
class TimelineEntry:
    step: StepResult
    place: Place
    url: str
    left: float
    width: float
    """With `left`, its place on the timeline, in percent."""
    picture: Picture | None
    last_pass: Picture | None
    video_seconds: float | None

    @property
    def number(self) -> int:
        return self.step.position + 1

    @cached_property
    def console(self) -> list[tuple[ConsoleLine, bool]]:
        """Each line, and whether it is an error."""
        return [(line, is_error(line)) for line in self.step.console_lines]

    @cached_property
    def network(self) -> list[tuple[Exchange, bool]]:
        """Each request, and whether it went wrong."""
        return [(call, went_wrong(call)) for call in self.step.requests]

    @property
    def errors(self) -> int:
        return sum(is_bad for _, is_bad in self.console)

    @property
    def bad_requests(self) -> int:
        return sum(is_bad for _, is_bad in self.network)


@dataclass(frozen=True)
class Timeline:
    result: ScenarioResult
    url: str
    entries: list[TimelineEntry]
    attempts: list[ScenarioResult]
    """All of its run's attempts at the scenario, itself among them."""

    @property
    def others(self) -> list[ScenarioResult]:
        return [attempt for attempt in self.attempts if attempt.pk != self.result.pk]

    @property
    def has_own_photos(self) -> bool:
        return any(entry.step.photo for entry in self.entries)

    @property
    def has_pictures(self) -> bool:
        return any(entry.picture for entry in self.entries)

    @property
    def opening(self) -> TimelineEntry | None:
        """The step to show when none is asked for: the first that failed, or else the last that has begun."""
        failed = (each for each in self.entries if each.step.status == StepResult.Status.FAILED)
        begun = (each for each in reversed(self.entries) if each.step.state not in ("pending", "skipped"))
        return next(failed, None) or next(begun, None) or next(iter(self.entries), None)


def timelines_of(project: Project, results: Iterable[ScenarioResult]) -> list[Timeline]:
    """Lay out results of one run, which have their steps and those steps' heals fetched."""
    results = list(results)
    if not results:
        return []
    pictures, last_passes = pictures_of(project, [step for result in results for step in result.steps.all()])
    places = {result.position for result in results}
    attempts = list(
        ScenarioResult.objects.of(project).filter(run=results[0].run_id, position__in=places).defer("script")
    )
    timelines = []
    for result in results:
        url, steps = reverse("attempt", args=[project.slug, result.pk]), list(result.steps.all())
        entries = []
        for step, place, span in zip(steps, outline(steps), _spans(steps), strict=True):
            link, shown = f"{url}?step={step.position + 1}", (pictures.get(step.pk), last_passes.get(step.pk))
            entries.append(TimelineEntry(step, place, link, *span, *shown, _video_seconds(result, step)))
        timelines.append(
            Timeline(result, url, entries, [each for each in attempts if each.position == result.position])
        )
    return timelines


def _spans(steps: Sequence[StepResult]) -> Iterator[tuple[float, float]]:
    total, left = sum(step.duration_ms for step in steps), 0.0
    for step in steps:
        share = step.duration_ms / total if total else 1 / len(steps)
        width = 100 * (EVEN_SHARE / len(steps) + (1 - EVEN_SHARE) * share)
        yield round(left, 3), round(width, 3)
        left += width


def _video_seconds(result: ScenarioResult, step: StepResult) -> float | None:
    if not (result.video and result.video_began_at and step.started_at):
        return None
    return max(round((step.started_at - result.video_began_at).total_seconds(), 2), 0)
