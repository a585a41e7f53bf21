"""An environment's browser settings hold in runs, API steps and exports, and a failure names the one that it lacks."""

import json
import socket
import ssl

import pytest

from engine.portable.browser_settings import BASIC_AUTH, EXTRA_HEADERS, STORAGE_STATE, BrowserSettings
from engine.portable.site_proxy import HeaderAdder, SiteProxy, host_and_port
from execution.models import Run
from execution.runs.lifecycle import start_run
from pacts_web.workers.loop import work
from projects.config.environments import override_settings
from projects.config.variables import set_variable
from projects.models import Environment
from tests.bdd.export.running import export, run_in, texts
from tests.bdd.suite import send
from tests.tls import ProtectedSite, certificate

PASSWORD, KEY, SESSION = "gate-password-77", "staging-key-4711", "session-0123456789abcdef"
STATE = json.dumps({"cookies": [{"name": "id", "value": SESSION, "domain": "127.0.0.1", "path": "/"}], "origins": []})
SECRETS = {BASIC_AUTH: f"ada:{PASSWORD}", EXTRA_HEADERS: f"X-Key: {KEY}", STORAGE_STATE: STATE}
PAGE = """<p data-qa="facts"></p><p data-qa="place"></p><p data-qa="user"></p><img src="$OTHER/pixel"><script>
const put = (name, text) => document.querySelector(`[data-qa=${name}]`).textContent = text;
put("facts", [navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone, screen.width].join(" "));
put("user", document.cookie ? "known" : "stranger");
navigator.geolocation.getCurrentPosition(at => put("place", at.coords.latitude), error => console.error(error.message));
console.log("leaked", document.cookie, "$SECRETS");
</script>"""
API = 'Feature: API\nScenario: Read\nWhen I send a "GET" request to "/"\n'
TEST = """import re
from playwright.sync_api import expect
def test_staging(page, browser):
    page.goto("http://127.0.0.1:1/moved")
    expect(page.get_by_test_id("facts")).to_have_text("de-DE Asia/Tokyo 412")
    expect(page.get_by_test_id(re.compile("^PLA", re.I))).to_have_text("52.5")
    expect(page.get_by_test_id("user")).to_have_text("known")
    visitor = browser.new_context().new_page()
    visitor.goto("http://127.0.0.1:1/")
    expect(visitor.get_by_test_id("user")).to_have_text("stranger")
    visitor.goto("http://127.0.0.1:1/away")
"""


@pytest.fixture
def sites(tmp_path):
    opened = []

    def serve(*arguments, **options):
        opened.append(site := ProtectedSite(tmp_path, *arguments, **options))
        site.serve("/", "<h1>Home</h1>")
        return site

    yield serve
    for site in opened:
        site.stop()


def error_of(result):
    return result.error + "".join(step.error for step in result.steps.all())


def staging(project, site, secrets=(), **settings):
    environment, _ = Environment.objects.of(project).get_or_create(project=project, name="Staging", base_url=site.url)
    override_settings(environment, settings, "tester")
    for name, value in dict(secrets).items():
        set_variable(project, name, value, secret=True, actor="tester", environment=environment)
    return environment


