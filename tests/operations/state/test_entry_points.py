"""The API, the page and the command."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from bdd.models import Scenario
from execution.models import Lane
from operations.state import browsing
from projects.models import AuditEvent, Project, Role
from tests.api import client_of
from tests.pages import url, words
from tests.state_files import SAMPLES, content, exported, imported, sample

CONFIGURATION = "/api/state/configuration"


@pytest.fixture
def filled(project):
    imported(project, sample("2.0.0"))
    return project


def patch(client, *operations):
    return client.patch(CONFIGURATION, json.dumps(operations), content_type="application/json-patch+json")


def put(path, value, op="replace"):
    return {"op": op, "path": path, "value": value}


def test_the_api_reads_sections_lists_and_items(filled, other_project, monkeypatch):
    client, stranger = client_of(filled, Role.VIEWER), client_of(other_project)

    def get(path):
        return client.get(f"/api/state/{path}")

    whole = exported(filled)
    for name in client.get("/api/state").json()["sections"]:
        assert get(name).json().keys() == whole[name].keys()
    (second,) = get("recording_index/recordings?limit=1&offset=1").json()
    assert second["original_file"] == "help.txt"
    assert get(f"recording_index/recordings/{second['recording_id']}").json() == second
    assert client.get(f"/api/recordings/{int(second['recording_id'].split('_')[1])}").json()["source"] == "help.txt"
    run = whole["execution_log"]["test_runs"][1]
    assert get(f"execution_log/test_runs/{run['run_id']}/results").json() == run["results"]
    assert get("configuration/browser_config/timeout").json() == 2000
    for path in ("test_setup", "audit_log", "files", "bdd_registry/nothing", "bdd_registry/features/feat_%C2%B2"):
        assert get(path).status_code == 404
    assert stranger.get(f"/api/state/recording_index/recordings/{second['recording_id']}").status_code == 404
    monkeypatch.setattr(browsing, "MAX_ROWS", 12)
    assert [get(f"execution_log{rest}").status_code for rest in ("", "/test_runs", "/test_runs?limit=1")] == [
        400,
        400,
        200,
    ]


def test_a_patch_changes_settings_and_lanes_and_is_audited(project):
    answer = patch(
        client_of(project, Role.ADMIN),
        put("/browser_config/timeout", 30000, "test"),
        put("/browser_config/timeout", 5000),
        put("/test_config/fail_fast", True),
        put("/test_config/tags/quick", ["@a", "@b"], "add"),
        {"op": "remove", "path": "/test_config/tags/canary"},
    )

    project.refresh_from_db()
    assert answer.json()["test_config"]["stop_on_first_failure"] is True
    assert project.overrides == {"timeout_seconds": 5, "fail_fast": True}
    assert dict(Lane.objects.of(project).values_list("name", "tags")) == {
        "pr": "@smoke",
        "nightly": "",
        "quick": "@a or @b",
    }
    events = AuditEvent.objects.of(project).filter(actor="ci (token)")
    assert {event.action for event in events} == {"settings.changed", "lane.set", "lane.deleted"}


def test_a_patch_is_whole_or_nothing_and_only_for_admins(project):
    client, good = client_of(project, Role.ADMIN), put("/browser_config/slow_mo", 50)
    doubling = [{"op": "copy", "from": "/browser_config", "path": f"/browser_config/k{n}"} for n in range(100)]
    for rest, status, message in [
        ([put("/browser_config/headless", "yes")], 422, "configuration.browser_config.headless: "),
        ([put("/browser_config/colour", 1, "add")], 422, "no such setting"),
        ([put("/test_config/tags/a b", [], "add")], 422, "Use letters"),
        ([put("", 7)], 422, "must be an object"),
        ([put("/browser_config/timeout", 1, "test")], 409, "[1]: The test"),
        ([put("/nothing/here", 1)], 409, "[1]: It cannot be applied"),
        ([{"op": "launch", "path": ""}], 422, "[1]: "),
        ([{"op": "add", "path": "/a"}], 422, "[1]: "),
        ([7], 422, "[1]: "),
        (doubling, 422, "larger than"),
        ([good] * 200, 422, "at most 200"),
    ]:
        answer = patch(client, good, *rest)
        assert (answer.status_code, message in answer.json()["detail"]) == (status, True), answer.json()
    assert client.patch(CONFIGURATION, "[", content_type="application/json").status_code == 422
    assert patch(client_of(project, Role.REVIEWER), good).status_code == 403

    project.refresh_from_db()
    assert project.overrides == {} and not AuditEvent.objects.of(project).filter(action="settings.changed").exists()


def test_an_admin_downloads_and_uploads(filled, client, member):
    client.force_login(member())
    download = client.post(url("download-state", filled), {"evidence": "on"})

    def upload(data, **fields):
        return words(client.post(url("state", filled), {"file": SimpleUploadedFile("state.json", data), **fields}))

    assert "shop-state.json" in download["Content-Disposition"]
    assert AuditEvent.objects.of(filled).first().action == "state.exported"
    assert "Shop is not empty" in upload(download.content)
    wrong = upload(download.content.replace(b'"status": "converted"', b'"status": "<b>"'), replace="on")
    assert "Nothing was imported" in wrong and "recording_index.recordings[0].status" in wrong
    assert "Imported 3 files, 3 tests, 2 runs and 1 heal" in upload(download.content, replace="on")
    assert content(exported(filled)) == content(download.json())
    assert "RECORDED_PASSWORD Not set yet" in words(client.get(url("variables", filled)))


def test_the_command(db, tmp_path, capsys):
    def pacts(*arguments):
        try:
            call_command("state", *map(str, arguments))
        except SystemExit as stop:
            return stop.code, "".join(capsys.readouterr())
        return 0, capsys.readouterr().out

    file, bad = tmp_path / "new" / "state.json", tmp_path / "bad.json"
    bad.write_text(json.dumps(sample("minimal") | {"schema_version": "3.0.0"}))

    assert pacts("import", bad, "--project", "Copy")[0] == 2
    assert pacts("import", SAMPLES / "2.0.0.json", "--check", "--project", "Copy")[0] == 0
    assert pacts("import", tmp_path / "none.json")[1].endswith("No such file or directory.\n")
    assert not Project.objects.exists()
    assert "Set these secrets" in pacts("import", SAMPLES / "2.0.0.json")[1]
    assert pacts("export", file)[0] == 0
    assert list(file.parent.iterdir()) == [file] and file.stat().st_mode == bad.stat().st_mode
    status, said = pacts("import", file)
    assert status == 2 and "--replace" in said
    assert json.loads(pacts("import", file, "--project", "Copy", "--json")[1])["scenarios"] == 3
    assert Scenario.unscoped.count() == 6
