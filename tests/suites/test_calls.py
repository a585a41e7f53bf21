"""How a suite's calls are read, recalled, masked and stored, with no browser."""

import json
from datetime import UTC, datetime

import pytest

from agents.models import Task
from agents.queue.liveness import Heartbeat
from bdd.export.suite import build_suite
from bdd.models import Scenario
from bdd.selection import select
from engine.effects.comparing import Leeway, is_same
from engine.model.effects import Call as Request
from engine.model.errors import Cause
from engine.model.plans import FoundElement, KnownRoute, Outcome, PlannedStep, Route
from engine.model.snapshots import ElementSnapshot, Fingerprint, Photo
from engine.model.sources import LocatorUse
from engine.model.steps import Step
from engine.suites import records
from engine.suites.messages import Call
from engine.suites.reading import calls_building, read_call
from engine.suites.recalling import Recall
from engine.suites.records import Attempt, Failure, Memory, Owner, Progress, RememberedStep, ShownStep, StepRecord
from engine.suites.secrets import SuiteSecrets
from execution.models import Run
from execution.runs.revisions import Revision
from execution.suites.store import LocalStore
from execution.tasks import abandon_run
from insights.flakes.quarantine import quarantine
from pacts_web.workers.loop import work
from projects.errors import Refused
from tests.pages import url, words
from tests.state_files import exported, imported

OWNER = Owner("tests/test_notes.py", "test_delete", "pytest")


def part(name, /, *args, **options):
    return {"name": name, "args": args, "options": options}


def read(name, *args, locator=None, options=None, **more):
    test = {"id": "1", "file": "a.py", "name": "a"}
    locator = [part("locator", "#a")] if locator is None else locator
    return read_call(Call(test=test, name=name, args=args, options=options or {}, locator=locator, **more))


def in_row(row, button="Delete"):
    parts = [part("getByRole", "row"), part("filter", hasText=row), part("getByRole", "button", name=button)]
    return read("click", locator=parts).built.locator


@pytest.mark.parametrize(
    "call",
    [
        read("not_to_be_visible"),
        read("to.be.visible", is_negated=True),
        read("to_be_visible", options={"visible": False}),
        read("to.be.checked", {"checked": False}),
        read("to.be.detached"),
        read("waitFor", options={"state": "hidden"}),
        read("wait_for", options={"state": "detached"}),
        read("not_to_contain_text", "Draft"),
        read("to.have.count", 2),
        read("to.have.text.array", ["a"]),
        read("click", locator=[], selector="#in-a-frame"),
        read("click", locator=[part("getByRole", "button", unheardOf=True)]),
    ],
)
def test_what_may_mean_absence_or_cannot_be_read_starts_no_heal(call):
    assert not call.is_findable


def test_both_languages_give_the_same_locator_which_a_shim_can_build_again():
    inner = {"$locator": [part("get_by_text", {"$pattern": "^a", "flags": "ig"})]}
    python = [part("frame_locator", "#f"), part("first"), part("locator", "li", has=inner), part("or_", inner)]
    script = [part("locator", "#f"), part("nth", 0), part("contentFrame"), part("locator", "li")]
    call = read("to_have_text", "x", locator=python)
    assert call.is_findable
    assert (
        read("click", locator=[*script, part("filter", has=inner), part("or", inner)]).built.parts == call.built.parts
    )
    rebuilt = json.loads(json.dumps(calls_building(call.built.locator)).replace('"args": null', '"args": []'))
    assert read("click", locator=rebuilt).built.locator == call.built.locator


def test_a_step_is_recalled_under_another_records_name_but_not_another_controls():
    stored = in_row("Order 1a2b")
    seen = Fingerprint(snapshot=ElementSnapshot(name="Delete", record=("Order 1a2b", "Draft")))
    planned = PlannedStep(Step(action="click"), (KnownRoute(Route(locator=stored), seen),), seen)
    memory = Memory((RememberedStep(1, "key", stored, planned),))

    recall = Recall(memory)
    renaming = recall.take("key", planned.step, in_row("Order 9f8e")).renaming
    assert renaming(planned).fingerprint.snapshot.record == ("Order 9f8e", "Draft")
    assert renaming.undone(in_row("Order 9f8e", "Remove")) == in_row("Order 1a2b", "Remove")
    assert recall.take("key", planned.step, stored) is None
    assert Recall(memory).take("key", planned.step, in_row("Order 1a2b", "Approve")) is None
    assert Recall(memory).take("other", planned.step, in_row("Order 9f8e")) is None
    assert Recall(memory).take("edited", planned.step, stored)


def test_a_new_record_excuses_an_id_only_where_it_is_the_only_one():
    def same(before, now):
        return is_same(
            Request(method="POST", path=before), Request(method="POST", path=now), Leeway(is_new_record=True)
        )

    assert same("/notes/9/delete", "/notes/4/delete")
    assert not same("/notes/9/delete", "/notes/4/archive") and not same("/notes/9/state/2", "/notes/9/state/3")


