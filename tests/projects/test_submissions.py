import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from execution.models import Run
from projects.models import Submission, Token


def form_on(client, address):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(address).text)[1]}


def test_reloading_a_new_token_makes_no_other(admin_client, project):
    address = reverse("tokens", args=[project.slug])
    form = form_on(admin_client, address) | {"name": "CI", "role": 2}

    first, again = admin_client.post(address, form), admin_client.post(address, form, follow=True)

    assert (first.status_code, Token.objects.of(project).count()) == (200, 1)
    assert "was not done again" in again.text
    admin_client.post(address, form | form_on(admin_client, address))
    assert Token.objects.of(project).count() == 2


def test_a_double_click_starts_one_run_and_a_later_click_another(admin_client, project, record):
    record('page.get_by_role("button").click()')
    form = form_on(admin_client, project.get_absolute_url())
    address = reverse("start-run", args=[project.slug])

    first, again = admin_client.post(address, form), admin_client.post(address, form)

    assert (again["Location"], Run.objects.of(project).count()) == (first["Location"], 1)
    Submission.objects.update(until=timezone.now() - timedelta(seconds=1))
    admin_client.post(address, form)
    assert Run.objects.of(project).count() == 2


def test_a_form_that_was_refused_is_answered_afresh(admin_client, project):
    address = reverse("tokens", args=[project.slug])
    form = form_on(admin_client, address) | {"name": ""}

    assert [admin_client.post(address, form).status_code for _ in range(2)] == [200, 200]
    assert not Submission.objects.exists()
