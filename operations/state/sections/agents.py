"""`agent_registry`: the tasks of the pipeline. An import keeps them as history, and starts none."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from django.db.models import Model, Q
from pydantic import AfterValidator, Field

from agents.models import Message, ModelCall, Task
from execution.models import Run, ScenarioResult
from operations.state.columns import Json, Link, Plain, plain
from operations.state.entries import Loaded, Row
from operations.state.sections.runs import seconds
from operations.state.shapes import TEXT
from operations.state.tables import Column, Stored, Summary, Table, Written
from operations.state.writer import Writer
from recordings.models import Recording

SUBJECTS: dict[str, type[Model]] = {
    **dict.fromkeys((*Task.CONVERSION, Task.Kind.NAMING), Recording),
    **dict.fromkeys((Task.Kind.PLANNING, Task.Kind.DIGEST), Run),
    Task.Kind.EXECUTION: ScenarioResult,
}
Kind = Annotated[str, AfterValidator(lambda kind: {"bdd_conversion": Task.Kind.BDD}.get(kind, kind))]
Rounded = Annotated[float, Field(ge=0, le=10**9), AfterValidator(round)]
SCHEDULING = dict.fromkeys(
    ("rank", "request", "group", "limit", "overrides", "inline", "retry_at"),
    "It matters only to a task that is yet to run.",
)


class Subject(Column):
    key, fields = "subject", ("subject_id",)

    def write(self, row: Stored, out: Writer) -> Any:
        return out.label(SUBJECTS[row["kind"]], row["subject_id"]) if row["kind"] in SUBJECTS else None

    def read(self, row: Row, state: Loaded) -> None:
        label, model = row.take(self.key, TEXT), SUBJECTS.get(row["kind"])
        row.values["subject_id"] = (label and model and state.find(model, label, row, self.key)) or 0


class Errors(Plain):
    def write(self, row: Stored, out: Writer) -> Any:
        return [row[self.name]] if row[self.name] else []

    def kept(self, given: Any, checked: Any, row: Row, state: Loaded) -> Any:
        return "\n".join(map(str, checked))


class Priority(Plain):
    def write(self, row: Stored, out: Writer) -> Any:
        return Task.Priority(row[self.name]).name.lower()

    def kept(self, given: Any, checked: Any, row: Row, state: Loaded) -> Any:
        return Task.Priority[checked.upper()].value


class Dependencies(Plain):
    """A task follows at most one other."""

    def write(self, row: Stored, out: Writer) -> Any:
        return out.labels(Task, [row[self.name]])

    def kept(self, given: Any, checked: Any, row: Row, state: Loaded) -> Any:
        if len(given) > 1:
            row.note(self.key, "Only the first is kept.")
        return state.find(Task, given[0], row, f"{self.key}[0]") if given else None


def _about_tasks(rows: Sequence[Stored], out: Writer) -> Iterator[Written]:
    for row in rows:
        yield {
            "task": Task.Kind(row["kind"]).label,
            "pid": Task(owner=row["owner"]).pid,
            "duration_seconds": seconds(row["started_at"], row["finished_at"]),
        }


def _tasks(id_key: str, kind_key: str, where: Q) -> Table:
    columns = [
        Plain(kind_key, "kind", shape=Kind),
        Subject(),
        Plain("status", shape=str),
        Priority("priority", shape=Literal["low", "normal", "high"]),
        Dependencies("dependencies", "follows", shape=list[str]),
        *plain("owner attempts queued_at started_at last_heartbeat=heartbeat_at completed_at=finished_at"),
        Errors("errors", "error", shape=list[Any]),
        Plain("resource_usage.memory_mb", shape=Rounded),
        Plain("resource_usage.cpu_percent", shape=Rounded),
        Json("messages", list[Message]),
        Summary(_about_tasks),
    ]
    return Table(Task, columns, id_key, "task", where=where, left_out=SCHEDULING)


def communication_log(out: Writer) -> list[Written]:
    """The messages themselves stand with their tasks."""
    return [
        {
            "message_id": f"{(sender := out.label(Task, pk))}_msg_{number}",
            "from": sender,
            "to": "orchestrator",
            "message_type": message["type"],
            "timestamp": message.get("timestamp"),
            "payload_hash": f"sha256:{hashlib.sha256(out.veil.masked(message['text']).encode()).hexdigest()}",
        }
        for pk, messages in out.all(Task).values_list("id", "messages")
        for number, message in enumerate(messages, 1)
    ]


ACTIVE_AGENTS = _tasks("agent_id", "agent_type", Q(status=Task.Status.RUNNING))
TASK_QUEUE = _tasks("task_id", "task_type", Q(status=Task.Status.QUEUED))
AGENT_HISTORY = _tasks("agent_id", "agent_type", ~Q(status__in=Task.UNFINISHED))

MODEL_CALLS = Table(
    ModelCall,
    [
        *plain("run_id=req_id purpose model outcome input_tokens output_tokens started_at duration_ms created_at"),
        Link("attempt_id", "result_id", to=ScenarioResult),
    ],
)
