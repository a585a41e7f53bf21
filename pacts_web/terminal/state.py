"""The flags that ask for `state.json`, and the run that `pacts fix` and `pacts retest` are about."""

from argparse import ArgumentParser
from pathlib import Path

from execution.fixes.state_folder import StateFolder
from execution.models import Run
from pacts_web.terminal.command import Options
from projects.errors import Refused
from projects.models import Project

DEFAULT_FOLDER = Path("test-artifacts")


def add_state(parser: ArgumentParser) -> None:
    parser.add_argument("--state", action="store_true", help=f"keep {DEFAULT_FOLDER}/state.json up to date")
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="the same, in this folder")


def add_run(parser: ArgumentParser) -> None:
    explanation = "the run's ID (default: with --state the one in state.json, or else the project's latest)"
    parser.add_argument("req_id", nargs="?", metavar="REQ_ID", help=explanation)


def state_folder(options: Options) -> StateFolder | None:
    return StateFolder(options.state_dir or DEFAULT_FOLDER) if options.state or options.state_dir else None


def chosen_run(project: Project, req_id: str | None, folder: StateFolder | None = None) -> Run:
    runs = Run.objects.of(project).select_related("project")
    if req_id is None and folder and not (req_id := folder.run_id()):
        raise Refused(f"{folder.file} names no run. Give the run's ID.")
    if req_id is None:
        run = runs.filter(suite="").first()
    else:
        run = runs.filter(req_id=req_id.strip()).first() if req_id.strip().isprintable() else None
    if run is None:
        raise Refused(f"The project {project} has no run {'yet' if req_id is None else repr(req_id)}.")
    return run
