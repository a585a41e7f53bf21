"""Lists, switches and configures skills. No route installs one."""

from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from agents.skills.documents import SkillReport, report_skills
from agents.skills.index import Index
from agents.skills.manifests import Kind
from agents.skills.switching import change_skill
from projects.api import ApiRequest, Paging, Problem, needs
from projects.models import Role

router = Router(tags=["skills"])


class SkillChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    enabled: StrictBool | None = None
    configuration: dict[str, StrictBool | int | float | str] = Field({}, description="Only the settings to change.")


@router.get("/skills", response=list[SkillReport])
def list_skills(request: ApiRequest, paging: Query[Paging], kind: Kind | None = None) -> list[SkillReport]:
    """Custom skills first, then the built-in ones by kind."""
    return paging.cut([each for each in report_skills(request.project) if kind in (None, each.kind)])


@router.get("/skills/{name}", response={200: SkillReport, 404: Problem})
def get_skill(request: ApiRequest, name: str) -> SkillReport:
    """One skill, as this project has it."""
    index = Index(request.project)
    if name not in index.entries:
        raise HttpError(404, "There is no such skill.")
    return SkillReport.of(index[name], index)


@router.patch("/skills/{name}", response={200: SkillReport, 400: Problem, 404: Problem})
@needs(Role.ADMIN)
def update_skill(request: ApiRequest, name: str, change: SkillChange) -> SkillReport:
    """Turn it on or off, or configure it. A custom one that is faulty cannot be turned on."""
    before = get_skill(request, name)
    change_skill(request.project, name, request.actor, enabled=change.enabled, configuration=change.configuration)
    is_gone = before.origin == "missing" and change.enabled is False
    return before.model_copy(update={"enabled": False}) if is_gone else get_skill(request, name)
