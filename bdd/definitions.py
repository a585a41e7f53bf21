"""The distinct step definitions of a project, and where each is used. They follow from the steps, so none is stored."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from bdd.export.source import Names
from bdd.lines import Line, Role, lines_of
from bdd.models import Flow, Scenario, Step
from bdd.selection import HEAVY
from components.descriptions import namesakes
from components.models import Element, PageObject
from engine.actions import ACTIONS
from projects.models import Project


class Use(NamedTuple):
    scenario_id: int
    step_id: int
    """The first step of the line."""


def definition_key(line: Line) -> str:
    return hashlib.sha256(line.definition.encode()).hexdigest()[:16]


@dataclass
class Definition:
    line: Line
    """One of the lines that it serves."""
    uses: list[Use] = field(default_factory=list)
    elements: list[Element] = field(default_factory=list)
    """Those of all its lines. Pages may each have an element of the same name."""

    def __str__(self) -> str:
        return self.line.definition

    @property
    def key(self) -> str:
        return definition_key(self.line)

    @property
    def parameters(self) -> list[str]:
        return [*(slot.name for slot in self.line.slots if slot.role is not Role.ELEMENT), *self.line.defaults]

    @property
    def page(self) -> PageObject | None:
        return next((element.page for element in self.elements), None)

    @property
    def method(self) -> str:
        """What an export calls a flow, unless its class already has that name."""
        return Names().add(self.line.flow.words.removeprefix("I "), "steps") if self.line.flow else ""

    @property
    def scenarios(self) -> int:
        return len({use.scenario_id for use in self.uses})

    def mentions(self, words: str) -> bool:
        text = f"{self} {self.page or ''} {self.method}".casefold()
        return all(word in text for word in words.casefold().split())


class _Row(NamedTuple):
    pk: int
    scenario_id: int
    position: int
    element_id: int | None
    flow_id: int | None
    keyword: str
    data: dict[str, Any]


def definitions_of(project: Project, elements: Iterable[Element] | None = None) -> list[Definition]:
    """Return them with the most used first. With `elements`, only the lines that use one of those count."""
    steps = Step.objects.of(project)
    if elements is not None:
        flows = steps.filter(element__in=elements, flow__shared=True).values("flow")
        steps = steps.filter(Q(element__in=elements) | Q(flow__in=flows))
    found: dict[str, Definition] = {}
    for definition, line, use in _Speaker(project, steps).lines():
        each = found.get(definition) or found.setdefault(definition, Definition(line))
        each.uses.append(use)
        each.elements += {
            call.element: None for call in line.calls if call.element and call.element not in each.elements
        }
    return sorted(found.values(), key=lambda each: (-len(each.uses), str(each)))


def lines_at(project: Project, uses: Sequence[Use]) -> list[Line]:
    scenarios = Scenario.objects.of(project).filter(pk__in={use.scenario_id for use in uses})
    steps = Step.objects.of(project).filter(scenario__in=scenarios).order_by("scenario_id", "position")
    related = steps.select_related("element__page", "flow", "scenario__feature", "scenario__recording")
    rows, ambiguous = related.defer(*(f"scenario__{name}" for name in HEAVY)), namesakes(project)
    lines = (line for _, own in groupby(rows, lambda row: row.scenario_id) for line in lines_of(list(own), ambiguous))
    wanted = {use.step_id for use in uses}
    return [line for line in lines if line.steps[0].pk in wanted]


class _Speaker:
    """Says many steps. Most lines differ only in their data, so each shape of line is worked out once."""

    def __init__(self, project: Project, steps: QuerySet[Step]) -> None:
        self._steps, self._ambiguous = steps, namesakes(project)
        elements = Element.objects.of(project).filter(pk__in=steps.values("element")).select_related("page")
        self._elements = {each.pk: each for each in elements}
        self._flows = {each.pk: each for each in Flow.objects.of(project).filter(shared=True)}
        self._said: dict[tuple[str, ...], tuple[str, Line]] = {}

    def lines(self) -> Iterator[tuple[str, Line, Use]]:
        stored = self._steps.order_by("scenario_id", "position").values_list(*_Row._fields)
        for _, own in groupby(map(_Row._make, stored.iterator()), lambda row: row.scenario_id):
            rows, index = list(own), 0
            while index < len(rows):
                definition, line = self._say(rows[index : index + self._reach(rows, index)])
                yield definition, line, Use(rows[index].scenario_id, rows[index].pk)
                index += len(line.steps)

    def _reach(self, rows: list[_Row], index: int) -> int:
        """Return how many steps the line that starts here might have."""
        if flow := self._flows.get(rows[index].flow_id or 0):
            return flow.length
        follower = rows[index].element_id, rows[index].position + 1
        return 1 + any((row.element_id, row.position) == follower for row in rows[index + 1 : index + 2])

    def _say(self, rows: list[_Row]) -> tuple[str, Line]:
        if (shape := tuple(map(self._shape, rows))) not in self._said:
            line = lines_of([self._step(row) for row in rows], self._ambiguous)[0]
            self._said[shape] = line.definition, line
        return self._said[shape]

    def _shape(self, row: _Row) -> str:
        fixed = ACTIONS[row.data["action"]].fixed
        values = [v if at in fixed or not isinstance(v, str) else "" for at, v in enumerate(row.data.get("values", ()))]
        flow = row.flow_id if row.flow_id in self._flows else None
        return repr((row.element_id, flow, bool(row.keyword), row.data | {"values": values}))

    def _step(self, row: _Row) -> Step:
        element, flow = self._elements.get(row.element_id or 0), self._flows.get(row.flow_id or 0)
        return Step(pk=row.pk, element=element, flow=flow, keyword=row.keyword, data=row.data)
