import re

import pytest
from django.test import Client

from projects.models import Token
from projects.tokens import revoke_token
from tests.api import client_of


def test_health_needs_no_token(client, db):
    health = client.get("/api/health").json()
    assert health["status"] == "healthy"
    assert health["services"]["database"] == "connected"
    assert health["services"]["playwright"] == "ready"


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic abc", "Bearer \xe9\x00"])
def test_every_other_route_needs_a_token(client, member, header):
    client.force_login(member())
    paths = client.get("/api/openapi.json").json()["paths"]
    answers = {
        (method, path): client.generic(method, re.sub(r"{\w+}", "1", path), headers={"Authorization": header})
        for path, methods in paths.items()
        for method in methods
        if path != "/api/health"
    }
    assert len(answers) > 10
    assert {route: answer.status_code for route, answer in answers.items()} == dict.fromkeys(answers, 401)


def test_a_revoked_token_is_refused(project):
    client = client_of(project)
    assert client.get("/api/runs").status_code == 200
    revoke_token(Token.objects.of(project).get(), "tester")
    assert client.get("/api/runs").status_code == 401


def test_the_docs_are_public_and_load_nothing_from_elsewhere(db):
    page = Client().get("/api/docs")
    assert page.status_code == 200
    assert not re.search(r"https?://", page.text)


@pytest.mark.parametrize("route", ["runs", "recordings", "heals"])
@pytest.mark.parametrize("query", ["limit=0", "limit=501", "limit=x", "offset=-1", f"offset={10**30}", "limit=%00"])
def test_paging_is_bounded(project, route, query):
    assert client_of(project).get(f"/api/{route}?{query}").status_code == 422


@pytest.mark.parametrize("path", ["runs/%00", "runs/%ff/steps", f"recordings/{10**30}", "artifacts/a%00/b%00"])
def test_an_impossible_id_is_not_found(project, path):
    assert client_of(project).get(f"/api/{path}").status_code == 404
