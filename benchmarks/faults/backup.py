"""Restores a backup into a new installation, and compares the two by other means than the backup's own."""

import hashlib
import secrets
from argparse import Namespace
from collections import Counter
from typing import Any

from benchmarks.faults.rig import Rig

NOT_CARRIED = ("django_migrations", "django_q_ormq", "sqlite_sequence", "sqlite_stat1", "sqlite_stat4")
"""When each migration was applied, the tickets that wake workers, and SQLite's own notes."""


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    password = secrets.token_hex(8)
    rig.begin(scenarios=3, clicks=2, workers=1, password=password)
    req_id = rig.ended(rig.post_run(screenshots="always"))["req_id"]
    rig.wait(lambda: not (load := rig.get("/agents"))["active_tasks"] + load["queued_tasks"], "an empty queue")
    files, report = _artifacts(rig, req_id), rig.get(f"/runs/{req_id}/steps")
    rig.shut_down()
    _command(rig, "backup")
    rows = _rows(rig)

    if rig.stack:
        rig.shared = rig.stack.environment() | {"PACTS_SECRET_KEY": rig.shared["PACTS_SECRET_KEY"]}
    rig.pacts = rig.machine("restored")
    _command(rig, "restore")
    restored = _rows(rig)
    differing = sorted(table for table in rows.keys() | restored.keys() if rows.get(table) != restored.get(table))
    rig.expect(not differing, f"These tables differ: {differing}")

    rig.start_all()
    rig.expect(files and _artifacts(rig, req_id) == files, "The artifacts differ.")
    rig.expect(rig.get(f"/runs/{req_id}/steps") == report, "The run reads differently.")
    rig.expect(rig.ended(rig.post_run())["verdict"] == "pass", "A run on the restored installation did not pass.")
    rig.expect(rig.site.last_password() == password, "The restored secret is another.")
    counts = {"tables": len(rows), "rows": sum(each.total() for each in rows.values()), "artifacts": len(files)}
    return {**counts, "tables_that_differ": len(differing), **rig.audit()}


def _command(rig: Rig, name: str) -> None:
    done = rig.pacts.pacts(name, rig.folder / "backup.zip")
    assert done.returncode == 0, done.stderr


def _rows(rig: Rig) -> dict[str, Counter[str]]:
    postgres = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    tables = rig.sql(postgres if rig.stack else "SELECT name FROM sqlite_master WHERE type = 'table'")
    wanted = [table for (table,) in tables if table not in NOT_CARRIED]
    return {table: Counter(map(repr, rig.sql(f'SELECT * FROM "{table}"'))) for table in wanted}


def _artifacts(rig: Rig, req_id: str) -> dict[str, str]:
    paths = {each["file_path"].removeprefix("/api") for each in rig.get(f"/artifacts/{req_id}")["artifacts"]}
    return {path: hashlib.sha256(rig.api.get(path).raise_for_status().content).hexdigest() for path in paths}
