"""Reads which repository and branch a file is in. It reads git's own files, since a job may have no git to run."""

import os
import re
from pathlib import Path

from recordings.branches import DETACHED, MainBranch
from recordings.entries import Root
from recordings.locations import DISK, REPOSITORY

WORKSPACES = {"GITHUB_ACTIONS": "GITHUB_WORKSPACE", "GITLAB_CI": "CI_PROJECT_DIR", "JENKINS_URL": "WORKSPACE"}
"""Where each service puts a job's files, which may come without their `.git`."""
ORIGIN_URL = re.compile(r'^\s*\[remote "origin"\][^\[]*?^\s*url\s*=\s*(\S+)', re.MULTILINE)


def root_of(path: Path) -> Root:
    folder = Path(os.path.realpath(path.parent))
    if top := _top_of(folder):
        return Root(REPOSITORY + _repository_name(top), top)
    given = (os.environ.get(variable) for service, variable in WORKSPACES.items() if os.environ.get(service))
    for workspace in (Path(os.path.realpath(each)) for each in given if each):
        if folder.is_relative_to(workspace):
            return Root(REPOSITORY, workspace)
    return Root(DISK, Path(folder.anchor))


def branch_at(path: Path) -> str:
    """Return the branch that is checked out where the file or folder lies, or nothing outside a repository."""
    top = _top_of(Path(os.path.realpath(path)))
    if not top or not (head := _text(_git_folder(top) / "HEAD")):
        return ""
    branch = head.removeprefix("ref: refs/heads/")
    # A repository that keeps its references in a table has ".invalid" here.
    return DETACHED if branch in (head, ".invalid") else branch


def default_branch_at(path: Path) -> str:
    top = _top_of(Path(os.path.realpath(path)))
    head = _text(_shared_folder(top) / "refs/remotes/origin/HEAD") if top and _repository_name(top) else ""
    return os.environ.get("CI_DEFAULT_BRANCH") or head.removeprefix("ref: refs/remotes/origin/")


def checked_out(path: Path, main_branch: str) -> str:
    """Return the branch to give a run of the checkout. `main_branch` is the project's setting.

    It is none for a default branch of an unusual name, since only the checkout knows that it is the main one.
    """
    branch = branch_at(path)[:255]
    is_main = MainBranch(main_branch, default_branch_at(path)).includes(branch)
    return "" if branch == DETACHED or (is_main and not MainBranch(main_branch).includes(branch)) else branch


def _top_of(folder: Path) -> Path | None:
    return next((each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None)


def _repository_name(top: Path) -> str:
    """Only the last part of the address, which is the same over SSH and HTTPS and holds no token."""
    found = ORIGIN_URL.search(_text(_shared_folder(top) / "config"))
    if not found or ":" not in found[1][2:]:
        return ""
    return re.split(r"[/:]", found[1].rstrip("/"))[-1].removesuffix(".git").lower()[:200]


def _git_folder(top: Path) -> Path:
    """In a worktree or a submodule, `.git` is a file that names the folder."""
    return top / (_text(top / ".git").removeprefix("gitdir: ") or ".git")


def _shared_folder(top: Path) -> Path:
    return _git_folder(top) / _text(_git_folder(top) / "commondir")


def _text(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except (OSError, ValueError):
        return ""
