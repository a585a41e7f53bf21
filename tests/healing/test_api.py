import pytest

from tests.api import client_of, post


@pytest.fixture
def healed(record, run, site):
    """A run that healed one step."""
    site.serve("/", '<h1>Profile</h1><button id="save">Save changes</button>')
    record('page.locator("#save").click()')
    run()
    site.serve("/", '<h1>Profile</h1><button id="submit-form">Save changes</button>')
    return run()


def test_a_heal_is_listed_approved_rolled_back_and_rejected(project, healed, django_assert_num_queries):
    api = client_of(project)
    assert api.get(f"/api/runs/{healed.req_id}").json().items() >= {"state": "healed", "heal_rounds": 1}.items()
    with django_assert_num_queries(2):
        [heal] = api.get("/api/heals").json()
    assert heal["status"] == "pending"
    assert "#save" in heal["old_locator"]
    path = f"/api/heals/{heal['id']}"

    assert post(api, f"{path}/rollback", "").status_code == 409
    approved = post(api, f"{path}/approve", {"comment": "Renamed on purpose"}).json()
    assert (
        approved.items() >= {"status": "approved", "decided_by": "ci (token)", "comment": "Renamed on purpose"}.items()
    )
    assert post(api, f"{path}/approve", "").status_code == 409
    assert api.get("/api/heals").json() == []
    assert api.get("/api/heals?status=all").json() == [approved]
    assert post(api, f"{path}/rollback", "").json()["status"] == "rolled_back"
    assert post(api, f"{path}/reject", "").json()["status"] == "rejected"


def test_neither_another_project_nor_a_bad_request_decides_a_heal(project, other_project, healed):
    api, stranger = client_of(project), client_of(other_project)
    [heal] = api.get("/api/heals").json()
    assert stranger.get("/api/heals").json() == []
    assert post(stranger, f"/api/heals/{heal['id']}/approve", "").status_code == 404
    assert post(api, f"/api/heals/{heal['id']}/approve", {"comment": "\0"}).status_code == 422
    assert api.get("/api/heals").json() == [heal]
