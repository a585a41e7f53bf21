import pytest
from django.urls import reverse

from components.models import Element
from healing import review
from projects.models import Membership, Role
from tests.pages import SIGN_IN, button_of, make_heal, words


@pytest.fixture
def button(project, record):
    record(SIGN_IN)
    return button_of(project)


def act(client, action, *heals):
    form = {"action": action, "_selected_action": [heal.pk for heal in heals]}
    return words(client.post(reverse("admin:healing_heal_changelist"), form, follow=True))


def as_staff(client, user):
    user.is_staff = True
    user.save()
    client.force_login(user)


def test_a_reviewer_approves_rolls_back_and_rejects(client, member, button):
    client.force_login(member(Role.REVIEWER))
    heal = make_heal(button)
    assert "#sign-in" in words(client.get(reverse("admin:healing_heal_changelist")))
    assert "Approved 1 heal." in act(client, "approve", heal)
    assert str(button.primary) == 'locator("#sign-in")'
    assert "Rolled back 1 heal." in act(client, "roll_back", heal)
    assert "Log in" in str(button.primary)
    act(client, "reject", heal)
    assert button.heals.values_list("status", "decided_by").get() == ("rejected", "reviewer")


def test_a_bulk_approval_leaves_out_what_the_queue_would(admin_client, project, button):
    field = Element.objects.of(project).exclude(pk=button.pk).first()
    heals = [make_heal(button), make_heal(button, "#other"), make_heal(field, is_proposal=True, confidence=0.17)]
    said = act(admin_client, "approve", *heals)
    assert "more than one heal selected" in said and "too unsure to approve in bulk" in said
    assert review.queue(project).count() == 3


def test_a_refusal_is_a_message(admin_client, button):
    assert "is still pending, so it cannot be rolled back" in act(admin_client, "roll_back", make_heal(button))


def test_a_tester_has_no_actions(client, member, button):
    as_staff(client, member(Role.TESTER))
    assert "Approve selected heals" not in act(client, "approve", make_heal(button))
    assert button.heals.get().status == "pending"


def test_reviewing_one_project_gives_no_say_in_another(client, member, button, other_project):
    user = member(Role.VIEWER)
    Membership.objects.create(project=other_project, user=user, role=Role.REVIEWER)
    as_staff(client, user)
    assert "needs the reviewer role in Shop" in act(client, "approve", make_heal(button))
    assert button.heals.get().status == "pending"
