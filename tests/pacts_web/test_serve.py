"""`pacts serve` and `pacts worker`, with real workers and a real browser."""

import signal
import socket
import sqlite3
import time
from contextlib import closing, contextmanager

import httpx
import psutil
import pytest

from pacts_web.workers.processes import SWEEP_SECONDS
from tests.installation import Installation, eventually

ENDLESS = (
    'def test_it(page):\n    page.goto("http://127.0.0.1:1/")\n    expect(page.locator("h1")).to_have_text("No")\n'
)
# As on Windows.
NO_FORK = "import multiprocessing as m\nm.get_all_start_methods = lambda: ['spawn']\nm.set_start_method('spawn')\n"


@pytest.fixture(scope="module")
def pacts(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("home"))
    installation.token = installation.pacts("token", "create", "ci").stdout.strip()
    return installation


@contextmanager
def api_of(server, token):
    with httpx.Client(base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token}"}, timeout=60) as api:
        yield api


def start_endless_run(api, site):
    """Return once a browser is in the middle of a step."""
    site.serve("/", "<h1>Waiting</h1>")
    api.post("/recordings", files={"file": ("endless.py", ENDLESS)}).raise_for_status()
    req_id = api.post("/run", json={"url": site.url, "timeout_seconds": 300}).json()["req_id"]
    eventually(lambda: api.get(f"/runs/{req_id}").json()["executed_steps"], "the first step")
    return req_id


def ended(api, req_id):
    return eventually(lambda: (run := api.get(f"/runs/{req_id}").json())["verdict"] != "running" and run, "a verdict")


def cluster_of(server):
    return eventually(lambda: psutil.Process(server.process.pid).children(), "the cluster")[0]


def test_however_the_server_is_stopped_a_run_ends_as_partial_and_no_process_stays(pacts, site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_FORK)
    for how, env in ((signal.SIGINT, {"PYTHONPATH": str(tmp_path)}), (signal.SIGKILL, None)):
        with pacts.serve("--workers", 1, env=env) as server, api_of(server, pacts.token) as api:
            start_endless_run(api, site)
            assert any("chrom" in process.name().lower() for process in server.family())
            if how == signal.SIGINT:
                server.press_ctrl_c()
            else:
                server.process.kill()
            assert server.process.wait(60) == (0 if how == signal.SIGINT else -how)
            eventually(lambda: not server.family(), server.family)
            assert server.stderr == ""
    with pacts.serve() as server, api_of(server, pacts.token) as api:
        assert [run["verdict"] for run in api.get("/runs?limit=2").json()] == ["partial", "partial"]


@pytest.mark.parametrize(("command", "number"), [(["serve", "--port", 0], signal.SIGHUP), (["worker"], signal.SIGTERM)])
def test_a_signal_stops_everything(pacts, command, number):
    with pacts.start(*command, "--workers", 1) as running:
        eventually(lambda: len(running.family()) == 6, running.family)
        running.process.send_signal(number)
        assert running.process.wait(60) == 0
        assert running.family() == []


def test_work_goes_on_after_a_worker_or_the_whole_cluster_is_killed(pacts, site):
    with pacts.serve("--workers", 1) as server, api_of(server, pacts.token) as api:
        first = cluster_of(server)
        eventually(lambda: len(first.children()) == 4, "the workers")
        idle_worker = min(first.children(), key=lambda process: (process.create_time(), process.pid))
        idle_worker.kill()

        req_id = start_endless_run(api, site)
        server.family()
        assert cluster_of(server) == first
        orphans = first.children(recursive=True)
        first.kill()

        assert ended(api, req_id)["state"] == "error"
        eventually(lambda: not set(orphans) & set(server.family()), server.family)


def test_two_clusters_start_a_scheduled_lane_once(pacts):
    with (
        pacts.start("worker", "--workers", 1) as first,
        pacts.start("worker", "--workers", 1) as second,
        closing(sqlite3.connect(pacts.home / "pacts.sqlite3", timeout=30, isolation_level=None)) as database,
    ):
        eventually(lambda: len(first.family()) == len(second.family()) == 6, "both clusters")
        due = "schedule = '0 0 29 2 *', next_run_at = '2001-01-01 00:00:00', tags = '@none'"
        database.execute(f"UPDATE execution_lane SET {due} WHERE name = 'nightly'")
        runs = """SELECT verdict FROM execution_run WHERE "trigger" = 'schedule'"""
        eventually(lambda: ("fail",) in database.execute(runs).fetchall(), "the run to find no scenario")
        time.sleep(SWEEP_SECONDS + 0.5)
        assert len(database.execute(runs).fetchall()) == 1


def test_the_demo_has_three_shops_and_the_first_visitor_makes_the_admin(tmp_path):
    pacts = Installation(tmp_path)
    with pacts.serve("--demo", "--workers", 0) as server:
        assert httpx.get(server.setup_url).status_code == 200
        assert list(server.shops) == ["Original shop", "Redesigned shop", "Buggy shop"]
        assert httpx.get(server.url, headers={"Host": "other.test"}).status_code == 400
    account = {"DJANGO_SUPERUSER_USERNAME": "ada", "DJANGO_SUPERUSER_EMAIL": "ada@example.test"}
    pacts.pacts("createsuperuser", "--noinput", env=account)

    with pacts.serve("--demo", "--workers", 0) as server:
        assert server.setup_url is None


def test_a_taken_port_is_refused_plainly(pacts):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = pacts.pacts("serve", "--port", port)
    assert done.returncode == 2
    assert done.stderr == f"Port {port} is in use. Stop what is using it, or choose another with --port.\n"
