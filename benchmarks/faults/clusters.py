"""Gives one run to two clusters of one worker each."""

from argparse import Namespace
from collections import Counter
from typing import Any

from benchmarks.faults.rig import Rig

SCENARIOS = 10


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    rig.begin(scenarios=SCENARIOS, clicks=2, workers=1)
    clusters = {"first": rig.supervisor, "second": rig.start_workers("second", 1)}
    rig.wait(lambda: len(rig.get("/agents")["clusters"]) == 2, "the second cluster's start")
    run = rig.ended(rig.post_run())
    owners = {process.pid: name for name, cluster in clusters.items() for process in cluster.family()}
    shares = Counter(owners[task["pid"]] for task in rig.get("/tasks?kind=execution"))
    rig.expect(run["verdict"] == "pass", f"The run ended as {run['state']}: {run['error']}")
    rig.expect(len(shares) == 2 and shares.total() == SCENARIOS, f"The run was not shared: {shares}")
    return {"scenarios": shares, **rig.audit()}
