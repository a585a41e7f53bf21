"""The deduplication map: which recordings share each element, flow and page, and which pages each component."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.db.models import Count, Q, QuerySet

from bdd.models import Flow, Step
from bdd.patterns import kind_of
from bdd.sequences import sequences
from components.models import Element, PageObject
from projects.models import Project, ProjectModel
from recordings.models import Recording

Member = tuple[int, str]
"""The id and the name of a recording or a page."""


@dataclass(frozen=True)
class Section:
    model: type[ProjectModel]
    noun: str
    members: str
    """The relation to those that share a row, each of which is a `member`."""
    parts: str
    """The relation to what else is counted, each of which is a `part`."""
    part: str
    member: str = "recording"
    condition: Q = field(default_factory=Q)
    least: int = 0
    related: str = "project"

    @property
    def route(self) -> str:
        return "page" if self.model is PageObject else self.noun

    def rows(self, project: Project) -> QuerySet[Any]:
        rows = self.model.objects.of(project).filter(self.condition).select_related(self.related)
        counted = rows.annotate(sharers=Count(self.members, distinct=True), parts=Count(self.parts, distinct=True))
        return counted.filter(sharers__gte=self.least).order_by("-sharers", "pk")


_USERS = "steps__scenario__recording"
SECTIONS = {
    "elements": Section(Element, "element", _USERS, "steps", "step", least=2, related="page"),
    "flows": Section(Flow, "flow", _USERS, "steps__scenario", "scenario", condition=Q(shared=True)),
    "pages": Section(PageObject, "page", f"elements__{_USERS}", "elements", "element", condition=Q(region=""), least=1),
    "components": Section(PageObject, "component", "hosts", "elements", "element", "page", ~Q(region="")),
}


def with_members(project: Project, section: Section, rows: Sequence[Any]) -> list[tuple[Any, list[Member]]]:
    name = f"{section.members}__name"
    links = section.model.objects.of(project).filter(pk__in=[row.pk for row in rows])
    members: dict[int, list[Member]] = defaultdict(list)
    for pk, member, called in links.values_list("pk", section.members, name).order_by(name).distinct():
        members[pk] += [(member, called)] if member else []
    return [(row, members[row.pk]) for row in rows]


def patterns_in(recording: Recording) -> list[tuple[str, Flow | None]]:
    """Return each login, search, checkout or form in its scenarios, with its flow where it is a shared one."""
    steps = Step.objects.of(recording.project).filter(scenario__recording=recording).order_by("scenario", "position")
    found: dict[tuple[str, Flow | None], None] = {}
    for _, own in groupby(steps.select_related("element", "flow"), lambda step: step.scenario_id):
        for sequence in sequences(list(own)):
            kind, flow = kind_of(sequence), sequence[0].flow
            flow = flow if flow and flow.shared else None
            if flow or kind != Flow.Kind.PATH:
                found[kind.label, flow] = None
    return list(found)
