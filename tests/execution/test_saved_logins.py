from datetime import timedelta

import pytest
from django.utils import timezone

from engine.run.logins import PageState, Saved, is_logged_in
from execution.logins import saved_logins
from execution.logins.login_steps import Decision, decide
from execution.models import Run, SavedLogin, Verdict
from execution.reports import report_run
from execution.reports.junit import as_junit
from execution.scenarios.planning import build_plan
from execution.scenarios.results import close_result
from projects.config.variables import set_variable
from projects.models import AuditEvent, Environment
from tests.bdd.suite import send
from tests.execution.conftest import NOTE
from tests.pages import begin_run, url, words

CHECK = 'expect(page.get_by_text("Hello ada")).to_be_visible()\n'
LOG_OUT = 'page.get_by_role("link", name="Log out").click()\n'


def states(run):
    return [[step.state for step in result.steps.all()] for result in run.results.all()]


def notes(run):
    return " ".join(step.note for result in run.results.all() for step in result.steps.all())


def test_a_login_is_reused_until_the_application_ends_it(project, app, scenario, run, configure, admin_client):
    configure(reuse_logins=True)
    first = scenario()
    scenario("leave", then=LOG_OUT, tags=["@reuse-login"])
    done = run(base_url=app.url, timeout=20)
    assert states(done) == [["passed"] * 5, ["reused"] * 4 + ["passed"]]
    assert app.effects == ["login of ada", "note by ada"] and not app.sessions

    report = report_run(done)
    assert [(step.status, step.reused) for step in report.scenarios[1].steps[3:]] == [
        ("skipped", True),
        ("success", False),
    ]
    assert "skipped (reused): I click" in as_junit(report)
    assert words(admin_client.get(done.get_absolute_url())).count("Reused login") == 4

    # The page still loads and still has its button, but for a visitor.
    app.effects.clear()
    again = run(first, base_url=app.url, timeout=20)
    assert app.effects == ["login of ada", "note by ada"]
    assert states(again) == [["passed"] * 5] and "no longer accepted" in notes(again)

    (token,), saved = app.sessions, SavedLogin.objects.of(project).get()
    page = admin_client.get(url("logins", project))
    assert f"ada {app.url} just now in 7 hours, 59 minutes" in words(page)
    assert token not in page.text + saved.encrypted + report_run(again).model_dump_json()
    admin_client.post(url("forget-login", project, saved.pk))
    assert "No login is saved" in words(admin_client.get(url("logins", project)))
    assert AuditEvent.objects.of(project).first().subject == f"the login of ada at {app.url}"


def test_a_login_in_plain_english_is_the_same_once_its_elements_are_found(project, app, run, configure):
    configure(reuse_logins=True)
    steps = "Go to /login\nType ada into User\nType ${APP_PASSWORD} into Password\nClick Sign in\nClick Add note\n"
    send(project, "one.txt", steps)
    send(project, "two.txt", steps + "Click Add note\n")
    assert [each[0] for each in states(run(base_url=app.url, timeout=20))] == ["passed", "reused"]
    assert app.effects[:2] == ["login of ada", "note by ada"] and app.effects.count("login of ada") == 1


def test_a_page_that_only_looks_logged_in_is_not_believed(app, scenario, run):
    recording = scenario(start="/app", tags=["@reuse-login"])
    run(recording, base_url=app.url, timeout=20)
    assert states(run(recording, base_url=app.url, timeout=20))[0][0] == "reused"
    app.sessions.clear()
    run(recording, base_url=app.url, timeout=20)
    assert app.effects == ["login of ada", "note by ada", "note by ada", "login of ada", "note by ada"]


def test_a_login_that_failed_or_shows_nothing_is_not_saved(project, app, scenario, run):
    recording, app.greets = scenario(tags=["@reuse-login"]), False
    assert "looks much the same to a visitor" in notes(run(recording, base_url=app.url))
    set_variable(project, "APP_PASSWORD", "wrong-password-1", secret=True, actor="admin")
    failed = run(recording, base_url=app.url)
    assert failed.verdict == Verdict.FAIL and "did not end on a page that looks logged in" in notes(failed)
    assert not SavedLogin.objects.of(project).exists()


@pytest.fixture
def decision(project):
    def decision(recording, **fields):
        scenario = recording.scenarios.get()
        run = Run(project=project, timeout_seconds=1, overrides=project.overrides, **fields)
        steps = list(scenario.steps.all())
        return decide(run, scenario, steps, build_plan(run, scenario, steps, inline=False))

    return decision


