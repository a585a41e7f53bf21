"""A server as the store of one `pacts exec`. Once the server is away, nothing waits for it again."""

import json
import threading
import time
from contextlib import suppress
from typing import Any

import httpx2

from engine.suites.records import MOST_RECORD_BYTES, Memory, Owner, Progress, StoreAway, TestRecord, as_data, from_data
from execution.models import Verdict
from execution.reports import RunReport
from pacts_web.terminal.output import note
from pacts_web.terminal.remote.reports import RemoteReports
from pacts_web.terminal.remote.server import TRANSIENT_STATUSES, Server
from pacts_web.terminal.remote.suite_messages import SuiteEnded, SuiteHeartbeat, SuiteStarted
from projects.errors import Refused

CONNECT_SECONDS = 3
ANSWER_SECONDS = 8
"""For a request that the suite may be waiting on."""
STORE_SECONDS = 20
RETRY_SECONDS = 3
PAUSE_SECONDS = 0.5
HEARTBEAT_SECONDS = 2
ABOUT_ONE_REQUEST = (400, 413, 422, 500)
"""With any other error, the next request would fare no better."""
AWAY = "{} The suite runs without PACTS from here on: nothing more is healed, stored or reported."


class RemoteStore(RemoteReports):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.use_claude = False
        self.why_away: str | None = None
        self._path = f"suite-runs/{self.req_id}"
        self._results = 0
        self._next_heartbeat = 0.0
        self._lock = threading.Lock()

    def start(self, **wanted: object) -> None:
        """Start the run. A server that turns down the token or the request is bad input, and not away."""
        with suppress(StoreAway):
            answer = self._send("POST", "suite-runs", ANSWER_SECONDS, json={"req_id": self.req_id, **wanted})
            if answer.is_server_error:
                raise self._leave(str(self.server.refusal(answer)))
            if not answer.is_success:
                raise self.server.refusal(answer)
            started = self.server.parsed(SuiteStarted, answer)
            self.page, self.use_claude = self.server.url + started.page, started.use_claude
            note(f"Run {self.req_id} is at {self.page}")

    def recall(self, owner: Owner) -> Memory:
        return from_data(Memory, self._post("memory", ANSWER_SECONDS, json={"owner": as_data(owner)}).json())

    def show(self, progress: Progress) -> None:
        with suppress(Refused):
            self._post("progress", STORE_SECONDS, json={"progress": as_data(progress)})

    def keep(self, record: TestRecord) -> None:
        self._results += 1
        data = as_data(record)
        if len(content := json.dumps(data).encode()) > MOST_RECORD_BYTES:
            content = json.dumps(_without_pictures(data)).encode()
        self._post("results", STORE_SECONDS, files={"file": ("record.json", content)})

    @property
    def is_cancelled(self) -> bool:
        """Asking is also the run's heartbeat."""
        if time.monotonic() < self._next_heartbeat:
            return False
        self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
        with suppress(StoreAway, Refused):
            return self.server.parsed(SuiteHeartbeat, self._post("heartbeat", STORE_SECONDS)).is_cancelled
        return False

    def finish(self, *, error: str, is_interrupted: bool, status: int) -> tuple[SuiteEnded, RunReport] | None:
        """Return how the run ended, unless the server is away."""
        end = {"results": self._results, "status": status, "error": error, "is_interrupted": is_interrupted}
        try:
            ended = self.server.parsed(SuiteEnded, self._post("finish", STORE_SECONDS, json=end))
            return ended, self.server.parsed(RunReport, self._send("GET", f"runs/{self.req_id}/report", STORE_SECONDS))
        except (StoreAway, Refused) as trouble:
            self._leave(str(trouble))
            return None

    def absence(self) -> RunReport:
        """Return what stands in for the report of a server that is away."""
        return RunReport(verdict=Verdict.FAIL, state="error", error=self.why_away, project="")

    def _post(self, route: str, seconds: float, **more: Any) -> httpx2.Response:
        answer = self._send("POST", f"{self._path}/{route}", seconds, **more)
        if answer.is_success:
            return answer
        refusal = self.server.refusal(answer)
        raise refusal if answer.status_code in ABOUT_ONE_REQUEST else self._leave(str(refusal))

    def _send(self, method: str, path: str, seconds: float, **more: Any) -> httpx2.Response:
        """Send the request, and again for a moment if it meets trouble on the way."""
        deadline, timeout = time.monotonic() + RETRY_SECONDS, httpx2.Timeout(seconds, connect=CONNECT_SECONDS)
        while self.why_away is None:
            answer = self.server.send_once(method, path, timeout=timeout, **more)
            if isinstance(answer, httpx2.Response) and answer.status_code not in TRANSIENT_STATUSES:
                return answer
            if time.monotonic() + PAUSE_SECONDS > deadline:
                raise self._leave(f"{self.server.url} cannot be reached: {self.server.trouble(answer)}.")
            time.sleep(PAUSE_SECONDS)
        raise StoreAway

    def _leave(self, why: str) -> StoreAway:
        with self._lock:
            if self.why_away is None:
                self.why_away = AWAY.format(why)
                note(self.why_away, colour="yellow")
        return StoreAway()


def _without_pictures(data: object) -> object:
    if isinstance(data, dict):
        return {key: None if _is_picture(key, value) else _without_pictures(value) for key, value in data.items()}
    return list(map(_without_pictures, data)) if isinstance(data, list) else data


def _is_picture(key: str, value: object) -> bool:
    return key == "photo" and isinstance(value, dict)
