"""Lists incidents."""

from datetime import datetime
from typing import Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from insights.alerts.models import Event, Incident
from projects.api import ApiRequest, Paging

router = Router(tags=["alerts"])


class IncidentSummary(BaseModel):
    id: int
    event: Event
    title: str
    details: list[str]
    environment: str
    commit: str = Field(description="Where it began, if the run named one.")
    path: str = Field(description="The page that says more.")
    began_at: datetime
    closed_at: datetime | None
    ending: str
    recovered: bool = Field(description="False while it is open, and if it was closed with no proof of a fix.")


@router.get("/incidents", response=list[IncidentSummary])
def list_incidents(
    request: ApiRequest, paging: Query[Paging], status: Literal["open", "closed"] | None = None
) -> list[IncidentSummary]:
    """The newest first."""
    rows = Incident.objects.of(request.project)
    if status:
        rows = rows.filter(closed_at__isnull=status == "open")
    return [IncidentSummary.model_validate(vars(each)) for each in paging.cut(rows)]