def test_only_a_login_that_is_not_the_point_is_reused(scenario, decision, configure):
    plain = scenario()
    assert decision(plain) == Decision()
    configure(reuse_logins=True)
    assert decision(plain).login.length == 4
    way_in = 'page.get_by_role("button", name="Accept all").click()\npage.get_by_role("link", name="Log in").click()\n'
    assert decision(scenario("a", before=way_in, then='page.wait_for_url("**/")\n' + NOTE)).login.length == 7
    assert decision(scenario("b", code={"action": "enter_asked_code"})).login.length == 6
    assert decision(scenario("c", push={"action": "wait_for_person", "values": ["approve the push"]})).login.length == 5
    assert decision(scenario("d", push={"action": "wait_for_person", "values": ["pay the bill"]})).login.length == 4
    assert decision(scenario("e", then=CHECK + NOTE, tags=["@reuse-login"])).login.length == 4

    for number, (reason, options) in enumerate(
        [
            ("nothing but log in", {"then": "", "tags": ["@reuse-login"]}),
            ("checks what the login leads to", {"then": CHECK + NOTE}),
            ("about logging in", {"name": "User signs in with a long name"}),
            ("about logging in", {"tags": ["@auth"]}),
            ("tagged @fresh-login", {"tags": ["@reuse-login", "@fresh-login"]}),
            ("reads mail", {"push": {"action": "email_arrives", "values": ["ada@x.io"]}, "tags": ["@reuse-login"]}),
            ("logs out", {"then": NOTE + LOG_OUT}),
            ("password again", {"then": NOTE + 'page.get_by_label("Password").fill("x")', "tags": ["@reuse-login"]}),
            ("plain login", {"before": 'page.get_by_role("button", name="Add to cart").click()\n'}),
            ("plain login", {"before": 'page.goto("/reset")\n'}),
            ("plain login", {"before": 'expect(page.get_by_label("User")).to_be_empty()\n'}),
            ("plain login", {"before": 'page.get_by_label("New name").fill("x")\n'}),
        ]
    ):
        refused = decision(scenario(**{"name": f"case{number}"} | options))
        assert refused.login is None and reason in refused.why_not, options


def test_a_scenario_that_reads_mail_later_reuses_a_login_only_by_its_tag(scenario, decision, configure):
    configure(reuse_logins=True)
    for tags in ([], ["@reuse-login"]):
        recording = scenario(f"tags{len(tags)}", then=NOTE + "page.wait_for_timeout(1)\n", tags=tags)
        last = recording.scenarios.get().steps.filter(position=5)
        assert last.update(data={"action": "email_arrives", "values": ["ada@x.io"]})
        assert bool(decision(recording).login) == bool(tags)


def test_a_login_serves_one_user_site_and_environment(project, scenario, decision, configure):
    configure(reuse_logins=True)
    ada, staging = scenario(), Environment.objects.create(project=project, name="QA", base_url="http://127.0.0.1:1")
    key = decision(ada).key
    assert decision(scenario("twin", before='page.get_by_label("User").click()\n', then=NOTE * 2)).key == key
    others = [
        decision(scenario("bob", user="bob")),
        decision(scenario("tenant", start="/login?tenant=2")),
        decision(scenario("role", before='page.get_by_label("As admin").check()\n')),
        decision(scenario("keys", before='page.get_by_label("User").press("ArrowDown")\n')),
        decision(ada, base_url="http://127.0.0.1:2"),
        decision(ada, environment=staging),
    ]
    set_variable(project, "APP_PASSWORD", "another", secret=True, actor="admin")
    assert len({key, decision(ada).key, *(each.key for each in others)} - {""}) == 8


def test_one_scenario_at_a_time_logs_in_and_a_login_expires(project, scenario, configure):
    for name in "abc":
        scenario(name)
    first, second, third = begin_run(project).results.all()
    wanted = Decision(key="key", origin="http://127.0.0.1:1")
    assert [saved_logins.claim(each, wanted) for each in (first, second)] == ["", None]
    close_result(first, Verdict.FAIL, is_fault=True)
    assert [saved_logins.claim(each, wanted) for each in (second, third)] == ["", None]
    saved_logins.keep(second, "key", "state", "ada")
    saved_logins.drop(third, "key", "an older state")
    assert saved_logins.claim(third, wanted) == "state"
    SavedLogin.objects.of(project).update(saved_at=timezone.now() - timedelta(hours=8, seconds=1))
    assert saved_logins.claim(third, wanted) == ""


@pytest.mark.parametrize(
    ("change", "accepted"),
    [
        ({"lines": {"text: Hi user1, 7 new", 'link "Log out"', 'link "Orders"', "text: Other news"}}, True),
        ({"lines": {"text: Hi user2, 3 new", 'link "Log out"', 'link "Orders"'}}, False),
        ({"lines": {"text: Hi user1, 3 new", 'link "Orders"'}}, False),
        ({"lines": {"text: Hi user1, 3 new", 'link "Log out"', 'link "Orders"', 'link "Sign in"'}}, False),
        ({"url": "http://127.0.0.1:1/#/login"}, False),
        ({"wants_password": True}, False),
        ({"status": 500}, False),
    ],
)
def test_any_doubt_about_a_restored_page_means_a_new_login(change, accepted):
    lines = {"text: Hi user1, 3 new", 'link "Log out"', 'link "Orders"'}
    seen = {"url": "http://127.0.0.1:1/", "status": 200, "lines": lines, "wants_password": False}
    outside = {'link "Sign in"', "text: A", "text: B", "text: C"}
    saved = Saved(
        **{"state": {}, "tab_storage": {}, "viewport": (1, 1), "refused": (), "names": ["user1"]},
        url=seen["url"],
        inside=PageState(**seen).marks,
        outside=outside,
    )
    assert is_logged_in(PageState(**seen | change), saved) == accepted
