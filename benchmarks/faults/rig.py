"""One installation under test, driven from outside, and the checks that every part shares."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psycopg

from benchmarks.faults import descendants
from benchmarks.faults.counter import FIRST_WIDTH, Click, CountingSite, click_of, recording
from tests.installation import Installation, Running
from tests.stack import Stack

T = TypeVar("T")

PATIENCE_SECONDS = 120
CUT_OFF = "may have taken effect"
SHOWN_PROBLEMS = 20


class Rig:
    """On SQLite, `pacts serve` has the workers. On Postgres they run apart, each with a data folder of its own."""

    def __init__(self, stack: Stack | None) -> None:
        self.stack, self.shared = stack, stack.environment() if stack else {}
        self.cleanup = ExitStack()
        self.problems: list[str] = []
        self.commands: list[Running] = []
        self.runs: list[str] = []
        self.api = httpx.Client(timeout=PATIENCE_SECONDS, trust_env=False, limits=httpx.Limits(max_connections=None))

    def __enter__(self) -> Self:
        self.folder = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="pacts-faults-")))
        self.site = CountingSite()
        self.cleanup.callback(self.site.stop)
        self.cleanup.callback(self.api.close)
        self.pacts = self.machine("web")
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if kind:
            print(self.log()[-6000:])
        self.cleanup.close()
        descendants.kill(*self.orphans())

    def machine(self, name: str) -> Installation:
        browser = os.environ.get("PACTS_BROWSER_PATH") or shutil.which("chromium-headless-shell") or ""
        quiet = {"PACTS_BROWSER_PATH": browser, "ANTHROPIC_API_KEY": "", "PACTS_API_RATE": "0"}
        return Installation(self.folder / name, self.shared | quiet)

    def begin(self, *, scenarios: int, clicks: int, workers: int = 2, password: str = "") -> None:
        token = self.pacts.pacts("token", "create", "faults")
        assert token.returncode == 0, token.stderr
        self.api.headers["Authorization"] = f"Bearer {token.stdout.strip()}"
        self.workers = workers
        self.start_all()
        names = [f"buy{'abcdefghijklmnopqrstuvwxyz'[number]}" for number in range(scenarios)]
        files = [("file", (f"{name}.py", recording(name, clicks=clicks, password=password))) for name in names]
        self.api.post("/recordings", files=files).raise_for_status()
        self.wait(lambda: all(each["status"] == "converted" for each in self.get("/recordings")), "the uploads")

    def start_all(self) -> None:
        self.start_web()
        self.supervisor = self.start_workers("workers", self.workers) if self.stack else self.web

    def start_web(self) -> None:
        self.web = self.cleanup.enter_context(self.pacts.serve("--workers", 0 if self.stack else self.workers))
        self.commands.append(self.web)
        self.api.base_url = f"{self.web.url}/api"

    def start_workers(self, name: str, workers: int) -> Running:
        machine = self.machine(name) if self.stack else self.pacts
        self.commands.append(self.cleanup.enter_context(machine.start("worker", "--workers", workers)))
        return self.commands[-1]

    def get(self, path: str) -> Any:
        return self.api.get(path).raise_for_status().json()

    def wanted(self, number: int, **options: Any) -> dict[str, Any]:
        options |= {"viewport": f"{FIRST_WIDTH + number}x400"}
        return {"req_id": f"run-{number}", "url": self.site.url, "options": options}

    def post_run(self, **options: Any) -> str:
        answer = self.api.post("/run", json=self.wanted(len(self.runs), **options))
        self.runs.append(answer.raise_for_status().json()["req_id"])
        return self.runs[-1]

    def ended(self, req_id: str) -> dict[str, Any]:
        self.wait(lambda: self.get(f"/runs/{req_id}")["verdict"] != "running", f"the run {req_id} to end")
        return dict(self.get(f"/runs/{req_id}"))

    def wait(self, condition: Callable[[], T], what: str, pause: float = 0.3) -> T:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Stuck: {what} did not happen within {PATIENCE_SECONDS} s.")
            self.orphans()
            time.sleep(pause)
        return value

    def expect(self, is_so: object, problem: str) -> None:
        if not is_so and len(self.problems) < SHOWN_PROBLEMS:
            self.problems.append(problem)

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        if self.stack:
            with psycopg.connect(self.pacts.environment["DATABASE_URL"], autocommit=True) as postgres:
                return cursor.fetchall() if (cursor := postgres.execute(statement)).description else []
        with closing(sqlite3.connect(self.pacts.home / "pacts.sqlite3", timeout=60, isolation_level=None)) as sqlite:
            return sqlite.execute(statement).fetchall()

    def log(self) -> str:
        return "".join(command.stderr for command in self.commands)

    def orphans(self) -> list[Any]:
        servers = (self.stack.postgres, self.stack.redis, self.stack.s3) if self.stack else ()
        return descendants.orphans({each.process.pid for each in (*self.commands, *servers)})

    def steps(self, req_id: str) -> dict[Click, dict[str, Any]]:
        number = int(req_id.removeprefix("run-"))
        answer = self.api.get(f"/runs/{req_id}/steps")
        steps = [] if answer.status_code == 404 else answer.raise_for_status().json()
        return {click: step for step in steps if (click := click_of(number, step))}

    def audit(self) -> dict[str, int]:
        """Hold what PACTS says of each click against what the site saw."""
        steps = {click: step for req_id in self.runs for click, step in self.steps(req_id).items()}
        clicks = self.site.clicks()
        passed = {click for click, step in steps.items() if step["status"] == "success"}
        owned_up = {click for click, step in steps.items() if step["error"] or CUT_OFF in (step["note"] or "")}
        in_doubt = Counter((click.run, click.scenario) for click in owned_up)
        found = {
            "done_twice": [click for click, count in clicks.items() if count > 1],
            "steps_lost": list(clicks.keys() - passed - owned_up),
            "false_passes": list(passed - clicks.keys()),
        }
        for name, which in found.items():
            self.expect(not which, f"{name}: {which[:5]}")
        self.expect(max(in_doubt.values(), default=0) <= 1, "A scenario has more than one step in doubt.")
        self.expect(clicks, "The site saw no click.")
        return {"clicks": clicks.total(), **{name: len(which) for name, which in found.items()}}

    def shut_down(self) -> None:
        for command in self.commands:
            command.process.terminate()
        for command in self.commands:
            command.process.wait(PATIENCE_SECONDS)
        deadline = time.monotonic() + 15
        while (left := self.orphans()) and time.monotonic() < deadline:
            time.sleep(0.2)
        self.expect(not left, f"Left after the end: {sorted(map(descendants.name_of, left))}")
        self.expect("database is locked" not in self.log(), 'The log says "database is locked".')
        self.expect(" crashed\n" not in self.log(), f"A task crashed: {self.log().partition(' crashed')[2][:3000]}")
