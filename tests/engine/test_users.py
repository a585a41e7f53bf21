"""Several users at once, each in a browser context of their own."""

import io
import time
from zipfile import ZipFile

import pytest

from engine.browser import thread
from engine.model.plans import Outcome, Plan, PlannedStep
from engine.model.steps import Step
from engine.portable.browser_tabs import MOST_CONTEXTS
from execution.models import ScenarioResult
from projects.config.variables import set_variable
from projects.models import Role
from projects.storage import artifacts
from tests.bdd.export.running import export, run_in
from tests.bdd.suite import send
from tests.engine.effects.application import Application
from tests.state_files import exported, imported

SECRET = "maxs-own-secret-41"
DESK = """<h1>Desk</h1><p id="who"></p><label>Name <input id="user"></label>
<button onclick="document.cookie = `user=${user.value}`; console.log(`hello ${user.value}`); location.reload()">Enter</button>
<button onclick="if (confirm('Sure?')) report('approved by ' + document.cookie)">Approve</button>
<a href="/" target="_blank">Twin</a> <a href="/file" download="list.csv">Export</a>
<script>who.textContent = document.cookie ? `Signed in, ${document.cookie.slice(0, 8)}` : "Nobody here"</script>"""
TWO_USERS = """Test: Two users
1. Open a browser for Carla
2. Type car into Name and click Enter
3. Open a second browser for Max
4. I should see "Nobody here"
5. Type ${CODE} into Name and click Enter
6. Max should see "Signed in, user=max"
7. Click Approve
8. Accept the confirmation
9. Click Export
10. The file "list.csv" is downloaded
11. Click Twin
12. Switch to the new tab
13. I should see "Signed in, user=max"
14. As Carla, open a new tab at /
15. I should see "Signed in, user=car"
16. Close Max's browser
"""


@pytest.fixture
def site():
    site = Application()
    yield site
    site.stop()


def open_contexts():
    return list(thread._own_thread()._browser.contexts)


def test_each_user_has_a_session_and_evidence_of_their_own(project, other_project, site, run, client, member, tmp_path):
    site.serve("/", DESK)
    site.serve_bare("/file", "a,b", "text/csv")
    set_variable(project, "CODE", SECRET, secret=True, actor="tester")
    send(project, "users.txt", TWO_USERS)

    result = run(timeout=10, options={"video": "always", "trace": "always"}).results.get()

    assert (result.state, result.error, result.capture_note) == ("passed", "", "")
    assert site.effects == [f"approved by user={SECRET}"]
    logged = [line["text"] for step in result.steps.all() for line in step.console]
    assert "hello car" in logged and "hello ••••••" in logged
    assert [video["tab"] for video in result.other_videos] == ["Max"] and result.video
    client.force_login(member(Role.ADMIN))
    address = f"/p/{project.slug}/attempts/{result.pk}/video/?user="
    assert (client.get(f"{address}2").status_code, client.get(f"{address}3").status_code) == (200, 404)
    with ZipFile(io.BytesIO(artifacts.read(project, result.trace))) as trace:
        assert b"Approve" in trace.read("1-trace.trace") and b"hello car" in trace.read("trace.trace")
        assert not any(SECRET.encode() in trace.read(name) for name in trace.namelist())

    imported(other_project, exported(project))
    assert ScenarioResult.objects.of(other_project).get().other_videos == result.other_videos

    for framework, command in {"pytest": "pytest", "pytest-bdd": "pytest", "behave": "behave"}.items():
        site.effects.clear()
        export(project, tmp_path / framework, framework)
        code, output = run_in(tmp_path / framework, command, BASE_URL=site.url, CODE=SECRET)
        assert (code, site.effects) == (0, [f"approved by user={SECRET}"]), output


def test_a_trial_holds_the_writes_of_its_own_user_only(project, site, run):
    def serve(words, action):
        site.release(f"<h1>Report</h1><button onclick=\"api('PUT', '/reports/{action}')\">{words}</button>", "/max")
        site.release("<h1>Busy</h1><script>setInterval(() => api('PUT', `/drafts/${Math.random()}`), 60)</script>")

    def reports():
        return [write for write in site.writes if "/reports/" in write]

    source = """def test_two(page, browser):
        page.goto("http://127.0.0.1:1/")
        manager = browser.new_context().new_page()
        manager.goto("http://127.0.0.1:1/max")
        manager.get_by_role("button", name="Submit").click()
        manager.wait_for_timeout(200)
    """
    send(project, "test_two.py", source)
    serve("Submit", "file")
    assert run(timeout=8).state == "passed"

    serve("Throw away", "shred")
    assert (run(timeout=3).results.get().state, reports()) == ("failed", [])

    serve("Send for approval", "file")
    assert (run(timeout=5).results.get().state, reports()) == ("healed", ["PUT /reports/file"])


def test_the_host_rules_hold_for_another_user(project, site, run):
    project.overrides = {"allowed_hosts": [site.url.removeprefix("http://")]}
    project.save()
    other = Application()
    site.serve("/", "<h1>Home</h1>")
    site.serve("/away", "", 302, headers={"Location": other.url})
    send(project, "users.txt", "Go to /\nIn another browser, go to /away")

    result = run(timeout=5).results.get()
    other.stop()

    assert "may not reach" in result.steps.last().error and other.reads == []


def play(steps, should_stop=lambda: False):
    plan = Plan(tuple(map(PlannedStep, steps)))
    return [each for each in thread.play(plan, None, should_stop) if isinstance(each, Outcome)]


def test_contexts_are_limited_and_all_close_even_after_a_cancel():
    users = [Step(action="new_context", values=(f"user {number}",)) for number in range(MOST_CONTEXTS)]
    *opened, refused = play(users)
    assert not any(each.failure for each in opened) and "may open 5 browsers" in refused.failure.message
    before = open_contexts()  # Only spares, which earlier tests have left.
    assert all(page.url == "about:blank" for each in before for page in each.pages) and len(before) < MOST_CONTEXTS - 1

    def new_contexts():
        return [each for each in open_contexts() if each not in before]

    play([*users[:2], Step(action="wait_for_timeout", values=("60000",))], lambda: len(new_contexts()) == 3)
    deadline = time.monotonic() + 10
    while new_contexts() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert new_contexts() == []