def test_every_setting_holds_in_a_run_and_an_export_and_no_secret_goes_elsewhere(project, sites, run, tmp_path):
    authority = certificate("Authority", is_authority=True)
    site = sites(certificate("Staging", issuer=authority), login=SECRETS[BASIC_AUTH])
    other = sites(certificate("Third party", issuer=authority))
    site.serve("/", PAGE.replace("$OTHER", other.url).replace("$SECRETS", f"{PASSWORD} {KEY}"))
    site.serve("/moved", "", 302, headers={"Location": "/"})
    site.serve("/away", "", 302, headers={"Location": other.url})
    site.serve_bare("/api", "{}", "application/json")
    environment = staging(
        project,
        site,
        SECRETS,
        trusted_certificate=authority.pem,
        **{"locale": "de_de", "time_zone": "asia/tokyo", "device": "Pixel 7", "test_id_attribute": "data-qa"},
        **{"permissions": ["geolocation"], "geolocation": "52.5, 13.4"},
    )
    send(project, "test_staging.py", TEST)
    send(project, "api.feature", API.replace('"/"', '"/api"'))

    def check_requests():
        assert {path for path, _ in site.requests} >= {"/moved", "/", "/api", "/away"}
        assert {headers["X-Key"] for _, headers in site.requests} == {KEY}
        assert {path for path, _ in other.requests} >= {"/pixel", "/"}
        assert not any(headers["X-Key"] or headers["Authorization"] for _, headers in other.requests)
        site.requests.clear()
        other.requests.clear()

    results = run(timeout=10, base_url="", environment=environment).results.all()
    assert [(each.state, error_of(each)) for each in results] == [("passed", "")] * 2
    check_requests()
    stored = json.dumps([list(each.steps.values()) for each in results], default=str)
    assert "leaked" in stored and not any(secret in stored for secret in (PASSWORD, KEY, SESSION))

    files = texts(project)
    assert not any(secret in text for secret in (PASSWORD, KEY, SESSION) for text in files.values())
    assert all(f"{name}=" in files[".env.example"] for name in SECRETS) and "cryptography" in files["requirements.txt"]
    export(project, tmp_path / "suite")
    (tmp_path / "suite" / ".env").write_text("".join(f"{name}={value}\n" for name, value in SECRETS.items()))
    code, output = run_in(tmp_path / "suite", "pytest", BASE_URL=site.url)
    assert code == 0, output
    check_requests()
    code, output = run_in(tmp_path / "suite", "pytest", "-k", "staging", BASE_URL=other.url)
    assert code == 1 and "See trusted_certificate" in output, output


def test_a_failure_names_the_setting_that_would_mend_it(project, sites, run, record):
    own = certificate("Staging")
    site = sites(own, login=SECRETS[BASIC_AUTH])
    site.serve("/", PAGE.replace("$OTHER", "").replace('<p data-qa="user">', '<p data-qa="user"><p data-qa="rank">'))
    record('expect(page.get_by_test_id("place")).to_have_text("52.5")')

    def failure(secrets=(), **settings):
        environment = staging(project, site, secrets, healing_enabled=False, **settings)
        result = run(timeout=1.5, base_url="", environment=environment).results.get()
        assert result.state == "failed"
        return result

    assert "(trusted_certificate)" in failure().rca_action
    refused = failure(trusted_certificate=certificate("Staging").pem)
    assert "(trusted_certificate)" in error_of(refused) and "certificate of https://127.0.0.1" in refused.rca_summary
    assert 'Put the user name and the password in the setting "Basic auth"' in error_of(failure(ignore_tls_errors=True))
    assert "It refused the user name" in error_of(failure({BASIC_AUTH: "ada:wrong-one-1"}, trusted_certificate=own.pem))
    other_attribute = failure({BASIC_AUTH: SECRETS[BASIC_AUTH]}, trusted_certificate=own.pem)
    assert "attribute data-qa" in other_attribute.rca_summary and "(test_id_attribute)" in error_of(other_attribute)
    denied = failure(trusted_certificate=own.pem, test_id_attribute="data-qa")
    assert 'Add geolocation to the setting "Permissions"' in error_of(denied)


def test_a_failed_api_step_names_the_setting_too(project, sites, run):
    own = certificate("Staging")
    site = sites(own, login=SECRETS[BASIC_AUTH])
    send(project, "api.feature", API)

    def error(**settings):
        return error_of(run(timeout=5, base_url="", environment=staging(project, site, **settings)).results.get())

    assert "(trusted_certificate)" in error()
    assert "(trusted_certificate)" in error(trusted_certificate=certificate("Another").pem)
    assert '"Basic auth"' in error(trusted_certificate=own.pem)


