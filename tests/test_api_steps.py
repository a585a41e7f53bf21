"""API steps, mocks, download checks and axe, against a real server, in a run and in each export."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from bdd.models import Step
from execution.models import Run, StepResult
from execution.runs.lifecycle import start_run
from pacts_web.workers.loop import work
from projects.config.variables import set_variable
from projects.storage import artifacts
from recordings.models import Problem
from tests.bdd.export.running import export, run_in, texts
from tests.bdd.export.test_agreement import run_suite, verdicts_of
from tests.bdd.suite import send
from tests.engine.test_download_files import workbook

TOKEN, ISSUED = "tok-5f3a9c1e77", "issued-8c1d2e3f4a"
AWKWARD = 'a", "admin": "yes/../?b=1&c'
HOME = """<html lang="en"><title>Home</title><main><h1>Home</h1><p id="said"></p>
<a href="/rows.csv">Export</a> <a href="/book.xlsx">Workbook</a> <button id="save">Save</button>
<form aria-label="Search"><input id="nameless"></form><form aria-label="Login"><input aria-label="User"></form></main>
<iframe title="Frame" src="/frame"></iframe><script src="/app.js"></script>"""
SCRIPT = """fetch("/api/stats/?at=1").then((r) => r.json()).then((s) => (said.innerText = `${s.count} in all`),
  () => (said.innerText = "Unavailable"));
save.onclick = () => fetch("/api/echo", { method: "PUT", body: "saved" });"""
PAY = "<p id=said></p><script>fetch('{}/pay').then(() => said.innerText = 'Paid')</script>"
STRICT = {"Content-Security-Policy": "default-src 'self'; require-trusted-types-for 'script'"}
ATTACHED = {"Content-Disposition": "attachment"}
ITEMS = {"items": [{"id": 1, "name": "Ada", "paid": True}, {"id": 2, "name": "Bo", "paid": None}], "total": 42.5}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        cookie, asked = self.headers.get("Cookie", ""), dict(parse_qsl(query))
        if self.command != "GET" or self.server.notes_reads:
            self.server.effects.append(f"{self.command} {self.path} {body}".strip())
        echo = {"query": asked, "body": body, "cookie": cookie, "by": self.headers.get("Authorization", "")}
        is_proved = "sessionid" in cookie and self.headers.get("X-CSRFToken") == "c5rf"
        status, content, headers = {
            "/": (200, self.server.home, STRICT | {"Content-Type": "text/html", "Set-Cookie": "csrftoken=c5rf"}),
            "/pay": (200, PAY.format(asked.get("at")), {"Content-Type": "text/html"}),
            "/frame": (200, '<img src="/x.png" width="9" height="9">', {"Content-Type": "text/html"}),
            "/app.js": (200, SCRIPT, {"Content-Type": "text/javascript"}),
            "/rows.csv": (200, "\ufeffName;Amount\r\nAcme;100,50\r\nGlobex;7\r\n", ATTACHED),
            "/book.xlsx": (200, workbook({"Totals": [["Name", "Amount"], ["Acme", 250.5]]}), ATTACHED),
            "/api/login": (200, {"access_token": ISSUED}, {"Set-Cookie": "sessionid=1; Path=/"}),
            "/api/guarded": (201 if is_proved else 403, {}, {}),
            "/api/stats/": (200, {"count": 3}, {}),
            "/api/items": (200, ITEMS, {}),
            "/api/gone": (404, {"detail": "Not found."}, {}),
            "/api/refuses": (400, echo, {}),
            "/api/onward": (307, "", {"Location": asked.get("to")}),
        }.get(path, (200, echo, {}))
        content = json.dumps(content) if isinstance(content, dict) else content
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else content.encode())

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *arguments):
        pass


def serving(*, notes_reads):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.url, server.effects, server.notes_reads = f"http://127.0.0.1:{server.server_port}", [], notes_reads
    server.home = HOME
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def site():
    yield from serving(notes_reads=False)


@pytest.fixture
def elsewhere():
    yield from serving(notes_reads=True)


def write(project, **tests):
    for name, lines in tests.items():
        send(project, f"{name}.txt", f"Test: {name}\n{lines}")
    assert not [problem.message for problem in Problem.objects.of(project).filter(blocking=True)]


def failures_of(run):
    return {step.result.name.lower(): step for step in StepResult.unscoped.filter(result__run=run, status="failed")}


TESTS = {
    "requests": "POST /api/guarded",
    "session": """Go to /
