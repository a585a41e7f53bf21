"""Asks Claude for better names and descriptions. It sees no test data, and changes nothing that a person wrote."""

import asyncio
import re

from django.db import transaction
from pydantic import BaseModel

from agents.llm.claude import Claude
from agents.llm.masking import mask
from agents.llm.usage import store_usage
from bdd.flows import can_have_words, has_lead
from bdd.models import Feature, Flow, Scenario, Step
from bdd.topics import own_name
from components.library import save_as
from components.models import Element
from components.naming import unused
from engine.actions.phrases import phrase
from engine.model.values import plain
from engine.network.addresses import url_pattern
from projects.config.variables import value_of
from projects.models import Variable
from recordings.models import Recording
from recordings.pipeline import log

MOST_SCENARIOS = 8
MOST_STEPS = 80
INSTRUCTIONS = """\
You name the parts of a browser test as a good QA engineer would. Typed and expected values are withheld as "…".

Give the feature a name of two to four words for the part of the product, and one sentence on what it covers. Name \
each scenario by the behaviour that it shows, in at most ten words, and describe it in one sentence. Claim nothing \
that its steps do not check. Name each listed element in one to four words, without its noun. Give each listed flow a \
phrase that starts with "I", has only words, leaves out the word "with", and ends in "as" or "for" exactly if the \
present one does. Leave out whatever you cannot improve."""


class Named(BaseModel):
    id: int
    name: str


class Described(Named):
    description: str


class Names(BaseModel):
    feature_name: str
    feature_description: str
    scenarios: list[Described]
    elements: list[Named]
    flows: list[Named]


def suggest_names(recording: Recording, claude: Claude) -> None:
    project = recording.project
    scenarios = list(recording.scenarios.select_related("feature")[:MOST_SCENARIOS])
    if not scenarios:
        return
    names = asyncio.run(claude.ask("naming", INSTRUCTIONS, _prompt_data(recording, scenarios), Names))
    store_usage(project, "", claude)
    with transaction.atomic():
        project.lock()
        # The recording may have been deleted, or uploaded again, while Claude was thinking.
        if names and Recording.objects.of(project).filter(pk=recording.pk, digest=recording.digest).exists():
            _apply(recording, names)
            log(recording, "Claude suggested names and descriptions.")


def _prompt_data(recording: Recording, scenarios: list[Scenario]) -> dict[str, object]:
    secrets = [value_of(each) for each in Variable.objects.of(recording.project).filter(is_secret=True)]

    def safe(text: str) -> str:
        return mask(text, secrets)[:200]

    def told(scenario: Scenario) -> dict[str, object]:
        steps = [safe(_without_data(step)) for step in scenario.steps.select_related("element")[:MOST_STEPS]]
        return {"id": scenario.pk, "name": safe(scenario.name), "steps": steps}

    return {
        "feature": safe(scenarios[0].feature.name),
        "scenarios": [told(scenario) for scenario in scenarios],
        "elements": [
            {"id": each.pk, "name": safe(str(each)), "selector": safe(str(each.primary))}
            for each in _guessed(recording)
        ],
        "flows": [{"id": flow.pk, "name": safe(flow.words)} for flow in _unnamed(recording)],
    }


def _without_data(row: Step) -> str:
    step = row.step
    values = [url_pattern(plain(step.values[0]))] if step.action == "goto" else ["…"] * len(step.values)
    return phrase(step.model_copy(update={"values": tuple(values), "options": {}}))


def _guessed(recording: Recording) -> list[Element]:
    elements = Element.objects.of(recording.project).filter(steps__scenario__recording=recording, name_is_guess=True)
    return list(elements.distinct()[:40])


def _unnamed(recording: Recording) -> list[Flow]:
    flows = Flow.objects.of(recording.project).filter(steps__scenario__recording=recording)
    return list(
        flows.filter(shared=True, named_by_hand=False, is_defined=False).exclude(kind=Flow.Kind.LOGIN).distinct()[:20]
    )


def _apply(recording: Recording, names: Names) -> None:
    scenarios = recording.scenarios.select_related("feature", "test").in_bulk()
    for each in names.scenarios:
        if scenario := scenarios.get(each.id):
            has_name = bool(scenario.test and own_name(scenario.test))
            taken = set(scenario.feature.scenarios.exclude(pk=each.id).values_list("name", flat=True))
            name = "" if has_name or not _line(each.name, 150) else unused(_line(each.name, 150), taken)
            # An outline needs its rows to have one description, so only a feature's sole scenario gets a new one.
            is_described = bool(taken or (scenario.test and scenario.test.description))
            _offer(scenario, name=name, description="" if is_described else _line(each.description, 300))
    if feature := recording.feature:
        is_named = bool(recording.title or recording.given_name) or feature.recording_id != recording.pk
        name = "" if is_named else _line(names.feature_name, 100)
        _offer(feature, name=name, description="" if recording.description else _line(names.feature_description, 300))
    suggested = {each.id: _line(each.name, 60) for each in names.elements}
    for element in _guessed(recording):
        if name := suggested.get(element.pk, ""):
            save_as(element, name)
    suggested = {each.id: _line(each.name, 150) for each in names.flows}
    for flow in _unnamed(recording):
        had_lead, flow.words = has_lead(flow), suggested.get(flow.pk, "")
        if can_have_words(flow, flow.words) and has_lead(flow) == had_lead:
            flow.named_by_hand = True
            flow.save(update_fields=["words", "named_by_hand"])


def _offer(row: Feature | Scenario, **values: str) -> None:
    """Change the fields that are still as conversion left them. From then on they count as edited."""
    for field, value in values.items():
        if value and getattr(row, field) == row.given.get(field):
            setattr(row, field, value)
            row.save(update_fields=[field])


def _line(text: str, limit: int) -> str:
    return " ".join("".join(c for c in re.sub(r"\s", " ", text) if c.isprintable()).split())[:limit]
