from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile

from execution.models import Run
from pacts_web.workers.loop import work
from projects.storage import artifacts
from recordings.models import Recording
from recordings.reports import report
from tests.pages import PASSWORD, SIGN_IN, button_of, finish_run, url, words

GOOD = b'from playwright.sync_api import Page\ndef test_it(page: Page):\n    page.goto("http://127.0.0.1:1/")\n'


def send(client, project, files, **options):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return words(client.post(url("upload", project), {"files": uploads}, **options))


def test_each_refused_file_is_explained_and_the_others_go_on(admin_client, project):
    files = {"empty.py": b"", "binary.py": b"\0\1\2", "huge.py": b"#" * 6_000_000, "good.py": GOOD}
    said = send(admin_client, project, files, headers={"HX-Request": "true"})
    assert "empty.py Line 1: The file is empty." in said
    assert "Refusedbinary.py Line 1:" in said
    assert "Refusedhuge.py Line 1:" in said
    assert Recording.objects.of(project).get().name == "good.py"


def test_a_file_is_added_then_unchanged_then_updated(admin_client, project):
    assert "Addedgood.py" in send(admin_client, project, {"good.py": GOOD})
    work()
    assert "Unchangedgood.py" in send(admin_client, project, {"good.py": GOOD})
    assert "Updatedgood.py" in send(admin_client, project, {"good.py": GOOD + b"    page.reload()\n"})


def test_a_file_that_cannot_be_parsed_shows_its_line_and_never_its_source(admin_client, project):
    send(admin_client, project, {"broken.py": GOOD + f'    page.fill("{PASSWORD}"\n'.encode()})
    work()
    for path in (url("recordings", project), Recording.objects.of(project).get().get_absolute_url()):
        page = admin_client.get(path)
        assert "Line 4: This is not valid Python" in words(page)
        assert PASSWORD not in page.text


def test_a_line_links_to_its_step_and_element(admin_client, project, record):
    recording = record(SIGN_IN)
    button = button_of(project)
    step = button.steps.get()
    page = admin_client.get(recording.get_absolute_url()).text
    line = page.partition(f'id="L{step.line}"')[2].partition("</div>")[0]
    assert step.get_absolute_url() in line
    assert button.get_absolute_url() in line
    assert recording.encrypted not in page


def test_a_link_to_a_late_line_opens_its_page_of_the_listing(admin_client, record):
    recording = record("# a remark\n" * 1200 + 'page.get_by_text("Late").click()')
    link = f"{recording.get_absolute_url()}?page=2#L1205"
    assert link in admin_client.get(recording.feature.get_absolute_url()).text
    assert 'id="L1205"' in admin_client.get(link).text


def test_waiving_a_problem(admin_client, project, record):
    recording = record('page.evaluate("go()")')
    assert "1 statement was not converted" in words(admin_client.get(recording.get_absolute_url()))
    admin_client.post(url("waive", project, recording.problems.get(blocking=True).pk))
    said = words(admin_client.get(recording.get_absolute_url()))
    assert "Ignored by admin." in said
    assert "1 statement was not converted" not in said


def test_a_wanted_file_is_attached_under_the_recorded_name(admin_client, project, record):
    recording = record('page.get_by_label("Photo").set_input_files("pictures/me.png")')
    assert "Missing me.png" in words(admin_client.get(recording.get_absolute_url()))
    path = url("attach", project, recording.pk)
    admin_client.post(path, {"me.png": SimpleUploadedFile("holiday.png", b"pixels")})
    assert "does not upload" in words(admin_client.post(path, {"x": SimpleUploadedFile("x", b"?")}, follow=True))
    assert artifacts.read(project, recording.attachments.get(name="me.png").artifact) == b"pixels"


def test_deleting_a_recording_takes_its_elements_along(admin_client, project, record):
    admin_client.post(url("delete-recording", project, record(SIGN_IN).pk))
    assert not Recording.objects.of(project).exists()
    assert button_of(project) is None


def test_a_file_that_is_not_attached_is_warned_of_until_it_is(admin_client, project, record):
    recording = record('page.get_by_label("Photo").set_input_files("shots/me.png")' + SIGN_IN)
    paths = url("recordings", project), recording.get_absolute_url()
    assert all("A file that it uploads is not attached" in words(admin_client.get(path)) for path in paths)
    assert [(note.line, "me.png" in note.message) for note in report(recording).warnings] == [(5, True)]
    admin_client.post(url("attach", project, recording.pk), {"me.png": SimpleUploadedFile("any.png", b"picture")})
    assert not any("not attached" in words(admin_client.get(path)) for path in paths)
    assert report(recording).warnings == []


def test_a_recording_shows_its_facts_and_its_log(admin_client, project, record):
    recording = record(SIGN_IN)
    for verdict, seconds in (("pass", 9), ("pass", 3), ("fail", 30)):
        run = finish_run(project, verdict)
        run.results.update(started_at=run.created_at, finished_at=run.created_at + timedelta(seconds=seconds))
    said = words(admin_client.get(recording.get_absolute_url()))
    assert "Navigation 1Input 1Click 1Assertion 1" in said
    assert "3.0 s when it last passed" in said
    assert "I log in login" in said
    assert recording.digest[:12] in said
    log = words(admin_client.get(url("recording-log", project, recording.pk)))
    assert log.index("Wrote 1 scenario") < log.index("Read 4 actions")


def test_a_recording_runs_only_its_own_scenarios(admin_client, project, record):
    first, second = record(SIGN_IN, name="a.py"), record(SIGN_IN, name="b.py")
    assert first.feature == second.feature
    assert f'name="recording" value="{second.pk}"' in admin_client.get(second.get_absolute_url()).text
    admin_client.post(url("start-run", project), {"recording": second.pk})
    assert Run.objects.of(project).get().scenario_ids == [second.scenarios.get().pk]
