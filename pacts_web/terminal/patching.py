"""`pacts heals patch`: prints the approved heals as a diff of the suite in this folder, or applies it."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from execution.runs.revisions import Revision
from healing.patches.applying import Patch, make_patch
from healing.patches.folder import SuiteFolder
from healing.patches.planning import HealedUse
from healing.patches.syntax import Unpatchable
from healing.patches.uses import suite_uses
from pacts_web.terminal.checkouts import checked_out
from pacts_web.terminal.command import Exit, Options
from pacts_web.terminal.output import note, say
from pacts_web.terminal.run_options import add_revision, given_revision
from projects.errors import Refused
from projects.web.wording import counted
from recordings.branches import Origin


def add_patch_options(parser: ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="change the files, instead of printing the diff")
    parser.add_argument(
        "--server", metavar="URL", help="take the heals from this server, with the token in PACTS_TOKEN"
    )
    add_revision(parser)


def patch_suite(options: Options) -> Exit:
    folder = SuiteFolder(Path.cwd())
    patch = make_patch(_from_server(options) if options.server else _from_database(options), folder.read)
    for skip in patch.skips:
        note(str(skip), colour="yellow")
    if not patch.files:
        note("There is nothing to patch.")
    elif options.write:
        _write(folder, patch)
    else:
        _print("".join(file.diff for file in patch.files))
    return Exit.OK


def _from_database(options: Options) -> list[HealedUse]:
    project = options.chosen_project()
    return suite_uses(project, _origin(options, project.settings.main_branch).learning_branch(project))


def _from_server(options: Options) -> list[HealedUse]:
    from pacts_web.terminal.remote.server import Server

    if "project" in vars(options):
        raise Refused("With --server, the token decides the project.")
    query = _origin(options).model_dump(exclude_defaults=True)
    return Server(options.server).read(list[HealedUse], "GET", "heals/sources", params=query)


def _origin(options: Options, main_branch: str = "") -> Origin:
    revision = given_revision(options).over(Revision(branch=checked_out(Path.cwd(), main_branch)))
    return Origin(branch=revision.branch, pull_request=revision.pull_request)


def _write(folder: SuiteFolder, patch: Patch) -> None:
    try:
        folder.write(patch.files)
    except Unpatchable as error:
        raise Refused(f"No file was changed. {error}") from None
    except OSError as error:
        raise Refused(f"The files could not be written: {error.strerror}.") from None
    for file in patch.files:
        say(f"Patched {file.path} with {counted(len(file.heals), 'heal')}.")


def _print(diff: str) -> None:
    """A file or a pipe gets the exact bytes, which `git apply` needs. A terminal must not obey any of them."""
    if sys.stdout.isatty():
        say(diff.replace("\r\n", "\n").expandtabs().rstrip("\n"))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(diff.encode())
        sys.stdout.buffer.flush()
