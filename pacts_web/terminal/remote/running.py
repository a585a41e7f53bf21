"""Starts a run on the server, and prints it as it goes."""

import sys
import time
from typing import Any
from urllib.parse import quote

from execution.api.runs import RunSummary
from pacts_web.terminal.api import Log
from pacts_web.terminal.command import Options
from pacts_web.terminal.importing import has_failed
from pacts_web.terminal.output import Line, note, say
from pacts_web.terminal.remote.reports import RemoteReports
from pacts_web.terminal.remote.server import Server
from pacts_web.terminal.run_options import given_settings, tested_revision, trigger, variable_flags
from pacts_web.terminal.running import CANCELLING, interruptions
from projects.config.settings import Settings, checked, layered
from recordings.reports import Stored

POLL_SECONDS = 0.4
QUIET_SECONDS = 20


class RemoteRun(RemoteReports):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.settings = Settings()

    def see_through(self, options: Options, uploads: list[Stored]) -> None:
        with interruptions() as interrupted:
            self._start(options, uploads)
            summary = self._follow(interrupted)
        for line in summary:
            say(line.text, to=sys.stderr if options.json else sys.stdout, indent=line.indent, colour=line.colour)

    def _start(self, options: Options, uploads: list[Stored]) -> None:
        """Start the run under a name of our choosing, so that a request which is sent again starts no second run."""
        wanted = {"req_id": self.req_id, "trigger": trigger(), "options": given_settings(options)}
        wanted |= vars(tested_revision(options, uploads))
        if variables := variable_flags(options):
            wanted["variables"] = variables
        if options.repeat is None:
            path, wanted = "run", wanted | _selection(options, uploads)
        else:
            path = f"runs/{quote(options.repeat, safe='')}/repeat"
        answer = self.server.call("POST", path, json=wanted, also=[400])
        if answer.is_error and self.server.call("GET", f"runs/{self.req_id}", also=[404]).is_error:
            raise self.server.refusal(answer)
        run = self.server.read(RunSummary, "GET", f"runs/{self.req_id}")
        self.page = self.server.url + run.page
        note(f"Run {self.req_id} is at {self.page}")
        for difference in run.differences:
            note(difference, colour="yellow")

    def _follow(self, interrupted: list[float]) -> list[Line]:
        """Return the summary, once the run has ended."""
        cursor, cancelled, told, quiet_until = "", False, set[str](), time.monotonic() + QUIET_SECONDS
        while True:
            if interrupted and not cancelled:
                note(CANCELLING)
                cancelled = self.server.call("POST", f"runs/{self.req_id}/cancel").is_success
            log = self.server.read(Log, "GET", f"runs/{self.req_id}/log", params={"cursor": cursor})
            for line in log.lines:
                note(line.text, indent=line.indent, colour=line.colour)
            if log.summary:
                self.settings = layered(checked(log.settings))
                return log.summary
            notices = {f"{question} Answer at {self.page}" for question in log.waiting}
            if not log.has_begun and time.monotonic() > quiet_until:
                notices.add("The run is waiting for one of the server's workers.")
            for notice in sorted(notices - told):
                note(notice, colour="yellow")
            cursor, told = log.cursor, notices
            time.sleep(POLL_SECONDS)


def _selection(options: Options, uploads: list[Stored]) -> dict[str, Any]:
    names = ("tags", "features", "scenarios", "lane", "environment")
    good = [{"id": each.id, "version": each.version} for each in uploads if not has_failed(each)]
    return {name: getattr(options, name) for name in names} | {
        "url": options.base_url,
        "recordings": good if options.files else None,
        "failed_imports": [each.storable() for each in uploads if has_failed(each)],
    }
