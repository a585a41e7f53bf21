"""What the recordings pages show, and show again as a conversion moves on."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, F, Max, Prefetch, Q, QuerySet

from agents.models import Task
from projects.web.feeds import Feed
from projects.web.pages import PER_PAGE, paged
from recordings.attachments import uploads_in, uploads_of
from recordings.facts import action_counts, last_duration_ms, noise_of, pages_involved
from recordings.models import LogEntry, Problem, RecordedAction, Recording
from recordings.problems import open_problems

LINES_PER_PAGE = 1000
LOGGED_STAGES = 9
LATEST_ENTRIES = 12


class Line(NamedTuple):
    number: int
    text: str
    actions: list[RecordedAction]
    problems: list[Problem]
    noise: list[LogEntry]


@dataclass(frozen=True)
class RecordingsFeed(Feed):
    page: int

    name = "recordings"
    template = "recordings/_list.html"

    def version(self) -> object:
        recordings = Recording.objects.of(self.project)
        start = (self.page - 1) * PER_PAGE
        return recordings.count(), list(recordings.values_list("pk", "status", "stage")[start : start + PER_PAGE])

    def context(self) -> dict[str, Any]:
        problems = Problem.objects.of(self.project).filter(blocking=True, waived_by="")
        problems = problems.order_by("-fatal", F("line").asc(nulls_first=True))
        recordings = (
            Recording.objects.of(self.project)
            .defer("encrypted", "listing")
            .prefetch_related("scenarios__feature", "tests")
            .prefetch_related(Prefetch("problems", problems, to_attr="obstacles"))
        )
        page = paged(recordings, self.page)
        uploads = uploads_in(self.project, [recording.pk for recording in page])
        wanting = {pk for pk, own in uploads.items() if not all(each.is_attached for each in own)}
        return {"recordings": page, "wanting": wanting}


@dataclass(frozen=True)
class RecordingFeed(Feed):
    pk: int
    page: int

    name = "recording"
    template = "recordings/_detail.html"

    def version(self) -> object:
        recording = Recording.objects.of(self.project).filter(pk=self.pk).values_list("digest", "status", "stage")
        stages = self._stages().aggregate(Max("pk"), open=Count("pk", filter=Q(status__in=Task.UNFINISHED)))
        return list(recording), stages

    def context(self) -> dict[str, Any]:
        recording = Recording.objects.of(self.project).defer("encrypted").filter(pk=self.pk).first()
        if recording is None:
            return {"recording": None}
        # A statement in a shared function is a problem of each test that calls it, but is shown once.
        problems = list(
            {(each.line, each.message): each for each in open_problems(self.project, [recording.pk])}.values()
        )
        listing = Paginator(recording.listing.rstrip("\n").split("\n"), LINES_PER_PAGE).get_page(self.page)
        noise, uploads = noise_of(recording), uploads_of(recording)
        return {
            "recording": recording,
            "feature": recording.feature,
            "fatal": [each for each in problems if each.fatal],
            "obstacles": [each for each in problems if each.is_waivable],
            "conflicted": recording.scenarios.filter(test__problems__is_conflict=True).distinct(),
            "versions": recording.versions.defer("encrypted"),
            "copies": recording.copies.only("branch"),
            "listing": listing,
            "lines": self._lines(list(listing), listing.start_index(), problems, noise) if recording.listing else [],
            "tests": recording.tests.select_related("scenario"),
            "counts": action_counts(recording),
            "pages": pages_involved(recording),
            "noise": noise,
            "entries": recording.log.order_by("-pk")[:LATEST_ENTRIES][::-1],
            "logged": recording.log.count(),
            "stages": self._stages().order_by("-pk")[:LOGGED_STAGES][::-1],
            "files": {each.name: each.is_attached for each in uploads}.items(),
            "missing": [each for each in uploads if not each.is_attached],
            "took_ms": last_duration_ms(recording),
        }

    def _stages(self) -> QuerySet[Task]:
        return Task.objects.of(self.project).filter(kind__in=Task.CONVERSION, subject_id=self.pk)

    def _lines(self, texts: list[str], start: int, problems: list[Problem], noise: list[LogEntry]) -> list[Line]:
        actions: dict[int, list[RecordedAction]] = defaultdict(list)
        shown = (
            RecordedAction.objects.of(self.project)
            .filter(test__recording_id=self.pk, line__range=(start, start + len(texts)), bdd_step__isnull=False)
            .exclude(superseded=True)
        )
        for action in shown.select_related("bdd_step__element", "bdd_step__scenario").order_by(
            "test__position", "position"
        ):
            actions[action.line].append(action)
        notes: dict[int, list[Problem]] = defaultdict(list)
        for problem in problems:
            if not problem.fatal:
                notes[problem.line].append(problem)
        dropped: dict[int | None, list[LogEntry]] = defaultdict(list)
        for entry in noise:
            dropped[entry.line].append(entry)
        return [Line(at, text, actions[at], notes[at], dropped[at]) for at, text in enumerate(texts, start)]
