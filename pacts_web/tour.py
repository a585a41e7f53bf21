"""The demo project's checklist, which ticks itself off from what has really happened."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import Max

from bdd.models import Feature
from execution.models import Run, Verdict
from healing.models import Heal
from pacts_web.demo.setup import RECORDINGS
from projects.models import AuditEvent, Environment, Token
from projects.web.feeds import Feed
from recordings.models import Recording

DEMO_PROJECT = "demo"
SHOPS = {"original": "Original shop", "redesigned": "Redesigned shop", "buggy": "Buggy shop"}


class TourStep(NamedTuple):
    key: str
    title: str
    shop: str = ""
    """The shop that its button opens or runs on."""


STEPS = (
    TourStep("record", "Record a test", "original"),
    TourStep("upload", "Upload the sample recordings"),
    TourStep("read", "Read a feature"),
    TourStep("original", "Run on the original shop", "original"),
    TourStep("redesigned", "Run on the redesigned shop", "redesigned"),
    TourStep("review", "Review the heals"),
    TourStep("again", "Run on the redesigned shop again", "redesigned"),
    TourStep("buggy", "Run on the buggy shop", "buggy"),
    TourStep("api", "Call the API"),
)


def samples() -> dict[str, Path]:
    return {path.name: path for path in sorted(RECORDINGS.iterdir()) if path.is_file()}


def _next_of(steps: list[dict[str, Any]]) -> dict[str, Any] | None:
    """Return the first step that is not done. For someone who began by uploading, recording comes last."""
    record, upload, *rest = steps
    return next((step for step in ([upload, *rest, record] if upload["done"] else steps) if not step["done"]), None)


@dataclass(frozen=True)
class TourFeed(Feed):
    has_read: int
    """Reading leaves no row behind, so the visitor's session says whether they have."""
    in_full: int
    """The whole checklist, or only the sidebar's hint of what comes next."""

    name = "tour"
    template = "pacts_web/_tour.html"
    every = 5

    def version(self) -> object:
        return self._done()

    def context(self) -> dict[str, Any]:
        done = self._done()
        environments = {each.name: each for each in Environment.objects.of(self.project)}
        steps = [
            {**step._asdict(), "done": done[step.key], "environment": environments.get(SHOPS.get(step.shop, ""))}
            for step in STEPS
        ]
        return {
            "in_full": self.in_full,
            "steps": steps,
            "steps_done": sum(done.values()),
            "next_step": _next_of(steps),
            "samples": list(samples()),
            "first_feature": Feature.objects.of(self.project).first(),
        }

    def _done(self) -> dict[str, bool]:
        heals = Heal.objects.of(self.project)
        runs = Run.objects.of(self.project).filter(status=Run.Status.COMPLETED, results__isnull=False)
        ran_on = set(runs.order_by().values_list("environment__name", flat=True).distinct())
        decided_at = heals.aggregate(at=Max("decided_at"))["at"]
        unhealed = runs.filter(environment__name=SHOPS["redesigned"], verdict=Verdict.PASS, heals=0)
        has_features = Feature.objects.of(self.project).exists()
        again = bool(decided_at) and unhealed.exists()
        return {
            "record": AuditEvent.objects.of(self.project).filter(action="test.recorded").exists(),
            "upload": has_features and Recording.objects.of(self.project).exists(),
            "read": has_features and bool(self.has_read or ran_on),
            **{key: name in ran_on for key, name in SHOPS.items()},
            "review": again or (bool(decided_at) and not heals.filter(status=Heal.Status.PENDING).exists()),
            "again": again,
            "api": Token.objects.of(self.project).exclude(last_used_at=None).exists(),
        }
