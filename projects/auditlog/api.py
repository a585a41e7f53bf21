"""Lists and exports the audit log."""

from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from ninja import Query, Router, Schema
from pydantic import Field

from projects.api import ApiRequest, Paging, Text, needs
from projects.auditlog.exporting import as_csv
from projects.auditlog.reading import matching
from projects.models import AuditEvent, Role

router = Router(tags=["audit"])

CSV = {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}


class AuditFilter(Schema):
    q: Text = Field("", description="Words that must all occur in the event.")
    actor: Text = ""
    action: Text = Field("", description="A whole action, or the part before its dot.")
    since: date | None = None
    until: date | None = None
    after_id: int = Field(0, ge=0, lt=2**53, description="Only events with a higher id.")


class AuditEntry(Schema):
    id: int
    at: datetime
    actor: str
    action: str
    subject: str
    before: Any
    after: Any
    reason: str


@router.get("/audit", response=list[AuditEntry])
@needs(Role.ADMIN)
def list_audit_events(request: ApiRequest, wanted: Query[AuditFilter], paging: Query[Paging]) -> list[AuditEvent]:
    """Who changed what, from what to what, and why. The newest comes first."""
    return paging.cut(_events(request, wanted))


@router.get("/audit.csv", response={200: None}, openapi_extra={"responses": CSV})
@needs(Role.ADMIN)
def export_audit_events(request: ApiRequest, wanted: Query[AuditFilter]) -> FileResponse:
    """Every event that matches."""
    return as_csv(_events(request, wanted), request.project.slug)


def _events(request: ApiRequest, wanted: AuditFilter) -> QuerySet[AuditEvent]:
    later = AuditEvent.objects.of(request.project).filter(pk__gt=wanted.after_id)
    return matching(later, **wanted.model_dump(exclude={"after_id"}))
