"""Whether the project can ship, after each odd kind of run."""

import io
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from execution.models import Lane
from execution.runs.revisions import Revision
from insights.alerts.models import Incident
from insights.alerts.weekly import digest_of
from insights.flakes.quarantine import quarantine
from insights.junit.importing import import_junit
from insights.models import ResultFact, RunFact
from insights.seeding.library import make_scenarios
from pacts_web.overview import OverviewFeed
from pacts_web.workers.loop import work
from projects.config.environments import remove_environment
from projects.models import Environment, Role
from tests.api import client_of
from tests.insights import plays
from tests.insights.test_trends import play, send, ship
from tests.pages import SIGN_IN, press, url, words

READY, FAILING = ("yes", ""), ("no", "1 test is failing.")
NO_BROWSER = {"rca_class": "env_fault", "error": "There is no browser.", "is_fault": True}


@pytest.fixture
def both(project):
    scenarios = make_scenarios(project, 2, steps=1)
    play(project, scenarios)
    return scenarios


def wait(project, days):
    """Make all that has run so many days older."""
    gap = timedelta(days=days)
    for fact in RunFact.objects.of(project):
        RunFact.unscoped.filter(pk=fact.pk).update(at=F("at") - gap, day=fact.day - gap)
        ResultFact.unscoped.filter(run_fact=fact).update(day=fact.day - gap)


def post(project, *cases):
    body = "".join(f'<testcase classname="{group}" name="{name}">{inner}</testcase>' for group, name, inner in cases)
    file = io.BytesIO(f'<testsuite name="pytest">{body}</testsuite>'.encode())
    import_junit(project, [("r.xml", file)], actor="ci", revision=Revision(), inline=True)
    work(inline=True)


def environment(project, name):
    return Environment.objects.create(project=project, name=name, base_url="http://127.0.0.1:1")


def test_a_failure_stands_whatever_its_age(project, both):
    production = environment(project, "Production")
    play(project, both[:1], "fail", options={"environment": production})
    send(project, {"exports": "<failure/>"}, suite="weekly")
    wait(project, 100)
    play(project, both)
    assert ship(project) == ("no", "2 tests are failing.")
    send(project, {"exports": ""}, suite="weekly")
    assert ship(project) == FAILING
    play(project, both[:1], options={"environment": production})
    assert ship(project) == READY


def test_each_base_url_is_a_target_however_it_is_spelled(project, both):
    play(project, both[:1], "fail", options={"base_url": "http://shop.test"})
    play(project, both, options={"base_url": "http://staging.test"})
    (failing,) = client_of(project).get("/api/overview").json()["ship"]["failing"]
    assert failing["places"] == ["http://shop.test in chromium"]
    play(project, both, options={"base_url": "http://SHOP.test:80/"})
    assert ship(project) == READY


@pytest.mark.parametrize("address", ["http://127.0.0.1:1", " HTTP://127.0.0.1:1/ ", " "])
def test_an_environments_own_address_is_no_preview(project, both, address):
    play(project, both[:1], "fail", options={"environment": environment(project, "Staging"), "base_url": address})
    assert ship(project) == FAILING


def test_a_failure_in_a_preview_is_told_until_the_test_runs_again(project, both, admin_client):
    preview = {"environment": environment(project, "Staging"), "base_url": "http://preview.test"}
    play(project, both[:1], "fail", options=preview)
    assert ship(project) == ("caveats", "1 test is failing in a preview.")
    assert "Every test passed" not in admin_client.get(url("overview", project)).text
    play(project, both)
    assert ship(project) == READY


def test_an_unnamed_address_and_a_suites_test_lapse_after_a_month_of_other_runs(project, both):
    play(project, both[:1], "fail", options={"base_url": "http://preview.test"})
    send(project, {"renamed": "<failure/>"})
    for days, answer in ((20, ("no", "2 tests are failing.")), (11, READY)):
        wait(project, days)
        play(project, both)
        send(project, {"other": ""})
        assert ship(project) == answer


def test_a_reviewer_retires_a_target_until_it_runs_again(project, both, admin_client):
    typo, feed = {"base_url": "http://shpo.test"}, OverviewFeed(project, Role.VIEWER)
    run = play(project, both[:1], "fail", options=typo)
    address, before = url("retire-target", project, run.fact.pk), feed.version()
    assert address in admin_client.get(url("overview", project)).text
    assert address not in feed.render(None, before)
    assert "http://shpo.test in chromium no longer" in press(admin_client, address)
    assert ship(project) == READY
    assert "Ready to ship" in feed.render(before, feed.version())
    play(project, both[:1], "fail", options=typo)
    assert ship(project) == FAILING


def test_an_environment_counts_under_a_new_name_and_not_once_deleted(project, both):
    qa = environment(project, "QA")
    play(project, both, "fail", options={"environment": qa})
    qa.name = "Acceptance"
    qa.save()
    play(project, both[:1], options={"environment": qa})
    assert ship(project) == ship(project, environment="Acceptance") == FAILING
    remove_environment(qa, "admin")
    assert ship(project) == READY


