import os
import sys
from argparse import ArgumentParser
from pathlib import Path

from agents.tasks import sweep
from bdd.models import Scenario
from bdd.selection import select
from execution.junit import as_junit
from execution.models import Run, Verdict
from execution.reports import RunReport, report_run
from execution.runs import NOTHING_SELECTED, check_request, start_run
from pacts_web.terminal.command import Exit, Options, PactsCommand, actor, add_json, add_project, add_workers
from pacts_web.terminal.importing import has_failed, import_files
from pacts_web.terminal.output import note, say_json
from pacts_web.terminal.publishing import publish_what_waits
from pacts_web.terminal.running import see_through
from pacts_web.terminal.summary import summarise
from projects.errors import Refused
from projects.models import Environment, Project
from recordings.reports import RecordingReport


class Command(PactsCommand):
    help = "Import the files and run their scenarios in a browser. With no files, run the project's."
    drives_browser = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a recording, or a folder of them")
        site = parser.add_mutually_exclusive_group()
        site.add_argument("--base-url", default="", metavar="URL", help="replace the origin that each test starts on")
        site.add_argument("--environment", metavar="NAME", help="take the base URL from this environment")
        parser.add_argument("--tags", default="", metavar="EXPR", help='select by tags, as in "@smoke and not @slow"')
        parser.add_argument("--timeout", type=float, metavar="SECONDS", help="how long a step may wait")
        add_workers(parser, default=1)
        add_json(parser)
        parser.add_argument("--junit", type=Path, metavar="PATH", help="also write a JUnit XML report")
        add_project(parser)

    def validate(self, options: Options) -> None:
        check_request(options.tags, options.base_url.strip(), options.timeout)
        if options.junit:
            _check_writable(options.junit)

    def perform(self, options: Options) -> Exit:
        project = options.chosen_project(create=True)
        environment = _environment(project, options.environment)
        sweep()
        imports = import_files(project, options.files, to=sys.stderr)
        ids = _scenario_ids(project, imports) if options.files else None
        run = _run(project, ids, environment, options) if select(project, ids, options.tags) else None

        report = report_run(run) if run else RunReport(verdict=Verdict.FAIL, state="failed", error=NOTHING_SELECTED)
        if unread := [outcome for outcome in imports if has_failed(outcome)]:
            report.fail_for(unread)
        _publish(run, report, options)
        publish_what_waits(project)
        if unread or not run:
            return Exit.BAD_INPUT
        return Exit.OK if report.verdict == Verdict.PASS else Exit.FAILED


def _check_writable(path: Path) -> None:
    try:
        nearest = next(each for each in (path.absolute(), *path.absolute().parents) if each.exists())
        writable = nearest.is_dir() != (nearest == path.absolute()) and os.access(nearest, os.W_OK)
    except OSError:
        writable = False
    if not writable:
        raise Refused(f"The JUnit report cannot be written to {path}.")


def _environment(project: Project, name: str | None) -> Environment | None:
    environments = {each.name: each for each in Environment.objects.of(project)}
    if name is not None and name not in environments:
        raise Refused(f"There is no environment {name!r}. The project has: {', '.join(environments) or 'none'}.")
    return environments.get(name or "")


def _scenario_ids(project: Project, imports: list[RecordingReport]) -> list[int]:
    """Keep the files' order. A file that failed may still have scenarios from an older version, which are left out."""
    scenarios = Scenario.objects.of(project).values_list("pk", flat=True)
    return [pk for each in imports if not has_failed(each) for pk in scenarios.filter(recording=each.id)]


def _run(project: Project, ids: list[int] | None, environment: Environment | None, options: Options) -> Run:
    run = start_run(
        project,
        trigger=Run.Trigger.CLI,
        actor=actor(),
        scenario_ids=ids,
        tags=options.tags,
        environment=environment,
        base_url=options.base_url,
        timeout_seconds=options.timeout,
        inline=True,
    )
    see_through(run, options.workers)
    return run


def _publish(run: Run | None, report: RunReport, options: Options) -> None:
    if run:
        summarise(run, report, sys.stderr if options.json else sys.stdout)
    else:
        note(report.error or "")
    if options.json:
        say_json(report.model_dump(mode="json"))
    if options.junit:
        try:
            options.junit.parent.mkdir(parents=True, exist_ok=True)
            options.junit.write_bytes(as_junit(report))
        except OSError as error:
            raise Refused(f"The JUnit report cannot be written to {options.junit}: {error.strerror}.") from None
