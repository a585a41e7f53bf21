from datetime import datetime
from typing import Annotated, Any, Literal, Self

from django.db.models import QuerySet
from ninja import Query, Router, Schema
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from healing import repairs, review
from healing.models import Heal
from healing.patches.uses import suite_uses
from projects.api import ApiRequest, Paging, Problem, Text, inline_enum, needs, one
from projects.errors import Refused
from projects.models import Role
from recordings.branches import Origin

router = Router(tags=["heals"])


class HealReport(BaseModel):
    id: int
    kind: Annotated[Heal.Kind, inline_enum(Heal.Kind)]
    status: str
    branch: str | None = Field(description="The only branch that it holds for, unless that is the main one.")
    element: str = Field(description="For a change or a repair, its step.")
    page: str | None
    scenario: str | None = Field(description="Of a change or a repair.")
    environment: str | None = Field(description="Where a change or a repair was found.")
    confidence: float
    is_proposal: bool
    old_locator: str | None
    new_locator: str | None
    old_effect: list[str] = Field(description="What a changed step used to do.")
    new_effect: list[str]
    diff: list[str] = Field(description="A repair's edit of its scenario. Each line starts with +, - or a space.")
    reasons: list[str] = Field(description="For a change, the differences.")
    proof: str | None
    doubt: str | None
    decided_by: str | None
    decided_at: datetime | None
    comment: str | None

    @classmethod
    def of(cls, heal: Heal) -> Self:
        return cls(
            id=heal.pk,
            status=heal.status,
            branch=heal.branch or None,
            kind=Heal.Kind(heal.kind),
            element=heal.subject,
            page=str(heal.element.page) if heal.element else None,
            scenario=str(heal.scenario) if heal.scenario else None,
            environment=str(heal.environment) if heal.environment else None,
            confidence=heal.confidence,
            is_proposal=heal.is_proposal,
            old_locator=str(heal.old_route) if heal.is_locator else None,
            new_locator=str(heal.new_route) if heal.is_locator else None,
            old_effect=heal.effect_before.lines,
            new_effect=heal.effect_after.lines,
            diff=[str(line) for line in repairs.diff_of(heal)] if heal.kind == Heal.Kind.REPAIR else [],
            proof=heal.proof or None,
            reasons=heal.reasons,
            doubt=heal.doubt or None,
            decided_by=heal.decided_by or None,
            decided_at=heal.decided_at,
            comment=heal.comment or None,
        )


class HealFilter(Paging):
    status: Annotated[Heal.Status, inline_enum(Heal.Status)] | Literal["all"] = Heal.Status.PENDING


class Decision(Schema):
    comment: Text = ""


DECIDED = {200: HealReport, 404: Problem, 409: Problem}
NO_COMMENT = Decision()


@router.get("/heals", response=list[HealReport])
def list_heals(request: ApiRequest, query: Query[HealFilter]) -> list[HealReport]:
    """The heals of every kind that wait for review, proposals included, or those of another status."""
    heals = _heals(request) if query.status == "all" else _heals(request).filter(status=query.status)
    return [HealReport.of(heal) for heal in query.cut(heals)]


@router.get("/heals/sources", response=list[dict[str, Any]])
def list_heal_sources(request: ApiRequest, origin: Query[Origin]) -> list[dict[str, Any]]:
    """Where the project's own suites build their locators, with the approved heals. `pacts heals patch` reads it."""
    return [each.dump() for each in suite_uses(request.project, origin.learning_branch(request.project))]


@router.post("/heals/{int:heal_id}/approve", response=DECIDED)
@needs(Role.REVIEWER)
def approve_heal(request: ApiRequest, heal_id: int, decision: Decision = NO_COMMENT) -> HealReport:
    """Make the new locator the element's own, accept the change, or make the repair's edit."""
    return _decide(request, heal_id, review.approve, decision)


@router.post("/heals/{int:heal_id}/reject", response=DECIDED)
@needs(Role.REVIEWER)
def reject_heal(request: ApiRequest, heal_id: int, decision: Decision = NO_COMMENT) -> HealReport:
    """Rule the new element out, call the change a bug, or stop repairing the step."""
    return _decide(request, heal_id, review.reject, decision)


@router.post("/heals/{int:heal_id}/rollback", response=DECIDED)
@needs(Role.REVIEWER)
def roll_back_heal(request: ApiRequest, heal_id: int, decision: Decision = NO_COMMENT) -> HealReport:
    """Undo an approval."""
    return _decide(request, heal_id, review.roll_back, decision)


@router.post("/heals/{int:heal_id}/reopen", response=DECIDED)
@needs(Role.REVIEWER)
def reopen_heal(request: ApiRequest, heal_id: int, decision: Decision = NO_COMMENT) -> HealReport:
    """Undo a rejection."""
    return _decide(request, heal_id, review.undo_rejection, decision)


def _heals(request: ApiRequest) -> QuerySet[Heal]:
    return Heal.objects.of(request.project).select_related(*review.SHOWN_WITH)


def _decide(request: ApiRequest, pk: int, decide: review.Decide, decision: Decision) -> HealReport:
    heal = one(_heals(request), pk=pk)
    try:
        decide(heal, request.actor, decision.comment)
    except Refused as error:
        raise HttpError(409, str(error)) from None
    return HealReport.of(heal)
