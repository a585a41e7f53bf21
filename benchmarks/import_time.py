"""Times `pacts import` on a folder of generated recordings, and on one ten times as large.

python -m benchmarks.import_time [--recordings 200]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ACTIONS = 30
WORDS = "order invoice customer report team plan ticket product refund note address device role budget asset".split()  # noqa: SIM905
LOGIN = [
    'page.goto("https://app.test/login")',
    'page.get_by_role("textbox", name="Username").fill("user{number}")',
    'page.get_by_role("textbox", name="Password").fill("secret-{account}")',
    'page.get_by_role("button", name="Sign in").click()',
]


def recording(number: int, chance: random.Random) -> str:
    """A login, then visits to forms. Half of the forms are this recording's own, so the library keeps growing."""
    lines = [line.format(number=number, account=number % 5) for line in LOGIN]
    while len(lines) < ACTIONS:
        area = chance.choice(WORDS) + chance.choice(["", f" {number}"])
        lines.append(f'page.get_by_role("link", name="New {area}").click()')
        for field in random.Random(area).sample(WORDS, 3):
            lines.append(f'page.get_by_label("{field.title()}").fill("{chance.choice(WORDS)} {number}")')
        lines.append('page.get_by_role("button", name="Save").click()')
        lines.append(f'expect(page.get_by_role("status")).to_contain_text("Saved {area}")')
    body = "".join(f"    {line}\n" for line in lines[:ACTIONS])
    return f"from playwright.sync_api import Page, expect\n\n\ndef test_example(page: Page) -> None:\n{body}"


def seconds_to_import(count: int) -> float:
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "recordings")
        files.mkdir()
        for number in range(count):
            (files / f"test_flow_{number}.py").write_text(recording(number, chance), encoding="utf-8")
        environment = {**os.environ, "PACTS_HOME": str(Path(folder, "home")), "ANTHROPIC_API_KEY": ""}
        started = time.perf_counter()
        command = [sys.executable, "-m", "pacts_web", "import", str(files), "--json"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        seconds = time.perf_counter() - started
    if sum(each["actions"] for each in json.loads(done.stdout)["recordings"]) != count * ACTIONS:
        sys.exit("Not every action was imported.")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=int, default=200)
    count = parser.parse_args().recordings
    few, many = seconds_to_import(count), seconds_to_import(10 * count)
    print(
        json.dumps(
            {"recordings": count, "seconds": round(few, 1), "ten_times": round(many, 1), "ratio": round(many / few, 1)}
        )
    )


if __name__ == "__main__":
    main()
