import sys
from argparse import REMAINDER, ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from engine.suites.launching import open_listener, with_shims
from execution.runs.revisions import Revision
from pacts_web.cli import SHELL_ENVIRONMENT
from pacts_web.terminal.checkouts import checked_out
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_json, add_project
from pacts_web.terminal.commenting import add_comment_options
from pacts_web.terminal.output import say_json
from pacts_web.terminal.reporting import add_report_options, check_reporters, check_writable, wanted_reports
from pacts_web.terminal.run_options import add_revision, given_revision, trigger
from pacts_web.terminal.run_reports import add_save
from pacts_web.terminal.suite_process import Suite, SuiteProcess
from projects.config.environments import environment_named
from projects.errors import Refused

EXAMPLES = "as in: pacts exec -- pytest, or: pacts exec -- npx playwright test"


class Command(PactsCommand):
    help = "Run a team's own Playwright suite, unchanged, with healing. It exits as the command does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_json(parser)
        add_report_options(parser)
        add_save(parser)
        add_project(parser)
        explanation = "heal by this PACTS server's memory and store the run there, with the token in PACTS_TOKEN"
        parser.add_argument("--server", metavar="URL", help=explanation)
        parser.add_argument("--environment", metavar="NAME", help="take this environment's settings and effects")
        explanation = "exit with 0 if only tests in quarantine have failed"
        parser.add_argument("--excuse-quarantined", action="store_true", help=explanation)
        add_revision(parser)
        add_comment_options(parser)
        parser.add_argument("command", nargs=REMAINDER, metavar="-- COMMAND", help=f"what runs the suite, {EXAMPLES}")

    def is_local(self, options: Options) -> bool:
        return options.server is None

    def validate(self, options: Options) -> None:
        options.command = options.command[options.command[:1] == ["--"] :]
        if not options.command:
            raise Refused(f"Give the command that runs the suite, {EXAMPLES}")
        if not which(options.command[0]):
            raise Refused(f"There is no command {options.command[0]!r} that can be run.")
        if options.server is not None and "project" in vars(options):
            raise Refused("--project does not go with --server: the token decides the project.")
        check_writable(wanted_reports(options))

    def perform(self, options: Options) -> Exit:
        sys.exit(_locally(options) if options.server is None else _with_server(options))


def _locally(options: Options) -> int:
    project = options.chosen_project(create=True)
    project.require_active()
    environment = None if options.environment is None else environment_named(project, options.environment)
    check_reporters(project, wanted_reports(options))
    revision = _revision(options, project.settings.main_branch)
    with _running(options) as suite:
        from pacts_web.terminal.suite_run import follow_locally

        return follow_locally(suite, options, project, environment, revision)


def _with_server(options: Options) -> int:
    # They bring in the HTTP client, which would slow the start of a local run.
    from pacts_web.terminal.remote.server import Server
    from pacts_web.terminal.remote.suite_store import RemoteStore

    store = RemoteStore(Server(options.server))
    store.start(environment=options.environment, trigger=trigger(), **vars(_revision(options)))
    if store.why_away:
        process = SuiteProcess()
        with process.running(options.command, SHELL_ENVIRONMENT, keeps_stdout=not options.json):
            status = process.wait(lambda: False)
        if options.json:
            say_json(store.absence().model_dump(mode="json"))
        return status
    with _running(options) as suite:
        from pacts_web.terminal.suite_run import follow_on_server

        return follow_on_server(suite, options, store)


@contextmanager
def _running(options: Options) -> Iterator[Suite]:
    """Start the command with the shims. The engine is slow to import, so import it only now, while the suite starts."""
    listener, token = open_listener()
    process, shimmed = SuiteProcess(), with_shims(SHELL_ENVIRONMENT, listener, token)
    with listener, process.running(options.command, shimmed, keeps_stdout=not options.json):
        yield Suite(process, listener, token)


def _revision(options: Options, main_branch: str = "") -> Revision:
    """Return what is tested, by the flags, the CI service or else the checkout."""
    return given_revision(options).over(Revision(branch=checked_out(Path.cwd(), main_branch)))
