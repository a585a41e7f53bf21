import sys
from argparse import ArgumentParser
from pathlib import Path

from execution.models import Run, Verdict
from execution.reports import FORMATS, report_run
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_project
from pacts_web.terminal.reporting import KINDS, SPANS, Wanted, check_writable, format_of, renderer, save_reports
from projects.errors import Refused


class Command(PactsCommand):
    help = "Print or save the report of a run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("req_id", nargs="?", metavar="REQ_ID", help="the run (default: the project's latest)")
        explanation = f"what to print: {', '.join([*FORMATS, SPANS])}, or a custom reporter (default: markdown)"
        parser.add_argument("--format", metavar="NAME", help=explanation)
        explanation = f"write a file instead; {KINDS}"
        parser.add_argument("-o", "--output", type=Path, action="append", default=[], metavar="PATH", help=explanation)
        add_project(parser)

    def validate(self, options: Options) -> None:
        check_writable(_wanted(options))

    def perform(self, options: Options) -> Exit:
        project, wanted = options.chosen_project(), _wanted(options)
        runs = Run.objects.of(project).select_related("project")
        if not (run := (runs if options.req_id is None else runs.filter(req_id=options.req_id)).first()):
            which = "yet" if options.req_id is None else repr(options.req_id)
            raise Refused(f"The project {project} has no run {which}.")
        if run.verdict == Verdict.RUNNING and SPANS in (options.format, *(name for _, name in wanted)):
            raise Refused(f"The run {run} has no spans until it has ended.")
        render = renderer(report_run(run), project, run)
        if wanted:
            save_reports(wanted, render)
        else:
            sys.stdout.buffer.write(render(options.format or "markdown").encode())
        return Exit.OK


def _wanted(options: Options) -> Wanted:
    return [(path, options.format or format_of(path)) for path in options.output]
