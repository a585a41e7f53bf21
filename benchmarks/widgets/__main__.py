"""Runs every widget through `pacts run`, on the vendors' own components. It needs npm.

    python -m benchmarks.widgets [PAGE...]

Each page is run as a recording, as plain English, and as that English again with what the first run stored. A run
counts only if the components themselves reported exactly the expected changes. The last line is JSON.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.widgets.building import build
from benchmarks.widgets.cases import Case, cases
from benchmarks.widgets.serving import Server


def run(case: Case, home: Path, timeout: str) -> dict[str, Any]:
    file = home / case.file
    file.write_text(case.source, encoding="utf-8")
    with Server(build(case.folder)) as server:
        options = ["--project", case.file, "--base-url", server.url, "--timeout", timeout, "--json"]
        command = [sys.executable, "-m", "pacts_web", "run", str(file), *options]
        done = subprocess.run(command, env=os.environ | {"PACTS_HOME": str(home)}, capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr)
    _, *steps = (step for scenario in json.loads(done.stdout)["scenarios"] for step in scenario["steps"])
    problems = [f"{step['text']}: {step['error']}" for step in steps if step["status"] == "failed"]
    if done.returncode or server.effects != case.effects:
        problems.append(f"The page reported {server.effects}.")
    # The first step also waits for the page to draw itself, which is no widget's doing.
    times = [step["duration_ms"] for step in steps[1:] if step["status"] == "success"]
    return {"steps": len(steps), "problems": problems, "heals": sum(step["healed"] for step in steps), "times": times}


def p95(times: list[int]) -> int:
    return sorted(times)[math.ceil(len(times) * 0.95) - 1] if times else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*")
    parser.add_argument("--timeout", default="30")
    given = parser.parse_args()
    results = []
    with tempfile.TemporaryDirectory() as home:
        for case in (case for case in cases() if case.page in given.pages or not given.pages):
            for again in ("", " again") if case.file.endswith(".txt") else ("",):
                results.append(result := run(case, Path(home), given.timeout))
                verdict = "FAIL" if result["problems"] else "pass"
                figures = f"{result['steps']:2} steps, {result['heals']} heals, p95 {p95(result['times'])} ms"
                print(f"{verdict}  {case.file + again:30} {figures}", *result["problems"], sep="\n      ", flush=True)
    summary = {
        "runs": len(results),
        "passed": sum(not result["problems"] for result in results),
        "steps": sum(result["steps"] for result in results),
        "heals": sum(result["heals"] for result in results),
        "p95_ms": p95([time for result in results for time in result["times"]]),
    }
    print(json.dumps(summary))
    return int(not results or summary["passed"] < len(results) or summary["heals"] > 0)


if __name__ == "__main__":
    sys.exit(main())
