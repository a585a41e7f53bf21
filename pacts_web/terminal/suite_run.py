"""Follows a suite's command to its end as one run, and says how it went."""

import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from django.db import Error, connections

from agents.llm.claude import Claude
from agents.llm.usage import store_usage
from agents.queue.liveness import Heartbeat
from engine.locate.healing.healer import Healer
from engine.suites.bridge import Bridge
from engine.suites.entries import Entries
from execution.models import Run, Verdict
from execution.reports import RunReport, report_run
from execution.runs.revisions import Revision, revision_in
from execution.suites.results import target_named
from execution.suites.store import LocalStore
from healing.patches.folder import SuiteFolder
from healing.second_opinion import choose
from pacts_web.cli import SHELL_ENVIRONMENT
from pacts_web.terminal.checkouts import checked_out
from pacts_web.terminal.command import Exit, Options, actor
from pacts_web.terminal.output import note, say_json
from pacts_web.terminal.run_options import trigger
from pacts_web.terminal.suite_process import SuiteProcess
from pacts_web.terminal.summary import summarise
from pacts_web.workers.loop import work
from projects.models import Environment, Project

NO_TEST = "The command started no Playwright test, so nothing was tested. PACTS follows pytest and Playwright Test."
UNEXPLAINED = "The command exited with {}, though no test failed. Its own output says why."
INCOMPLETE = "PACTS could not follow and store every test, so this run cannot say that they passed."
UNPROVED = "The exit status is 1, since a test passed only with a heal that was not proved."
STILL_GATES = "The command's exit status counts tests in quarantine. With --excuse-quarantined it would be 0."


def follow_suite(
    options: Options,
    project: Project,
    environment: Environment | None,
    process: SuiteProcess,
    listener: socket.socket,
    token: str,
) -> int:
    """Return the status to exit with."""
    claude = Claude.from_environment(use_claude=project.settings.use_claude)
    with Heartbeat() as heartbeat:
        store = LocalStore(_new_run(project, environment), _revision(project), heartbeat)
        bridge = Bridge(
            listener,
            token,
            store,
            entries=Entries(Path.cwd(), SuiteFolder(Path.cwd()).call_site, target_named),
            healer=lambda: Healer(partial(choose, claude) if claude else None),
            warn=partial(note, colour="yellow"),
        )
        bridge.secrets.note_environment(SHELL_ENVIRONMENT)
        bridge.start()
        status = process.wait(partial(_is_cancelled, store))
        bridge.stop(is_interrupted=process.is_interrupted, on_each_thread=connections.close_all)
    error = "" if process.is_interrupted else _why_no_pass(store.run, bridge, status)
    run = store.finish(error=error, is_interrupted=process.is_interrupted)
    if run:
        if claude:
            store_usage(project, run.req_id, claude)
        work(inline=True)
        report = report_run(run)
        summarise(run, report, sys.stderr)
    else:
        report = RunReport(verdict=Verdict.FAIL, state="failed", error=NO_TEST, project=project.name)
        note(NO_TEST, colour="red")
    if options.json:
        say_json(report.model_dump(mode="json"))
    return _exit_status(status, run, bridge, excuses=options.excuse_quarantined)


def _new_run(project: Project, environment: Environment | None) -> Run:
    settings = project.settings_in(environment)
    return Run(
        project=project,
        trigger=trigger(),
        started_by=actor(),
        environment=environment,
        environment_name=environment.name if environment else "",
        overrides=settings.model_dump(mode="json"),
        timeout_seconds=settings.timeout_seconds,
        browser="",
    )


def _revision(project: Project) -> Revision:
    """Return what is tested, by the CI service or else the checkout."""
    return revision_in(SHELL_ENVIRONMENT).over(Revision(branch=checked_out(Path.cwd(), project.settings.main_branch)))


def _is_cancelled(store: LocalStore) -> bool:
    with suppress(Error):
        return store.is_cancelled
    return False


def _why_no_pass(run: Run, bridge: Bridge, status: int) -> str:
    if not bridge.has_playwright:
        return NO_TEST
    if bridge.has_lost_results:
        return INCOMPLETE
    has_failed_test = run.pk is not None and run.outcomes.filter(verdict=Verdict.FAIL).exists()
    return UNEXPLAINED.format(status) if status and not has_failed_test else ""


def _exit_status(status: int, run: Run | None, bridge: Bridge, *, excuses: bool) -> int:
    """Return the command's status, unless that would call a pass what is none."""
    if run is None or not bridge.has_playwright:
        return status or Exit.BAD_INPUT.value
    if status == Exit.OK and bridge.has_unproved_pass:
        note(UNPROVED, colour="red")
        return Exit.FAILED.value
    if status == Exit.FAILED and run.is_excused and not bridge.has_lost_results:
        if excuses:
            return Exit.OK.value
        note(STILL_GATES, colour="yellow")
    return status
