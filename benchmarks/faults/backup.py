"""Restores a backup into a new installation, and compares the two by other means than the backup's own."""

import hashlib
import secrets
from argparse import Namespace
from typing import Any

from benchmarks.faults.rig import Rig
from tests.contents import contents_of, differences


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    password = secrets.token_hex(8)
    rig.begin(scenarios=3, clicks=2, workers=1, password=password)
    req_id = rig.ended(rig.post_run(screenshots="always"))["req_id"]
    rig.wait(lambda: not (load := rig.get("/agents"))["active_tasks"] + load["queued_tasks"], "an empty queue")
    files, report = _artifacts(rig, req_id), rig.get(f"/runs/{req_id}/steps")
    rig.shut_down()
    _command(rig, "backup")
    original = contents_of(rig.pacts.environment)

    if rig.stack:
        rig.shared = rig.stack.environment() | {"PACTS_SECRET_KEY": rig.shared["PACTS_SECRET_KEY"]}
    rig.pacts = rig.machine("restored")
    _command(rig, "restore")
    differing = differences(original, contents_of(rig.pacts.environment))
    rig.expect(not differing, f"The restored installation is another: {differing[:10]}")

    rig.start_all()
    rig.expect(files and _artifacts(rig, req_id) == files, "The artifacts differ.")
    rig.expect(rig.get(f"/runs/{req_id}/steps") == report, "The run reads differently.")
    rig.expect(rig.ended(rig.post_run())["verdict"] == "pass", "A run on the restored installation did not pass.")
    rig.expect(rig.site.last_password() == password, "The restored secret is another.")
    return {"rows_secrets_and_files": len(original), "that_differ": len(differing), **rig.audit()}


def _command(rig: Rig, name: str) -> None:
    done = rig.pacts.pacts(name, rig.folder / "backup.zip")
    assert done.returncode == 0, done.stderr


def _artifacts(rig: Rig, req_id: str) -> dict[str, str]:
    paths = {each["file_path"].removeprefix("/api") for each in rig.get(f"/artifacts/{req_id}")["artifacts"]}
    return {path: hashlib.sha256(rig.api.get(path).raise_for_status().content).hexdigest() for path in paths}
