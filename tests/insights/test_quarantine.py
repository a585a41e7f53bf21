import json
from datetime import timedelta
from xml.etree.ElementTree import fromstring

import pytest
from django.utils import timezone

from agents.models import Task
from execution.fixes.cycles import start_retest
from execution.fixes.recording import FixDetails, record_fix
from execution.lanes.objectives import measure
from execution.models import Lane, Run
from execution.reports import report_run
from execution.runs.lifecycle import conclude
from execution.scenarios.results import close_result
from execution.scenarios.retries import stop_if_hopeless
from insights import tasks
from insights.flakes.quarantine import quarantine
from insights.models import ResultFact
from insights.seeding.library import make_scenarios
from pacts_web.terminal.summary import summarise
from projects.models import AuditEvent
from tests.api import client_of
from tests.pages import begin_run, press, submit, url, words
from tests.reports import render_report


@pytest.fixture
def pair(project):
    return make_scenarios(project, 2, steps=1)


def play(project, letters, **options):
    """End a run whose scenarios pass or fail as the letters say, and digest it."""
    run = begin_run(project, **options)
    for result, letter in zip(run.outcomes, letters, strict=True):
        close_result(result, "pass" if letter == "P" else "fail", error="" if letter == "P" else "It is gone.")
    conclude(run)
    tasks.digest(Task(project=project, subject_id=run.pk))
    run.refresh_from_db()
    return run


def test_a_quarantined_failure_does_not_gate_and_is_shown_everywhere(project, pair, admin_client):
    quarantine(pair[0], owner="Web team", reason="It races the basket.", actor="admin")
    Lane.objects.of(project).update(tags="")
    run = play(project, "FP", lane=Lane.objects.of(project).get(name="pr"))

    assert (run.verdict, run.state, run.fact.excused, run.fact.objectives_met) == ("pass", "quarantined", 1, True)
    told = json.loads(render_report(run, "json"))["scenarios"]
    assert [(each["verdict"], each["state"], each["quarantined"]) for each in told] == [
        ("fail", "quarantined", True),
        ("pass", "passed", False),
    ]
    xml = fromstring(render_report(run, "junit"))
    assert (xml.get("failures"), xml.get("errors")) == ("0", "0")
    assert xml.find(".//skipped").get("message") == "Failed in quarantine: It is gone."
    summarise(run, report_run(run), lines := [])
    assert "In quarantine: Account 1 (failed, which does not gate)" in [line.text for line in lines]
    for shown in (render_report(run, "html"), render_report(run, "markdown")):
        assert "1 failed in quarantine" in shown
    assert "Passed, but 1 test failed in quarantine" in words(admin_client.get(run.get_absolute_url()))

    passed = play(project, "PP")
    pages = (passed, pair[0], pair[0].feature, pair[0].history)
    assert passed.state == "passed"
    assert all("In quarantine" in words(admin_client.get(each.get_absolute_url())) for each in pages)
    assert all("in quarantine" in render_report(passed, name).lower() for name in ("html", "markdown", "junit"))
    assert play(project, "FF").verdict == "fail"


def test_a_run_of_nothing_but_quarantined_scenarios_must_pass_them_all(project, pair):
    for scenario in pair:
        quarantine(scenario, owner="Web team", reason="Flaky.", actor="admin")
    runs = [play(project, letters) for letters in ("FF", "FP", "PP")]
    assert [run.verdict for run in runs] == ["fail", "fail", "pass"]
    assert fromstring(render_report(runs[0], "junit")).get("errors") == "1"


def test_it_trips_no_fail_fast_and_spends_no_time_budget(project, pair):
    quarantine(pair[0], owner="Web team", reason="Flaky.", actor="admin")
    run = begin_run(project, options={"fail_fast": True})
    first, second = run.outcomes
    close_result(first, "fail")
    stop_if_hopeless(run)
    assert run.outcomes.last().status == "queued"

    def at(seconds):
        return now + timedelta(seconds=seconds)

    now = timezone.now()
    run.results.filter(pk=first.pk).update(started_at=at(0), finished_at=at(40))
    run.results.filter(pk=second.pk).update(started_at=at(30), finished_at=at(50))
    run.started_at, run.finished_at, run.objectives = at(0), at(50), [{"name": "time_budget", "limit": 25}]
    assert measure(run, list(run.outcomes))[0].actual == 20


def follow(project, scenario, letters):
    """Return whether the scenario is in quarantine after each run."""
    states = ""
    for letter in letters:
        play(project, letter + "P")
        scenario.refresh_from_db()
        states += "q" if scenario.quarantined else "-"
    return states


def test_the_rules_quarantine_a_flaky_scenario_and_release_it_clean_or_broken(project, pair):
    project.overrides = {"auto_quarantine": True, "release_after": 3}
    project.save()
    assert follow(project, pair[0], "PFPFPF" + "PFPPP") == "-----q" + "qqqq-"
    assert follow(project, pair[0], "FPFPF" + "FFFFF" + "FF") == "----q" + "qqqq-" + "--"
    events = AuditEvent.objects.of(project).filter(actor="PACTS").order_by("id")
    assert [each.reason for each in events] == [
        "It flaked in 3 of its last 6 runs.",
        "It passed 3 runs in a row at the first attempt.",
        "It flaked in 3 of its last 5 runs.",
        "It is now broken, not flaky, so it gates again.",
    ]


def test_the_rules_are_off_by_default_and_never_take_a_broken_scenario(project, pair):
    assert "q" not in follow(project, pair[0], "PFPFPF")
    project.overrides = {"auto_quarantine": True}
    project.save()
    for _ in range(4):
        play(project, "PF")
    pair[1].refresh_from_db()
    assert (pair[1].history.standing, pair[1].quarantined) == ("broken", False)


def test_people_quarantine_and_release_with_an_owner_and_a_reason(project, pair, admin_client):
    scenario, api = pair[0], client_of(project)
    assert "needs an owner" in submit(admin_client, url("quarantine", project, scenario.pk), owner=" ", reason="Why")
    assert not submit(admin_client, url("quarantine", project, scenario.pk), owner="Web team", reason="It races.")
    assert "out of quarantine" in press(admin_client, url("release", project, scenario.pk))

    play(project, "PP")
    path, body = f"/api/scenarios/{scenario.pk}/quarantine", {"owner": "Data team", "reason": "Shared user."}
    assert api.put(path, body, content_type="application/json").json()["owner"] == "Data team"
    assert [each["name"] for each in api.get("/api/flakes?show=quarantined").json()] == ["Account 1"]
    assert api.delete(path).status_code == 204
    assert [each.action for each in AuditEvent.objects.of(project).filter(subject="Account 1").order_by("id")] == [
        "scenario.quarantined",
        "scenario.released",
    ] * 2


def test_a_retest_is_a_flake_only_if_nothing_changed(project, record, run, site):
    site.serve("/", "<h1>Closed</h1>")
    recordings = [
        record('expect(page.locator("h1")).to_have_text("Shop")', name=f"{name}.py") for name in ("fixed", "lucky")
    ]
    failed = run(timeout=0.5)
    record_fix(
        failed,
        [failed.outcomes.get(scenario__recording=recordings[0])],
        FixDetails("It was closed", "Opened it"),
        "dev",
    )
    site.serve("/", "<h1>Shop</h1>")
    start_retest(Run.objects.of(project).get(), "dev", inline=True)
    run(recordings[0])

    facts = ResultFact.objects.of(project).filter(run_fact__run=failed).order_by("history__scenario__recording_id")
    assert [(each.attempts, each.history.standing) for each in facts] == [("F|P", "early"), ("FP", "flaky")]
