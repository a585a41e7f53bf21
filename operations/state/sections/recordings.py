"""`recording_index`: the recordings as they were read, and what they have in common."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Annotated, Literal

from django.db.models import Q
from pydantic import Field

from bdd.flows import Parameter
from bdd.models import Flow, Scenario, Step
from components.models import Element, PageObject
from engine.actions import ACTIONS
from operations.state.document import Document
from operations.state.entries import Entry, Json, Row
from operations.state.fields import StepData
from operations.state.sections import usage
from operations.state.writer import Writer, once
from recordings.models import Attachment, LogEntry, Problem, RecordedAction, RecordedTest, Recording


class ActionEntry(Entry, model=RecordedAction, prefix="action", parent="test"):
    KEYS = "action_id=label line_number=line comment superseded step=data"
    IS_ORDERED = True
    data: StepData

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        return {"data": out.masker.step(row["data"])}


class RecordedTestEntry(Entry, model=RecordedTest, prefix="test", parent="recording"):
    KEYS = "test_id=label name position line_number=line description skipped discarded origin tags actions"
    tags: list[str]
    actions: list[ActionEntry]


class ProblemEntry(Entry, model=Problem, parent="recording"):
    KEYS = "line_number=line message blocking fatal is_conflict waived_by test_id"


class AttachmentEntry(Entry, model=Attachment, parent="recording"):
    """Its file travels even without the evidence, since a test needs it."""

    KEYS = "name file=artifact"

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        return {"artifact": row["artifact"] if out.add_file(row["artifact"], is_evidence=False) else ""}

    def clean(self, document: Document) -> None:
        if not document.use_file(self, "file", self.artifact):
            self.drop("it has no file. Attach it to the recording again.")


def _kind_of(action: str) -> str:
    if action == "goto":
        return "navigation"
    return "assertion" if ACTIONS[action].is_check else "wait" if action.startswith("wait") else action


@once
def _flow_kinds(out: Writer) -> dict[int, str]:
    return dict(out.all(Flow).exclude(kind="").values_list("id", "kind"))


class RecordingEntry(Entry, model=Recording, prefix="recording"):
    """The upload may hold passwords, so only its listing travels, in which they are masked."""

    KEYS = """recording_id=label original_file=name status ingested_by=uploaded_by ingested_at=uploaded_at
        processing_stage=stage title description base_url base_url_variable path root branch is_branch_copy
        given_name conversion_version copy_of=original tags * listing tests problems attachments"""
    name: Annotated[str, Field(min_length=1, max_length=255)]
    status: Literal["uploaded", "processing", "processed", "converted", "failed"]
    tags: list[str]
    tests: list[RecordedTestEntry]
    problems: list[ProblemEntry]
    attachments: list[AttachmentEntry]
    uploaded_by = ""

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used, pages, kinds = usage.uses(out), usage.pages(out), _flow_kinds(out)
        counts: dict[int, Counter[str]] = defaultdict(Counter)
        actions = out.all(RecordedAction).filter(test__recording__in=[row["id"] for row in rows], superseded=False)
        for recording, action in actions.values_list("test__recording", "data__action"):
            counts[recording][_kind_of(action)] += 1
        for row in rows:
            scenarios = used.scenarios_of_recording[row["id"]]
            visited = (pages[pk] for scenario in scenarios for pk in used.pages_of_scenario[scenario])
            yield {
                "file_hash": f"sha256:{hashlib.sha256(out.masker.masked(row['listing']).encode()).hexdigest()}",
                "metadata": {
                    "total_actions": counts[row["id"]].total(),
                    "action_types": dict(sorted(counts[row["id"]].items())),
                    "pages_involved": list({page.origin + page.pattern: None for page in visited if page.pattern}),
                    "duration_estimate_seconds": None,
                    "detected_pattern": next(
                        (kinds[pk] for pk in used.flows_of_recording[row["id"]] if pk in kinds), None
                    ),
                },
                "artifacts": dict.fromkeys(("actions_file", "feature_file", "step_file")),
                "converted_scenarios": out.labels(Scenario, scenarios),
            }


class IngestionLogEntry(Entry, model=LogEntry):
    KEYS = "recording_id event=message timestamp=at details.line_number=line details.stage *"
    stage = Recording.Stage.INGESTION

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        return ({"agent": f"{row['stage']}_agent"} for row in rows)


class FlowEntry(Entry, model=Flow, prefix="flow"):
    KEYS = "flow_id=label flow_name=words kind length named_by_hand parameters"
    WHERE = Q(shared=False)
    parameters: list[Parameter]
    shared = False


class SharedFlowEntry(FlowEntry):
    KEYS = f"""{FlowEntry.KEYS} is_defined text former_titles defined_in=recording line_number=line file_key
        file_digest replaced_edits *"""
    WHERE = Q(shared=True)
    former_titles: list[str]
    replaced_edits: list[str]
    shared = True

    @classmethod
    def summarize(cls, rows: Sequence[Row], out: Writer) -> Iterator[Json]:
        used, lengths = usage.uses(out), {row["id"]: row["length"] for row in rows}
        steps = out.all(Step).filter(flow__in=list(lengths)).order_by("flow_id", "scenario_id", "position")
        actions = {
            flow: [action for _, action in islice(own, lengths[flow])]
            for flow, own in groupby(steps.values_list("flow", "data__action"), lambda step: step[0])
        }
        for row in rows:
            yield {
                "action_sequence": actions.get(row["id"], []),
                "found_in_recordings": out.labels(Recording, used.recordings_of_flow[row["id"]]),
                "gherkin_background": f"Given {row['words']}",
                "extracted_as": "Step",
            }


def common_elements(out: Writer) -> list[Json]:
    used, pages, found = usage.uses(out), usage.pages(out), []
    for element in usage.elements(out).values():
        definitions = usage.definitions_by_element(out).get(element.pk)
        if len(recordings := used.recordings_of_element[element.pk]) < 2 or not definitions:
            continue
        actions = (call.step.action for call in reversed(definitions[0].line.calls) if call.element == element)
        found.append(
            {
                "element_id": out.label(Element, element.pk),
                "selector": usage.selectors(out)[element.pk][0].text,
                "action_type": next(actions, None),
                "component_type": element.noun,
                "occurrences": len(recordings),
                "found_in_recordings": out.labels(Recording, recordings),
                "reusable_component": pages[element.page_id].class_name,
                "step_definition": str(definitions[0]),
                "confidence": None,
            }
        )
    return found


def page_contexts(out: Writer) -> list[Json]:
    used, held = usage.uses(out), defaultdict(list)
    for element in usage.elements(out).values():
        held[element.page_id].append(element.pk)
    return [
        {
            "url": page.origin + page.pattern,
            "page_id": out.label(PageObject, pk),
            "page_name": page.name,
            "recordings": out.labels(Recording, sorted({r for e in held[pk] for r in used.recordings_of_element[e]})),
            "elements": out.labels(Element, held[pk]),
        }
        for pk, page in usage.pages(out).items()
        if page.pattern
    ]
