"""`pacts exec` on the sample suites beside this file, with real runners and browsers."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from engine.browser.executables import find_browser
from tests.installation import Installation, eventually
from tests.suites.notes import Notes

HERE = Path(__file__).parent
PASSWORD = "Corr3ct-h0rse"
PYTEST = (os.environ.get("SUITE_PYTHON", sys.executable), "-m", "pytest", "-q", "-p", "no:cacheprovider")
"""SUITE_PYTHON and SUITE_NODE_MODULES try the suites on another release of Playwright."""


@pytest.fixture(scope="module")
def browser_path():
    if given := os.environ.get("PACTS_BROWSER_PATH"):
        return given
    with sync_playwright() as playwright:
        return find_browser(playwright.chromium.executable_path)


@pytest.fixture
def app():
    app = Notes()
    yield app
    app.shutdown()
    app.server_close()


@pytest.fixture
def node_modules():
    """Playwright Test, which is installed once beside the tests' own Python."""
    if given := os.environ.get("SUITE_NODE_MODULES"):
        return Path(given)
    if not shutil.which("npm"):
        pytest.skip("npm is not installed.")
    folder, wanted = Path(sys.prefix, "playwright-test"), (HERE / "playwright/package.json").read_text()
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "installed").exists() or (folder / "installed").read_text() != wanted:
            (folder / "package.json").write_text(wanted)
            subprocess.run(["npm", "install", "--no-audit", "--no-fund", "--no-package-lock"], cwd=folder, check=True)
            (folder / "installed").write_text(wanted)
    return folder / "node_modules"


class Suite:
    def __init__(self, folder, app, browser_path):
        self.folder, self.app, self.browser_path = folder / "suite", app, browser_path
        self.pacts = Installation(folder / "home")

    def copy(self, sample):
        shutil.copytree(HERE / sample, self.folder, ignore=shutil.ignore_patterns("__pycache__"))

    def env(self, release="old"):
        self.app.release, self.app.writes = release, []
        own = {"BASE_URL": self.app.url, "BROWSER_PATH": self.browser_path, "NOTES_PASSWORD": PASSWORD}
        return own | {"RELEASE": release, "PYTEST_ADDOPTS": ""}

    def run(self, release, *command, status):
        """Return the tests by name, and keep what the runner printed."""
        done = self.pacts.pacts("exec", "--json", "--", *command, env=self.env(release), cwd=self.folder)
        assert done.returncode == status, done.stderr
        assert "PACTS hit" not in done.stderr and "PACTS could not" not in done.stderr, done.stderr
        self.report, self.output = json.loads(done.stdout), done.stderr
        return {each["name"].removesuffix("[chromium]"): each for each in self.report["scenarios"]}

    def stored(self):
        return b"".join(file.read_bytes() for file in self.pacts.home.rglob("*") if file.is_file())


@pytest.fixture
def suite(tmp_path, app, browser_path):
    return Suite(tmp_path, app, browser_path)


def states(tests):
    return {name: test["state"] for name, test in tests.items()}


def healed(test):
    return [step["text"] for step in test["steps"] if step["healed"]]


def failed(test):
    return next(step for step in test["steps"] if step["status"] == "failed")


def test_a_pytest_suite_is_healed_on_proof_and_then_patched(suite):
    suite.copy("pytest")
    tests = suite.run("old", *PYTEST, "-n", 2, status=0)
    assert set(states(tests).values()) == {"passed", "skipped"} and suite.report["verdict"] == "pass"
    assert tests["test_skipped"]["state"] == "skipped" and "Not today" in tests["test_skipped"]["error"]

    tests = suite.run("new", *PYTEST, status=1)
    assert states(tests) == {
        **dict.fromkeys(("test_delete", "test_route_and_absence", "test_async"), "healed"),
        **dict.fromkeys(("test_publish", "test_negative_checks", "test_own_assertion"), "failed"),
        "test_skipped": "skipped",
    }, suite.output
    # The login is a fixture's, which is remembered whichever test ran it.
    assert len(healed(tests["test_delete"])) == 3 and len(healed(tests["test_route_and_absence"])) == 2
    assert [each.rstrip("0123456789") for each in suite.app.writes] == ["POST /login", "POST /notes", "DELETE /notes/"]
    refused, own = failed(tests["test_publish"]), failed(tests["test_own_assertion"])
    assert "It would have sent POST /site/Withdraw" in refused["error"] and refused["screenshot"]
    lines = (suite.folder / "sample_notes.py").read_text().splitlines()
    assert "Publish" in lines[refused["source_line"] - 1] and "RELEASE" in lines[own["source_line"] - 1]
    assert "Not with ••••••" in own["error"] and PASSWORD.encode() not in suite.stored()

    heals = [each["id"] for each in suite.pacts.json("heals", "list")["heals"] if "Publish" not in each["element"]]
    assert suite.pacts.pacts("heals", "approve", *heals).returncode == 0
    tests = suite.run("new", *PYTEST, "-k", "delete or negative", status=1)
    assert states(tests) == {"test_delete": "passed", "test_negative_checks": "failed"}
    assert "to_be_hidden" in lines[failed(tests["test_negative_checks"])["source_line"] - 1]
    assert suite.pacts.pacts("heals", "patch", "--write", cwd=suite.folder).returncode in (0, 1)
    assert '.filter(has_text=name).get_by_role("button", name="Shred"' in (suite.folder / "pages.py").read_text()
    assert suite.pacts.pacts("run").returncode == 2


