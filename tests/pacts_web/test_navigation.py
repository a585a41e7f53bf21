from django.urls import reverse

from benchmarks.addresses import pages_of
from pacts_web.navigation import SECTIONS, navigation
from projects.models import Role
from tests.pages import SIGN_IN, button_of, finish_run, make_heal


def test_every_page_is_in_a_section(admin_client, project, record):
    record(SIGN_IN)
    make_heal(button_of(project), "#new")
    finish_run(project, "fail", click={"status": "failed", "error": "The button is gone."})
    pages, _ = pages_of(project, admin_client)
    assert {tab.route for section in SECTIONS for tab in section.tabs} < pages.keys()
    assert [name for name in pages if navigation(name, Role.ADMIN).section is None] == ["search"]


def test_a_viewer_is_offered_only_what_opens(client, project, member):
    client.force_login(member(Role.VIEWER))
    for section in navigation("overview", Role.VIEWER).sections:
        assert section.tabs
        for tab in section.tabs:
            assert client.get(reverse(tab.route, args=[project.slug])).status_code == 200, tab
