import pytest

from execution.models import Run
from execution.runs.revisions import Revision
from projects.models import Environment
from tests.pages import SIGN_IN, begin_run, button_of, finish_run, make_heal, picture, url, words


@pytest.fixture(autouse=True)
def recording(record):
    return record(SIGN_IN)


@pytest.fixture
def staging(project):
    return Environment.objects.create(project=project, name="Staging", base_url="http://127.0.0.1:2")


def test_a_run_starts_on_an_environment(admin_client, project, recording, staging):
    form = {"environment": staging.pk, "feature": recording.feature.pk, "tags": "not @slow"}
    response = admin_client.post(url("start-run", project), form, follow=True)
    run = Run.objects.of(project).get()
    assert (run.base_url, run.tags, run.started_by) == (staging.base_url, "not @slow", "admin")
    assert run.scenario_ids == [recording.feature.scenarios.get().pk]
    assert "Waiting for a worker" in words(response)


def test_a_typed_base_url_wins_over_the_environment(admin_client, project, staging):
    admin_client.post(url("start-run", project), {"environment": staging.pk, "base_url": "http://127.0.0.1:3"})
    run = Run.objects.of(project).get()
    assert (run.base_url, run.environment) == ("http://127.0.0.1:3", None)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"base_url": "shop.example"}, "starts with http"),
        ({"tags": "@a and"}, "cannot be read"),
        ({"scenario": "9" * 30}, "That scenario no longer exists."),
    ],
)
def test_a_bad_request_becomes_a_message(admin_client, project, form, message):
    assert message in words(admin_client.post(url("start-run", project), form, follow=True))
    assert not Run.objects.of(project).exists()


def test_another_projects_environment_is_refused(admin_client, other_project, staging):
    admin_client.post(url("start-run", other_project), {"environment": staging.pk})
    assert not Run.unscoped.exists()


def test_cancelling_and_running_again(admin_client, project, staging):
    run = begin_run(project, environment=staging, revision=Revision("a1b2c3d", "fix", 7))
    assert "Cancelled" in words(admin_client.post(url("cancel-run", project, run.pk), follow=True))
    again = admin_client.post(url("run-again", project, run.pk), follow=True).context["run"]
    assert (again.environment, again.state) == (staging, "queued")
    assert (again.commit, again.branch, again.pull_request) == ("", "fix", 7)


def test_a_cause_that_was_fixed_keeps_its_page(admin_client, project):
    result = finish_run(project, click={"status": "failed", "error": "It was not found."}).results.get()
    result.run.results.update(superseded=True, verdict="fail", signature="0123abcd")
    assert "No longer failing" in words(admin_client.get(url("cause", project, "0123abcd")))


def test_a_healed_run_says_so_and_links_to_its_heals(admin_client, project):
    heal = make_heal(button_of(project))
    page = admin_client.get(finish_run(project, click={"healed": True, "heal": heal}).get_absolute_url())
    assert "Passed, with 1 healed step" in words(page)
    assert "Review 1 heal" in words(page)
    assert heal.get_absolute_url() in page.text


def test_a_failed_step_explains_itself(admin_client, project):
    proposal, photo = make_heal(button_of(project), is_proposal=True), picture(project, box=None)
    evidence = {"error": "It is off.", "expected": "on", "found": "off", "gate": {"unique": True, "enabled": False}}
    run = finish_run(project, "fail", click={"status": "failed", "heal": proposal, "photo": photo, **evidence})
    page = admin_client.get(run.get_absolute_url())
    for said in ("It is off.", "Expectedon", "Foundoff", "unique: yes", "visible: not checked", "enabled: no"):
        assert said in words(page)
    assert "See the proposal" in words(page)
    assert url("picture", project, photo["name"]) in page.text


def test_a_fault_in_pacts_does_not_look_like_a_failed_test(admin_client, project):
    page = admin_client.get(finish_run(project, "fail", error="The worker died.", is_fault=True).get_absolute_url())
    assert "PACTS hit an error" in words(page)
    assert "The worker died." in words(page)
    assert "state failed" not in page.text


def test_a_run_of_nothing_says_why_it_failed(admin_client, project):
    run = begin_run(project, tags="@none")
    assert "No scenario was selected" in words(admin_client.get(run.get_absolute_url()))
