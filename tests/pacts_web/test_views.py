"""What holds for every page: who gets in, what it loads, and what it costs."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from bdd.definitions import definitions_of
from bdd.models import Publication
from components.memory import note
from components.models import Memory
from engine.locators import chain, selector
from engine.plans import Discovery, Route
from execution.models import Lane, Question, SavedLogin
from insights.alerts.models import Channel
from insights.digesting import digest
from insights.golden.pictures import keep
from insights.models import History
from projects.artifacts import store
from projects.models import Environment, Project, Role, SuccessToken, Token, Variable
from projects.tokens import create_token
from recordings.uploads import upload
from tests.pages import PASSWORD, SIGN_IN, button_of, finish_run, make_heal, url, words

READ = """
baselines compare-run compare-scenario golden-picture alerts deliveries digest
export scenario-test memory failures cause flakes history
lanes overview search recordings recording recording-log features feature download-feature scenario definitions definition flow
pages page element catalog shared runs run review decided heal picture sample download-report attempt attempt-video attempt-trace
"""
EDIT = "write rewrite new-feature edit-feature suggestions add-hover question-frame"
SETTINGS = "channels edit-channel environment new-lane edit-lane settings environments variables logins success-tokens edit-success-token tokens members"
CHANGES = {
    Role.VIEWER: "download-suite",
    Role.TESTER: """
        read-steps forget-entry forget-memory
        upload upload-samples attach waive delete-recording start-run start-lane repeat-run cancel-run run-again check-feature change-feature
        delete-feature change-scenario switch-step rename-flow rename-page rename-element answer-question decline-question
        record-fix retest-run release
    """,
    Role.REVIEWER: "take-baseline quarantine publish decide switch-healing add-selector edit-selector arrange-selector",
    Role.ADMIN: """
        test-channel delete-channel
        stop-publishing delete-success-token add-success-presets
        switch-schedule delete-lane delete-environment delete-variable revoke-token forget-login
    """,
}
VIEWS = {Role.VIEWER: READ, Role.TESTER: EDIT, Role.ADMIN: SETTINGS}
PAGES = {name: role for role, names in VIEWS.items() for name in names.split()}
OFFERED = """
upload waive start-run run-again switch-healing settings new-feature edit-feature change-feature delete-feature
change-scenario add-hover rename-flow rename-page rename-element add-selector edit-selector arrange-selector
"""
ACTIONS = {name: role for role, names in CHANGES.items() for name in names.split()}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield pattern.name, prefix + str(pattern.pattern)


@pytest.fixture
def rows(project, record):
    """Fill the project, and return what each route takes after the slug."""
    recording = record(SIGN_IN + 'page.evaluate("go()")')
    element = button_of(project)
    heal = make_heal(element)
    failed = finish_run(project, "fail", click={"status": "failed", "error": "It is gone."})
    nightly = Lane.objects.of(project).get(name="nightly")
    run = finish_run(project, click={"healed": True, "heal": heal}, options={"lane": nightly})
    digest(project, [failed.pk, run.pk])
    create_token(project, "CI", "admin")
    note(project, "save", "Save", Discovery(Route(locator=chain(selector("#save"))), "label", 1, 5, ("shop.test", "/")))
    run.results.update(video=store(project, b"frames", ".mp4"), trace=store(project, b"events", ".zip"))
    named = {
        "compare-run take-baseline": run.pk,
        "compare-scenario": run.results.first().pk,
        "golden-picture": keep(project, heal.new_photo)["name"],
        "edit-channel test-channel delete-channel": Channel.objects.create(project=project, name="Chat").pk,
        "attempt attempt-video attempt-trace": run.results.first().pk,
        "recording recording-log attach delete-recording": recording.pk,
        "waive": recording.problems.get(blocking=True).pk,
        "feature download-feature edit-feature change-feature delete-feature": recording.feature.pk,
        "history": History.objects.of(project).get().pk,
        "scenario scenario-test change-scenario quarantine release": recording.feature.scenarios.get().pk,
        "switch-step add-hover": element.steps.get().pk,
        "flow rename-flow": element.steps.get().flow_id,
        "definition": next(each.key for each in definitions_of(project) if each.line.flow),
        "page rename-page": element.page_id,
        "element switch-healing rename-element add-selector": element.pk,
        "edit-selector arrange-selector": element.primary.pk,
        "run record-fix retest-run repeat-run cancel-run run-again answer-question decline-question": run.pk,
        "question-frame": Question.objects.create(
            project=project, result=run.results.first(), wants_code=True, expires_at=run.created_at
        ).pk,
        "forget-login": SavedLogin.objects.create(project=project, saved_at=run.created_at).pk,
        "download-report": (run.pk, "junit"),
        "heal": heal.pk,
        "cause": failed.results.get().signature,
        "rewrite": upload(project, "steps.txt", b"Click Save", "tester", inline=True)[0].pk,
        "forget-entry": Memory.objects.of(project).get().pk,
        "stop-publishing": Publication.objects.create(project=project, remote="http://127.0.0.1:1/tests.git").pk,
        "edit-success-token delete-success-token": SuccessToken.objects.create(
            project=project, app="Shop", page="Home"
        ).pk,
        "picture": heal.new_photo["name"],
        "edit-lane start-lane switch-schedule delete-lane": nightly.pk,
        "environment delete-environment": Environment.objects.create(
            project=project, name="QA", base_url="http://127.0.0.1:1"
        ).pk,
        "delete-variable": Variable.objects.of(project).get().pk,
        "revoke-token": Token.objects.of(project).get().pk,
    }
    return {name: argument for names, argument in named.items() for name in names.split()}


@pytest.fixture
def address(project, rows):
    given = rows | {"sample": "sign_in_and_out.py"}
    arguments = {name: each if isinstance(each, tuple) else (each,) for name, each in given.items()}
    return lambda name, of=project: url(name, of, *arguments.get(name, ()))


def test_every_route_of_a_project_has_a_role_here():
    assert {name for name, route in routes() if route.startswith("^p/")} == {*PAGES, *ACTIONS}


def test_every_route_but_login_and_setup_turns_a_visitor_away(client, address):
    own = [
        name for name, route in routes() if not route.startswith(("api/", "admin/")) and name not in ("login", "setup")
    ]
    for name in own:
        path = address(name) if name in PAGES | ACTIONS else reverse(name)
        for response in (client.get(path), client.post(path)):
            assert (response.status_code, response.url.partition("?")[0]) == (302, reverse("login")), name
    for _, route in routes():
        if route.startswith("admin/") and "(" not in route and route != "admin/login/":
            assert "login" in client.get("/" + re.sub(r"<[^>]*>", "1", route)).url, route


def test_to_an_outsider_the_project_does_not_exist(client, member, address):
    client.force_login(member(None))
    for name in PAGES | ACTIONS:
        assert (client.get(address(name)).status_code, client.post(address(name)).status_code) == (404, 404), name


@pytest.mark.parametrize("role", Role)
def test_a_role_reads_and_changes_only_what_it_may(client, member, address, role):
    client.force_login(member(role))
    for name, needed in PAGES.items():
        assert client.get(address(name)).status_code == (200 if role >= needed else 403), name
    for name in sorted(ACTIONS, key=lambda name: {"delete-feature": 1, "delete-recording": 2}.get(name, 0)):
        assert client.get(address(name)).status_code == (405 if role >= ACTIONS[name] else 403), name
        assert client.post(address(name)).status_code in ((200, 302) if role >= ACTIONS[name] else (403,)), name


@pytest.mark.parametrize("role", Role)
def test_pages_offer_only_what_the_role_may_use(client, member, address, role):
    client.force_login(member(role))
    shown = "".join(client.get(address(name)).text for name in PAGES if name not in ("picture", "sample"))
    for name in OFFERED.split():
        assert (f'"{address(name)}"' in shown) == (role >= (PAGES | ACTIONS)[name]), name
    assert ('name="decision"' in shown) == (role >= Role.REVIEWER)


def test_rows_cannot_be_reached_through_another_project(admin_client, rows, address, other_project):
    for name in rows:
        send = admin_client.post if name in ACTIONS else admin_client.get
        assert send(address(name, of=other_project)).status_code == 404, name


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
        if name not in ("golden-picture", "download-report", "attempt-video", "attempt-trace")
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
    assert "Start with a recording" in words(admin_client.get(url("overview", project)))
    for name in ("recordings", "features", "pages", "runs", "review", "decided", "definitions", "catalog", "shared"):
        assert 'class="empty"' in admin_client.get(url(name, project)).text, name


def test_a_slug_may_be_unicode(admin_client):
    response = admin_client.post(reverse("new-project"), {"name": "Чайная 店"}, follow=True)
    assert response.context["project"] == Project.objects.get(slug="чайная-店")