def test_a_run_that_selects_nothing_changes_nothing(project, both):
    assert play(project, [], options={"lane": Lane.objects.of(project).get(name="pr")}).verdict == "fail"
    assert ship(project) == READY


def test_a_fault_in_pacts_is_neither_a_failure_nor_a_pass(project):
    both = make_scenarios(project, 2, steps=1)
    play(project, both, "fail", **NO_BROWSER)
    assert ship(project) == ("unknown", "The last run could not run its tests. 2 tests have not run in 7 days.")
    play(project, both, "fail", options={"options": {"browser": "firefox"}}, **NO_BROWSER)
    play(project, both)
    assert ship(project) == READY
    play(project, both[:1], "fail")
    play(project, both, "fail", **NO_BROWSER)
    play(project, both[1:])
    assert ship(project) == FAILING


def test_a_fault_in_pacts_lowers_no_pass_rate(project, both):
    play(project, both, "fail", **NO_BROWSER)
    play(project, both[:1], "fail")
    api = client_of(project)
    for query, rate in (("", 2 / 3), ("?tag=smoke", 1 / 2)):
        assert api.get(f"/api/overview{query}").json()["current"]["pass_rate"] == rate
    assert api.get("/api/overview").json()["lanes"][0]["pass_rate"] == 2 / 3
    assert "66.6% of tests passed" in digest_of(project).title

    RunFact.objects.of(project).update(faults=0)
    import_module("insights.migrations.0003_faults").count_faults(apps, None)
    assert [fact.faults for fact in RunFact.objects.of(project)] == [0, 2, 0]


def test_a_pass_says_nothing_of_a_scenario_that_has_since_become_blocked(project, record):
    scenarios = record(SIGN_IN).scenarios.all()
    play(project, scenarios)
    record(SIGN_IN + 'page.evaluate("go()")')
    assert ship(project) == ("unknown", "1 test is blocked.")


def test_a_quarantined_scenario_that_fails_alone_is_a_caveat_and_no_evidence(project, both):
    quarantine(both[0], owner="Web", reason="Slow", actor="tester")
    play(project, both[:1], "fail", options={"lane": Lane.objects.of(project).get(name="pr")})
    assert ship(project) == ("caveats", "1 test is failing in quarantine.")
    wait(project, 8)
    both[1].delete()
    play(project, both[:1], "fail")
    assert ship(project) == ("unknown", "No test has passed in 7 days. 1 test is failing in quarantine.")


def test_a_lanes_failure_ends_when_its_test_passes_anywhere_on_that_target(project, both):
    play(project, both, "fail", options={"lane": Lane.objects.of(project).get(name="nightly")})
    play(project, both)
    assert ship(project) == READY


def test_an_error_in_loading_tests_ends_when_that_part_of_the_suite_runs(project, admin_client):
    for _ in range(5):
        post(project, ("", "tests.test_cart", '<error message="collection failure"/>'))
    assert ship(project) == FAILING
    assert "tests.test_cart" in words(admin_client.get(url("flakes", project)))
    assert len(client_of(project).get("/api/incidents?status=open").json()) == 1
    post(project, ("tests.test_cart", "test_adds", ""))
    assert ship(project) == READY
    assert "tests.test_cart" not in [each["name"] for each in client_of(project).get("/api/flakes?show=all").json()]
    assert client_of(project).get("/api/incidents?status=open").json() == []

    post(project, ("cart", "adds", ""), ("Test suite failed to run", "pay.test.js", "<error/>"))
    post(project, ("another shard", "lists", ""))
    assert ship(project) == FAILING
    post(project, ("cart", "adds", ""), ("pay", "pays", ""))
    assert ship(project) == READY


def test_a_part_of_a_suite_hides_no_failure(project):
    send(project, {"fast": "", "slow": "<failure/>"})
    send(project, {"fast": ""})
    assert ship(project) == FAILING


def test_the_weekly_digest_gives_the_answer(project, both, admin_client):
    play(project, both[:1], "fail")
    said = words(admin_client.get(url("digest", project)))
    assert f"Not ready to ship • 1 test is failing. What broke: 1 • {both[0]} (failing)" in said


def test_the_flakes_page_calls_no_test_sound_on_too_few_runs(project, admin_client):
    for number in range(5):
        send(project, {f"new {number}": "<failure/>"})
    assert "5 tests have too few runs to tell" in words(admin_client.get(url("flakes", project)))


def test_passes_at_another_base_url_end_no_incident(project):
    make_scenarios(project, 1, steps=1)
    for base_url, letter in (("http://shop.test", "F"), ("http://staging.test", "P")):
        for _ in range(6):
            plays.play(project, letter, base_url=base_url)
    assert Incident.objects.of(project).get().closed_at is None
    plays.play(project, "P", base_url="http://shop.test")
    assert Incident.objects.of(project).get().recovered
