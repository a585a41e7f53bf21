"""How much longer a green suite takes under `pacts exec`.

    python -m benchmarks.exec_time [--tests N] [--workers N] [--rounds N] [--node-modules DIR]

It writes a suite in which each test fills in a form, follows a link and checks both, on a site that answers at once.
That runs by pytest and, given a folder that holds @playwright/test, by Playwright Test too. The first run under PACTS,
which learns every step, is timed apart. Then runs with and without PACTS take turns, and the medians of their wall
times are compared, start-up included. The last line is JSON.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from engine.browser.executables import find_browser

TARGET = 1.15
ROWS = "".join(f'<tr><td>Customer {n}</td><td><a href="/customers/{n}">Open</a></td></tr>' for n in range(30))
PAGE = f"""<!doctype html><title>Customers</title><h1>Customers</h1>
<label>Name <input name="name"></label> <label>City <input name="city"></label>
<label><input type="checkbox" name="active"> Active</label>
<button onclick="fetch('/customers', {{method: 'POST'}}).then(() => out.textContent = 'Saved')">Save</button>
<p id="out" role="status"></p><table>{ROWS}</table>"""

PYTHON = """
import os, pytest
from playwright.sync_api import expect

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["BROWSER_PATH"]}

@pytest.mark.parametrize("number", range(int(os.environ["TESTS"])))
def test_customer(page, number):
    page.goto(os.environ["BASE_URL"])
    page.get_by_label("Name").fill(f"Name {number}")
    page.get_by_label("City").fill("Lisbon")
    page.get_by_label("Active").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.get_by_role("row").filter(has_text="Customer 17").get_by_role("link").click()
    expect(page.get_by_role("heading")).to_have_text("Customer")
"""
TYPESCRIPT = """
import { expect, test } from '@playwright/test';

test.use({ launchOptions: { executablePath: process.env.BROWSER_PATH } });
test.describe.configure({ mode: 'parallel' });
for (let number = 0; number < Number(process.env.TESTS); number++) {
  test(`customer ${number}`, async ({ page }) => {
    await page.goto(process.env.BASE_URL);
    await page.getByLabel('Name').fill(`Name ${number}`);
    await page.getByLabel('City').fill('Lisbon');
    await page.getByLabel('Active').check();
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('status')).toHaveText('Saved');
    await page.getByRole('row').filter({ hasText: 'Customer 17' }).getByRole('link').click();
    await expect(page.getByRole('heading')).toHaveText('Customer');
  });
}
"""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write((PAGE if self.path == "/" else "<!doctype html><h1>Customer</h1>").encode())

    do_POST = do_GET

    def log_message(self, *arguments: object) -> None:
        pass


def timed(command: list[str], folder: Path, environment: dict[str, str]) -> float:
    began = time.monotonic()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode or "unhealed" in done.stderr:
        raise SystemExit(f"{' '.join(command)} did not pass as it should:\n{done.stdout}{done.stderr}")
    return time.monotonic() - began


def compare(command: list[str], folder: Path, environment: dict[str, str], rounds: int) -> dict[str, float]:
    followed = [sys.executable, "-m", "pacts_web", "exec", "--", *command]
    first = timed(followed, folder, environment)
    pairs = [(timed(command, folder, environment), timed(followed, folder, environment)) for _ in range(rounds)]
    alone, with_pacts = (statistics.median(each) for each in zip(*pairs, strict=True))
    figures = {"alone_s": alone, "with_pacts_s": with_pacts, "ratio": with_pacts / alone, "first_ratio": first / alone}
    return {name: round(value, 2) for name, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tests", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--node-modules", type=Path, default=Path(sys.prefix, "playwright-test", "node_modules"))
    options = parser.parse_args()
    site = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=site.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = find_browser(playwright.chromium.executable_path) or ""
    workers, results = str(options.workers), {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        environment = {**os.environ, "PACTS_HOME": str(folder / "home"), "BROWSER_PATH": browser}
        environment |= {"BASE_URL": f"http://127.0.0.1:{site.server_port}", "TESTS": str(options.tests)}
        (folder / "test_customers.py").write_text(PYTHON)
        (folder / "customers.spec.ts").write_text(TYPESCRIPT)
        commands = {"pytest": [sys.executable, "-m", "pytest", "-q", *(["-n", workers] if options.workers > 1 else [])]}
        if options.node_modules.is_dir():
            (folder / "node_modules").symlink_to(options.node_modules.resolve())
            commands["playwright"] = ["node", "node_modules/@playwright/test/cli.js", "test", "--workers", workers]
        for name, command in commands.items():
            results[name] = compare(command, folder, environment, options.rounds)
            print(f"{name}: {results[name]['ratio']} times as long. The target is {TARGET}.", flush=True)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
