"""What a branch learns and has approved holds for that branch alone, until the main one shows the same change."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bdd.models import BranchFingerprint, Fingerprint, Step, StepEffect
from components.models import Element, Selector
from engine.model import steps
from engine.model.locators import chain, selector
from engine.model.plans import Outcome, PlannedStep
from engine.model.sources import LocatorUse
from engine.suites.records import Owner, ShownStep, StepRecord
from execution.models import Run
from execution.pointing.lost_elements import lost_elements, point
from execution.runs.revisions import Revision
from execution.scenarios.element_plans import plan_element
from execution.suites.scenarios import recall, steps_for
from healing import review
from healing.branches import carry_over, carry_over_repairs
from healing.models import Heal
from operations.retention.removing import count_expired, remove_expired
from pacts_web.workers.loop import work
from projects.models import AuditEvent
from recordings.branches import Origin
from recordings.locations import Location
from recordings.models import Recording
from recordings.uploads import upload
from recordings.versions import file_of
from tests.healing.reported import BOARD, Attempt
from tests.pages import SIGN_IN, button_of, finish_run, lost_click, make_heal, url, words
from tests.state_files import exported, imported

SAVING = 'page.locator("#save").click()\nexpect(page.get_by_text("Done")).to_be_visible()'


def profile(name="save", path="/profile"):
    send = f"fetch('{path}', {{method: 'POST', body: 'a=1'}}).then(() => result.textContent = 'Done')"
    return f'<h1>Profile</h1><button id="{name}" onclick="{send}">Save changes</button><p id="result"></p>'


@pytest.fixture
def release(site, run):
    def release(page, branch=""):
        site.serve("/", page)
        return run(timeout=5, revision=Revision(branch=branch))

    return release


def library(project):
    """Return all that a run of the main branch reads."""
    rows = [model.objects.of(project) for model in (Element, Selector, Fingerprint)]
    rows += [model.objects.of(project).filter(branch="") for model in (StepEffect, Heal)]
    rows.append(Step.objects.of(project).filter(scenario__feature__branch=""))
    return [list(each.order_by("pk").values()) for each in rows]


def test_a_heal_and_a_change_hold_for_their_branch_and_then_carry_over(project, record, release, admin_client):
    record(SAVING)
    assert release(profile()).state == "passed"
    before, renamed, moved = library(project), profile("submit"), profile("submit", "/account")

    assert release(renamed, "feat").state == "healed"
    assert "Branch feat" in words(admin_client.get(url("review", project)))
    review.approve(heal := review.queue(project).get(), "ada")
    changed = release(moved, "feat")
    assert (changed.state, changed.changes) == ("passed", 1)
    review.approve(change := review.queue(project).get(), "ada")
    accepted = release(moved, "feat")
    assert (accepted.state, accepted.changes, heal.branch, change.branch) == ("passed", 0, "feat", "feat")
    assert release(renamed, "other").state == "healed"
    assert library(project) == before

    assert release(renamed, "main").state == "healed"
    merged = release(moved, "main")
    assert (merged.state, merged.changes) == ("passed", 1) and not review.queue(project)
    assert release(moved).changes == 0
    carried = Heal.objects.of(project).filter(branch="", status="approved", decided_by="ada")
    assert [each.kind for each in carried] == ["locator", "change"]
    assert AuditEvent.objects.of(project).filter(action="heal.carried_over").count() == 2


def test_a_branch_repairs_a_flow_without_editing_the_projects_test(project, record):
    stored, feat = record(BOARD).scenarios.get().steps, Revision(branch="feat")
    count = stored.count()
    review.approve(card := Attempt(project, revision=feat).repairs("More"), "ada")
    assert Attempt(project, revision=feat).repairs("More") == card and stored.count() == count

    for name, carries in (("Next", False), ("More", True)):
        Attempt(project).repairs(name)
        carry_over_repairs(review.queue(project))
        assert (stored.count(), review.queue(project).count()) == (count + carries, 1 - carries)


def test_a_branch_discovers_for_itself_and_is_cleared_once_idle(project, other_project, release):
    upload(project, "save.txt", b"Go to http://127.0.0.1:1/\nClick Save changes", "ada", inline=True)
    work(inline=True)
    before = library(project)

    assert release(profile(), "feat").state == "passed"
    step = Step.objects.of(project).exclude(element=None).get()
    assert [bool(plan_element(step, [], branch).readings) for branch in ("feat", "", "other")] == [False, True, True]
    assert library(project) == before

    imported(other_project, exported(project))
    assert BranchFingerprint.objects.of(other_project).get().is_discovered
    assert StepEffect.objects.of(other_project).filter(branch="feat").exists()

    make_heal(step.element, branch="feat")
    later = timezone.now() + timedelta(days=31)
    assert (count_expired(project, later - timedelta(days=2)).branches, count_expired(project, later).branches) == (
        0,
        1,
    )
    assert "1 idle branch" in str(remove_expired(project, later))
    assert not any(model.objects.of(project).exists() for model in (BranchFingerprint, StepEffect, Heal))


def test_a_branchs_own_test_uses_the_main_branchs_heals(project, record, release):
    original = record('page.get_by_role("heading").click()\n' + SAVING)
    assert release(profile()).state == "passed"
    before = original.scenarios.get().steps.get(position=2).element
    text = file_of(original).replace(b'get_by_role("heading").click', b'get_by_text("Profile").click')
    copy, _ = upload(project, "new.py", text, "ada", location=Location("new.py", "new.py"), branch="feat", inline=True)
    work(inline=True)

    assert release(profile(), "feat").state == "passed"
    assert copy.is_branch_copy and copy.scenarios.get().steps.get(position=2).element == before


@pytest.fixture
def button(project, record):
    record(SIGN_IN)
    return button_of(project)


def seen(name="Log in"):
    return {"look": {"tag": "button", "role": "button", "name": name, "words": name, "id": "sign-in", "can": ["click"]}}


@pytest.mark.parametrize(
    ("shown", "carries"),
    [
        ({}, True),
        ({"locator": "#other"}, False),
        ({"new_fingerprint": seen("Delete account")}, False),
        ({"is_proposal": True, "doubt": "It does something else."}, False),
        ({"branch": "other"}, False),
    ],
)
def test_only_the_very_same_heal_carries_over_and_only_once(button, shown, carries):
    review.approve(make_heal(button, branch="feat", new_fingerprint=seen()), "ada")

    carry_over(card := make_heal(button, **{"new_fingerprint": seen()} | shown))

    assert (card.status == "approved") == carries
    if carries:
        review.roll_back(card, "bob")
        carry_over(again := make_heal(button, new_fingerprint=seen()))
        assert again.status == "pending"


def test_a_decision_on_a_branch_reaches_no_other(project, button):
    def plan(branch):
        planned = plan_element(Step.objects.of(project).get(element=button), [], branch)
        return str(planned.known[0].route), len(planned.rejected), planned.untried

    unhealed, waiting = plan(""), make_heal(button)
    review.reject(make_heal(button, branch="rejects"), "ada")
    review.try_typed(make_heal(button, "#x", branch="types"), "#typed", "ada")
    finish_run(project, "fail", click=lost_click(button, "#pointed"), options={"revision": Revision(branch="points")})
    pointed = point(lost_elements(project)[0], 1, "ada")

    assert plan("") == plan("other") == unhealed and waiting in review.queue(project)
    assert (plan("rejects")[1], plan("types")[0], plan("points")[0]) == (1, 'locator("#typed")', 'locator("#pointed")')
    review.roll_back(pointed, "ada")
    assert plan("points") == unhealed


def test_a_branch_of_a_suite_keeps_its_own_calls_apart(project):
    owner = Owner("test_a.py", "test_a", "pytest")

    def remembered(branch):
        return {str(each.locator): each.id for each in recall(Run(project=project, branch=branch), owner).steps}

    def ran(branch, *selectors):
        known, click, records = remembered(branch), steps.Step(action="click"), []
        for locator in (chain(selector(each)) for each in selectors):
            shown, use = ShownStep(click, locator, 1, ""), LocatorUse(locator=locator, built=(None,))
            outcome = Outcome(len(records), started_at=timezone.now())
            records.append(
                StepRecord(owner, locator.key, known.get(str(locator)), shown, PlannedStep(click), use, outcome)
            )
        return [step.pk for step in steps_for(project, owner, records, branch, is_complete=True)]

    first, _ = ran("", "#a", "#b")
    of_main, before = remembered(""), library(project)[-1]

    added, shared = ran("feat", "#new", "#a")

    assert shared == first and ran("feat", "#new", "#a") == [added, shared]
    assert remembered("") == remembered("other") == of_main and library(project)[-1] == before
    remove_expired(project, timezone.now())
    assert remembered("feat") == of_main


def test_the_only_branch_that_a_project_has_files_from_learns_for_it(project, button):
    Recording.objects.of(project).update(branch="develop")
    origins = [Origin(branch="develop"), Origin(branch="feat"), Origin(branch="main", pull_request=7), Origin()]

    assert [origin.learning_branch(project) for origin in origins] == ["", "feat", "main#7", ""]
