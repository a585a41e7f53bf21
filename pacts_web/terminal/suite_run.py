"""Follows a suite's command to its end as one run, and says how it went."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import Error, connections

from agents.llm.claude import Claude
from agents.llm.usage import store_usage
from agents.queue.liveness import Heartbeat
from engine.locate.healing.healer import Healer
from engine.suites.bridge import Bridge
from engine.suites.entries import Entries
from engine.suites.records import Store
from execution.models import Verdict
from execution.reports import RunReport, report_run
from execution.runs.revisions import Revision
from execution.suites.results import target_named
from execution.suites.store import LocalStore, new_run
from healing.patches.folder import SuiteFolder
from healing.second_opinion import choose
from pacts_web.cli import SHELL_ENVIRONMENT
from pacts_web.terminal.command import Exit, Options, actor
from pacts_web.terminal.output import note, say_json
from pacts_web.terminal.reporting import renderer
from pacts_web.terminal.run_options import trigger
from pacts_web.terminal.run_reports import publish_report
from pacts_web.terminal.suite_process import Suite
from pacts_web.terminal.summary import summarise
from pacts_web.workers.loop import work
from projects.config.settings import checked, layered
from projects.errors import Refused
from projects.models import Environment, Project
from projects.storage import artifacts

if TYPE_CHECKING:
    from pacts_web.terminal.remote.suite_store import RemoteStore

NO_TEST = (
    "The command started no Playwright test that PACTS could see. PACTS follows pytest and Playwright Test, "
    "unless the command replaces PYTHONPATH or runs them in a container."
)
INCOMPLETE = "PACTS could not follow and store every test, so this run cannot say that they passed."
UNPROVED = "The exit status is 1, since a test passed only with a heal that was not proved."
STILL_GATES = "The command's exit status counts tests in quarantine. With --excuse-quarantined it would be 0."


def follow_locally(
    suite: Suite, options: Options, project: Project, environment: Environment | None, revision: Revision
) -> int:
    """Return the status to exit with."""
    claude = Claude.from_environment(use_claude=project.settings.use_claude)
    with Heartbeat() as heartbeat:
        store = LocalStore(new_run(project, environment, trigger(), actor()), revision, heartbeat)
        bridge, status = _follow(suite, store, claude, partial(_is_cancelled, store))
    run = store.finish(error=_why_no_pass(bridge), is_interrupted=suite.process.is_interrupted, status=status)
    if run:
        if claude:
            store_usage(project, run.req_id, claude)
        work(inline=True)
        report = report_run(run)
        summarise(run, report, sys.stderr)
    else:
        report = RunReport(verdict=Verdict.FAIL, state="failed", error=NO_TEST, project=project.name)
        note(NO_TEST, colour="red")
    with _keeping_the_status():
        render, fetch = renderer(report, project, run), partial(artifacts.read, project)
        publish_report(report, options, store.run.settings, render, fetch)
    return _exit_status(status, report, bridge, excuses=options.excuse_quarantined)


def follow_on_server(suite: Suite, options: Options, store: "RemoteStore") -> int:
    """Return the status to exit with."""
    claude = Claude.from_environment(use_claude=store.use_claude)
    bridge, status = _follow(suite, store, claude, lambda: store.is_cancelled)
    finished = store.finish(error=_why_no_pass(bridge), is_interrupted=suite.process.is_interrupted, status=status)
    if finished is None:
        if options.json:
            say_json(store.absence().model_dump(mode="json"))
        if not bridge.has_playwright:
            note(NO_TEST, colour="red")
        return _exit_status(status, None, bridge, excuses=False)
    ended, report = finished
    for line in ended.summary:
        note(line.text, indent=line.indent, colour=line.colour)
    with _keeping_the_status():
        publish_report(report, options, layered(checked(ended.settings)), store.report, store.artifact, store.page)
    return _exit_status(status, report, bridge, excuses=options.excuse_quarantined)


def _follow(suite: Suite, store: Store, claude: Claude | None, must_stop: Callable[[], bool]) -> tuple[Bridge, int]:
    """Wait until the command has ended and its tests are stored, and return its exit status with the bridge."""
    bridge = Bridge(
        suite.listener,
        suite.token,
        store,
        entries=Entries(Path.cwd(), SuiteFolder(Path.cwd()).call_site, target_named),
        healer=lambda: Healer(partial(choose, claude) if claude else None),
        warn=partial(note, colour="yellow"),
    )
    bridge.secrets.note_environment(SHELL_ENVIRONMENT)
    bridge.start()
    status = suite.process.wait(must_stop)
    bridge.stop(is_interrupted=suite.process.is_interrupted, on_each_thread=connections.close_all)
    return bridge, status


@contextmanager
def _keeping_the_status() -> Iterator[None]:
    """Only warn of a report that cannot be fetched or written, since the exit status is the suite's."""
    try:
        yield
    except Refused as error:
        note(str(error), colour="yellow")


def _is_cancelled(store: LocalStore) -> bool:
    with suppress(Error):
        return store.is_cancelled
    return False


def _why_no_pass(bridge: Bridge) -> str:
    if not bridge.has_playwright:
        return NO_TEST
    return INCOMPLETE if bridge.has_lost_results else ""


def _exit_status(status: int, report: RunReport | None, bridge: Bridge, *, excuses: bool) -> int:
    """Return the command's status, unless that would call a pass what is none. With no report, the server is away."""
    if not (bridge.has_playwright and bridge.has_tests):
        return status or Exit.BAD_INPUT.value
    if status == Exit.OK and bridge.has_unproved_pass:
        note(UNPROVED, colour="red")
        return Exit.FAILED.value
    if status == Exit.FAILED and report and report.state == "quarantined" and not bridge.has_lost_results:
        if excuses:
            return Exit.OK.value
        note(STILL_GATES, colour="yellow")
    return status
