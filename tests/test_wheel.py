"""A wheel holds all that PACTS needs, with no clone beside it."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx

from tests.installation import Installation

ROOT = Path(__file__).parents[1]


def test_it_serves_the_demo_and_runs_its_recordings(tmp_path, monkeypatch):
    venv.create(folder := tmp_path / "venv", symlinks=True)
    python, pip = folder / "bin/python", [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    subprocess.run(
        [*pip, "--python", python, "install", "--no-deps", "--no-compile", *tmp_path.glob("*.whl")], check=True
    )
    # It borrows our dependencies. A bare path does not bring the link to the clone with it.
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    monkeypatch.chdir(tmp_path)
    pacts = Installation(tmp_path / "home", {"PYTHONPATH": ""}, program=[folder / "bin/pacts"])

    with pacts.serve("--demo", "--workers", 0) as server, httpx.Client(base_url=server.url, trust_env=False) as web:
        assert server.recordings.is_relative_to(folder)
        files = re.findall(r'"(/static/[^"#]+)', web.get(server.setup_url).raise_for_status().text)
        assert "/static/pacts.css" in files and {web.get(each).status_code for each in files} == {200}
        demo = ("--project", "demo", "--environment", "Original shop", "--report", "report.html")
        assert pacts.json("run", server.recordings / "sign_in_and_out.py", *demo)["verdict"] == "pass"
    assert "Sign out" in (tmp_path / "report.html").read_text()
    assert pacts.pacts("export", "suite", "--framework", "pytest", "--project", "demo").returncode == 0
