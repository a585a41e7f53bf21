"""One web process and two machines of workers, which share nothing but Postgres, Redis, a bucket and a key."""

import io
import re
import zipfile
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from django.conf import settings
from websockets.sync.client import connect

from tests.installation import PATIENCE, Installation, eventually
from tests.pages import words
from tests.stack import Stack

pytestmark = [
    pytest.mark.storage,
    pytest.mark.skipif(not settings.REDIS_URL, reason="It runs under `python -m tests.stack`."),
]

PAGE = """<input type="file" aria-label="Photo" onchange="this.files[0].text().then(report)"><h1>Wait</h1>
<script>setInterval(async () => { if ((await fetch("/gate")).ok) document.querySelector("h1").innerText = "Go" }, 100)</script>"""
STEPS = """
    page.goto("http://127.0.0.1:1/")
    page.get_by_label("Photo").set_input_files("face.png")
    expect(page.locator("h1")).to_have_text("Go")
"""
FAILING = '    expect(page.locator("h1")).to_have_text("Gone", timeout=200)\n'


def recordings():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("green.py", f"def test_green(page):{STEPS}")
        archive.writestr("red.py", f"def test_red(page):{STEPS}{FAILING}")
        archive.writestr("face.png", "a face")
    return packed.getvalue()


def sign_up(person, setup_url):
    person.get(setup_url)
    secret = "correct horse battery"
    fields = {"username": "ada", "password1": secret, "password2": secret}
    answer = person.post(setup_url, data=fields | {"csrfmiddlewaretoken": person.cookies["pacts_csrf"]})
    assert answer.status_code == 302, words(answer)


@pytest.fixture
def company(tmp_path):
    """All three start at the same moment, on an empty database."""
    with Stack() as stack, ExitStack() as running:
        shared = stack.environment()
        web, *others = (Installation(tmp_path / name, shared) for name in ("web", "east", "west"))
        workers = [running.enter_context(each.start("worker", "--workers", 1)) for each in others]
        server = running.enter_context(web.serve("--workers", 0))
        token = web.pacts("token", "create", "ci").stdout.strip()
        api = httpx.Client(base_url=f"{server.url}/api", headers={"Authorization": f"Bearer {token}"}, timeout=PATIENCE)
        person = httpx.Client(base_url=server.url, timeout=PATIENCE)
        with api, person:
            sign_up(person, server.setup_url)
            yield SimpleNamespace(stack=stack, shared=shared, server=server, workers=workers, api=api, person=person)


def test_web_and_workers_run_apart_and_outlast_their_servers(company, site, tmp_path):
    stack, api, person = company.stack, company.api, company.person

    def ask(query):
        with psycopg.connect(company.shared["DATABASE_URL"]) as database:
            return database.execute(query).fetchall()

    def start(req_id):
        answer = api.post("/run", json={"req_id": req_id, "url": site.url})
        assert answer.is_success, answer.text

    def verdicts(req_id):
        eventually(lambda: api.get(f"/runs/{req_id}").raise_for_status().json()["verdict"] != "running")
        return ask(f"""SELECT source, result.verdict FROM execution_scenarioresult result
            JOIN execution_run run ON run.id = run_id WHERE req_id = '{req_id}' ORDER BY source""")

    assert ask("SELECT app FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []
    stranger = Installation(tmp_path / "stranger", company.shared | {"PACTS_SECRET_KEY": ""}).pacts("worker")
    assert (stranger.returncode, "the same PACTS_SECRET_KEY" in stranger.stderr) == (2, True)
    services = {"database": "connected", "postgres": "connected", "redis": "connected", "playwright": "unused"}
    assert api.get("/health").json()["services"].items() >= services.items()

    # Each machine has one worker, so both wait at the gate, with the file that only the web process was sent.
    site.serve("/", PAGE)
    assert api.post("/recordings", files={"file": ("tests.zip", recordings())}).is_success
    start("first")
    eventually(lambda: site.effects == ["a face"] * 2, lambda: [each.stderr for each in company.workers])
    [(run,)] = ask("SELECT id FROM execution_run")
    address = f"{company.server.url.replace('http', 'ws')}/p/default/live/?feed=run:{run}:1"
    cookie = {"Cookie": f"pacts_session={person.cookies['pacts_session']}"}
    with connect(address, origin=company.server.url, additional_headers=cookie, proxy=None) as socket:
        html = socket.recv(PATIENCE)
        assert "face.png" in words(html)
        assert not re.search(r"\.jpg", html)
        stack.redis.stop(crash=True)
        site.serve("/gate", "Open")
        while not (picture := re.search(r'"(/p/default/[^"]+\.jpg)"', html)):
            html = socket.recv(PATIENCE)
    assert verdicts("first") == [("green.py", "pass"), ("red.py", "fail")]

    shot = person.get(picture[1])
    assert (shot.status_code, shot.content[:3]) == (200, b"\xff\xd8\xff")
    assert httpx.get(company.server.url + picture[1]).status_code == 302
    listed = {each["artifact_type"]: each for each in api.get("/artifacts/first").json()["artifacts"]}
    assert listed.keys() == {"screenshot", "spans"}
    assert not list(tmp_path.glob("*/artifacts"))

    stack.postgres.restart(crash=True)
    stack.redis.start()
    start("second")
    assert verdicts("second") == [("green.py", "pass"), ("red.py", "fail")]
    assert len(site.effects) == 4
    eventually(lambda: api.get("/health").json()["status"] == "healthy")

    stack.s3.stop(crash=True)
    refused = person.get(picture[1])
    assert (refused.status_code, "artifact bucket" in refused.text) == (503, True)
    assert person.get(f"/p/default/runs/{run}/").status_code == 200
