"""Walks every page, endpoint, socket and admin view as each role, as an outsider and signed out."""

import json
import re
from collections import defaultdict

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from operations.lifecycle import archive
from pacts_web.api import api
from pacts_web.live.sockets import FEEDS as SERVED_FEEDS
from projects.admin import ScopedAdmin
from projects.models import Membership, ProjectModel, Role
from tests import routes
from tests.api import client_of
from tests.routes import ACTIONS, ENDPOINTS, FEEDS, PAGES
from tests.sockets import connect, play

ADMIN_SITE = {"index", "login", "logout", "password_change", "autocomplete", "jsi18n", "app_list"}
OF_A_LIST, OF_A_ROW = ("changelist", "add"), ("change", "history", "delete")
OUTSIDE_PROJECTS = {"auth.User", "projects.Project"}
"""The only models whose admin is not a `ScopedAdmin`."""


def served(patterns=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from served(each.url_patterns, prefix + str(each.pattern), inner)
        else:
            yield each.name and namespace + each.name, prefix + str(each.pattern)


def admin_name(model, view):
    return f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}"


def feeds(rows):
    return {feed.format_map(rows): role for role, listed in FEEDS.items() for feed in listed.split()}


def test_every_route_is_known():
    patterns = defaultdict(set)
    for name, pattern in served():
        patterns[name].add(pattern)
    known = {
        *(route.name for route in PAGES + ACTIONS + ENDPOINTS),
        *f"{routes.FOR_VISITORS} {routes.FOR_ANY_ACCOUNT} {routes.FOR_SUPERUSERS}".split(),
        *(admin_name(model, view) for model in admin.site._registry for view in OF_A_LIST + OF_A_ROW),
        *(f"admin:{name}" for name in (*ADMIN_SITE, "auth_user_password_change")),
    }
    nameless = patterns.pop(None)
    assert set(patterns) == known, "Give each route its line in tests/routes.py."
    assert [name for name, found in patterns.items() if len(found) > 1] == []
    # What answers 404 to an unknown address, and the admin's redirects to a row's form.
    assert {each for each in nameless if not each.endswith("/<path:object_id>/")} == {"api/", "admin/(?P<url>.*)$"}
    assert {feed.partition(":")[0] for listed in FEEDS.values() for feed in listed.split()} == set(SERVED_FEEDS)
    unscoped = {model._meta.label for model, each in admin.site._registry.items() if not isinstance(each, ScopedAdmin)}
    assert unscoped == OUTSIDE_PROJECTS
    documented = api.get_openapi_schema()["paths"].values()
    assert sum(map(len, documented)) <= len(ENDPOINTS) + routes.FOR_VISITORS.count("api:")


@pytest.fixture
def rows(project, record):
    return routes.fill(project, record)


@pytest.fixture
def callers(project, other_project, member):
    """A browser for each role, and under None one of an admin of the other project. All are staff."""
    clients = {}
    for role in (*Role, None):
        user = member(role)
        user.is_staff = True
        user.save()
        if role is None:
            Membership.objects.create(project=other_project, user=user, role=Role.ADMIN)
        clients[role] = Client()
        clients[role].force_login(user)
    return clients


def rows_of(project):
    owned = [model for model in apps.get_models() if issubclass(model, ProjectModel)]
    return {model: list(model.objects.of(project).order_by("pk").values()) for model in owned}


