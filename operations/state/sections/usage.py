"""Which recordings, scenarios and step definitions use what, for the summaries of several sections."""

from collections import defaultdict
from dataclasses import dataclass, field

from bdd.definitions import Definition, definitions_of
from bdd.models import Scenario, Step
from components.models import Element, PageObject
from operations.state.writer import Writer

Distinct = defaultdict[int, dict[int, None]]
"""For each id, others in the order in which they were met."""


def _distinct() -> Distinct:
    return defaultdict(dict)


@dataclass
class Usage:
    recordings_of_element: Distinct = field(default_factory=_distinct)
    recordings_of_flow: Distinct = field(default_factory=_distinct)
    recordings_of_feature: Distinct = field(default_factory=_distinct)
    scenarios_of_feature: Distinct = field(default_factory=_distinct)
    scenarios_of_recording: Distinct = field(default_factory=_distinct)
    pages_of_scenario: Distinct = field(default_factory=_distinct)
    actions_of_scenario: Distinct = field(default_factory=_distinct)
    flows_of_recording: Distinct = field(default_factory=_distinct)


def pages(out: Writer) -> dict[int, PageObject]:
    return out.all(PageObject).in_bulk()


def elements(out: Writer) -> dict[int, Element]:
    return out.all(Element).in_bulk()


def usage(out: Writer) -> Usage:
    found, known = Usage(), out.once(elements)
    recording_of = {}
    for pk, feature, recording in (
        out.all(Scenario).order_by("position", "id").values_list("id", "feature", "recording")
    ):
        found.scenarios_of_feature[feature][pk] = None
        if recording:
            recording_of[pk] = recording
            found.recordings_of_feature[feature][recording] = found.scenarios_of_recording[recording][pk] = None
    steps = out.all(Step).order_by("scenario_id", "position")
    for scenario, element, flow, action in steps.values_list("scenario", "element", "flow", "action"):
        recording = recording_of.get(scenario)
        if element in known:
            found.pages_of_scenario[scenario][known[element].page_id] = None
        if action:
            found.actions_of_scenario[scenario][action] = None
        if recording and element:
            found.recordings_of_element[element][recording] = None
        if recording and flow:
            found.recordings_of_flow[flow][recording] = found.flows_of_recording[recording][flow] = None
    return found


def definitions(out: Writer) -> list[Definition]:
    return definitions_of(out.project)


def definition_id(definition: Definition) -> str:
    return f"stepdef_{definition.key}"


def definitions_by_step(out: Writer) -> dict[int, str]:
    """A flow's line stands for several steps, which all have its definition."""
    starts = {
        use.step_id: label for each in out.once(definitions) for label in [definition_id(each)] for use in each.uses
    }
    found, current = {}, ""
    for pk in out.all(Step).order_by("scenario_id", "position").values_list("id", flat=True):
        found[pk] = current = starts.get(pk, current)
    return found


def definitions_by_element(out: Writer) -> dict[int, list[Definition]]:
    found = defaultdict(list)
    for definition in out.once(definitions):
        for element in definition.elements:
            found[element.pk].append(definition)
    return found
