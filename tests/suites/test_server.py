"""`pacts exec --server`: the routes by themselves, and then a suite on fresh machines against a live server."""

import json
import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.models import Task
from bdd.models import Scenario
from engine.model.errors import Cause
from engine.model.snapshots import Photo
from engine.model.steps import Step
from engine.suites import records
from engine.suites.records import Failure, Memory, Progress, as_data, from_data
from execution.models import Run, StepResult
from pacts_web import dead_commands
from pacts_web.terminal import suite_api
from projects.models import Role
from tests.api import client_of, post
from tests.installation import Installation, eventually
from tests.pacts_web.test_ci import BadNetwork
from tests.suites.test_calls import OWNER, attempt, click
from tests.suites.test_exec import PASSWORD, PYTEST, WAITING, app, browser_path, failed, states, suite  # noqa: F401

RUN = "/api/suite-runs/job"


@pytest.fixture
def job(project):
    client = client_of(project, Role.TESTER)
    assert [post(client, "/api/suite-runs", {"req_id": "job"}).status_code for _ in range(2)] == [200, 200]
    return client


def passed(*steps, **changes):
    return replace(records.TestRecord(attempt(), datetime.now(UTC), "passed", steps or (click("Acme"),)), **changes)


def send(client, record):
    content = record if isinstance(record, bytes) else json.dumps(as_data(record)).encode()
    return client.post(f"{RUN}/results", {"file": SimpleUploadedFile("record.json", content)}).status_code


def finish(client, results):
    assert post(client, f"{RUN}/finish", {"results": results, "status": 0}).status_code == 200
    return client.get("/api/runs/job").json()


def test_each_request_may_come_twice_and_only_from_the_token_that_began(project, job):
    first = passed(click("Acme", Failure(Cause.SELECTOR_DRIFT, "Gone\0.")), status="failed")
    progress = {"progress": as_data(Progress(first.attempt, (first.steps[0].shown,), ("running",)))}
    assert [post(job, f"{RUN}/progress", progress).status_code for _ in range(2)] == [204, 204]
    assert [each["status"] for each in job.get("/api/runs/job/steps").json()] == ["running"]
    retry = passed(attempt=replace(first.attempt, id="2", retry=1))
    assert [send(job, each) for each in (first, first, retry, retry, first)] == [204] * 5
    assert post(job, f"{RUN}/progress", progress).status_code == 204
    assert list(StepResult.objects.of(project).values_list("status", "error")) == [("failed", "Gone."), ("success", "")]
    assert from_data(Memory, post(job, f"{RUN}/memory", {"owner": as_data(OWNER)}).json()).steps[0].planned.may_heal

    other = client_of(project)
    assert (send(other, retry), post(other, "/api/suite-runs", {"req_id": "job"}).status_code) == (409, 400)
    assert [(finish(job, 2)["state"]) for _ in range(2)] == ["flaky", "flaky"]
    assert (send(job, passed()), Run.objects.of(project).get().suite) == (409, "pytest")


def test_a_bad_record_stores_nothing_and_its_run_fails(project, job, monkeypatch):
    step, now = click("Acme"), datetime.now(UTC)

    def with_outcome(**changes):
        return passed(replace(step, outcome=replace(step.outcome, **changes)))

    bad = [
        *(b"", b"[]", b"\xff", b"[" * 5000, b"[" * 100 + b"]" * 100, b'{"attempt": NaN}'),
        passed(attempt=attempt(replace(OWNER, runner=""))),
        passed(finished_at=now.replace(tzinfo=None)),
        passed(finished_at=now + timedelta(days=400)),
        passed(finished_at=now - timedelta(hours=1)),
        passed(failure=Failure(Cause.UNKNOWN, "It failed.")),
        passed(*[step] * 1001),
        passed(replace(step, shown=replace(step.shown, step=Step(action="import os")))),
        passed(replace(step, shown=replace(step.shown, step=Step(action="fill")))),
        with_outcome(duration_ms=-1),
        with_outcome(duration_ms=10**30),
        with_outcome(photo=Photo(b"<script>", 1, 1)),
    ]
    assert [send(job, each) for each in bad] == [422] * len(bad)
    assert not Scenario.objects.of(project).exists()
    assert send(job, passed()) == 204
    monkeypatch.setattr(suite_api, "MOST_RECORD_BYTES", 100)
    assert send(job, passed()) == 413
    ended = finish(job, 2)
    assert ended["verdict"] == "fail" and "1 of the 2 results" in ended["error"]