POST /api/login
POST /api/guarded
The response status should be 201
POST /api/guarded without a CSRF token and expect 403
GET /api/echo with the bearer token ${TOKEN}
The response field cookie should be empty
POST {"name": "${AWKWARD}", "n": ${COUNT}, "bare": ${AWKWARD}} to /api/echo/${AWKWARD}?q=${AWKWARD}
The response field query.q should be ${AWKWARD}
GET /api/items
The response field total should be 42.50
The response field items[0].name should start with "A"
The response field items should have 2 items
The response field items[-1].paid should be null
The response field items should contain an item with name "Ada"
The response should not have a field secret
Remember the field items[1].id of the response as id
Click Save and wait for the response from PUT /api/echo
The response field body should be "saved"
Teardown:
DELETE /api/gone?id=${id}""",
    "missing": 'GET /api/items\nThe response field owner should not be "Ada"',
    "mocks": """Mock GET /api/stats to return {"count": 9}
Go to /
I should see "9 in all"
Stop mocking /api/stats
Delay /api/stats/ by 300 ms
Reload the page
I should see "3 in all"
Make /api/stats/ fail
Reload the page
I should see "Unavailable"
""",
    "unused": 'Mock /api/statistics to return 500\nGo to /\nI should see "3 in all"',
    "files": """Go to /
Click Export
The downloaded file should have 2 rows
The Amount for Acme in the downloaded file should be "100,50"
Remember cell A3 of the downloaded file as last
Download book.xlsx by clicking Workbook
Cell B2 of sheet Totals should be 250.50
The downloaded file should not contain ${last}
rows.csv should have a row with ${last} and 7
The Login form should have no accessibility violations""",
    "axe": "Go to /\nThe page should have no critical accessibility violations",
}
PASSING = ("session", "mocks", "files")


def test_a_run_and_each_export_send_and_judge_alike(project, site, run, tmp_path):
    variables = {"TOKEN": TOKEN, "AWKWARD": AWKWARD, "COUNT": "7"}
    for name, value in variables.items():
        set_variable(project, name, value, secret=False, actor="tester")
    write(project, **TESTS)
    verdicts = {name: name in PASSING for name in TESTS}

    ran = run()

    failures, effects = failures_of(ran), list(site.effects)
    assert verdicts_of(ran) == verdicts, {name: step.error for name, step in failures.items()}
    _, address, body = next(each for each in effects if each.startswith("POST /api/echo")).split(" ", 2)
    assert json.loads(body) == {"name": AWKWARD, "n": 7, "bare": AWKWARD}
    assert (address.count("/"), address.count("?"), address.count("&")) == (3, 1, 0)
    assert "DELETE /api/gone?id=2" in effects
    assert f"Request: POST {site.url}/api/guarded" in failures["requests"].error
    assert "Response: 403" in failures["requests"].error
    assert "no field owner" in failures["missing"].error
    assert "No request matched the mock" in failures["unused"].error and "/api/stats/" in failures["unused"].found
    assert "label (critical)" in failures["axe"].error and "#nameless" in failures["axe"].error
    assert "image-alt" in failures["axe"].found
    for framework in ("pytest", "behave", "pytest-bdd"):
        export(project, tmp_path / framework, framework)
        exported, done = run_suite(tmp_path / framework, site, verdicts)
        assert (exported, sorted(done)) == (verdicts, sorted(effects)), framework
        assert run_in(tmp_path / framework, "ruff", "check") == (0, "All checks passed!\n")


def test_requests_keep_to_the_allowed_hosts_and_a_mock_needs_none(project, site, elsewhere, run):
    project.overrides |= {"allowed_hosts": [site.url.removeprefix("http://")]}
    project.save()
    write(
        project,
        direct=f"Go to /\nGET {elsewhere.url}/api/items",
        redirected=f"GET /api/onward?to={elsewhere.url}/api/items",
        moved="GET http://127.0.0.1:1/api/items\nThe response field total should be 42.5",
        mocked=f'Mock {elsewhere.url}/pay to return 200\nGo to /pay?at={elsewhere.url}\nI should see "Paid"',
        unmade="""GET /api/gone
