"""A patch from the terminal, on a review card, and in a downloaded recording."""

import pytest
from django.core.management import call_command

from components.models import Element, LocatorSource
from components.sources import remember_sources
from engine.model.plans import Route
from execution.runs.revisions import SERVICES
from healing import review
from healing.patches.planning import HealedUse
from pacts_web.workers.loop import work
from projects.models import AuditEvent, Role
from projects.people.tokens import create_token
from recordings.uploads import upload
from tests.api import client_of
from tests.healing.patches.suites import Suite
from tests.pages import PASSWORD, make_heal, url, words

SOURCE = f"""\
def test_sign_in(page):
    page.goto("http://127.0.0.1:1/")
    page.get_by_label("Password").fill("{PASSWORD}")
    submit = page.get_by_role("button", name="Log in")
    submit.click()
"""
HEALED = SOURCE.replace('get_by_label("Password")', 'locator("#secret")').replace(
    'get_by_role("button", name="Log in")', 'locator("#go > b")'
)


@pytest.fixture
def recording(project):
    recording, _ = upload(project, "test_a.py", SOURCE.replace("\n", "\r\n").encode(), "ada", inline=True)
    work(inline=True)
    return recording


@pytest.fixture
def heals(project, recording):
    field, button = Element.objects.of(project)
    return make_heal(field, "#secret"), make_heal(button, "#go > b")


def test_a_suite_is_patched_with_the_heals_of_its_branch(project, heals, tmp_path, monkeypatch, capsys, admin_client):
    def patch(*flags):
        call_command("heals", "patch", "--project", project.slug, *flags)
        return capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    for name in SERVICES:
        monkeypatch.delenv(name, raising=False)
    suite = Suite(tmp_path, {"test_a.py": SOURCE})
    suite.ran(Route.model_validate(heals[0].old_data).locator, 3).ran(heals[1].old_route.locator, 4, used=5)
    uses = [(heal.element, each.use) for heal, each in zip(heals, suite.uses, strict=True)]
    for _ in range(2):
        remember_sources(project, "test_sign_in", uses, secrets=[PASSWORD])
    assert LocatorSource.objects.of(project).count() == 2

    queue = admin_client.get(url("review", project))
    assert 'test_a.py:4 submit = page.get_by_role("button", name="Log in") submit = page.locator("#go > b")' in words(
        queue
    )
    assert PASSWORD not in queue.text and "#go > b" not in queue.text
    assert patch() == ("", "There is nothing to patch.\n")

    heals[1].branch = "feat"
    heals[1].save()
    for heal in heals:
        review.approve(heal, "ada")
    assert f'+    page.locator("#secret").fill("{PASSWORD}")\n' in (diff := patch().out) and "#go" not in diff
    sent = client_of(project).get("/api/heals/sources?branch=feat")
    assert [HealedUse.model_validate(each).heal for each in sent.json()] == [heal.pk for heal in heals]
    assert PASSWORD not in sent.text and suite.text() == SOURCE

    assert patch("--write", "--branch", "feat").out == "Patched test_a.py with 2 heals.\n"
    assert suite.text() == HEALED
    assert patch("--write", "--branch", "feat") == ("", "There is nothing to patch.\n")


def test_a_fresh_machine_patches_with_a_servers_heals(live_server, project, heals, tmp_path, monkeypatch):
    suite = Suite(tmp_path, {"test_a.py": SOURCE}).ran(heals[1].old_route.locator, 4, used=5)
    remember_sources(project, "test_sign_in", [(heals[1].element, suite.uses[0].use)])
    review.approve(heals[1], "ada")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PACTS_TOKEN", create_token(project, "ci", "ada", Role.VIEWER))

    call_command("heals", "patch", "--write", "--server", live_server.url)

    assert 'submit = page.locator("#go > b")' in suite.text()


def test_a_recording_is_downloaded_with_its_heals(project, recording, heals, client, member):
    page, download = url("recording", project, recording.pk), url("download-healed", project, recording.pk)
    client.force_login(member(Role.VIEWER))
    assert "Download with heals" not in client.get(page).text
    for heal in heals:
        review.approve(heal, "ada")

    assert "2 approved heals are written into the file. Its passwords are masked" in words(client.get(page))
    assert client.post(download).text == HEALED.replace("\n", "\r\n").replace(PASSWORD, "••••••")
    assert client.post(download, {"with_secrets": "on"}).status_code == 403

    client.force_login(member(Role.ADMIN))
    assert client.post(download, {"with_secrets": "on"}).text == HEALED.replace("\n", "\r\n")
    assert AuditEvent.objects.of(project).filter(action="secret.exported").exists()
