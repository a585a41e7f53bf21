"""Tests that are written on the page or sent as steps, and Claude's part in reading them."""

import io
import json

import pytest

from bdd.models import Scenario
from execution.models import Run
from pacts_web.terminal.importing import import_files
from pacts_web.workers.loop import work
from projects.config.variables import set_variable
from projects.models import Role
from recordings.models import Recording, Rewording
from recordings.uploads import upload
from tests.api import client_of, post
from tests.claude_server import ClaudeServer, Says
from tests.pages import url, words

PAGE = """<label>Name <input data-does="name"></label><label>Password <input type="password" data-does="password"></label>
<button data-does="go">Sign in</button><p>Welcome</p>"""
STEPS = 'Type ada into Name\r\nType sunshine into Password\r\nClick the Sign in button\r\nI should see "Welcome"'
NOWHERE = "http://127.0.0.1:1/"
PARAGRAPH = (
    'A customer whose password is sunshine gets in as a@example.com with key-4-the-door and must be greeted with "Hi".'
)


@pytest.fixture
def tester(client, member):
    client.force_login(member(Role.TESTER))
    return client


@pytest.fixture
def claude(monkeypatch):
    server = ClaudeServer()
    server.stand_in_for_anthropic(monkeypatch)
    yield server
    server.stop()


def plans(*steps):
    return lambda request: Says({"lines": [{"id": 1, "steps": list(steps)}]} if "lines" in request.data else None)


def asked(claude):
    return [request for request in claude.requests if "lines" in request.data]


def convert(project, text):
    recording, _ = upload(project, "story.txt", text.encode(), "tester", inline=True)
    work(inline=True)
    recording.refresh_from_db()
    return recording


def test_a_written_test_is_saved_run_and_edited_with_its_history(tester, project, site):
    site.serve("/app/login", PAGE)
    form = {"steps": STEPS, "url": f"{site.url}/app/login", "name": "Sign in"}
    landing = tester.post(url("write", project), form)
    work()
    run, recording = Run.objects.of(project).get(), Recording.objects.of(project).get()
    assert (landing.url, run.verdict) == (run.get_absolute_url(), "pass")
    assert site.effects == ["name=ada", "password=sunshine", "go"]
    assert "sunshine" not in recording.listing + tester.get(recording.get_absolute_url()).text

    page = tester.get(url("rewrite", project, recording.pk))
    steps = page.context["written"].steps
    assert "sunshine" not in page.text
    assert "Type ${RECORDED_PASSWORD} into Password" in steps
    scenario = Scenario.objects.of(project).get()
    rows = list(scenario.steps.values_list("pk", flat=True))
    edit = form | {"steps": f"{steps}\nPress Enter", "then": "save", "version": recording.digest}
    assert tester.post(url("rewrite", project, recording.pk), edit).url == recording.get_absolute_url()
    work()
    assert list(scenario.steps.values_list("pk", flat=True))[:-1] == rows
    assert scenario.results.count() == 1
    assert "Someone has changed this test" in words(tester.post(url("rewrite", project, recording.pk), edit))
    assert "with this name already" in words(tester.post(url("write", project), form))


def test_the_page_shows_how_each_line_is_read_and_saves_only_what_is_understood(tester, project):
    form = {"steps": "Type sunshine into Password\nClick <b>Pay</b>\nClick Pay in the row for Ada", "url": NOWHERE}
    reading = words(tester.post(url("read-steps", project), form))
    assert '1 I open "http://127.0.0.1:1/" I enter "••••••" into the "Password" field' in reading
    assert '3 I click the "Pay" element in the "Ada" row' in reading
    assert "1 line is not understood" in reading

    refused = tester.post(url("write", project), form)
    assert (refused.status_code, refused.context["written"].steps) == (422, form["steps"])
    assert "<b>Pay" not in refused.text
    for fields, hint in (
        ({"url": ""}, "Give the URL"),
        ({"url": "ftp://a"}, "starts with http"),
        ({"steps": ""}, "at least one"),
    ):
        assert hint in words(tester.post(url("write", project), {"steps": "Click Pay", "url": NOWHERE} | fields))
    assert not Recording.objects.of(project).exists()


def test_the_page_has_an_example_of_each_kind_of_line_and_understands_it(tester, project):
    shown = dict(tester.get(url("write", project)).context["phrasebook"])
    assert {"Values", "Requests and files", "Mail"} <= shown.keys()
    for topic in ("Teardown", "Conditions", "Loops", "Flows"):
        for example in shown[topic]:
            steps = example if topic == "Flows" else f"Click Start\n{example}"
            reading = tester.post(url("read-steps", project), {"steps": steps, "url": NOWHERE}).context["reading"]
            assert (reading.tests, reading.problems) == (1, []), example


def test_only_testers_write_and_only_in_their_project(client, member, project, other_project):
    client.force_login(member(Role.VIEWER))
    assert {client.post(url(name, project)).status_code for name in ("write", "read-steps")} == {403}
    client.force_login(member(Role.TESTER))
    assert client.get(url("rewrite", project, convert(other_project, "Click Pay").pk)).status_code == 404