def test_a_weak_secret_counts_once_it_is_typed_and_a_folder_never_does():
    secrets = SuiteSecrets()
    secrets.note_environment({"PWD": "/home/ann/suite", "API_TOKEN": "t0ken-1234", "ADMIN_PASS": "admin"})
    assert (
        secrets.text("In /home/ann/suite as admin by t0ken-1234", weak=True) == "In /home/ann/suite as admin by ••••••"
    )
    secrets.note_typing(["admin"], is_password=False)
    assert secrets.step(Step(action="fill", values=("admin",))).values[0].pieces[0].name == "ADMIN_PASS"
    assert secrets.source('admin.log_in("admin")') == 'admin.log_in("••••••")'


def click(row, failure=None, step_id=None):
    locator, step = in_row(row), read("click").step
    seen = FoundElement(Route(locator=locator), Fingerprint(snapshot=ElementSnapshot(name="Delete")))
    outcome = Outcome(0, url="http://127.0.0.1:1/notes", found_element=None if failure else seen)
    planned, use = PlannedStep(step, (KnownRoute(seen.route),)), LocatorUse(locator=locator, built=(None,) * 3)
    return StepRecord(OWNER, "loop", step_id, ShownStep(step, locator, 7, ""), planned, use, outcome, failure)


def attempt(owner=OWNER):
    return Attempt(owner.name, owner, owner.name, 0, datetime.now(UTC))


def store_for(project):
    run = Run(project=project, trigger="cli", timeout_seconds=30, overrides=project.settings.model_dump(mode="json"))
    return LocalStore(run, Revision(), Heartbeat())


def run_suite(project, status, *steps):
    """Store a run of the test and of one that passes, through JSON as a server would get them."""
    store = store_for(project)
    for owner, ended, own in ((OWNER, status, steps), (Owner(OWNER.file, "test_api", "pytest"), "passed", ())):
        record = records.TestRecord(attempt(owner), datetime.now(UTC), ended, own)
        store.keep(records.from_data(records.TestRecord, json.loads(json.dumps(records.as_data(record)))))
    run = store.finish(error="", is_interrupted=False)
    work(inline=True)
    return run


def test_a_picture_survives_json():
    photo = Photo(b"\xff\xd8\x00", 1, 1)
    assert records.from_data(Photo, json.loads(json.dumps(records.as_data(photo)))) == photo


def test_a_test_that_stops_early_keeps_its_later_steps_and_quarantine_excuses_it(project):
    assert run_suite(project, "passed", click("Acme"), click("Globex")).verdict == "pass"
    memory = store_for(project).recall(OWNER)
    assert records.from_data(Memory, json.loads(json.dumps(records.as_data(memory)))) == memory
    assert [(each.is_recent, each.planned.may_heal) for each in memory.steps] == [(True, True)] * 2

    failing = click("Acme", Failure(Cause.SELECTOR_DRIFT, "It was not found."), memory.steps[0].id)
    assert run_suite(project, "failed", failing).verdict == "fail"
    assert [each.id for each in store_for(project).recall(OWNER).steps] == [each.id for each in memory.steps]
    quarantine(Scenario.objects.of(project).get(name=OWNER.name), owner="Ann", reason="It is known.", actor="Ann")
    assert run_suite(project, "failed", failing).state == "quarantined"


def test_such_a_scenario_is_never_started_and_its_pages_say_how_it_runs(project, other_project, client, member):
    run = run_suite(project, "passed", click("Acme"))
    scenario = Scenario.objects.of(project).get(name=OWNER.name)
    assert select(project, None, "") == []
    with pytest.raises(Refused, match="pacts exec -- pytest"):
        select(project, [scenario.pk], "")
    with pytest.raises(Refused, match="no scenario to export"):
        build_suite(project, "pytest")
    imported(other_project, exported(project))
    (step,) = store_for(other_project).recall(OWNER).steps
    assert step.locator == in_row("Acme") and step.planned.may_heal and select(other_project, None, "") == []

    client.force_login(member())
    pages = {
        "scenario": scenario.pk,
        "feature": scenario.feature_id,
        "edit-feature": scenario.feature_id,
        "run": run.pk,
    }
    for name, pk in pages.items():
        page = client.get(url(name, project, pk), follow=True)
        assert "pacts exec" in words(page) and 'popovertarget="start"' not in page.text
    for name in ("flakes", "trends", "features", "runs"):
        assert client.get(url(name, project)).status_code == 200


def test_steps_show_while_a_test_runs_and_a_dead_commands_run_is_ended(project):
    store, shown = store_for(project), click("Acme").shown
    store.show(Progress(attempt(), (shown,), ("running",)))
    store.show(Progress(attempt(), (shown, shown), ("healed", "running")))
    result = store.run.results.get()
    assert [each.state for each in result.steps.all()] == ["healed", "running"]
    abandon_run(Task.objects.of(project).get(), "It died.")
    store.run.refresh_from_db()
    assert store.run.state == "error"
