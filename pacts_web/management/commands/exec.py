import sys
from argparse import REMAINDER, ArgumentParser
from shutil import which

from engine.suites.launching import open_listener, with_shims
from pacts_web.cli import SHELL_ENVIRONMENT
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_json, add_project
from pacts_web.terminal.suite_process import SuiteProcess
from projects.config.environments import environment_named
from projects.errors import Refused

EXAMPLES = "as in: pacts exec -- pytest, or: pacts exec -- npx playwright test"


class Command(PactsCommand):
    help = "Run a team's own Playwright suite, unchanged, with healing. It exits as the command does."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_json(parser)
        add_project(parser)
        parser.add_argument("--environment", metavar="NAME", help="take this environment's settings and effects")
        explanation = "exit with 0 if only tests in quarantine have failed"
        parser.add_argument("--excuse-quarantined", action="store_true", help=explanation)
        parser.add_argument("command", nargs=REMAINDER, metavar="-- COMMAND", help=f"what runs the suite, {EXAMPLES}")

    def validate(self, options: Options) -> None:
        options.command = options.command[options.command[:1] == ["--"] :]
        if not options.command:
            raise Refused(f"Give the command that runs the suite, {EXAMPLES}")
        if not which(options.command[0]):
            raise Refused(f"There is no command {options.command[0]!r} that can be run.")

    def perform(self, options: Options) -> Exit:
        project = options.chosen_project(create=True)
        project.require_active()
        environment = None if options.environment is None else environment_named(project, options.environment)
        listener, token = open_listener()
        process, shimmed = SuiteProcess(), with_shims(SHELL_ENVIRONMENT, listener, token)
        with listener, process.running(options.command, shimmed, keeps_stdout=not options.json):
            # The engine is slow to import, so the suite starts meanwhile.
            from pacts_web.terminal.suite_run import follow_suite

            status = follow_suite(options, project, environment, process, listener, token)
        sys.exit(status)
