"""The one rule for which branch is the main one: its files are the project's tests, and its runs are what counts."""

from pydantic import BaseModel, Field

from projects.errors import Refused
from projects.models import Project
from recordings.models import Recording

USUAL_MAIN = ("main", "master", "trunk")
PREFIXES = ("refs/heads/", "refs/remotes/origin/", "origin/")
DETACHED = "HEAD"
"""Stands for the branch of a checkout that is on none."""


def short_name(branch: str) -> str:
    """Return a branch's name without what git or a CI service puts before it."""
    branch = branch.strip()
    return next((branch.removeprefix(prefix) for prefix in PREFIXES if branch.startswith(prefix)), branch)


class MainBranch:
    """The branch that the setting `main_branch` names. With none set, any of the usual names, and `fallback`.

    The fallback is the repository's default branch for an import, and the branch that stands in for the history.
    """

    def __init__(self, setting: str = "", fallback: str = "") -> None:
        names = [setting] if setting.strip() else [*USUAL_MAIN, fallback]
        self.names = [name for name in map(short_name, names) if name]

    @property
    def spellings(self) -> list[str]:
        """Each way in which a run may have named it, for a query."""
        return [prefix + name for prefix in ("", *PREFIXES) for name in self.names]

    def includes(self, branch: str) -> bool:
        """Whether `branch` is the main one. What names no branch counts as that."""
        return short_name(branch) in ("", *self.names)


class Origin(BaseModel):
    """The branch that files come from, as far as their sender knows it."""

    branch: str = Field("", max_length=255, description="On any but the main branch, the files replace no test.")
    pull_request: int | None = Field(None, ge=1, lt=2**31)
    default_branch: str = Field("", max_length=255, description="The repository's, which counts as the main branch.")

    def side_branch(self, project: Project) -> str:
        """Return the name that its files are kept under, or nothing for the main branch or an unknown one."""
        if not self.branch.isprintable():
            raise Refused("A branch is one line of at most 255 characters.")
        branch = short_name(self.branch)
        is_main = MainBranch(project.settings.main_branch, self.default_branch).includes(branch)
        if is_main and self.pull_request:
            return f"{branch}#{self.pull_request}"  # A fork's pull request may come from its own main branch.
        return "" if is_main else branch

    def learning_branch(self, project: Project) -> str:
        """Return the branch that keeps what its runs learn and heal, or nothing if the project itself does.

        While none is set as the main one, a branch from which all the project's files came is taken for that.
        """
        branch = self.side_branch(project)
        if not branch or self.pull_request or project.settings.main_branch.strip():
            return branch
        tests = Recording.objects.of(project).filter(is_branch_copy=False)
        return "" if list(tests.order_by().values_list("branch", flat=True).distinct()[:2]) == [branch] else branch