def test_the_api_runs_steps_and_the_same_steps_are_one_scenario(project, site, record):
    record('page.get_by_text("Another test").click()')
    site.serve("/app", PAGE)
    api, steps = client_of(project), ["Name | fill | ada", {"element": "Sign in", "action": "click"}]
    body = {"req_id": "CI-1", "url": f"{site.url}/app", "steps": steps}
    assert post(api, "/api/run", body).status_code == 202
    work()
    (scenario,) = api.get("/api/runs/CI-1/report").json()["scenarios"]
    assert (scenario["verdict"], [step["source_line"] for step in scenario["steps"]]) == ("pass", [1, 1, 2])
    assert site.effects == ["name=ada", "go"]

    for change, status, hint in (
        ({"req_id": "CI-2", "url": f"{NOWHERE}app"}, 202, ""),
        ({"steps": ["Click Other"]}, 400, "already exists"),
        ({"req_id": "a", "steps": ["Click Pay", "Make it nice"]}, 422, "Step 2: "),
        ({"req_id": "a", "steps": []}, 422, "at least one step"),
        ({"req_id": "a", "url": None}, 400, "Give `url`"),
        ({"req_id": "a", "tags": "@smoke"}, 400, "does not go with"),
    ):
        answer = post(api, "/api/run", body | change)
        assert (answer.status_code, hint in answer.text) == (status, True), answer.text
    assert Recording.objects.of(project).count() == 2


def test_a_csv_file_beside_a_test_gives_its_rows_and_each_keeps_its_scenario(project, tmp_path):
    folder = tmp_path / "tests"
    folder.mkdir()
    (folder / "greet.txt").write_text("Type <user> into Name\nData: users.csv\n")
    (folder / "leak.txt").write_text("Type <user> into Name\nData: ../outside.csv\n")
    (tmp_path / "outside.csv").write_text("user\neve\n")
    found = []
    for path, rows in ((folder / "greet.txt", "ada\r\nbo"), (folder, "cy\r\nada\r\nbo")):
        (folder / "users.csv").write_text(f"\ufeffuser\r\n{rows}\r\n", encoding="utf-8")
        reports = import_files(project, [path], to=io.StringIO())
        found.append(dict(Scenario.objects.of(project).values_list("name", "pk")))
    assert (len(found[0]), len(found[1])) == (2, 3)
    assert found[0].items() <= found[1].items()
    assert "did not come with the test" in reports[1].problems[0].message


def test_claude_plans_a_paragraph_once_and_sees_no_secret(project, claude):
    set_variable(project, "DOOR", "key-4-the-door", secret=True, actor="tester")

    def plan(request):
        token = {value: f"[[{n}]]" for n, value in enumerate(("password", "email"), 1)}
        steps = (
            f'Type "{token["email"]}" into "Email"',
            f'Type "{token["password"]}" into "Password"',
            'I should see "Hi"',
        )
        return plans(*steps)(request)

    claude.reply(plan)
    recording = convert(project, PARAGRAPH)
    steps = list(recording.scenarios.get().steps.all())
    assert [str(step) for step in steps[1:]] == [
        'I enter "a@example.com" into the "Email" field',
        'I enter "${RECORDED_PASSWORD}" into the "Password" field',
        'I should see the "Hi" text',
    ]
    assert steps[1].comment == "Planned by Claude"
    assert recording.problems.get().message.startswith("Planned by Claude")

    assert convert(project, f"{PARAGRAPH}\nClick Pay").scenarios.get().steps.count() == 5
    assert len(asked(claude)) == 1
    seen = json.dumps([request.body for request in claude.requests]) + str(
        Rewording.objects.of(project).get().sentences
    )
    assert not any(secret in seen + recording.listing for secret in ("sunshine", "key-4-the-door"))
    assert "a@example.com" not in json.dumps(asked(claude)[0].body)


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("Make sure that everything looks nice", ['I should see "everything"']),
        ("The invoices must all be overdue ones", ['I should see "invoices"']),
        ("Paying must show a receipt", ["Click Pay", 'I should see "Thank you"']),
        ("Paying must show a receipt", ["Click Pay"]),
        ("Put my name down", ['Type "Ada" into Name']),
        ("Head for the shop", ["Go to https://elsewhere.example"]),
        ("Settle the invoice", ["Click Pay", "Run rm -rf"]),
    ],
)
def test_a_plan_that_invents_or_drops_anything_leaves_the_line_a_problem(project, claude, line, plan):
    claude.reply(plans(*plan))
    recording = convert(project, f"1. Click Start\n2. {line}")
    assert [problem.line for problem in recording.problems.filter(blocking=True)] == [2]
    assert recording.scenarios.get().steps.count() == 2


def test_the_page_asks_claude_only_when_told_to(tester, project, claude):
    claude.reply(500, plans("Click Pay"))
    form = {"steps": "Settle the invoice", "url": NOWHERE}
    assert "Ask Claude" in words(tester.post(url("read-steps", project), form))
    assert claude.requests == []
    assert "Claude did not answer" in words(tester.post(url("write", project), form | {"then": "ask"}))
    page = words(tester.post(url("write", project), form | {"then": "ask"}))
    assert "Planned by Claude: check it" in page
    assert 'I click the "Pay" element' in page
    assert tester.post(url("write", project), form).status_code == 302
