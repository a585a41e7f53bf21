import sys
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from agents.skills.documents import SkillReport
from bdd.selection import scenarios_of, select
from engine.browser.launching import NO_DISPLAY, has_display
from engine.browser.switches import switches
from execution.lanes.editing import lane_named
from execution.models import Run, Verdict
from execution.reports import RunReport, report_run
from execution.runs.lifecycle import NOTHING_SELECTED, check_request, start_run, within
from execution.runs.repeating import repeat_run
from pacts_web.terminal.command import Exit, Options, PactsCommand, actor, add_json, add_project
from pacts_web.terminal.commenting import add_comment_options
from pacts_web.terminal.importing import has_failed, import_files
from pacts_web.terminal.output import note
from pacts_web.terminal.publishing import publish_what_waits
from pacts_web.terminal.reporting import (
    add_report_options,
    check_on_server,
    check_reporters,
    check_writable,
    renderer,
    wanted_reports,
)
from pacts_web.terminal.run_options import (
    add_run_options,
    check_run_options,
    given_origin,
    given_revision,
    given_settings,
    tested_revision,
    trigger,
    variable_flags,
)
from pacts_web.terminal.run_reports import add_save, publish_report
from pacts_web.terminal.running import see_through
from pacts_web.terminal.state import add_state, state_folder
from pacts_web.terminal.summary import summarise
from pacts_web.workers.loop import sweep
from projects.config.environments import environment_named
from projects.errors import Refused
from projects.models import Project
from projects.storage import artifacts
from recordings.branches import Origin
from recordings.reports import RecordingReport


class Command(PactsCommand):
    help = "Import the files and run their scenarios in a browser. With no files, run the project's."
    drives_browser = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a recording, or a folder of them")
        add_run_options(parser)
        add_json(parser)
        add_report_options(parser)
        add_save(parser)
        add_state(parser)
        add_project(parser)
        parser.add_argument("--server", metavar="URL", help="run on this PACTS server, with the token in PACTS_TOKEN")
        add_comment_options(parser)

    def is_local(self, options: Options) -> bool:
        return options.server is None

    def validate(self, options: Options) -> None:
        check_request(options.tags, options.base_url.strip(), options.timeout)
        check_run_options(options)
        check_writable(wanted_reports(options))
        if options.server is not None and "project" in vars(options):
            raise Refused("--project does not go with --server: the token decides the project.")
        if options.server is not None and state_folder(options):
            raise Refused("--state does not go with --server. The server gives it at /api/runs/REQ_ID/state.json.")

    def perform(self, options: Options) -> Exit:
        if options.server is not None:
            return _on_server(options)
        if state := state_folder(options):
            state.prepare(for_new_run=True)
        project = options.chosen_project(create=True)
        environment = None if options.environment is None else environment_named(project, options.environment)
        lane = None if options.lane is None else lane_named(project, options.lane)
        if options.headed and not switches().endpoint and not has_display():
            raise Refused(NO_DISPLAY)
        check_reporters(project, wanted_reports(options))
        sweep()
        branch = given_origin(options, detached_is_main=False).side_branch(project)
        imports = import_files(project, options.files, branch, to=sys.stderr)
        if options.repeat is None:
            run = _start(project, options, imports, environment=environment, lane=lane)
        else:
            run = _repeat(project, options)
        if run:
            see_through(run, run.settings.workers or 1, state)
            report = report_run(run)
            summarise(run, report, sys.stderr if options.json else sys.stdout)
        else:
            report = _no_run(project, options, imports)
        settings = run.settings if run else project.settings_in(environment)
        publish_report(report, options, settings, renderer(report, project, run), partial(artifacts.read, project))
        if run and state:
            state.write(run)
        publish_what_waits(project)
        return _status(report)


def _on_server(options: Options) -> Exit:
    # They bring in the API and its client, which would slow the start of a local run.
    from pacts_web.terminal.remote.running import RemoteRun
    from pacts_web.terminal.remote.server import Server, Unreachable
    from pacts_web.terminal.remote.uploading import upload_files

    server = Server(options.server)
    run = RemoteRun(server)
    try:
        skills = server.read(list[SkillReport], "GET", "skills", params={"limit": 500})
        check_on_server(skills, wanted_reports(options))
        run.see_through(
            options, upload_files(server, options.files, given_origin(options, detached_is_main=False), skills)
        )
        report = server.read(RunReport, "GET", f"runs/{run.req_id}/report")
        publish_report(report, options, run.settings, run.report, run.artifact, run.page)
    except Unreachable as error:
        if not run.page:
            raise
        note(f"{error} The run may go on, at {run.page}", colour="red")
        return Exit.FAILED
    return _status(report)


def _status(report: RunReport) -> Exit:
    if report.failed_imports or (report.state == "failed" and not report.scenarios):
        return Exit.BAD_INPUT
    return Exit.OK if report.verdict == Verdict.PASS else Exit.FAILED


def _start(project: Project, options: Options, imports: list[RecordingReport], **place: Any) -> Run | None:
    # A file that failed may still have scenarios from an older version, which are left out.
    converted = [each.id for each in imports if each.id and not has_failed(each)]
    ids = scenarios_of(project, converted) if options.files else None
    tags, features = within(place["lane"], options.tags, options.features)
    revision = tested_revision(options, imports, project.settings.main_branch)
    origin = Origin(branch=revision.branch, pull_request=revision.pull_request)
    if ids == [] or not select(project, ids, tags, features, options.scenarios, origin):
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
        variables=variable_flags(options),
        revision=revision,
        failed_imports=[each for each in imports if has_failed(each)],
        inline=True,
        **place,
    )


def _repeat(project: Project, options: Options) -> Run:
    if not (earlier := Run.objects.of(project).filter(req_id=options.repeat).first()):
        raise Refused(f"There is no run {options.repeat!r} in the project {project}.")
    settings, revision = given_settings(options), given_revision(options)
    run = repeat_run(
        earlier,
        trigger=trigger(),
        actor=actor(),
        options=settings,
        variables=variable_flags(options),
        revision=revision,
        inline=True,
    )
    for difference in run.differences:
        note(difference, colour="yellow")
    return run


def _no_run(project: Project, options: Options, imports: list[RecordingReport]) -> RunReport:
    report = RunReport(
        verdict=Verdict.FAIL, state="failed", error=NOTHING_SELECTED, project=project.name, lane=options.lane
    )
    if unread := [outcome for outcome in imports if has_failed(outcome)]:
        report.fail_for(unread)
    note(report.error or "")
    return report
