"""Replays a tree of spans through the OpenTelemetry SDK, with the times at which they took place."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from opentelemetry.context import Context
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.id_generator import IdGenerator
from opentelemetry.sdk.trace.sampling import ALWAYS_ON
from opentelemetry.trace import StatusCode, set_span_in_context

from agents.telemetry.spans import Span, Tags

EPOCH = datetime.fromtimestamp(0, UTC)
LANGSMITH_KINDS = {"run": "chain", "agent": "chain", "step": "tool", "heal": "tool", "model": "llm"}


class _DerivedIds(IdGenerator):
    def __init__(self, trace_id: str) -> None:
        self.trace_id, self.key = trace_id, ""

    def generate_trace_id(self) -> int:
        return int(self.trace_id, 16)

    def generate_span_id(self) -> int:
        return int.from_bytes(hashlib.sha256(f"{self.trace_id} {self.key}".encode()).digest()[:8])


def record(trace_id: str, root: Span, shared: Tags, *, for_langsmith: bool) -> list[ReadableSpan]:
    """Return the SDK's spans, each before its children. All have the `shared` tags."""
    ids = _DerivedIds(trace_id)
    resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME") or "pacts"})
    tracer = TracerProvider(ALWAYS_ON, resource, shutdown_on_exit=False, id_generator=ids).get_tracer("pacts")

    def replay(span: Span, parent: Context) -> Iterator[ReadableSpan]:
        end = max(span.start, span.end)
        given = shared | {"kind": span.kind, "duration_ms": round((end - span.start).total_seconds() * 1000)}
        tags = {name: value for name, value in (given | span.tags).items() if value is not None and value != ""}
        if for_langsmith:
            tags |= {f"langsmith.metadata.{name}": value for name, value in tags.items() if "." not in name}
        tags["langsmith.span.kind"] = LANGSMITH_KINDS[span.kind]
        ids.key = span.key
        started = tracer.start_span(span.name, parent, attributes=tags, start_time=_nanoseconds(span.start))
        if span.error:
            started.set_status(StatusCode.ERROR, span.error)
        started.end(_nanoseconds(end))
        if isinstance(started, ReadableSpan):  # It is not with OTEL_SDK_DISABLED.
            yield started
            for child in span.children:
                yield from replay(child, set_span_in_context(started, parent))

    return list(replay(root, Context()))


def as_jsonl(spans: Iterable[ReadableSpan]) -> bytes:
    return "".join(json.dumps(_line(span)) + "\n" for span in spans).encode()


def _line(span: ReadableSpan) -> dict[str, object]:
    assert span.context and span.start_time and span.end_time
    tags = {name: value for name, value in (span.attributes or {}).items() if not name.startswith("langsmith.")}
    return {
        "trace_id": f"{span.context.trace_id:032x}",
        "span_id": f"{span.context.span_id:016x}",
        "parent_span_id": span.parent and f"{span.parent.span_id:016x}",
        "name": span.name,
        "kind": tags.pop("kind", None),
        "start_time": _moment(span.start_time),
        "end_time": _moment(span.end_time),
        "duration_ms": tags.get("duration_ms"),
        "error": span.status.description,
        "tags": tags,
    }


def _nanoseconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(microseconds=1) * 1000


def _moment(nanoseconds: int) -> str:
    return f"{EPOCH + timedelta(microseconds=nanoseconds // 1000):%Y-%m-%dT%H:%M:%S.%fZ}"
