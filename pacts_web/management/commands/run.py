import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from agents.tasks import sweep
from bdd.models import Scenario
from bdd.selection import select
from engine.launching import NO_DISPLAY, has_display
from engine.switches import switches
from execution.lanes.editing import lane_named
from execution.models import Run, Verdict
from execution.repeating import repeat_run
from execution.reports import RunReport, report_run
from execution.reports.junit import as_junit
from execution.runs import NOTHING_SELECTED, check_request, start_run, within
from pacts_web.terminal.command import Exit, Options, PactsCommand, actor, add_json, add_project
from pacts_web.terminal.importing import has_failed, import_files
from pacts_web.terminal.output import note, say_json
from pacts_web.terminal.publishing import publish_what_waits
from pacts_web.terminal.run_options import add_run_options, check_run_options, given_revision, given_settings, trigger
from pacts_web.terminal.running import see_through
from pacts_web.terminal.state import add_state, state_folder
from pacts_web.terminal.summary import summarise
from projects.environments import environment_named
from projects.errors import Refused
from projects.models import Project
from recordings.reports import RecordingReport


class Command(PactsCommand):
    help = "Import the files and run their scenarios in a browser. With no files, run the project's."
    drives_browser = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a recording, or a folder of them")
        add_run_options(parser)
        add_json(parser)
        parser.add_argument("--junit", type=Path, metavar="PATH", help="also write a JUnit XML report")
        add_state(parser)
        add_project(parser)

    def validate(self, options: Options) -> None:
        check_request(options.tags, options.base_url.strip(), options.timeout)
        check_run_options(options)
        if options.junit:
            _check_writable(options.junit)

    def perform(self, options: Options) -> Exit:
        if state := state_folder(options):
            state.prepare(for_new_run=True)
        project = options.chosen_project(create=True)
        environment = None if options.environment is None else environment_named(project, options.environment)
        lane = None if options.lane is None else lane_named(project, options.lane)
        if options.headed and not switches().endpoint and not has_display():
            raise Refused(NO_DISPLAY)
        sweep()
        imports = import_files(project, options.files, to=sys.stderr)
        if options.repeat is None:
            run = _start(project, options, imports, environment=environment, lane=lane)
        else:
            run = _repeat(project, options)
        if run:
            run.not_imported = [outcome.source for outcome in imports if has_failed(outcome)]
            run.save(update_fields=["not_imported"])
            see_through(run, run.settings.workers or 1, state)

        report = report_run(run) if run else RunReport(verdict=Verdict.FAIL, state="failed", error=NOTHING_SELECTED)
        if unread := [outcome for outcome in imports if has_failed(outcome)]:
            report.fail_for(unread)
        _publish(run, report, options)
        if run and state:
            state.write(run)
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


def _scenario_ids(project: Project, imports: list[RecordingReport]) -> list[int]:
    """Keep the files' order. A file that failed may still have scenarios from an older version, which are left out."""
    scenarios = Scenario.objects.of(project).values_list("pk", flat=True)
    return [pk for each in imports if not has_failed(each) for pk in scenarios.filter(recording=each.id)]


def _start(project: Project, options: Options, imports: list[RecordingReport], **place: Any) -> Run | None:
    ids = _scenario_ids(project, imports) if options.files else None
    tags, features = within(place["lane"], options.tags, options.features)
    if ids == [] or not select(project, ids, tags, features, options.scenarios):
        return None
    return start_run(
        project,
        trigger=trigger(),
        actor=actor(),
        scenario_ids=ids,
        features=options.features,
        scenarios=options.scenarios,
        tags=options.tags,
        base_url=options.base_url,
        options=given_settings(options),
        revision=given_revision(options),
        inline=True,
        **place,
    )


def _repeat(project: Project, options: Options) -> Run:
    if not (earlier := Run.objects.of(project).filter(req_id=options.repeat).first()):
        raise Refused(f"There is no run {options.repeat!r} in the project {project}.")
    settings, revision = given_settings(options), given_revision(options)
    run = repeat_run(earlier, trigger=trigger(), actor=actor(), options=settings, revision=revision, inline=True)
    for difference in run.differences:
        note(difference, colour="yellow")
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
            options.junit.write_bytes(as_junit(report).encode())
        except OSError as error:
            raise Refused(f"The JUnit report cannot be written to {options.junit}: {error.strerror}.") from None
