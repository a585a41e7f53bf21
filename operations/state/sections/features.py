"""`bdd_registry`: features, and scenarios with every step written out."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal

from django.db.models import Prefetch
from typing_extensions import TypedDict

from bdd.layout import Block, arranged
from bdd.lines import step_keywords
from bdd.models import BranchFingerprint, Feature, Fingerprint, Scenario, Step, StepEffect
from components.descriptions import namesakes
from engine.actions.phrases import BadPhrase, phrase, read_phrase
from engine.model import snapshots, steps
from engine.model.effects import Effect
from engine.model.literals import as_cell, unescape
from engine.model.locators import Locator
from engine.model.plans import Route
from execution.models import Run, ScenarioResult
from insights.bulk import batches
from operations.state.document import Document
from operations.state.entries import UNSET, Entry, Json, Row
from operations.state.fields import Count, Name, Photo, Share, StepData
from operations.state.sections import usage
from operations.state.sections.library import ElementEntry
from operations.state.sections.recordings import ActionEntry
from operations.state.writer import Writer, once
from recordings.formats.gherkin import KEYWORDS
from recordings.models import RecordedAction, Recording

STEP_TYPES = ("Given", "When", "Then")
OUTCOMES = {"pass": "passed", "fail": "failed", "partial": "skipped", "running": "running"}


class AsConverted(TypedDict, total=False):
    """What a recording gave a feature or a scenario, before anybody edited it."""

    name: str
    description: str
    tags: list[str]
    position: Count
    skipped: bool
    origin: str


class SuiteCall(TypedDict, total=False):
    """The call that a step of a team's own suite is."""

    key: str
    locator: Locator


def seconds(start: datetime | None, end: datetime | None) -> float | None:
    return round((end - start).total_seconds(), 3) if start and end else None


def _digest(text: str, exact: dict[str, Any] | None) -> str:
    return hashlib.sha256(json.dumps([text, exact], sort_keys=True).encode()).hexdigest()[:8]


@lru_cache(maxsize=4096)
def steps_in(text: str) -> list[steps.Step] | None:
    return read_phrase(text)


def data_of(step: steps.Step) -> dict[str, Any]:
    return step.model_copy(update={"target": None}).dump()


def step_types(scenario: Sequence[tuple[Json, str]]) -> list[str]:
    """Return the type of each of a scenario's steps, given its data and the keyword that a person chose."""
    types, current = [], ""
    for (_, chosen), keyword in zip(scenario, step_keywords([Step(data=data) for data, _ in scenario]), strict=True):
        current = keyword if keyword in STEP_TYPES else current
        types.append((chosen if chosen in STEP_TYPES else current).lower())
    return types


@once
def _types_by_step(out: Writer) -> dict[int, str]:
    own: dict[int, dict[int, tuple[dict[str, Any], str]]] = defaultdict(dict)
    rows = out.all(Step).order_by("scenario_id", "position").values_list("scenario", "id", "data__action", "keyword")
    for scenario, pk, action, keyword in rows:
        own[scenario][pk] = {"action": action}, keyword
    return {pk: kind for held in own.values() for pk, kind in zip(held, step_types(list(held.values())), strict=True)}


@once
def _definitions_by_step(out: Writer) -> dict[int, str]:
    """Return each step's definition. A flow's line stands for several steps, which all have its definition."""
    starts: dict[int, str] = {}
    for definition in usage.definitions(out):
        starts |= dict.fromkeys((use.step_id for use in definition.uses), usage.definition_id(definition))
    found, current = {}, ""
    for pk in out.all(Step).order_by("scenario_id", "position").values_list("id", flat=True):
        found[pk] = current = starts.get(pk, current)
    return found


class FingerprintEntry(Entry, model=Fingerprint, parent="step"):
    KEYS = "selector_id digest seen_at match baseline photo fingerprint=data"
    match: Share
    baseline: snapshots.ElementSnapshot
    photo: Photo
    data: snapshots.Fingerprint


class BranchFingerprintEntry(Entry, model=BranchFingerprint, parent="step"):
    KEYS = "branch route=route_data is_discovered seen_at photo fingerprint=data"
    route_data: Route
    photo: Photo
    data: snapshots.Fingerprint


class EffectEntry(Entry, model=StepEffect, parent="step"):
    KEYS = "environment_id branch updated_at effect=data"
    data: Effect


class StepEntry(Entry, model=Step, prefix="step", parent="scenario"):
    """A step travels as its text. `text_digest` tells an edit to that from a new name for its element.

    `exact` is there only for the rare step whose text does not read back as the step.
    """

    KEYS = """step_id=label step_type step_text text_digest exact * element_id flow_id source_action=action
        line_number=line placed by_hand comment call keyword fingerprints branch_fingerprints effects"""
    CONVERTED = ("data",)
    IS_ORDERED = True
    step_type: Literal["given", "when", "then", "and", "but"] | None = None
    step_text: str
    text_digest: str | None = None
    exact: Any = None
    call: SuiteCall
    element: ElementEntry | None
    keyword: Literal[("", *KEYWORDS)]  # type: ignore[valid-type]
    fingerprints: list[FingerprintEntry]
    branch_fingerprints: list[BranchFingerprintEntry]
    effects: list[EffectEntry]
    is_edited = False
    parsed: steps.Step
    """Set by `completion`."""

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        element, data = usage.elements(out).get(row["element"]), out.masker.step(row["data"])
        target = element and steps.Target(name=element.name, noun=element.noun)
        text = out.masker.masked(phrase(steps.Step.model_validate(data | {"target": target})))
        exact: Json | None = data
        with suppress(BadPhrase):
            reads_back = [data_of(each) for each in steps_in(text) or ()] == [data]
            exact = None if reads_back else out.masker.masked(data)
        keys = {"step_type": _types_by_step(out)[row["id"]], "step_text": text, "text_digest": _digest(text, exact)}
        return keys if exact is None else keys | {"exact": exact}

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        return ({"step_definition_id": _definitions_by_step(out).get(row["id"])} for row in rows)

    def clean(self, document: Document) -> None:
        self.is_edited = self.text_digest != _digest(self.step_text, self.exact)
        if self.exact is not None and not self.is_edited and self.validated("exact", self.exact, StepData):
            self.data = self.exact


