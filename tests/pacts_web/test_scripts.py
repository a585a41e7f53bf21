"""The scripts, in a copy whose environment hands everything to ours but only notes down calls of pip."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "a clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    shutil.copy(ROOT / "pyproject.toml", clone)
    python = clone / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.with_name("pip").touch()
    python.write_text(
        '#!/bin/sh\nif [ "$2" = pip ]; then echo "WARNING: noise"; echo "$*" >>pip.log; exit "${PIP_STATUS:-0}"; fi\n'
        f'exec {shlex.quote(sys.executable)} "$@"\n'
    )
    python.chmod(0o755)
    return clone


def call(clone, script, *arguments, **variables):
    # Any program will do for a browser, since none is started.
    environment = os.environ | {"PACTS_BROWSER_PATH": sys.executable} | variables
    command = [clone / "scripts" / script, *arguments]
    return subprocess.run(command, cwd=clone.parent, env=environment, capture_output=True, text=True, timeout=120)


def installs(clone):
    return [line.split()[-1] for line in (clone / "pip.log").read_text().splitlines()]


def test_the_scripts_pass_their_options_on_and_install_only_when_something_changed(clone):
    assert call(clone, "serve", "--help").stdout.startswith("usage: pacts serve")
    assert call(clone, "test", "--version").stdout.startswith("pytest")
    call(clone, "setup")
    call(clone, "setup", "--dev")
    assert installs(clone) == [".", ".[dev]"]

    with (clone / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    call(clone, "setup")
    assert installs(clone) == [".", ".[dev]", "."]


def test_a_failed_install_is_tried_again(clone):
    assert [call(clone, "setup", PIP_STATUS=status).returncode for status in "10"] == [2, 0]
    assert installs(clone) == [".", "."]


def test_a_browser_path_that_leads_nowhere_is_refused(clone):
    done = call(clone, "serve", PACTS_BROWSER_PATH=str(clone / "nothing"))
    assert done.returncode == 2
    assert "no browser is there" in done.stderr