class Walk:
    """Undoes each request, so that every caller meets the same rows. It gathers what went wrong, to show it all."""

    def __init__(self, project, rows):
        self.project, self.rows, self.faults, self.visitor = project, rows, [], Client()
        self.ours = re.compile(rf"{rows['req_id']}|Log in button|flow\.py|It is gone|/p/{project.slug}/")

    def send(self, client, route, project, method=None):
        method, path, fields = method or route.method, route.address(project, self.rows), self._filled(route.sends)
        if route.name.startswith("api:") and "file" not in fields:
            return client.generic(method, path, json.dumps(fields) if fields else "", "application/json")
        return client.get(path, fields) if method == "GET" else client.post(path, fields)

    def _filled(self, value):
        if isinstance(value, dict):
            return {name: self._filled(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._filled(each) for each in value]
        if isinstance(value, bytes):
            return SimpleUploadedFile("a.py", value)
        return self.rows[value[1:-1]] if isinstance(value, str) and value.startswith("{") else value

    def expect(self, statuses, who, client, route, project=None, method=None):
        with transaction.atomic():
            response = self.send(client, route, project or self.project, method)
            transaction.set_rollback(True)
        if response.status_code not in statuses:
            self.faults.append(f"{method or route.method} {route.name} as {who}: {response.status_code}")
        return response

    def expect_nothing_of_ours(self, client, route, theirs):
        """Our ids, through their own project. Only those in a body are left for the route to notice."""
        if route.row and not route.is_shared:
            self.expect({404}, "an outsider, through their project", client, route, theirs)
            return
        with transaction.atomic():
            before = "{" in str(list(route.sends.values())) and rows_of(self.project)
            response = self.send(client, route, theirs)
            if self.ours.search(response.getvalue().decode(errors="replace")):
                self.faults.append(f"{route.name} shows our rows to an outsider")
            if before and rows_of(self.project) != before:
                self.faults.append(f"{route.name} lets an outsider change our rows")
            transaction.set_rollback(True)


def walk_pages(walk, callers, theirs):
    for route in PAGES + ACTIONS:
        allowed = {"GET": {200}, "POST": {200, 302, 405, 422}} if route in PAGES else {"GET": {405}, "POST": {200, 302}}
        for method in ("GET", "POST"):
            turned_away = walk.expect({302}, "a visitor", walk.visitor, route, method=method)
            if not turned_away.get("Location", "").startswith("/login/"):
                walk.faults.append(f"{route.name} does not send a visitor to sign in")
            walk.expect({404}, "an outsider", callers[None], route, method=method)
            for role in Role:
                if route in ACTIONS and method == "GET" and role != route.role:
                    continue
                if role < (route.role if method == "GET" else route.poster):
                    walk.expect({403}, role.word, callers[role], route, method=method)
                elif method == route.method or role == route.poster:
                    walk.expect(allowed[method], role.word, callers[role], route, method=method)
        walk.expect_nothing_of_ours(callers[None], route, theirs)


def walk_endpoints(walk, callers, theirs):
    tokens, outsider = {role: client_of(walk.project, role) for role in Role}, client_of(theirs, Role.ADMIN)
    for route in ENDPOINTS:
        allowed = {200} if route.method == "GET" else {200, 201, 202, 204, 400, 409, 422}
        walk.expect({401}, "a visitor", walk.visitor, route)
        walk.expect({401}, "an admin with no token", callers[Role.ADMIN], route)
        for role in Role:
            walk.expect(allowed if role >= route.role else {403}, f"a {role.word}'s token", tokens[role], route)
        walk.expect_nothing_of_ours(outsider, route, theirs)


def walk_the_archive(walk, client):
    archive(walk.project, "admin")
    token = client_of(walk.project, Role.ADMIN)
    for route in PAGES + ACTIONS:
        if route.poster > Role.VIEWER:
            statuses = {200, 302} if route.name in routes.EVEN_ARCHIVED.split() else {403}
            walk.expect(statuses, "an admin of an archived project", client, route, method="POST")
    for route in PAGES:
        statuses = {200} if route.role in (Role.VIEWER, Role.ADMIN) else {403}
        walk.expect(statuses, "an admin of an archived project", client, route)
    for route in ENDPOINTS:
        if route.method != "GET" or not route.row:
            walk.expect({200} if route.method == "GET" else {403}, "an archived project's token", token, route)
    environment = f"/admin/projects/environment/{walk.rows['environment']}"
    assert {client.post(f"{environment}/{view}/").status_code for view in ("change", "delete")} == {403}


def walk_the_site(callers, superuser):
    for name in f"{routes.FOR_ANY_ACCOUNT} {routes.FOR_SUPERUSERS}".split():
        for response in (Client().get(reverse(name)), Client().post(reverse(name))):
            assert response.url.startswith("/login/"), name
    for name in routes.FOR_SUPERUSERS.split():
        assert superuser.get(reverse(name)).status_code in (200, 405), name
        for client in callers.values():
            assert (client.get(reverse(name)).status_code, client.post(reverse(name)).status_code) == (403, 403), name


def walk_the_admin(walk, callers):
    outsider, not_staff = callers[None], Client()
    not_staff.force_login(Membership.objects.of(walk.project).get(user__username="not-staff").user)
    for _, pattern in served():
        if pattern.startswith("admin/") and "(" not in pattern:
            path = "/" + re.sub(r"<[^>]*>", "1", pattern)
            assert walk.visitor.get(path).url.startswith(("/admin/login/", "/login/")), path
            if path not in ("/admin/login/", "/admin/logout/"):
                assert not_staff.get(path).url.startswith("/admin/login/"), path
    for model, model_admin in admin.site._registry.items():
        listing = reverse(admin_name(model, "changelist"))
        if model._meta.label == "auth.User":
            paths = [listing, f"{listing}add/", *(f"{listing}1/{view}/" for view in (*OF_A_ROW, "password"))]
            assert {client.get(path).status_code for client in callers.values() for path in paths} <= {302, 403}
            assert callers[Role.ADMIN].get(listing).status_code == 403
            continue
        seen = outsider.get(listing, {"q": ""})
        assert all(getattr(row, "project", row) != walk.project for row in seen.context["cl"].queryset), model
        assert walk.project.name not in seen.text, model
        ours = model._default_manager.filter(
            **{"project" if issubclass(model, ProjectModel) else "pk": walk.project.pk}
        )
        for row in ours[:1]:
            for view in OF_A_ROW:
                path = reverse(admin_name(model, view), args=[row.pk])
                assert {outsider.get(path).status_code, outsider.post(path).status_code} <= {302, 403}, path
            path, reader = reverse(admin_name(model, "change"), args=[row.pk]), getattr(model_admin, "reader", 1)
            for role in Role:
                assert (callers[role].get(path).status_code == 200) == (role >= reader), (path, role)
                assert role == Role.ADMIN or callers[role].post(path).status_code == 403, (path, role)
    wanted = {"app_label": "projects", "model_name": "membership", "field_name": "project"}
    assert [each["text"] for each in outsider.get("/admin/autocomplete/", wanted).json()["results"]] == ["Bank"]


def test_every_route_admits_only_whom_it_should(project, other_project, rows, callers, client, django_user_model):
    Membership.objects.create(
        project=project, user=django_user_model.objects.create_user("not-staff"), role=Role.TESTER
    )
    walk = Walk(project, rows)
    walk_pages(walk, callers, other_project)
    walk_endpoints(walk, callers, other_project)
    assert not walk.faults, "\n".join(walk.faults)
    client.force_login(django_user_model.objects.create_superuser("root"))
    walk_the_site(callers, client)
    walk_the_admin(walk, callers)
    walk_the_archive(walk, callers[Role.ADMIN])
    assert not walk.faults, "\n".join(walk.faults)


@pytest.mark.django_db(transaction=True)
def test_every_feed_reaches_only_whom_it_should(project, other_project, rows, callers):
    cookies = {role: f"{settings.SESSION_COOKIE_NAME}={each.session.session_key}" for role, each in callers.items()}
    ours = Walk(project, rows).ours

    @play
    async def scene():
        shown = ""
        for feed, needed in feeds(rows).items():
            for who, cookie in (*cookies.items(), (None, "")):
                async with connect(cookie, feed) as socket:
                    assert socket.is_accepted == (who is not None and who >= needed), (feed, who)
                    shown += await socket.html() if who == needed else ""
            async with connect(cookies[None], feed, path=f"/p/{other_project.slug}/live/") as socket:
                assert not ours.search(await socket.html()), feed
        assert ours.search(shown)
