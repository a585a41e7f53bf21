"""The distinct step definitions of a project, and where each is used. They follow from the steps, so none is stored."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import uuid4

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from bdd.export.source import Names
from bdd.lines import Line, Role, lines_of, quoted_name
from bdd.models import Flow, Scenario, Step
from bdd.patterns import parameter_name
from bdd.selection import HEAVY
from components.descriptions import Namesakes, namesakes
from components.models import Element, PageObject
from engine.actions import ACTIONS
from engine.model.literals import written
from projects.models import Project

Row = tuple[int, int, int, int | None, int | None, str, str]
"""A step's id, scenario, position, element, flow, keyword and data as JSON. Models would be too slow for so many."""
Label = tuple[str, str, str]
"""What Gherkin says of an element: its name, its noun and, only where it has a namesake, its page."""

IN_ORDER = itemgetter(1, 2)
ELEMENT_FIELDS = ("id", "page_id", "name", "noun")
PAGE_FIELDS = ("id", "name", "pattern", "region")
ONE_TEXT = re.compile(r'"values": \["(?:[^"\\]++|\\.)*+"\]')
"""The values of a step that has one plain text, as both databases write them. Decoding each would take much longer."""
NAME, PAGE = f"n{uuid4().hex}", f"p{uuid4().hex}"
"""Placeholders for the names of an element and its page, which no step's own text has."""


class Use(NamedTuple):
    scenario_id: int
    step_id: int
    """The first step of the line."""


def definition_key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


class _Group(NamedTuple):
    """Lines of one shape, on elements with one label."""

    sample: Line
    label: Label | None
    first: list[Row]
    """The steps of its first line."""
    starts: list[Row]
    """The first step of each of its lines."""


class Definition:
    """The lines that read the same apart from their data."""

    def __init__(self, index: "_StepIndex", first: _Group) -> None:
        self.sample = first.sample
        """A line like its own. It may have placeholders for names, which `with_names` replaces."""
        self._index, self._label, self._groups = index, first.label, [first]
        self._text = self.with_names(first.sample.definition)
        self.total = len(first.starts)

    def add(self, group: _Group) -> None:
        self._groups.append(group)
        self.total += len(group.starts)

    def __str__(self) -> str:
        return self._text

    def with_names(self, text: str) -> str:
        if self._label is None:
            return text
        name, _, page = self._label
        text = text.replace(f'"{NAME}"', quoted_name(name))
        text = text.replace(f'"{PAGE}"', written(page)) if page else text
        return text.replace(NAME, parameter_name(name)) if NAME in text else text

    @property
    def key(self) -> str:
        return definition_key(self._text)

    @cached_property
    def line(self) -> Line:
        """The first of the lines that it serves."""
        return self._index.line_of(self._groups[0].first)

    @cached_property
    def uses(self) -> list[Use]:
        starts = sorted((row for group in self._groups for row in group.starts), key=IN_ORDER)
        return [Use(row[1], row[0]) for row in starts]

    @cached_property
    def elements(self) -> list[Element]:
        """Those of all its lines. Pages may each have an element of the same name."""
        rows = sorted((row for group in self._groups for row in (*group.first, *group.starts)), key=IN_ORDER)
        return [self._index.element(pk) for pk in dict.fromkeys(row[3] for row in rows) if pk]

    @property
    def page(self) -> PageObject | None:
        return self._index.page_of(self._first_element) if self._first_element else None

    @property
    def _first_element(self) -> int | None:
        return next((row[3] for row in self._groups[0].first if row[3]), None)

    @property
    def flow(self) -> Flow | None:
        return self.sample.flow

    @property
    def parameters(self) -> list[str]:
        return [*(slot.name for slot in self.line.slots if slot.role is not Role.ELEMENT), *self.line.defaults]

    @property
    def method(self) -> str:
        """What an export calls a flow, unless its class already has that name."""
        return Names().add(self.flow.method_words, "steps") if self.flow else ""

    @property
    def scenarios(self) -> int:
        return len({use.scenario_id for use in self.uses})

    def mentions(self, words: str) -> bool:
        page = self._index.page_name(self._first_element) if self._first_element else ""
        text = f"{self} {page} {self.method}".casefold()
        return all(word in text for word in words.casefold().split())


def definitions_of(
    project: Project, elements: Iterable[Element] | None = None, ambiguous: Namesakes | None = None
) -> list[Definition]:
    """Return them with the most used first. With `elements`, only the lines that use one of those count."""
    steps, used = Step.objects.of(project), Element.objects.of(project)
    if elements is not None:
        flows = steps.filter(element__in=elements, flow__shared=True).values("flow")
        steps = steps.filter(Q(element__in=elements) | Q(flow__in=flows))
        used = used.filter(pk__in=steps.values("element"))
    index = _StepIndex(project, steps, used, namesakes(project) if ambiguous is None else ambiguous)
    found: dict[str, Definition] = {}
    for group in index.groups():
        new = Definition(index, group)
        if (known := found.setdefault(str(new), new)) is not new:
            known.add(group)
    return sorted(found.values(), key=lambda each: (-each.total, str(each)))


