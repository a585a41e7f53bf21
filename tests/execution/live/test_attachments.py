"""A test that chose a file while it was recorded is not harmed by the recording that holds the file."""

import io

import pytest

from bdd.flow_callers import queue_callers
from bdd.models import Scenario
from bdd.rereading import read_again
from engine.live.state import Draft, DraftStep
from engine.model.locators import chain, selector
from engine.model.steps import Step, Target
from execution.live.saving import save_steps
from execution.models import LiveSession
from operations.state.exporting import export_state
from operations.state.importing import check_state, import_state
from pacts_web.workers.loop import work
from recordings.formats.english.flow_titles import title_of
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.uploads import upload
from tests.pages import press, url, words


@pytest.fixture
def owner(member, client):
    client.force_login(user := member())
    return user


def record_an_upload(project, owner):
    steps = (
        Step(action="goto", values=("https://shop.example/",)),
        Step(action="set_input_files", target=Target(locators=(chain(selector("#photo")),)), values=("cat.txt",)),
    )
    draft = Draft(steps=tuple(DraftStep(step=step) for step in steps), files={"cat.txt": b"a cat"})
    session = LiveSession.objects.create(project=project, owner=owner, purpose=LiveSession.Purpose.RECORD)
    return save_steps(session, draft, "Send a photo", "tester")


def assert_whole(project):
    scenario = Scenario.objects.of(project).get()
    holder = scenario.recording
    assert [row.data["action"] for row in scenario.steps.all()] == ["goto", "set_input_files"]
    assert (holder.status, list(holder.problems.all())) == (Recording.Status.CONVERTED, [])
    assert [each.name for each in holder.attachments.all()] == ["cat.txt"]


def test_nothing_reads_the_holder_as_a_file(project, other_project, owner):
    holder = record_an_upload(project, owner).recording
    import_state(other_project, check_state(io.BytesIO(export_state(project))), "admin")
    for each in (project, other_project):
        queue_callers(each, [title_of("Send a photo")])
        work(inline=True)
        Recording.objects.of(each).update(conversion_version=0)
        read_again(each, Scenario.objects.of(each))
        with pytest.raises(Unreadable, match="Rename the file"):
            upload(each, holder.name, holder.listing.encode(), "tester", inline=True)
        assert_whole(each)


def test_a_holder_takes_a_free_name(project, owner):
    first = record_an_upload(project, owner)
    Recording.objects.of(project).update(name=f"files-of-test-{first.pk + 1}.feature")
    assert record_an_upload(project, owner).recording.is_holder


def test_there_are_no_edits_to_drop(project, owner, client):
    scenario = record_an_upload(project, owner)
    page = words(client.get(scenario.get_absolute_url()))
    assert "cat.txt" in page and "Edited" not in page and "Drop the edits" not in page
    assert "no file to go back to" in press(client, url("drop-edits", project, scenario.pk))
    assert "no file to make it from" in press(client, url("revive-tests", project, scenario.recording_id))
    assert_whole(project)


def test_deleting_the_holder_never_takes_the_test(project, owner, client):
    scenario = record_an_upload(project, owner)
    assert "the test stays" in words(client.get(scenario.recording.get_absolute_url()))
    delete = url("delete-recording", project, scenario.recording_id)
    assert "A test uploads cat.txt" in press(client, delete)
    assert_whole(project)

    scenario.steps.filter(data__action="set_input_files").delete()
    assert "is deleted." in press(client, delete)
    assert Scenario.objects.of(project).get().steps.count() == 1
