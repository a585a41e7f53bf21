"""The browser's settings are checked as they are saved, and those that are secrets are never shown again."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from engine.portable.browser_settings import BASIC_AUTH, EXTRA_HEADERS, STORAGE_STATE
from execution.models import Run
from execution.runs.variables import give_variables, values_for
from projects.config.settings import checked
from projects.config.variables import secrets_of, set_variable, values_in
from projects.errors import Refused
from projects.models import AuditEvent, Environment, Variable
from tests.tls import certificate

TOKEN = "eyJhbGciOi.0123456789.abcdef"
STORED = [{"name": "auth", "value": json.dumps({"token": TOKEN})}, {"name": "theme", "value": "dark"}]
STATE = json.dumps({"cookies": [], "origins": [{"origin": "https://a.example", "localStorage": STORED}]})


def test_settings_are_stored_as_playwright_spells_them():
    given = {"locale": "pt_br", "time_zone": "europe/berlin", "device": "iphone 15", "permissions": ["Camera"]}
    assert checked(given) == {
        "locale": "pt-BR",
        "time_zone": "Europe/Berlin",
        "device": "iPhone 15",
        "permissions": ["camera"],
    }


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("locale", "German", "as in de or en-GB"),
        ("time_zone", "Europe/Berln", "Did you mean Europe/Berlin?"),
        ("device", "iPhon 15", "Did you mean iPhone 15?"),
        ("permissions", ["location"], "Did you mean geolocation?"),
        ("geolocation", "91, 0", "from -90 to 90"),
        ("test_id_attribute", "a] >> b", "such as data-qa"),
        ("trusted_certificate", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----", "PEM form"),
        ("trusted_certificate", "/etc/ssl/staging.crt", "PEM form"),
        ("trusted_certificate", "-----BEGIN PRIVATE KEY-----", "private key"),
    ],
)
def test_a_bad_setting_says_what_is_expected(name, value, message):
    with pytest.raises(Refused, match=f"{name}: .*{message}"):
        checked({name: value})


def test_a_bad_secret_is_refused_without_being_quoted(project):
    for name, value, message in (
        (BASIC_AUTH, "hunter-22", "a colon"),
        (EXTRA_HEADERS, "X-A: 1\nhunter-22", "Header 2 is not written as Name: value"),
        (EXTRA_HEADERS, "Host: hunter-22", "sets the header Host itself"),
        (EXTRA_HEADERS, "X-A: 1\\nx-a: hunter-22", "name of an earlier one"),
        (STORAGE_STATE, '["hunter-22"]', "not a storage state"),
        (STORAGE_STATE, '{"cookies": [{"value": "hunter-22"}]}', "needs a name"),
        (STORAGE_STATE, '{"origins": [{"origin": "hunter-22"}]}', "needs an origin"),
    ):
        with pytest.raises(Refused, match=message) as refusal:
            set_variable(project, name, value, secret=False, actor="tester")
        assert "hunter" not in str(refusal.value)
    assert set_variable(project, BASIC_AUTH, "ada:hunter-22", secret=False, actor="tester").is_secret


def test_one_given_to_a_single_run_is_a_secret_too(project):
    run = Run(project=project)
    give_variables(run, {EXTRA_HEADERS: "X-Gate: open-sesame"})
    assert "sesame" not in str(run.variables) and values_for(run)[1] == ["open-sesame"]
    with pytest.raises(Refused, match="BROWSER_HEADERS cannot be used"):
        give_variables(run, {EXTRA_HEADERS: "open-sesame"})


@pytest.mark.parametrize("of_environment", [False, True])
def test_the_page_stores_the_secrets_encrypted_and_never_shows_them(project, client, member, of_environment):
    environment = Environment.objects.create(project=project, name="Staging", base_url="https://a.example")
    page = reverse("environment", args=[project.slug, environment.pk])
    page = page if of_environment else reverse("settings", args=[project.slug])
    client.force_login(member())
    typed = {"basic_auth_user": "ada", "basic_auth_password": "hunter-22", "extra_headers": "X-Key: Bearer key-4711"}
    pem, hidden = certificate("Staging").pem, ("hunter-22", "key-4711", TOKEN)

    def post(state, **fields):
        return client.post(page, fields | {"storage_state": SimpleUploadedFile("state.json", state.encode())})

    refused = post("{}", **typed, locale="de").text
    assert "This is not a storage state" in refused and not Variable.objects.of(project).exists()
    assert "Give both" in client.post(page, {"basic_auth_user": "ada"}).text

    assert post(STATE, **typed, trusted_certificate=pem.replace("\n", "\r\n")).status_code == 302
    project.refresh_from_db()
    environment.refresh_from_db()
    assert project.settings_in(environment).trusted_certificate == pem.strip()
    assert values_in(project, environment)[0][BASIC_AUTH] == "ada:hunter-22"
    assert bool(values_in(project, None)[0]) != of_environment
    assert set(secrets_of(project)) == {"ada:hunter-22", "Bearer key-4711", *hidden}
    rows = [*Variable.objects.of(project).values(), *AuditEvent.objects.of(project).values()]
    shown = refused + client.get(page).text + client.get(reverse("variables", args=[project.slug])).text + str(rows)
    assert "Remove the storage state" in shown and not any(secret in shown for secret in hidden)

    client.post(page, {"remove_extra_headers": "on"})
    assert values_in(project, environment)[0].keys() == {BASIC_AUTH, STORAGE_STATE}
