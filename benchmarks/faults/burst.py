"""Posts many runs at the same moment."""

import json
import threading
import time
from argparse import Namespace
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx

from benchmarks.faults.rig import Rig


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    rig.begin(scenarios=1, clicks=1)
    rig.sql(f"UPDATE projects_project SET overrides = '{json.dumps({'max_queue_depth': options.queue})}'")
    together = threading.Barrier(options.runs)

    def post(number: int) -> httpx.Response:
        together.wait()
        return rig.api.post("/run", json=rig.wanted(number))

    with ThreadPoolExecutor(options.runs) as pool:
        answers = list(pool.map(post, range(options.runs)))
    began = time.monotonic()
    statuses = Counter(answer.status_code for answer in answers)
    rig.expect(statuses.keys() <= {202, 429}, f"Answers other than 202 and 429: {statuses}")
    for refused in (answer for answer in answers if answer.status_code == 429):
        is_clean = refused.headers.get("Retry-After", "").isdecimal() and "The queue is full" in refused.text
        rig.expect(is_clean, f"A refusal did not say why and when to try again: {refused.text}")
    rig.runs = [answer.json()["req_id"] for answer in answers if answer.status_code == 202]
    rig.expect(len(rig.runs) >= min(options.queue, options.runs), "Runs were refused before the queue was full.")

    stored = rig.get(f"/runs?limit={min(options.runs, 500)}")
    rig.expect({run["req_id"] for run in stored} == set(rig.runs), "The stored runs are not the accepted ones.")
    for run in reversed(stored):
        rig.wait(lambda run=run: rig.get(f"/runs/{run['req_id']}")["finished_at"], "a run's end", pause=2)
    states = Counter(run["state"] for run in rig.get("/runs?limit=500"))
    rig.expect(states.keys() == {"passed"}, f"Not every run passed: {states}")
    rig.expect(not rig.log(), f"The log is not empty: {rig.log()[:1000]}")
    return {
        "answers": statuses,
        "slowest_answer_seconds": round(max(answer.elapsed.total_seconds() for answer in answers), 1),
        "runs": states,
        "seconds_to_drain": round(time.monotonic() - began),
        **rig.audit(),
    }
