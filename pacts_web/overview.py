"""A project at a glance."""

from dataclasses import dataclass
from typing import Any

from bdd.models import Scenario
from components.models import Element
from execution.feeds import listed_runs, runs_version
from execution.models import Verdict
from healing.review import queue
from projects.feeds import Feed

SHOWN = 6


@dataclass(frozen=True)
class OverviewFeed(Feed):
    name = "overview"
    template = "pacts_web/_overview.html"
    every = 5

    def version(self) -> object:
        return runs_version(self.project), self._counts()

    def context(self) -> dict[str, Any]:
        runs = listed_runs(self.project)
        return self._counts() | {
            "runs": runs[:SHOWN],
            "last_run": runs.exclude(verdict=Verdict.RUNNING).first(),
            "heals": queue(self.project)[:SHOWN],
        }

    def _counts(self) -> dict[str, Any]:
        return {
            "scenario_count": Scenario.objects.of(self.project).count(),
            "element_count": Element.objects.of(self.project).count(),
            "waiting": queue(self.project).count(),
        }