def test_a_playwright_test_suite_is_healed_on_proof(suite, node_modules):
    suite.copy("playwright")
    (suite.folder / "node_modules").symlink_to(node_modules)
    command = ("node", "node_modules/@playwright/test/cli.js", "test")
    assert set(states(suite.run("old", *command, status=0)).values()) == {"passed", "skipped"}

    tests = suite.run("new", "env", "NODE_OPTIONS=--no-deprecation", *command, status=1)
    assert states(tests) == {
        "[login] › logs in": "healed",
        "[login] › passes on a retry": "flaky",
        "[login] › is skipped": "skipped",
        "[notes] › deletes": "healed",
        "[notes] › keeps its route and its device": "healed",
        "[notes] › cannot pass a check of absence by a broken locator": "failed",
        "[notes] › cannot pass by a locator that another test has had healed": "failed",
        "[notes] › publishes": "failed",
    }, suite.output
    assert [each.rstrip("0123456789") for each in suite.app.writes] == ["POST /login", "POST /notes", "DELETE /notes/"]
    line = failed(tests["[notes] › publishes"])["source_line"]
    assert f"notes.spec.ts:{line}:" in suite.output and "It would have sent POST /site/Withdraw" in suite.output
    assert b"literal-Passw0rd" not in suite.stored()


WAITING = """
from pathlib import Path
from time import sleep
from sample_notes import URL, browser_type_launch_args

def test_waits(page):
    page.goto(URL)
    print("Waiting", flush=True)
    while not Path(__file__).with_name("go").exists():
        sleep(0.05)
    page.locator("#title").fill("Draft")

def test_follows(page):
    page.goto(URL)
"""


@pytest.fixture
def waiting(suite, monkeypatch):
    """A `pacts exec` whose first test waits for the file `go`."""
    suite.copy("pytest")
    (suite.folder / "sample_waiting.py").write_text(WAITING)
    monkeypatch.chdir(suite.folder)
    with suite.pacts.start("exec", "--json", "--", *PYTEST, "-s", "sample_waiting.py", env=suite.env()) as running:
        running.wait_for("Waiting")
        running.family()
        yield running


def test_ctrl_c_reaches_the_command_and_leaves_nothing(waiting):
    listening = [
        each.laddr for process in waiting.family() for each in process.net_connections() if each.status == "LISTEN"
    ]
    assert len(listening) == 2 and {each.ip for each in listening} == {"127.0.0.1"}
    (bridge,) = (
        each.laddr for each in psutil.Process(waiting.process.pid).net_connections() if each.status == "LISTEN"
    )
    with socket.create_connection(bridge, 10) as stranger:
        stranger.sendall(b'{"type": "hello", "token": "wrong", "pid": 1, "runner": "pytest"}\n')
        assert stranger.recv(1) == b""

    waiting.press_ctrl_c()
    assert waiting.process.wait(60) != 0 and "KeyboardInterrupt" in waiting.stderr
    report = json.loads(waiting.stdout)
    assert (report["state"], [each["state"] for each in report["scenarios"]]) == ("cancelled", ["cancelled"])
    eventually(lambda: not waiting.family(), "every process to end", 10)


def test_the_suite_goes_on_if_pacts_dies(suite, waiting):
    waiting.process.send_signal(signal.SIGKILL)
    (suite.folder / "go").touch()
    eventually(lambda: "2 passed" in waiting.stderr, lambda: waiting.stderr)
    assert "PACTS has stopped answering" in waiting.stderr


def test_a_command_with_no_playwright_test_never_passes(suite, tmp_path):
    for command, said in (((), "Give the command"), (("--", "no-such-runner"), "There is no command")):
        done = suite.pacts.pacts("exec", *command)
        assert (done.returncode, done.stdout) == (2, "") and said in done.stderr
    (tmp_path / "test_plain.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
    plain = (*PYTEST, "test_plain.py")
    for command in ((sys.executable, "-c", "print('Done')"), plain, ("env", "PYTHONPATH=.", *plain)):
        done = suite.pacts.pacts("exec", "--json", "--", *command, cwd=tmp_path)
        assert (done.returncode, json.loads(done.stdout)["verdict"]) == (2, "fail")
        assert "started no Playwright test" in done.stderr


def test_an_old_playwright_runs_unhealed_and_says_so(suite, tmp_path):
    (installed := tmp_path / "old/playwright-1.40.0.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: playwright\nVersion: 1.40.0\n")
    (tmp_path / "test_plain.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
    command = ("exec", "--", *PYTEST, "test_plain.py")
    env = {"PYTHONPATH": str(installed.parent), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = suite.pacts.pacts(*command, cwd=tmp_path, env=env)
    assert done.returncode == 0 and "1 passed" in done.stdout and "With 1.40.0, the suite ran unhealed" in done.stderr
