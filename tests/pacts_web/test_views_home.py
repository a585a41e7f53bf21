"""Setup, signing in, finding a project, and the demo's tour."""

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from bdd.models import Feature
from healing.review import approve
from pacts_web.demo.setup import prepare_project
from pacts_web.tour import SHOPS
from pacts_web.workers.loop import work
from projects.audit import audit
from projects.errors import Refused
from projects.models import Environment, Project, Role
from projects.people.onboarding import create_first_user, setup_token
from projects.people.tokens import create_token, find_token
from tests.pages import button_of, finish_run, make_heal, url, words

pytestmark = pytest.mark.django_db

ACCOUNT = {"username": "first", "password1": "kettle-on-9000", "password2": "kettle-on-9000"}


def setup_url():
    return reverse("setup", args=[setup_token()])


def test_setup_creates_a_superuser_and_signs_them_in(client):
    response = client.post(setup_url(), ACCOUNT, follow=True)
    assert response.context["user"].is_superuser
    assert response.context["project"].slug == "default"


def test_setup_needs_the_token_and_a_good_password(client, django_user_model):
    assert client.post(reverse("setup", args=["wröng"]), ACCOUNT).status_code == 404
    assert "too common" in words(client.post(setup_url(), ACCOUNT | {"password1": "password", "password2": "password"}))
    assert not django_user_model.objects.exists()


def test_setup_works_once(client, admin_user, django_user_model):
    client.post(setup_url(), ACCOUNT)
    with pytest.raises(Refused):
        create_first_user("second", "kettle-on-9000")
    assert django_user_model.objects.get() == admin_user


def test_login_points_to_the_terminal_without_giving_the_token_away(client):
    page = client.get(reverse("login"))
    assert "printed in the terminal" in words(page)
    assert setup_token() not in page.text


def test_signing_in_changing_the_password_and_signing_out(client, admin_user, project):
    wanted = url("runs", project)
    assert client.post(reverse("login"), {"username": "admin", "password": "password", "next": wanted}).url == wanted
    change = {"old_password": "password", "new_password1": "kettle-on-9000", "new_password2": "kettle-on-9000"}
    assert "Your password is changed." in words(client.post(reverse("password"), change, follow=True))
    client.post(reverse("logout"))
    assert client.get(wanted).status_code == 302
    assert client.login(username="admin", password="kettle-on-9000")


def test_home_prefers_the_last_project_and_then_the_demo(admin_client, project):
    demo = prepare_project({})
    assert admin_client.get("/").url == demo.get_absolute_url()
    admin_client.get(url("runs", project))
    assert admin_client.get("/").url == project.get_absolute_url()


def test_home_and_the_switcher_keep_to_a_members_own_projects(client, member, project, other_project):
    client.force_login(member(Role.VIEWER))
    response = client.get("/", follow=True)
    assert response.context["project"] == project
    assert other_project.name not in response.text
    client.force_login(member(None))
    assert "You are in no project yet" in words(client.get("/"))


def test_only_a_superuser_creates_a_project(client, member):
    client.force_login(member(Role.ADMIN))
    assert client.post(reverse("new-project"), {"name": "Mine"}).status_code == 403


@pytest.mark.parametrize(("name", "message"), [("shop", "already a project"), ("!!", "at least one letter")])
def test_a_projects_name_must_be_new_and_usable(admin_client, project, name, message):
    assert message in words(admin_client.post(reverse("new-project"), {"name": name}))
    assert Project.objects.get() == project


def test_the_error_page_needs_no_request():
    assert "PACTS hit an error" in render_to_string("500.html")


def test_the_tour_ticks_itself_off(admin_client):
    demo = prepare_project(dict.fromkeys(SHOPS.values(), "http://127.0.0.1:1"))

    def run_on(shop, **outcome):
        finish_run(demo, options={"environment": Environment.objects.of(demo).get(name=SHOPS[shop])}, **outcome)

    def upload():
        admin_client.post(url("upload-samples", demo))
        work()

    def heal_on_the_redesign():
        run_on("redesigned", click={"healed": True, "heal": make_heal(button_of(demo))})

    tour = {
        "record": lambda: audit(demo, "admin", "test.recorded", "Buy tea"),
        "upload": upload,
        "read": lambda: admin_client.get(Feature.objects.of(demo).first().get_absolute_url()),
        "original": lambda: run_on("original"),
        "redesigned": heal_on_the_redesign,
        "review": lambda: approve(button_of(demo).heals.get(), "admin"),
        "again": lambda: run_on("redesigned"),
        "buggy": lambda: run_on("buggy", verdict="fail"),
        "api": lambda: find_token(create_token(demo, "CI", "admin")),
    }
    for key, do in tour.items():
        assert admin_client.get(url("overview", demo)).context["next_step"]["key"] == key
        do()
    assert "You have seen the whole tour" in words(admin_client.get(url("overview", demo)))
