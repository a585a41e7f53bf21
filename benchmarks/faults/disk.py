"""Fills a small disk, in memory, to its last byte during a run: that of the data folders, and then Postgres's."""

import errno
import re
import secrets
import shutil
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import psycopg

from benchmarks.faults.counter import BUTTONS, recording
from benchmarks.faults.rig import PATIENCE_SECONDS, Rig

SIZE_MB = 64
CLEAR = re.compile(r"The disk that holds [^.]+ is full")


def measure(rig: Rig, options: Namespace) -> dict[str, Any]:
    homes = _small_disk(rig, rig.folder / "small")
    source = rig.folder / "more.py"
    source.write_text(recording("more", clicks=1))
    tables = _small_tablespace(rig) if rig.stack else None
    rig.folder = homes
    rig.pacts = rig.machine("web")
    rig.begin(scenarios=2, clicks=len(BUTTONS), workers=1)
    browser = rig.cleanup.enter_context(_signed_in(rig))
    said: dict[str, str] = {}

    def check(door: str, text: str, is_right: bool = True) -> None:
        is_clear = bool(CLEAR.search(text.replace("&#x27;", "'"))) and "Traceback" not in text and is_right
        said[door] = "clear" if is_clear else "UNCLEAR"
        rig.expect(is_clear, f"{door}: {text[-700:]}")

    def check_command(door: str, *arguments: object) -> None:
        done = rig.pacts.pacts(*arguments)
        check(door, done.stdout + done.stderr, done.returncode == 2)

    req_id = rig.post_run(slow_mo_ms=1000, screenshots="always")
    rig.wait(rig.site.clicks, "the first click", pause=0.05)
    with _full(homes):
        for door, answer in {
            "POST /run": rig.api.post("/run", json={}),
            "POST /recordings": rig.api.post("/recordings", files={"file": (source.name, source.read_text())}),
        }.items():
            check(door, answer.text, answer.status_code == 507)
        check("Run button", _press(browser, "/p/default/runs/start/").text)
        rig.expect("The disk is full" in browser.get("/p/default/runs/").text, "A page does not warn.")
        rig.expect(rig.get("/health")["services"]["disk"] == "full", "The health check does not warn.")
        check_command("pacts import", "import", source)
        check_command("pacts run", "run", "--base-url", rig.site.url)
        time.sleep(5)
        # Too little for new work, but enough for the database to record that.
        _free(homes, megabytes=8)
        rig.ended(req_id)
        check("run", rig.api.get(f"/runs/{req_id}/report").text)
    rig.expect(rig.ended(rig.post_run())["verdict"] == "pass", "With room again, a run did not pass.")

    if tables:
        req_id = rig.post_run(slow_mo_ms=1000)
        rig.wait(lambda: any(click.run == len(rig.runs) - 1 for click in rig.site.clicks()), "a click", pause=0.05)
        with _full(tables):
            large = {"file": ("large.py", source.read_text() + f"# {secrets.token_hex(100_000)}\n")}
            answer = rig.api.post("/recordings", files=large)
            check("Postgres's disk, POST /recordings", answer.text, answer.status_code == 507)
            page = _press(browser, "/p/default/recordings/upload/", files={"files": large["file"]})
            check("Postgres's disk, upload page", page.text)
            source.write_text(large["file"][1])
            check_command("Postgres's disk, pacts import", "import", source)
        rig.expect(rig.ended(req_id)["verdict"] == "pass", "A run did not outlast Postgres's full disk.")
    figures = rig.audit()

    rig.shut_down()
    with _full(homes):
        check_command("pacts import, with no server", "import", source)
    if not rig.stack:
        rig.expect(rig.sql("PRAGMA integrity_check") == [("ok",)], "The database is damaged.")
    return {"doors": said, **figures}


def _small_disk(rig: Rig, folder: Path) -> Path:
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={SIZE_MB}m,mode=700", "tmpfs", folder], check=True)
    rig.cleanup.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
    return folder


def _small_tablespace(rig: Rig) -> Path:
    """Postgres's log stays on the large disk. With no room for that it shuts down, which is another part's fault."""
    assert rig.stack
    postgres, name = rig.stack.postgres, f"small_{secrets.token_hex(4)}"
    folder = _small_disk(rig, postgres.folder / name)
    if postgres.user:
        shutil.chown(folder, postgres.user)

    def run(*statements: str) -> None:
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    run(f"CREATE TABLESPACE {name} LOCATION '{folder}'", f"CREATE DATABASE {name} TABLESPACE {name}")
    rig.cleanup.callback(run, f"DROP DATABASE {name} WITH (FORCE)", f"DROP TABLESPACE {name}")
    rig.shared["DATABASE_URL"] = postgres.url(name)
    return folder


@contextmanager
def _full(disk: Path) -> Iterator[None]:
    if not disk.is_mount() or shutil.disk_usage(disk).total > SIZE_MB * 2**20:
        raise RuntimeError(f"{disk} is not the small disk, so it is not filled.")
    with (disk / "filling").open("wb", buffering=0) as filling:
        try:
            while True:
                filling.write(bytes(2**16))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
    try:
        yield
    finally:
        (disk / "filling").unlink()


def _free(disk: Path, megabytes: int) -> None:
    with (disk / "filling").open("r+b") as filling:
        filling.truncate(filling.seek(0, 2) - megabytes * 2**20)


@contextmanager
def _signed_in(rig: Rig) -> Iterator[httpx.Client]:
    account = {"username": "admin", "password": secrets.token_hex(12), "email": "admin@example.test"}
    rig.pacts.pacts(
        "createsuperuser", "--noinput", env={f"DJANGO_SUPERUSER_{k.upper()}": v for k, v in account.items()}
    )
    with httpx.Client(base_url=rig.web.url, follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False) as client:
        client.get("/login/")
        assert "/p/default/" in str(_press(client, "/login/", data=account).url)
        yield client


def _press(client: httpx.Client, path: str, **form: Any) -> httpx.Response:
    return client.post(path, headers={"X-CSRFToken": client.cookies["pacts_csrf"]}, **form)
