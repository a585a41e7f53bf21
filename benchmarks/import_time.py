"""Times `pacts import` on a folder of generated recordings, and on one ten times as large.

python -m benchmarks.import_time [--recordings 200] [--format python|chrome|selenium] [--once]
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
from typing import NamedTuple

ACTIONS = 30
SITE = "https://app.test"
WORDS = "order invoice customer report team plan ticket product refund note address device role budget asset".split()  # noqa: SIM905


class Action(NamedTuple):
    role: str
    name: str
    text: str = ""

    @property
    def id(self) -> str:
        return self.name.lower().replace(" ", "-")


def actions(number: int, chance: random.Random) -> list[Action]:
    """A login, then visits to forms. Half of the forms are this recording's own, so the library keeps growing."""
    done = [
        Action("textbox", "Username", f"user{number}"),
        Action("textbox", "Password", f"secret-{number % 5}"),
        Action("button", "Sign in"),
    ]
    while len(done) < ACTIONS:
        area = chance.choice(WORDS) + chance.choice(["", f" {number}"])
        done.append(Action("link", f"New {area}"))
        for field in random.Random(area).sample(WORDS, 3):
            done.append(Action("textbox", field.title(), f"{chance.choice(WORDS)} {number}"))
        done += [Action("button", "Save"), Action("status", "Status", f"Saved {area}")]
    return done[: ACTIONS - 1]


def in_python(done: list[Action]) -> str:
    def statement(action: Action) -> str:
        if action.role == "status":
            return f'expect(page.get_by_role("status")).to_contain_text("{action.text}")'
        if action.role == "textbox":
            return f'page.get_by_label("{action.name}").fill("{action.text}")'
        return f'page.get_by_role("{action.role}", name="{action.name}").click()'

    body = "".join(f"    {line}\n" for line in (f'page.goto("{SITE}/login")', *map(statement, done)))
    return f"from playwright.sync_api import Page, expect\n\n\ndef test_example(page: Page) -> None:\n{body}"


def in_chrome(done: list[Action]) -> str:
    def step(action: Action) -> dict[str, object]:
        ways = [f"aria/{action.name}", f"#{action.id}", f'xpath///*[@id="{action.id}"]', f"pierce/#{action.id}"]
        if action.role == "status":
            return {"type": "waitForElement", "selectors": [["#status"]], "properties": {"textContent": action.text}}
        if action.role == "textbox":
            return {"type": "change", "selectors": [[way] for way in ways], "value": action.text}
        selectors = [[way] for way in (*ways, f"text/{action.name}")]
        return {"type": "click", "selectors": selectors, "offsetX": 9, "offsetY": 9}

    return json.dumps({"steps": [{"type": "navigate", "url": f"{SITE}/login"}, *map(step, done)]}, indent=2)


def in_selenium(done: list[Action]) -> str:
    def command(action: Action) -> dict[str, object]:
        ways = [f"id={action.id}", f"name={action.id}", f"css=#{action.id}", f"xpath=//*[@id='{action.id}']"]
        name = {"status": "waitForText", "textbox": "type"}.get(action.role, "click")
        return {"command": name, "target": ways[0], "targets": [[way, ""] for way in ways], "value": action.text}

    commands = [{"command": "open", "target": "/login"}, *map(command, done)]
    return json.dumps({"url": SITE, "tests": [{"name": "Untitled", "commands": commands}]}, indent=2)


FORMATS = {"python": (".py", in_python), "chrome": (".json", in_chrome), "selenium": (".side", in_selenium)}


def write_recordings(folder: Path, count: int, kind: str) -> None:
    chance, (suffix, write) = random.Random(0), FORMATS[kind]
    folder.mkdir()
    for number in range(count):
        (folder / f"test_flow_{number}{suffix}").write_text(write(actions(number, chance)), encoding="utf-8")


def time_import(count: int, kind: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder, "recordings")
        write_recordings(files, count, kind)
        environment = {**os.environ, "PACTS_HOME": str(Path(folder, "home")), "ANTHROPIC_API_KEY": ""}
        started, used = time.perf_counter(), sum(os.times()[2:4])
        command = [sys.executable, "-m", "pacts_web", "import", str(files), "--json"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        seconds, processor = time.perf_counter() - started, sum(os.times()[2:4]) - used
    if sum(each["actions"] for each in json.loads(done.stdout)["recordings"]) < count * ACTIONS:
        sys.exit("Not every action was imported.")
    return {"recordings": count, "seconds": round(seconds, 1), "processor_seconds": round(processor, 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--recordings", type=int, default=200)
    parser.add_argument("--format", choices=FORMATS, default="python")
    parser.add_argument("--once", action="store_true", help="leave out the larger folder")
    options = parser.parse_args()
    print(json.dumps(few := time_import(options.recordings, options.format)), flush=True)
    if not options.once:
        many = time_import(10 * options.recordings, options.format)
        ratios = {f"{key}_ratio": round(many[key] / few[key], 1) for key in ("seconds", "processor_seconds")}
        print(json.dumps(many | ratios))


if __name__ == "__main__":
    main()
