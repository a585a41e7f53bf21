"""Writes flows as text: a detected one for a person to edit, and those that a downloaded feature needs."""

import re
from collections.abc import Iterator

from bdd.flow_callers import defined, flows_called_by
from bdd.gherkin import document_text, feature_text
from bdd.implied_pages import implied_pages
from bdd.layout import lay_out
from bdd.lines import Line, Slot, lines_of
from bdd.models import Feature, Flow, Step
from components.descriptions import Namesakes, namesakes
from engine.actions.phrases import phrase
from engine.model.steps import Target
from recordings.formats.english.flow_blocks import as_comments
from recordings.formats.english.flow_titles import title_of
from recordings.formats.english.in_gherkin import WITH_A_TABLE, joined_arguments
from recordings.formats.parsed import FlowDefinition


def parameter_in_title(name: str) -> str:
    return re.sub(r"[^\w -]", "", name)


def spelled_out(line: Line, ambiguous: Namesakes) -> FlowDefinition:
    """Return a definition that gives the line of a detected flow the same steps."""
    holes = {slot.name: f"<{parameter_in_title(slot.name)}>" for slot in line.slots}
    title = "".join(holes[part.name] if isinstance(part, Slot) else part for part in line.parts)
    title = title.removesuffix(WITH_A_TABLE) + joined_arguments([(slot.name, holes[slot.name]) for slot in line.table])
    sentences = []
    for step, element, sources in line.calls:
        page = element.page.name if element and (element.name, element.noun) in ambiguous else ""
        target = Target(name=element.name, noun=element.noun, page=page) if element else None
        values = tuple(holes.get(sources.get(at, ""), value) for at, value in enumerate(step.values))
        sentences.append(phrase(step.model_copy(update={"target": target, "values": values})))
    return FlowDefinition(title, "When " + "\nAnd ".join(sentences))


def uses_of(flow: Flow) -> list[Line]:
    """Return the line of each use of a detected flow. A secret is left unsaid only if every use has that one."""
    rows = list(flow.steps.order_by("scenario_id", "position").select_related("element__page", "flow"))
    lines = _uses(rows, spell_out=False)
    return lines if len({tuple(line.defaults) for line in lines}) == 1 else _uses(rows, spell_out=True)


def _uses(rows: list[Step], *, spell_out: bool) -> list[Line]:
    return [line for line in lines_of(rows, (), spelled_out=spell_out) if line.flow]


def text_of(flow: Flow) -> FlowDefinition | None:
    """Return the flow as a person edits it. A detected one has no text once no scenario has it whole."""
    if flow.is_defined:
        return flow.definition
    return next((spelled_out(line, namesakes(flow.project)) for line in uses_of(flow)), None)


def is_spelled_out(flow: Flow, definition: FlowDefinition) -> bool:
    """Whether the definition only spells out the detected flow, as a feature downloaded from its project does."""
    rows = list(flow.steps.order_by("scenario_id", "position").select_related("element__page", "flow"))
    ambiguous, lines = namesakes(flow.project), (*_uses(rows, spell_out=False), *_uses(rows, spell_out=True))
    forms = {line.definition: line for line in lines}.values()
    return FlowDefinition(definition.title, definition.text) in [spelled_out(line, ambiguous) for line in forms]


def downloadable(feature: Feature) -> str:
    """Return the feature with the flows that it uses as comments at its end, so that another project can read it."""
    ambiguous = namesakes(feature.project)
    document = lay_out(feature, ambiguous)
    own = (line for block in document.blocks for row in block.rows for line in row.lines)
    lines = [line for line in (*document.background, *own) if line.flow]
    if not lines:
        return document_text(document) if implied_pages(feature, ambiguous) else feature_text(feature)
    detected = [spelled_out(line, ambiguous) for line in lines if line.flow and not line.flow.is_defined]
    called = list(dict.fromkeys(line.flow for line in lines if line.flow and line.flow.is_defined))
    definitions = dict.fromkeys([*detected, *_with_those_called(called, list(defined(feature.project)))])
    return "\n".join([document_text(document), *map(as_comments, definitions)])


def _with_those_called(called: list[Flow], flows: list[Flow]) -> Iterator[FlowDefinition]:
    """A flow may call another by a former title, which then needs a flow of its own."""
    inner = dict.fromkeys(flow for each in flows_called_by(called, flows).values() for flow in each)
    needed = list(dict.fromkeys([*called, *inner]))
    yield from (FlowDefinition(flow.words, flow.text) for flow in needed)
    for flow in inner:
        title = title_of(flow.words)
        for former in map(title_of, flow.former_titles):
            names = title.parameters if set(title.parameters) == set(former.parameters) else former.parameters
            values = {own: f'"<{name}>"' for own, name in zip(title.parameters, names, strict=False)}
            yield FlowDefinition(former.text, title.said_with(values))
