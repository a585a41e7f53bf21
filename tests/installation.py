"""A PACTS with a data folder of its own, driven from outside through the `pacts` command."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PATIENCE = 90
ALONE = {"DATABASE_URL": "", "REDIS_URL": "", "PACTS_STORAGE_URL": ""}


def eventually(condition, what="the condition", seconds=PATIENCE):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what() if callable(what) else what}."
        time.sleep(0.1)
    return value


class Installation:
    def __init__(self, home, shared=None, program=(sys.executable, "-P", "-m", "pacts_web")):
        """With `shared`, which is a `Stack`'s environment, it is one machine of several."""
        self.home, self.program = Path(home), program
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {"PACTS_HOME": str(home)} | ALONE | (shared or {})

    def _command(self, arguments):
        return [*map(str, self.program), *map(str, arguments)]

    def pacts(self, *arguments, env=None, cwd=None):
        """Run a command to its end."""
        environment = self.environment | (env or {})
        return subprocess.run(
            self._command(arguments), env=environment, cwd=cwd, capture_output=True, text=True, timeout=2 * PATIENCE
        )

    def json(self, *arguments, status=0, **options):
        done = self.pacts(*arguments, "--json", **options)
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    @contextmanager
    def start(self, *arguments, env=None):
        """Run a command in the background, in a process group of its own as a shell would."""
        with tempfile.TemporaryDirectory(prefix="pacts-output-") as folder:
            running = Running(self._command(arguments), self.environment | (env or {}), Path(folder))
            try:
                yield running
            finally:
                running.end()

    @contextmanager
    def serve(self, *options, env=None):
        """Run `pacts serve` on a free port. What it yields also has `url`, `setup_url`, `shops` and `recordings`."""
        with self.start("serve", "--port", 0, *options, env=env) as server:
            invitation = server.wait_for(r"(?:Open|account at) (http\S+)\n")[1]
            server.url = server.wait_for(r"running at (\S+)")[1]
            server.setup_url = invitation if invitation != f"{server.url}/" else None
            server.shops = dict(re.findall(r"(\w+ shop): +(\S+)", server.stdout))
            folder = re.search(r"Sample recordings: +(.+)", server.stdout)
            server.recordings = Path(folder[1]) if folder else None
            yield server


class Running:
    def __init__(self, command, environment, folder):
        self._folder = folder
        self._seen = set()
        with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
            self.process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
                preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # The tests may run under nohup.
            )

    @property
    def stdout(self):
        return (self._folder / "stdout").read_text()

    @property
    def stderr(self):
        return (self._folder / "stderr").read_text()

    def wait_for(self, pattern):
        def printed():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.stdout + self.stderr)
            assert match or not has_ended, f"It ended without printing {pattern!r}:\n{self.stderr}"
            return match

        return eventually(printed, lambda: f"{pattern!r} in:\n{self.stdout}{self.stderr}")

    def family(self):
        """Return the living processes that the command started, and itself."""
        with suppress(psutil.Error):
            if self.process.poll() is None:
                root = psutil.Process(self.process.pid)
                self._seen |= {root, *root.children(recursive=True)}
        return [process for process in self._seen if _is_alive(process)]

    def press_ctrl_c(self):
        self.family()
        os.killpg(self.process.pid, signal.SIGINT)

    def end(self):
        self.family()
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        for process in self.family():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()


def _is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
