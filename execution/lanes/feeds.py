"""The lanes with their latest runs, as they stand at any moment."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Prefetch

from execution.feeds import listed_runs, runs_version
from execution.lanes.cron import in_words
from execution.lanes.objectives import asked_by
from execution.models import Lane, Run
from projects.feeds import Feed
from projects.pages import paged
from projects.settings_forms import described

LATEST = 5
PER_PAGE = 20


@dataclass(frozen=True)
class LanesFeed(Feed):
    page: int

    name = "lanes"
    template = "execution/lanes/_lanes.html"
    every = 3

    def version(self) -> object:
        return runs_version(self.project), list(Lane.objects.of(self.project).values_list())

    def context(self) -> dict[str, Any]:
        latest = Prefetch("runs", Run.objects.of(self.project).only("lane")[:LATEST], to_attr="latest")
        rows = Lane.objects.of(self.project).select_related("environment").prefetch_related(latest)
        lanes = paged(rows, self.page, PER_PAGE)
        runs = list(listed_runs(self.project).filter(pk__in=[run.pk for lane in lanes for run in lane.latest]))
        return {"lanes": lanes, "cards": [_card(lane, runs) for lane in lanes]}


def _card(lane: Lane, runs: list[Run]) -> dict[str, Any]:
    return {
        "lane": lane,
        "objectives": asked_by(lane),
        "overrides": described(lane.overrides),
        "when": lane.schedule and in_words(lane.schedule),
        "runs": [run for run in runs if run.lane_id == lane.pk],
    }
