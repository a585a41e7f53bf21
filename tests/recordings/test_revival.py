from bdd.editing import delete_feature
from pacts_web.workers.loop import work
from tests.pages import SIGN_IN, url, words


def test_a_recording_whose_feature_was_deleted_says_so_and_can_bring_it_back(project, record, admin_client):
    recording = record(SIGN_IN)
    delete_feature(recording.feature, "tester")
    assert "Tests deleted" in words(admin_client.get(url("recordings", project)))
    assert "Its tests were deleted" in words(admin_client.get(recording.get_absolute_url()))

    admin_client.post(url("revive-tests", project, recording.pk))
    work(inline=False)

    assert recording.scenarios.get().steps.exists()
    assert "were deleted" not in words(admin_client.get(recording.get_absolute_url()))
