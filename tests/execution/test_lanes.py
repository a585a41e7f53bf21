from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bdd.models import Feature
from execution.lanes.cron import in_words, next_turn
from execution.lanes.editing import lane_named, save_lane
from execution.lanes.schedules import start_due_lanes, take_turn
from execution.models import Lane, Run, Verdict
from execution.runs.lifecycle import cancel_run, conclude
from execution.scenarios.results import close_result
from insights.digesting import rebuild
from insights.models import RunFact
from projects.errors import Refused
from projects.models import AuditEvent, Environment
from tests.pages import SIGN_IN, begin_run, finish_run, press, url, words

NOON = datetime(2031, 3, 29, 12, tzinfo=UTC)


@pytest.fixture
def smoke(record):
    record("page.reload()", name="other.py")
    record(SIGN_IN).scenarios.update(tags=["@smoke"])


def met(run):
    run.refresh_from_db()
    return {each["name"]: each["met"] for each in run.objectives}


def test_the_pr_lane_passes_only_with_no_heal(admin_client, project, smoke):
    options = {"lane": lane_named(project, "pr")}
    clean, healed = finish_run(project, options=options), finish_run(project, click={"healed": True}, options=options)
    assert (clean.verdict, clean.outcomes.count(), all(met(clean).values())) == ("pass", 1, True)
    assert (healed.verdict, met(healed)) == ("fail", {"time_budget": True, "heal_allowance": False, "pass_rate": True})
    assert "Over the heal allowance of the lane pr: 1 healed step" in words(admin_client.get(healed.get_absolute_url()))
    assert "Heal allowance missed" in words(admin_client.get(url("lanes", project)))
    assert finish_run(project, click={"healed": True}).state == "healed"


def test_a_lane_shows_only_its_own_latest_runs(admin_client, project):
    nightly = begin_run(project, lane=lane_named(project, "nightly"))
    gated = [begin_run(project, lane=lane_named(project, "pr")) for _ in range(6)]
    cards = admin_client.get(url("lanes", project)).context["cards"]
    assert [card["runs"] for card in cards] == [gated[:0:-1], [nightly], []]


def test_a_run_over_the_budget_that_it_started_with_fails(project, smoke):
    run = begin_run(project, lane=lane_named(project, "pr"))
    Lane.objects.of(project).update(budget_seconds=None)
    Run.objects.of(project).update(started_at=run.created_at - timedelta(seconds=301))
    close_result(run.results.get(), Verdict.PASS)
    conclude(run)
    assert (met(run)["time_budget"], run.verdict) == (False, "fail")
    assert "(at most 5 min)" in run.error


@pytest.mark.parametrize(("objective", "is_met"), [(50, True), (50.01, False)])
def test_a_met_pass_rate_never_makes_a_failure_pass(project, smoke, objective, is_met):
    Lane.objects.of(project).update(pass_rate=objective)
    run = begin_run(project, lane=lane_named(project, "nightly"))
    for result, verdict in zip(run.results.all(), (Verdict.PASS, Verdict.FAIL), strict=True):
        close_result(result, verdict)
    conclude(run)
    assert (met(run)["pass_rate"], run.verdict) == (is_met, "fail")


def test_a_schedule_is_off_until_turned_on_and_then_fires_once(admin_client, project):
    start_due_lanes(NOON)
    runs = Run.objects.of(project)
    assert not runs.exists()
    nightly = lane_named(project, "nightly")
    assert "is on" in press(admin_client, url("switch-schedule", project, nightly.pk), scheduled="on")

    # Two workers find it due together, after years of downtime.
    for seen in [lane_named(project, "nightly") for _ in range(2)]:
        take_turn(seen, NOON)
    start_due_lanes(NOON + timedelta(hours=1))
    nightly.refresh_from_db()
    assert (runs.get().trigger, runs.get().lane, nightly.schedule_note) == ("schedule", nightly, "")
    assert nightly.next_run_at == datetime(2031, 3, 30, 3, tzinfo=UTC)

    start_due_lanes(NOON + timedelta(days=1))
    assert "had not ended" in words(admin_client.get(url("lanes", project)))
    cancel_run(runs.get())
    start_due_lanes(NOON + timedelta(days=2))
    save_lane(nightly, "admin", scheduled=False)
    cancel_run(runs.first())
    start_due_lanes(NOON + timedelta(days=3))
    assert runs.count() == 2


def test_a_schedule_keeps_to_its_time_zone_when_the_clocks_change():
    turns = [next_turn("0 3 * * *", "Europe/Lisbon", NOON + timedelta(days=days)) for days in (-1, 0)]
    assert [turn.hour for turn in turns] == [3, 2]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "*",
                "0",
                "1",
                "31",
                "*/5",
                "*/0",
                "1-3",
                "5-1",
                "L",
                "5L",
                "1#2",
                "MON",
                "feb",
                ",",
                "-",
                "/",
                "²",
                "1,2",
                "LW",
            ]
        ),
        min_size=4,
        max_size=6,
    )
)
def test_any_schedule_has_a_next_turn_or_is_refused(fields):
    try:
        turn = next_turn(" ".join(fields), "UTC", NOON)
    except Refused:
        return
    assert turn > NOON
    assert in_words(" ".join(fields))


def test_a_lane_is_added_run_and_deleted(admin_client, project, smoke):
    staging = Environment.objects.create(project=project, name="Staging", base_url="http://127.0.0.1:2")
    good = {"name": "hourly", "environment": staging.pk, "schedule": "@hourly", "scheduled": "on", "retries": 0}
    for bad, message in [
        ({"name": "pr"}, "already a test plan"),
        ({"name": "a b"}, "Use letters"),
        ({"tags": "@a and"}, "cannot be read"),
        ({"schedule": ""}, "five fields"),
        ({"schedule": "61 * * * *"}, "bad minute"),
        ({"time_zone": "../etc"}, "no such time zone"),
        ({"pass_rate": 101}, "less than or equal to 100"),
        ({"viewport": "big"}, "like 1280x720"),
    ]:
        assert message in words(admin_client.post(url("new-lane", project), good | bad))
    assert "Next:" in press(admin_client, url("new-lane", project), **good, time_zone="europe/lisbon")
    lane = lane_named(project, "hourly")
    assert "lanes run against Staging: hourly" in press(admin_client, url("delete-environment", project, staging.pk))

    admin_client.post(url("start-lane", project, lane.pk))
    admin_client.post(url("delete-lane", project, lane.pk))
    run = Run.objects.of(project).get()
    assert (run.lane_name, run.base_url, run.settings.retries) == ("hourly", staging.base_url, 0)
    changes = AuditEvent.objects.of(project).filter(subject="hourly")
    assert [each.action for each in changes] == ["lane.deleted", "lane.set"]


def test_a_lane_keeps_its_runs_and_its_features_through_renames(project, smoke, admin_client):
    lane, feature = lane_named(project, "nightly"), Feature.objects.of(project).first()
    lane.features, lane.time_zone = [feature.name], "Asia/Tokyo"
    save_lane(lane, "admin", scheduled=True)
    run = finish_run(project, options={"lane": lane})
    rebuild(project)

    lane.name, feature.name = "evening", "Renamed"
    save_lane(lane, "admin", scheduled=True)
    feature.save()

    assert Run.objects.of(project).get(lane_name="evening") == run
    assert RunFact.objects.of(project).get().lane == "evening"
    assert lane_named(project, "evening").features == ["Renamed"]
    assert "03:00 JST" in words(admin_client.get(url("lanes", project)))
