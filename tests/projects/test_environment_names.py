from projects.config.environments import environment_named
from tests.pages import url, words


def test_letter_case_does_not_make_another_environment(project, admin_client):
    page, address = url("environments", project), {"base_url": "https://shop.example"}
    admin_client.post(page, {"name": "Staging"} | address)

    assert "already an environment Staging" in words(admin_client.post(page, {"name": "staging"} | address))
    assert environment_named(project, "STAGING").name == "Staging"