def lines_at(project: Project, uses: Sequence[Use]) -> list[Line]:
    scenarios = Scenario.objects.of(project).filter(pk__in={use.scenario_id for use in uses})
    steps = Step.objects.of(project).filter(scenario__in=scenarios).order_by("scenario_id", "position")
    related = steps.select_related("element__page", "flow", "scenario__feature", "scenario__recording")
    rows, ambiguous = related.defer(*(f"scenario__{name}" for name in HEAVY)), namesakes(project)
    lines = (line for _, own in groupby(rows, lambda row: row.scenario_id) for line in lines_of(list(own), ambiguous))
    wanted = {use.step_id for use in uses}
    return [line for line in lines if line.steps[0].pk in wanted]


class _StepIndex:
    """Groups many steps into lines. Most differ only in their data and element, so each shape is worked out once."""

    def __init__(
        self, project: Project, steps: QuerySet[Step], elements: QuerySet[Element], ambiguous: Namesakes
    ) -> None:
        fields = ("pk", "scenario", "position", "element", "flow", "keyword", Cast("data", TextField()))
        rows = list(steps.order_by().values_list(*fields))
        element_rows = list(elements.order_by().values_list(*ELEMENT_FIELDS))
        self._pages = {row[0]: row for row in PageObject.objects.of(project).order_by().values_list(*PAGE_FIELDS)}
        # A run may delete an element or a page between these queries.
        self._elements = {row[0]: row for row in element_rows if row[1] in self._pages}
        self._labels: dict[int | None, Label | None] = {
            pk: (name, noun, self._pages[page][1] if (name, noun) in ambiguous else "")
            for pk, page, name, noun in self._elements.values()
        }
        self._labels[None] = None
        self._rows: list[Row] = [row for row in rows if row[3] in self._labels]
        self._rows.sort(key=IN_ORDER)
        self._flows: dict[int | None, Flow] = {each.pk: each for each in Flow.objects.of(project).filter(shared=True)}
        self._ambiguous = ambiguous
        self._shapes = _shapes({row[6] for row in self._rows})
        self._samples: dict[object, Line] = {}

    def groups(self) -> Iterable[_Group]:
        """Return the groups in the order of their first lines."""
        groups: dict[object, _Group] = {}
        rows, shapes, at = self._rows, self._shapes, 0
        while at < len(rows):
            _, scenario, position, element, flow, _, data = row = rows[at]
            key: object
            if flow in self._flows:
                length = self._flows[flow].length or json.loads(data).get("flow", {}).get("length", 1)
                reach = [each for each in rows[at : at + length] if each[1] == scenario]
                key = tuple([(each[3], each[4], bool(each[5]), shapes[each[6]]) for each in reach])
            elif at + 1 < len(rows) and (after := rows[at + 1])[1:4] == (scenario, position + 1, element):
                # A click and the input that follows it may be one line.
                reach, key = [row, after], (self._labels[element], shapes[data], shapes[after[6]], bool(after[5]))
            else:
                reach, key = [row], (self._labels[element], shapes[data])
            group = groups.get(key) or groups.setdefault(key, self._group(reach))
            group.starts.append(row)
            at += len(group.first)
        return groups.values()

    def line_of(self, rows: list[Row]) -> Line:
        steps = [self._step(row, self.element(row[3]) if row[3] else None, self._flows.get(row[4])) for row in rows]
        return lines_of(steps, self._ambiguous)[0]

    def element(self, pk: int) -> Element:
        element = Element.from_db("default", ELEMENT_FIELDS, self._elements[pk])
        element.page = self.page_of(pk)
        return element

    def page_of(self, element_id: int) -> PageObject:
        return PageObject.from_db("default", PAGE_FIELDS, self._pages[self._elements[element_id][1]])

    def page_name(self, element_id: int) -> str:
        return str(self._pages[self._elements[element_id][1]][1])

    def _group(self, rows: list[Row]) -> _Group:
        """Start a group with the line that these steps begin with."""
        label = None if rows[0][4] in self._flows else self._labels[rows[0][3]]
        sample = self._sample(rows, label) if label else self.line_of(rows)
        return _Group(sample, label, rows[: len(sample.steps)], [])

    def _sample(self, rows: list[Row], label: Label) -> Line:
        _, noun, page = label
        key = noun, bool(page), *((self._shapes[row[6]], bool(row[5])) for row in rows)
        if key not in self._samples:
            element = Element(pk=0, name=NAME, noun=noun, page=PageObject(name=PAGE))
            self._samples[key] = lines_of([self._step(row, element) for row in rows], [(NAME, noun)] if page else [])[0]
        return self._samples[key]

    @staticmethod
    def _step(row: Row, element: Element | None, flow: Flow | None = None) -> Step:
        return Step(pk=row[0], element=element, flow=flow, keyword=row[5], data=json.loads(row[6]))


def _shapes(texts: set[str]) -> dict[str, str]:
    """Map steps' data, as JSON, to a text that is equal for those which differ only in what they type or expect."""
    shapes, takes_any_text = {}, dict[str, bool]()
    for text in texts:
        blanked = ONE_TEXT.sub('"values": [""]', text)
        if blanked not in takes_any_text:
            action = ACTIONS[json.loads(blanked)["action"]]
            takes_any_text[blanked] = not (action.fixed or action.numeric)
        shapes[text] = blanked if takes_any_text[blanked] else text
    return shapes