class FeatureEntry(Entry, model=Feature, prefix="feat"):
    KEYS = """feature_id=label feature_name=name description tags * named_by_recording=recording branch runner topic
        background_steps=background typed typed_digest as_converted=given"""
    name: Name
    tags: list[str]
    given: AsConverted

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used = usage.uses(out)
        for row in rows:
            yield {
                "source_recordings": out.labels(Recording, used.recordings_of_feature[row["id"]]),
                "scenarios": out.labels(Scenario, used.scenarios_of_feature[row["id"]]),
                **dict.fromkeys(("file_path", "created_at", "created_by")),
            }


@once
def _outlines(out: Writer) -> list[Block]:
    ambiguous, found = namesakes(out.project), []
    own = Prefetch("steps", Step.objects.of(out.project).select_related("element__page", "flow"))
    by_feature = defaultdict(list)
    with_several = [pk for pk, held in usage.uses(out).scenarios_of_feature.items() if len(held) > 1]
    for features in batches(with_several, 100):
        rows = out.all(Scenario).filter(feature__in=features).order_by("feature_id", "position", "id")
        for scenario in rows.prefetch_related(own):
            by_feature[scenario.feature_id].append(scenario)
    for pk in sorted(by_feature):
        found += [block for block in arranged(Feature(pk=pk), by_feature[pk], ambiguous).blocks if block.columns]
    return found


@once
def _in_outlines(out: Writer) -> set[int]:
    return {row.scenario.pk for block in _outlines(out) for row in block.rows}


class ScenarioEntry(Entry, model=Scenario, prefix="scenario"):
    KEYS = """scenario_id=label scenario_name=name feature_id source_recording=recording source_test=test position tags
        description skipped origin outline arranged_by_hand quarantine.on=quarantined quarantine.owner=quarantine_owner
        quarantine.reason=quarantine_reason quarantine.automatic=quarantine_is_automatic
        quarantine.changed_at=quarantine_changed_at as_converted=given omitted_actions=omitted * steps"""
    name: Name
    tags: list[str]
    given: AsConverted
    omitted: list[ActionEntry]
    steps: list[StepEntry]
    position = UNSET
    copy_of: Entry | None = None
    """For a further row of an outline, the scenario that it was written out from."""

    @property
    def is_from_pacts(self) -> bool:
        """Whether PACTS wrote its steps, so that they are in its own phrases and not in anybody's words."""
        return any(step.text_digest is not None for step in self.steps)

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used, pages, history = usage.uses(out), usage.pages(out), defaultdict(list)
        results = out.all(ScenarioResult).filter(scenario__in=[row["id"] for row in rows], superseded=False)
        read = ("scenario_id", "run_id", "verdict", "started_at", "finished_at", "run__browser", "rca_summary", "error")
        for each in results.values_list(*read, named=True):
            history[each.scenario_id].append(
                {
                    "run_id": out.label(Run, each.run_id),
                    "status": OUTCOMES[each.verdict],
                    "duration_seconds": seconds(each.started_at, each.finished_at),
                    "executed_at": each.started_at,
                    "browser": each.run__browser,
                    "failure_reason": each.rca_summary or each.error or None,
                }
            )
        for row in rows:
            yield {
                "scenario_type": "scenario_outline" if row["id"] in _in_outlines(out) else "scenario",
                "line_number": None,
                "mapped_page_objects": [pages[pk].class_name for pk in used.pages_of_scenario[row["id"]]],
                "source_actions": out.labels(RecordedAction, used.actions_of_scenario[row["id"]]),
                "execution_history": history[row["id"]],
            }


def step_definitions(out: Writer) -> list[Json]:
    return [
        {
            "step_def_id": usage.definition_id(each),
            "step_pattern": str(each),
            "step_type": _types_by_step(out)[each.uses[0].step_id],
            "file_path": None,
            "function_name": None,
            "uses_page_object": each.page and each.page.class_name,
            "parameters": each.parameters,
            "reusable": each.scenarios > 1,
            "used_in_scenarios": out.labels(Scenario, dict.fromkeys(use.scenario_id for use in each.uses)),
            "total_uses": len(each.uses),
            "page_object_method": f"{each.page.class_name}.{each.method}" if each.page and each.method else None,
        }
        for each in usage.definitions(out)
    ]


def scenario_outlines(out: Writer) -> list[Json]:
    return [
        {
            "outline_id": f"outline_{number:03}",
            "feature_id": out.label(Feature, block.rows[0].scenario.feature_id),
            "scenario_name": block.title,
            "examples_table": {
                "headers": [column.name for column in block.columns],
                "rows": [
                    [unescape(as_cell(column.values[index])) for column in block.columns]
                    for index in range(len(block.rows))
                ],
            },
            "generated_scenarios": len(block.rows),
            "scenarios": out.labels(Scenario, (row.scenario.pk for row in block.rows)),
            "parameter_binding": None,
        }
        for number, block in enumerate(_outlines(out), 1)
    ]
