"""`skills_index`. A file carries a project's choices and counts. It never installs a skill."""

from agents.skills.catalogue import installed
from agents.skills.documents import SkillsIndex, skills_index
from operations.state.entries import Loaded
from operations.state.shapes import Shape
from operations.state.tables import Written
from operations.state.writer import Writer

SECTION = Shape(SkillsIndex)
CARRIED = (
    *("name", "enabled", "configuration", "manifest"),
    *("usage_count", "last_used", "fault_count", "last_fault", "last_fault_at"),
)
"""The columns of `SkillState` that `agents.skills.documents` writes and restores."""


def index(out: Writer) -> Written:
    return skills_index(out.project)


def read_skills(state: Loaded) -> SkillsIndex:
    section: SkillsIndex = state.root.take("skills_index", SECTION, SkillsIndex())
    known = installed()
    for number, skill in enumerate(section.core_skills):
        if skill.skill_name not in known:
            state.root.note(f"skills_index.core_skills[{number}]", "Left out: PACTS has no such built-in skill.")
    for number, skill in enumerate(section.custom_skills):
        if skill.enabled and skill.skill_name not in known:
            state.root.note(f"skills_index.custom_skills[{number}]", "It is on, but is not installed on this machine.")
    return section
