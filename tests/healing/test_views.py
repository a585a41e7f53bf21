import json
import re

import pytest

from components.models import Element
from engine.model.locators import chain, selector
from engine.model.plans import Route
from execution.models import Run
from healing.review import queue, reject
from pacts_web.templatetags.photos import crop
from tests.pages import SIGN_IN, button_of, finish_run, make_heal, url, words


@pytest.fixture
def button(project, record):
    record(SIGN_IN, name="sign_in.py")
    record(SIGN_IN, name="buy.py")
    return button_of(project)


@pytest.fixture
def decide(admin_client, project):
    def decide(decision, headers=None, **fields):
        return admin_client.post(url("decide", project), {"decision": decision, **fields}, headers=headers, follow=True)

    return decide


def test_the_queue_shows_what_a_reviewer_needs(admin_client, project, button):
    make_heal(button)
    page = admin_client.get(url("review", project))
    for said in ('name="Log in"', 'locator("#sign-in")', "93%", "It is in the same form.", "Sign in Buy", "1 waiting"):
        assert said in words(page)
    assert "There is no picture of the old element" in words(page)
    assert '<rect class="outline" x="595" y="395" width="90" height="40"' in page.text


@pytest.mark.parametrize("box", [(0, 0, 40, 20), (1230, 690, 50, 30), (600, 300, 80, 30), (20, 100, 1200, 400)])
def test_the_crop_holds_the_element_and_stays_in_the_picture(box):
    left, top, width, height = crop(1280, 720, box)
    assert 0 <= left <= box[0] <= box[0] + box[2] <= left + width <= 1280
    assert 0 <= top <= box[1] <= box[1] + box[3] <= top + height + 0.01 <= 720.02


def test_approving_and_rolling_back(admin_client, project, button, decide):
    heal = make_heal(button)
    decide(f"approve:{heal.pk}", **{f"comment-{heal.pk}": "Renamed on purpose."})
    assert str(button.primary) == 'locator("#sign-in")'
    assert "Renamed on purpose." in words(admin_client.get(url("decided", project)))
    assert "Rolled back the heal" in words(decide(f"rollback:{heal.pk}"))
    assert "Log in" in str(button.primary)
    assert not Run.objects.of(project).exists()


def test_a_card_says_how_its_heal_was_proved_or_why_it_is_a_proposal(admin_client, project, button):
    make_heal(button, proof="It sent POST /login, as the step used to.")
    make_heal(button, "#other", is_proposal=True, doubt="It would have sent DELETE /account.")
    said = words(admin_client.get(url("review", project)))
    assert "Proof It sent POST /login, as the step used to." in said
    assert "Doubt It would have sent DELETE /account. So it is only a proposal" in said


def test_a_card_tells_of_earlier_decisions_and_a_rejection_can_be_undone(admin_client, project, button, decide):
    undone, rejected = make_heal(button), make_heal(button, "#other")
    decide(f"approve:{undone.pk}")
    decide(f"rollback:{undone.pk}")
    decide(f"reject:{rejected.pk}", **{f"comment-{rejected.pk}": "That is Help."})
    make_heal(button)
    said = words(admin_client.get(url("review", project)))
    assert f"heal {undone.pk} to this same locator was rolled back by admin." in said
    assert 'to locator("#other") was rejected by admin: That is Help.' in said

    for page in (url("heal", project, rejected.pk), url("decided", project)):
        assert f'value="reopen:{rejected.pk}"' in admin_client.get(page).text
    decide(f"reopen:{rejected.pk}")
    said = words(admin_client.get(url("review", project)))
    assert "2 waiting" in said and "was rejected" not in said


def test_pages_with_a_proposal_come_first_and_the_proposal_first_in_them(project, record, button):
    record('page.get_by_role("button", name="Pay").click()', name="pay.py", start="/checkout")
    pay = Element.objects.of(project).get(name="Pay")
    heals = [make_heal(button), make_heal(pay), make_heal(pay, "#other", is_proposal=True)]
    assert list(queue(project)) == heals[::-1]


def test_one_heals_button_leaves_the_ticked_ones_alone(button, decide):
    one, other = make_heal(button), make_heal(button, "#other")
    decide(f"reject:{one.pk}", selected=[other.pk])
    assert [heal.status for heal in button.heals.all()] == ["rejected", "pending"]


def test_a_heal_that_someone_else_decided_does_not_stop_the_rest(button, decide):
    heals = [make_heal(button, f"#try{number}") for number in range(3)]
    reject(heals[0], "quicker")
    response = decide("reject", headers={"HX-Request": "true"}, selected=[heal.pk for heal in heals])
    assert "was rejected by quicker" in words(response)
    assert "Rejected 2 heals." in words(response)
    assert json.loads(response["HX-Trigger"]) == {"decided": {"heals": [heals[1].pk, heals[2].pk]}}