def test_a_run_can_be_cancelled_and_fails_once_its_command_is_silent(project, job):
    assert send(job, passed()) == 204
    long_ago = {"heartbeat_at": datetime.now(UTC) - timedelta(minutes=2)}
    Task.objects.of(project).update(**long_ago)
    assert job.post(f"{RUN}/heartbeat").json() == {"is_cancelled": False}
    dead_commands.end_dead_commands()
    assert job.post("/api/runs/job/cancel").json()["verdict"] == "running"
    assert job.post(f"{RUN}/heartbeat").json() == {"is_cancelled": True}

    Task.objects.of(project).update(**long_ago)
    dead_commands.end_dead_commands()
    assert job.post(f"{RUN}/heartbeat").status_code == 409
    assert finish(job, 1)["state"] == "error"


def test_fresh_machines_heal_by_a_server_and_go_on_without_it(suite, tmp_path, monkeypatch):  # noqa: F811
    suite.copy("pytest")
    (suite.folder / "sample_waiting.py").write_text(WAITING)
    monkeypatch.chdir(suite.folder)
    installation = Installation(tmp_path / "server")
    token = installation.pacts("token", "create", "ci", "--role", "reviewer").stdout.strip()
    machine, command = suite.pacts, ("--", *PYTEST, "sample_notes.py", "-k", "delete or publish")
    machine.environment["PACTS_TOKEN"] = token
    with installation.serve("--workers", 0) as server, BadNetwork(server.url) as network:
        api = httpx.Client(base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token}"}, timeout=60)
        network.to_lose, sent = [b"use_claude", b"track_record", b"summary"], []
        network.client.event_hooks["request"] = [lambda request: sent.append(request.content)]
        through = ("exec", "--json", "--server", network.url, "--branch", "main")

        done = machine.pacts(*through, "--commit", "abc123", "--junit", "out.xml", *command, env=suite.env())
        assert done.returncode == 0 and "PASS: 2 scenarios" in done.stderr and not network.to_lose, done.stderr
        assert len(list(ElementTree.parse("out.xml").iter("testcase"))) == 2
        assert [each["commit"] for each in api.get("/runs").json()] == ["abc123"]

        done = machine.pacts(*through, *command, env=suite.env("new"))
        tests = {each["name"].removesuffix("[chromium]"): each for each in json.loads(done.stdout)["scenarios"]}
        assert (done.returncode, states(tests)) == (1, {"test_delete": "healed", "test_publish": "failed"}), done.stderr
        assert failed(tests["test_publish"])["screenshot"]
        assert sent and not any(secret.encode() in body for body in sent for secret in (PASSWORD, token))
        for heal in api.get("/heals").json():
            assert "Publish" in json.dumps(heal) or api.post(f"/heals/{heal['id']}/approve").is_success
        assert 'name="Shred"' in machine.pacts("heals", "patch", "--server", server.url).stdout

        done = machine.pacts(*through, *command, env={"PACTS_TOKEN": "wrong"})
        assert (done.returncode, done.stdout) == (2, "") and "does not know the token" in done.stderr

        waiting = ("exec", "--server", server.url, "--", *PYTEST, "-s", "sample_waiting.py")
        with machine.start(*waiting, env=suite.env()) as running:
            steps = "/runs/{}/steps".format(running.wait_for(r"Run (\S+) is at")[1])
            eventually(lambda: "success" in api.get(steps).text, "the live step")
            server.end()
            (suite.folder / "go").touch()
            assert running.process.wait(60) == 0 and "2 passed" in running.stdout
            assert running.stderr.count("PACTS") == 1 and "cannot be reached" in running.stderr
    assert not list(machine.home.glob("*.sqlite3"))


def test_the_command_runs_by_itself_if_the_server_is_away(tmp_path):
    program = "import os, sys; sys.exit(3 if 'PACTS_BRIDGE' in os.environ else 7)"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        command = ("exec", "--json", "--server", url, "--", PYTEST[0], "-c", program)
        done = Installation(tmp_path).pacts(*command, env={"PACTS_TOKEN": "any"})
    assert (done.returncode, json.loads(done.stdout)["state"], done.stderr.count("\n")) == (7, "error", 1)
    assert "cannot be reached" in done.stderr
