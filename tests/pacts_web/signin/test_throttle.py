import secrets

import pytest
from django.test import Client

from pacts_web.signin import throttle
from projects.models import InstallationEvent
from projects.shared.limiter import Limiter
from tests.pages import words


@pytest.fixture(autouse=True)
def fresh_counts(monkeypatch, settings, admin_user):
    settings.SECRET_KEY = secrets.token_hex()  # It salts the names of the counts in Redis.
    monkeypatch.setattr(throttle, "_limiter", Limiter())


@pytest.fixture
def guess(client):
    def guess(password="wrong", username="admin", address="192.0.2.1"):
        return client.post("/login/", {"username": username, "password": password}, REMOTE_ADDR=address).status_code

    return guess


def test_five_wrong_passwords_stop_even_the_right_one_but_only_from_there(guess, client):
    assert [guess(username=name) for name in ("admin", "Admin", "ADMIN", " admin", "ａdmin")] == [200] * 5
    refused = client.post("/login/", {"username": "admin", "password": "password"}, REMOTE_ADDR="192.0.2.1")
    assert (refused.status_code, 0 < int(refused["Retry-After"]) <= 300) == (429, True)
    assert "Try again in 5 min" in words(refused)
    assert guess("password", address="192.0.2.2") == 302


def test_a_right_password_starts_the_count_again(guess):
    assert [guess(password) for password in [*"abcd", "password", *"abcde", "password"]][-3:] == [200, 200, 429]


def test_an_unknown_name_is_treated_alike_and_is_not_logged(guess):
    assert [guess(username="hunter2") for _ in range(6)] == [200] * 5 + [429]
    assert set(InstallationEvent.objects.values_list("action", "subject")) == {("signin.failed", "An unknown name")}


def test_one_network_cannot_try_many_names_nor_many_addresses_one_name(guess, rf):
    for number in range(50):
        attempt = throttle.Attempt(rf.get("/", REMOTE_ADDR=f"2001:db8::{number}"), f"user{number}")
        assert bool(attempt.seconds_to_wait()) == (number >= 30)
        attempt.failed()
        assert not throttle.Attempt(rf.get("/", REMOTE_ADDR=f"::ffff:198.51.100.{number}"), "admin").seconds_to_wait()
    assert guess("password") == 429


def test_the_admin_has_no_form_of_its_own(client):
    answer = client.post("/admin/login/?next=/admin/auth/", {"username": "admin", "password": "password"})
    assert answer.url == "/login/?next=%2Fadmin%2Fauth%2F"
    assert client.get("/").url.startswith("/login/")


def test_changing_a_password_is_throttled_and_ends_other_sessions(admin_client, admin_user):
    def change(old, address):
        fields = {"old_password": old, "new_password1": "kettle-on-9000", "new_password2": "kettle-on-9000"}
        return admin_client.post("/password/", fields, REMOTE_ADDR=address).status_code

    elsewhere = Client()
    elsewhere.force_login(admin_user)
    assert [change(old, "192.0.2.1") for old in [*"abcde", "password"]] == [200] * 5 + [429]
    assert change("password", "192.0.2.2") == 302
    assert (admin_client.get("/account/").status_code, elsewhere.get("/account/").status_code) == (200, 302)
    assert InstallationEvent.objects.get().action == "account.password_changed"
