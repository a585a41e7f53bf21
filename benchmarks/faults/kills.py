"""Kills processes and restarts servers, each time while a scenario is between its first click and its last."""

import random
import statistics
import threading
import time
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import psutil

from benchmarks.faults.counter import BUTTONS, Click
from benchmarks.faults.descendants import kill, name_of
from benchmarks.faults.rig import Rig

SCENARIOS = 4
PAUSE_BETWEEN_STEPS_MS = 250


class Faults:
    """Each is given the process of the scenario under way, and those of all that are busy."""

    def __init__(self, rig: Rig, chance: random.Random) -> None:
        self.rig, self.chance = rig, chance

    def all(self) -> dict[str, Callable[[psutil.Process, set[int]], None]]:
        shared = (self.busy_worker, self.idle_workers, self.browser, self.driver, self.guard, self.web)
        own = (self.database, self.redis) if self.rig.stack else (self.everything,)
        return {fault.__name__: fault for fault in (*shared, *own)}

    def harmless(self) -> set[str]:
        """The scenario must pass all the same."""
        return {"idle_workers", "database", "redis", *(["web"] if self.rig.stack else [])}

    def busy_worker(self, worker: psutil.Process, busy: set[int]) -> None:
        kill(worker)

    def idle_workers(self, worker: psutil.Process, busy: set[int]) -> None:
        kill(*(each for each in _parent(worker).children() if each.pid not in busy))

    def browser(self, worker: psutil.Process, busy: set[int]) -> None:
        """All of it, since the driver's own child may be only a script that started it."""
        kill(*(each for driver in worker.children() for each in driver.children(recursive=True)))

    def driver(self, worker: psutil.Process, busy: set[int]) -> None:
        kill(*worker.children())

    def guard(self, worker: psutil.Process, busy: set[int]) -> None:
        kill(_parent(worker))

    def web(self, worker: psutil.Process, busy: set[int]) -> None:
        self.rig.web.process.kill()
        self.rig.start_web()

    def everything(self, worker: psutil.Process, busy: set[int]) -> None:
        """SQLite has no server to restart. The nearest thing is that all who have it open die at once."""
        guard = _parent(worker)
        kill(_parent(guard), guard, *guard.children())
        self.rig.start_web()

    def database(self, worker: psutil.Process, busy: set[int]) -> None:
        assert self.rig.stack
        self.rig.stack.postgres.stop(crash=self.chance.random() < 0.5)
        time.sleep(1)
        answer = self.rig.api.get("/runs")
        is_clear = answer.status_code == 503 and "cannot reach its database" in answer.text
        self.rig.expect(is_clear, f"With no database, the API answered {answer.status_code}: {answer.text[:200]}")
        self.rig.stack.postgres.start()

    def redis(self, worker: psutil.Process, busy: set[int]) -> None:
        assert self.rig.stack
        self.rig.stack.redis.stop(crash=True)
        time.sleep(1)
        self.rig.get("/runs")
        self.rig.stack.redis.start()


def _parent(process: psutil.Process) -> psutil.Process:
    parent = process.parent()
    assert parent is not None
    return parent


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    rig.begin(scenarios=SCENARIOS, clicks=len(BUTTONS))
    chance = random.Random(options.seed)
    faults = Faults(rig, chance)
    names = list(faults.all())
    order = [name for _ in range(options.faults) for name in chance.sample(names, len(names))][: options.faults]
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    seen_passed: set[Click] = set()
    recoveries = []
    for name in order:
        task, worker, busy = _scenario_under_way(rig, chance)
        seen_passed |= _passed(rig, task["req_id"])
        # So the fault comes now in the first click, now while that is being stored, now in the second.
        threading.Timer(chance.uniform(0, 0.2), rig.site.gate.set).start()
        time.sleep(chance.uniform(0, 0.45))
        struck = time.monotonic()
        faults.all()[name](worker, busy)
        rig.site.gate.wait()
        state = _state_after(rig, task)
        recoveries.append(time.monotonic() - struck)
        outcomes[name][state] += 1
        rig.expect(state == "passed" or name not in faults.harmless(), f"After {name}, a scenario ended as {state}.")
        rig.expect(state != "failed", f"After {name}, the test was blamed.")

    for name in outcomes.keys() - faults.harmless():
        rig.expect(outcomes[name].keys() != {"passed"}, f"The fault {name} never reached its scenario.")
    verdicts = Counter(rig.ended(req_id)["state"] for req_id in rig.runs)
    rig.expect(rig.ended(rig.post_run())["verdict"] == "pass", "A run after the last fault did not pass.")
    rig.wait(lambda: not (load := rig.get("/agents"))["active_tasks"] + load["queued_tasks"], "an empty queue")
    forgotten = seen_passed - {click for req_id in rig.runs for click in _passed(rig, req_id)}
    rig.expect(not forgotten, f"Steps that had passed no longer have: {forgotten}")
    # Chromium's crash reporter leaves its parent on purpose. That it ends too is checked at the shutdown.
    strays = [name for name in map(name_of, rig.orphans()) if "crashpad" not in name]
    rig.expect(not strays, f"Stray processes: {strays}")
    return {
        "faults": len(order),
        "scenarios_struck": outcomes,
        "runs": verdicts,
        "median_seconds_to_a_verdict": round(statistics.median(recoveries), 1),
        "most_seconds_to_a_verdict": round(max(recoveries), 1),
        "strays": len(strays),
        **rig.audit(),
    }


def _scenario_under_way(rig: Rig, chance: random.Random) -> tuple[dict[str, Any], psutil.Process, set[int]]:
    """Return its task and its process, and the processes of all running tasks."""

    def find() -> tuple[dict[str, Any], psutil.Process, set[int]] | None:
        running = rig.get("/tasks?status=running")
        if not running and not rig.get("/agents")["queued_requests"]:
            rig.post_run(workers=chance.choice([1, 2]), slow_mo_ms=PAUSE_BETWEEN_STEPS_MS, max_env_faults=0)
        if not (held := {(f"run-{click.run}", click.scenario) for click in set(rig.site.held)}):
            return None
        # Only under a supervisor that is alive, since the workers of a dead one are on their way out.
        supervisor = rig.supervisor if rig.stack else rig.web
        family = {each.pid: each for each in psutil.Process(supervisor.process.pid).children(recursive=True)}
        for task in running:
            if (task["req_id"], task["subject"].lower()) in held and task["pid"] in family:
                return task, family[task["pid"]], {each["pid"] for each in running}
        return None

    rig.site.gate.clear()
    return rig.wait(find, "a scenario's first click")


def _passed(rig: Rig, req_id: str) -> set[Click]:
    return {click for click, step in rig.steps(req_id).items() if step["status"] == "success"}


def _state_after(rig: Rig, task: dict[str, Any]) -> str:
    rig.wait(lambda: rig.get(f"/tasks/{task['id']}")["finished_at"], f"the end of task {task['id']}")
    attempts = (
        "SELECT verdict, is_fault FROM execution_scenarioresult"
        f" WHERE id = (SELECT subject_id FROM agents_task WHERE id = {task['id']:d})"
    )
    [(verdict, is_fault)] = rig.sql(attempts)
    return "error" if is_fault else {"pass": "passed", "fail": "failed"}.get(verdict, str(verdict))