Remember the response's id as id
Teardown:
DELETE /api/echo/${id} with the query parameter all=1
PUT {"a": 1} to /api/echo""",
        down='Mock /api/stats/ to return 500\nGo to /\nI should see "Sorry"',
        outage="Mock /down to return 503\nGo to /down\nClick Retry",
    )

    ran = run(timeout=1)

    failures = failures_of(ran)
    assert failures.keys() == {"direct", "redirected", "down", "outage", "unmade"}
    assert "may not reach" in failures["direct"].error and "may not reach" in failures["redirected"].error
    assert (elsewhere.effects, site.effects) == ([], ['PUT /api/echo {"a": 1}'])
    causes = {result.name.lower(): result.rca_class for result in ran.results.all()}
    assert "env_fault" not in (causes["down"], causes["outage"]), causes


def test_a_redirect_takes_no_secret_to_another_host(project, site, elsewhere):
    set_variable(project, "KEY", TOKEN, secret=True, actor="admin", hosts=[site.url.removeprefix("http://")])
    onward = f"GET {site.url}/api/onward?to={elsewhere.url}"
    write(
        project,
        keyed=f'{onward}/keyed with the header "X-Key: ${{KEY}}"',
        bearer=f"{onward}/bearer with the bearer token ${{KEY}}\nThe response field by should be empty",
    )

    ran = start_run(project, trigger=Run.Trigger.CLI, actor="tester")
    work()

    assert verdicts_of(ran) == {"keyed": False, "bearer": True}
    assert "The secret KEY may not go to" in failures_of(ran)["keyed"].error
    assert elsewhere.effects == ["GET /bearer"]


def test_a_mocked_write_proves_a_heal_and_reaches_no_server(project, site, run):
    lines = """Go to /
POST /api/login
Mock PUT /api/echo to return {"id": 5}
Click Save
Wait for the response from PUT /api/echo
The response field id should be 5"""
    write(project, healed=lines)
    assert verdicts_of(run()) == {"healed": True}
    site.home = HOME.replace(">Save<", ">Keep this<")

    ran = run(timeout=5)

    assert verdicts_of(ran) == {"healed": True}, failures_of(ran)["healed"].error
    assert ran.results.get().steps.get(action="click").healed and site.effects == ["POST /api/login"]


def test_a_token_reaches_no_result_trace_or_export(project, site, run):
    project.overrides |= {"trace": "always"}
    project.save()
    write(
        project,
        leaky=f"""Go to /
POST /api/login
Remember the response field access_token as issued
POST {{"note": "${{issued}}"}} to /api/refuses with the bearer token {TOKEN}""",
    )

    ran = run()

    step = failures_of(ran)["leaky"]
    trace = zipfile.ZipFile(io.BytesIO(artifacts.read(project, step.result.trace)))
    traced = [trace.read(name).decode(errors="replace") for name in trace.namelist()]
    shown = [str(list(model.unscoped.values())) for model in (Step, StepResult)]
    assert "Response: 400" in step.error and traced and ISSUED in site.effects[-1]
    for text in (*shown, *traced, *texts(project).values()):
        assert TOKEN not in text and ISSUED not in text
    assert "openpyxl" not in texts(project)["requirements.txt"]