def test_a_suites_proposal_promises_no_retest(admin_client, project, button, decide):
    proposal = make_heal(button, is_proposal=True)
    run = finish_run(project, "fail", click={"status": "failed", "heal": proposal})
    Run.objects.of(project).filter(pk=run.pk).update(suite="pytest")
    button.steps.update(call={"key": "a"})
    assert "retest" not in admin_client.get(url("review", project)).text
    assert "No retest" not in words(decide(f"approve:{proposal.pk}"))


def test_approving_a_proposal_retests_its_scenarios(admin_client, project, button, decide):
    proposal = make_heal(button, is_proposal=True, doubt="Another button is nearly as good.")
    run = finish_run(
        project, "fail", click={"status": "failed", "heal": proposal}, options={"base_url": "http://127.0.0.1:2"}
    )
    said = words(admin_client.get(url("review", project)))
    assert "Another button is nearly as good." in said
    assert "Approve and retest" in said
    retest = decide(f"approve:{proposal.pk}").context["run"]
    assert (retest, retest.state, retest.results.filter(cycle=1).count()) == (run, "running", 2)

    # A run that is under way cannot take another retest.
    other = decide(f"approve:{make_heal(button, '#other', is_proposal=True).pk}").context["run"]
    assert (other.state, other.base_url, len(other.scenario_ids)) == ("queued", "http://127.0.0.1:2", 2)


@pytest.mark.parametrize(
    ("decision", "message"),
    [("approve", "Select at least one"), ("approve:x", "no longer exists"), ("delete:1", "Choose to approve")],
)
def test_a_decision_about_nothing_becomes_a_message(decide, decision, message):
    assert message in words(decide(decision))


def test_a_heal_cannot_be_decided_through_another_project(admin_client, other_project, button):
    admin_client.post(url("decide", other_project), {"decision": f"approve:{make_heal(button).pk}"})
    assert button.heals.get().status == "pending"


def test_a_reviewer_can_type_a_locator_and_a_bad_one_decides_nothing(admin_client, project, button, decide):
    heal = make_heal(button)
    assert "That is not a locator" in words(decide(f"type:{heal.pk}", **{f"locator-{heal.pk}": "get_by_role("}))
    assert "counts once a run has matched" in words(decide(f"type:{heal.pk}", **{f"locator-{heal.pk}": "#enter"}))
    assert "Log in" in str(button.primary)
    said = words(admin_client.get(url("review", project)))
    assert "Not matched yet" in said and 'locator("#enter")' in said and "Approve and retest" not in said


def test_a_reviewer_can_choose_a_runner_up(admin_client, project, button, decide):
    heal = make_heal(button)
    route = Route(locator=chain(selector("#second")))
    heal.alternatives = [{"key": route.key, "new_data": route.dump(), "confidence": 0.4, "reasons": []}]
    heal.save()
    assert 'locator("#second")' in words(admin_client.get(url("review", project)))

    assert "no such candidate" in words(decide(f"choose:{heal.pk}:unknown"))
    decide(f"choose:{heal.pk}:{route.key}")
    assert str(button.primary) == 'locator("#second")'
    assert [each.status for each in button.heals.all()] == ["rejected", "approved"]


def test_bulk_approval_leaves_out_rival_heals_of_one_element(button, decide):
    first, second = make_heal(button), make_heal(button, "#other")
    assert "more than one heal selected" in words(decide("approve", selected=[first.pk, second.pk]))
    assert [each.status for each in button.heals.all()] == ["pending", "pending"]


@pytest.mark.parametrize(("confidence", "primary", "has_ticks"), [(0.1, "reject", False), (0.5, "approve", True)])
def test_an_unlikely_proposal_leads_with_reject(admin_client, button, confidence, primary, has_ticks):
    page = admin_client.get(make_heal(button, is_proposal=True, confidence=confidence).get_absolute_url()).text
    assert re.findall(r'value="(approve|reject):\d+" class="primary"', page) == [primary]
    assert ("<li>It is in the same form." not in page) is has_ticks


@pytest.mark.parametrize("x", [70, 250, 600])
def test_the_crop_holds_the_label_to_the_left_of_a_field(x):
    assert crop(1280, 720, (x, 140, 180, 20))[0] <= max(x - 300, 0)


def test_a_heals_own_page_stays_as_it_is_when_a_locator_is_refused(admin_client, decide, button):
    heal = make_heal(button, "#new")
    assert 'hx-target="#toasts"' in admin_client.get(heal.get_absolute_url()).text

    def type_in(locator):
        return decide(f"type:{heal.pk}", {"HX-Request": "true"}, alone="", **{f"locator-{heal.pk}": locator})

    refused = type_in("get_by_role(")
    assert 'class="toast error"' in refused.text
    assert not {"HX-Redirect", "HX-Refresh"} & set(refused.headers)
    assert type_in("#mine").headers["HX-Refresh"] == "true"
