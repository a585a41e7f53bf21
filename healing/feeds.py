"""The review queue and its count, which change as runs find heals and reviewers decide them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet

from bdd.models import Step
from healing.models import Heal
from healing.review import SHOWN_WITH, queue
from projects.models import Project
from projects.web.feeds import Feed
from projects.web.pages import paged

HEALS_PER_PAGE = 25


def with_affected_steps(project: Project, heals: QuerySet[Heal]) -> QuerySet[Heal]:
    """Fetch what a card shows, and in `lost_step_id` the latest failed step in whose page a reviewer can point."""
    steps = Step.objects.of(project).select_related("scenario").order_by("scenario_id", "position")
    with_candidates = Heal.objects.of(project).filter(pk=OuterRef("pk"), results__candidates__0__isnull=False)
    heals = heals.annotate(lost_step_id=with_candidates.order_by("-results__pk").values("results__pk")[:1])
    related = (Prefetch("element__steps", steps), "element__heals", "element__sources", "step__heals")
    return heals.select_related(*SHOWN_WITH).prefetch_related(*related)


@dataclass(frozen=True)
class QueueFeed(Feed):
    page: int

    name = "queue"
    template = "healing/_queue.html"

    def version(self) -> object:
        return list(queue(self.project).values_list("pk", "updated_at", "element__page_id"))

    def context(self) -> dict[str, Any]:
        return {"heals": paged(with_affected_steps(self.project, queue(self.project)), self.page, HEALS_PER_PAGE)}


@dataclass(frozen=True)
class WaitingFeed(Feed):
    name = "waiting"
    template = "healing/_waiting.html"

    def version(self) -> object:
        return queue(self.project).count()

    def context(self) -> dict[str, Any]:
        return {"waiting": self.version()}