def test_a_storage_state_that_the_browser_refuses_is_named(project, sites, run, record):
    record("page.reload()")
    environment = staging(project, sites(), {STORAGE_STATE: STATE.replace('"path"', '"sameSite": "often", "path"')})
    assert '"Storage state"' in error_of(run(base_url="", environment=environment).results.get())


def test_a_server_withholds_the_secrets_from_a_base_url_that_they_are_not_for(project, sites, record):
    site, other = sites(), sites(login=SECRETS[BASIC_AUTH])
    staging(project, site)
    for name in (BASIC_AUTH, EXTRA_HEADERS):
        set_variable(project, name, SECRETS[name], secret=True, actor="tester")
    record('expect(page.get_by_text("Home")).to_be_visible()')

    started = start_run(project, trigger=Run.Trigger.CLI, actor="tester", base_url=other.url, timeout_seconds=1)
    work(inline=False)

    assert "This host is not among those of the setting" in error_of(started.results.get())
    assert other.requests and not any(headers["X-Key"] or headers["Authorization"] for _, headers in other.requests)


def test_a_trusted_certificate_makes_only_itself_and_what_it_signed_trusted(sites):
    authority, own = certificate("Authority", is_authority=True), certificate("Staging")
    unseen = certificate("Unseen authority", is_authority=True)
    pinned = certificate("Pinned", issuer=unseen)
    shown = {
        "itself": own,
        "signed by the authority": certificate("Signed", issuer=authority),
        "trusted without its authority": pinned,
        "a sibling of that": certificate("Sibling", issuer=unseen),
        "the same name with another key": certificate("Staging"),
        "signed by a namesake": certificate("Forged", issuer=certificate("Authority", is_authority=True)),
        "signed by one that is no authority": certificate("Child", issuer=own),
        "for another address": certificate("Elsewhere", issuer=authority, address="127.0.0.2"),
        "expired": certificate("Old", issuer=authority, days=-1),
    }
    proxy = SiteProxy(BrowserSettings(trusted_certificate=authority.pem + own.pem + pinned.pem))
    as_browser = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    as_browser.check_hostname, as_browser.verify_mode = False, ssl.CERT_NONE

    def is_reached(site, address):
        with socket.create_connection(address) as connection, connection.makefile("rb") as answers:
            connection.sendall(b"\5\1\0\5\1\0\1\x7f\0\0\1" + site.server_port.to_bytes(2))
            answers.read(12)
            try:
                with as_browser.wrap_socket(connection.dup()) as tls:
                    tls.sendall(b"GET / HTTP/1.1\r\n\r\n")
                    return tls.recv(100).startswith(b"HTTP/1.0 200")
            except ssl.SSLError:
                return False

    with proxy.listening() as settings:
        reached = [name for name, each in shown.items() if is_reached(sites(each), host_and_port(settings["server"]))]

    assert reached == list(shown)[:3] and len(proxy.refused) == len(shown) - 3


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_headers_are_added_to_each_request_of_a_connection_and_to_no_body(size):
    body = b"GET / HTTP/1.1\r\n\r\n"
    requests = [
        (b"POST / HTTP/1.1\r\nUser-Agent: Chrome\r\nContent-Length: 18", body),
        (b"GET / HTTP/1.1\r\nx-key: its own", b""),
        (b"GET / HTTP/1.1\r\nUpgrade: websocket", body),
    ]
    stream = b"".join(head + b"\r\n\r\n" + rest for head, rest in requests)
    adder = HeaderAdder((("X-Key", "k"), ("User-Agent", "Tests")))

    sent = b"".join(adder.feed(stream[start : start + size]) for start in range(0, len(stream), size))

    assert sent == (
        b"POST / HTTP/1.1\r\nContent-Length: 18\r\nX-Key: k\r\nUser-Agent: Tests\r\n\r\n%s"
        b"GET / HTTP/1.1\r\nx-key: its own\r\nUser-Agent: Tests\r\n\r\n"
        b"GET / HTTP/1.1\r\nUpgrade: websocket\r\nX-Key: k\r\nUser-Agent: Tests\r\n\r\n%s"
    ) % (body, body)
