"""What holds for every page: what it offers, what it loads, and what it costs."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from pacts_web.templatetags.ui import breakable
from projects.models import Project, Role
from tests import routes
from tests.pages import PASSWORD, SIGN_IN, button_of, finish_run, make_heal, url, words

PAGES = {route.name: route.role for route in routes.PAGES}
ACTIONS = {route.name: route.role for route in routes.ACTIONS}
OFFERED = """
upload waive start-run run-again switch-healing settings new-feature edit-feature change-feature delete-feature
change-scenario add-hover rename-flow rename-page rename-element add-selector edit-selector arrange-selector
"""


@pytest.fixture
def address(project, record):
    rows, named = routes.fill(project, record), {route.name: route for route in routes.PAGES + routes.ACTIONS}
    return lambda name: named[name].address(project, rows)


@pytest.mark.parametrize("role", Role)
def test_pages_offer_only_what_the_role_may_use(client, member, address, role):
    client.force_login(member(role))
    shown = "".join(client.get(address(name)).text for name in PAGES if name not in ("picture", "sample"))
    for name in OFFERED.split():
        assert (f'"{address(name)}"' in shown) == (role >= (PAGES | ACTIONS)[name]), name
    assert ('name="decision"' in shown) == (role >= Role.REVIEWER)


def test_pages_hold_no_password_no_inline_code_and_nothing_from_elsewhere(admin_client, address):
    for name in PAGES.keys() - {"picture", "sample"}:
        page = admin_client.get(address(name)).text
        assert PASSWORD not in page, name
        assert not re.search(r"<style| style=| on[a-z]+=|<script(?![^>]* src=\"/static/)|<link[^>]*//", page), name


def test_users_text_stays_text(admin_client, project, record, address):
    markup = "<img src=x>"
    record(f'page.get_by_role("button", name="{markup}").click()  # {markup}', name=f"{markup}.py")
    button = button_of(project)
    button.name = project.name = markup
    button.save()
    project.save()
    heal = make_heal(button, markup, reasons=[markup], doubt=markup, is_proposal=True)
    run = finish_run(project, "fail", click={"status": "failed", "error": markup, "found": markup, "selector": markup})
    paths = [
        address(name)
        for name in PAGES.keys() - {"picture", "sample", "download-feature", "suggestions", "question-frame"}
        if name not in ("trend-table", "golden-picture", "download-report", "attempt-video", "attempt-trace")
    ]
    for path in (*paths, heal.get_absolute_url(), run.get_absolute_url()):
        page = admin_client.get(path).text
        assert markup not in page, path
        assert "&lt;img src=x&gt;" in page, path


def test_more_rows_cost_no_more_queries(admin_client, project, record, address):
    def costs():
        counted = {}
        for name in PAGES:
            admin_client.get(address(name))
            with CaptureQueriesContext(connection) as queries:
                admin_client.get(address(name))
            counted[name] = len(queries)
        return counted

    make_heal(button_of(project), "#old", status="approved")
    record(SIGN_IN, name="twin.py")
    before = costs()
    for number in range(3):
        record(SIGN_IN + f'page.get_by_text("Item {number}").click()', name=f"more{number}.py")
        record(f'page.get_by_text("Item {number}").click()', name=f"else{number}.py", start=f"/page{number}")
        make_heal(button_of(project), f"#new{number}")
        make_heal(button_of(project), f"#old{number}", status="approved")
        finish_run(project)
    assert costs() == before


@pytest.mark.parametrize("page", ["0", "-1", "x", "99", "9" * 30, "²"])
def test_an_odd_page_number_still_gives_a_page(admin_client, address, page):
    for name in ("recordings", "recording", "features", "feature", "definitions", "catalog", "runs", "run", "review"):
        assert admin_client.get(address(name), {"page": page}).status_code == 200


def test_an_empty_project_says_what_to_do(admin_client, project):
    assert "Start with a test" in words(admin_client.get(url("overview", project)))
    for name in ("recordings", "features", "pages", "runs", "review", "decided", "definitions", "catalog", "shared"):
        assert 'class="empty"' in admin_client.get(url(name, project)).text, name


def test_a_slug_may_be_unicode(admin_client):
    response = admin_client.post(reverse("new-project"), {"name": "Чайная 店"}, follow=True)
    assert response.context["project"] == Project.objects.get(slug="чайная-店")


def test_a_long_word_may_wrap_at_its_punctuation_and_stays_escaped():
    assert breakable("sign_in.py <b>") == "sign_in.py &lt;b&gt;"
    assert (
        breakable("http://10.0.0.1/a_b.html?q=<i>") == "http://<wbr>10.0.0.1/<wbr>a_<wbr>b<wbr>.html?<wbr>q=&lt;i&gt;"
    )
