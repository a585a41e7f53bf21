"""On a server, a secret that an admin entered goes only to its environments' hosts and those listed with it."""

import asyncio

import pytest
from playwright.async_api import Page

from engine.network.hosts import Place
from execution.models import Run
from execution.runs.lifecycle import start_run
from pacts_web.workers.loop import work
from projects.config.variables import keep_password, secret_hosts_in, set_variable
from projects.models import AuditEvent, Environment, Variable
from recordings.uploads import upload
from tests.pages import press, url, words
from tests.site import Site

SECRET = "JBSWY3DPEHPK3PXP"
FIELD = '<input aria-label="Note" data-does="typed" autofocus>'
READS = 'os.environ["KEY"]'
TYPE = f'page.get_by_label("Note").fill({READS})'


@pytest.fixture
def other():
    """A host that the secret is not for."""
    other = Site()
    other.serve("/", f"{FIELD}<button onclick=\"report(prompt('Key?') ?? '')\">Ask</button>")
    yield other
    other.stop()


@pytest.fixture
def staging(project, site):
    site.serve("/", FIELD)
    set_variable(project, "KEY", SECRET, secret=True, actor="admin")
    return Environment.objects.create(project=project, name="Staging", base_url=site.url)


@pytest.fixture
def run_on_server(project, staging):
    def run_on_server(**options):
        options = options or {"environment": staging}
        run = start_run(project, trigger=Run.Trigger.WEB, actor="tester", timeout_seconds=5, **options)
        work()
        return run.outcomes.get()

    return run_on_server


def refusal(result):
    return result.steps.get(status="failed").error


def test_a_secret_goes_to_its_environment_and_elsewhere_only_once_listed(
    project, record, run, run_on_server, site, other, admin_client
):
    record(TYPE)
    assert (run_on_server().state, site.effects) == ("passed", [f"typed={SECRET}"])

    host = f"127.0.0.1:{other.server_port}"
    refused = refusal(run_on_server(base_url=other.url))
    assert refused.startswith(f"The secret KEY may not go to {host}. An admin can add the host to the secret under")
    assert other.effects == []
    assert run(base_url=other.url).state == "passed"  # Whoever has the terminal can read the database anyway.

    dialog = url("secret-hosts", project, Variable.objects.of(project).get().pk)
    assert "is not a host" in press(admin_client, dialog, hosts="no/host")
    press(admin_client, dialog, hosts=f"{other.url}/login, *.Example.com")
    assert host in words(admin_client.get(url("variables", project)))
    assert AuditEvent.objects.of(project).get(action="secret.hosts_changed").after == [host, "*.example.com"]
    assert run_on_server(base_url=other.url).state == "passed"


WAYS = {
    "in an address": 'I open "OTHER/?q=${KEY}"',
    "as a one-time code": 'I open "OTHER/"\nAnd I enter the one-time code from "${KEY}" into the "Note" field',
    "by the keyboard": 'I open "OTHER/"\nAnd I paste "${KEY}"',
    "to a pattern's test": 'I open "OTHER/"\nAnd the value "${KEY}" should be /^J/',
    "in a request": 'the next request has the JSON body "[\\"${KEY}\\"]"\nAnd I send a "POST" request to "OTHER/"',
    "under another name": 'I remember "${KEY}!" as "copy"\nAnd I open "OTHER/?q=${copy}"',
    "read back from a field": (
        'I enter "${KEY}" into the "Note" field\nAnd I remember the value of the "Note" field as "copy"\n'
        'And I open "OTHER/"\nAnd I enter "${copy}" into the "Note" field'
    ),
    "to a prompt": (
        'I will answer the browser\'s dialog with "${KEY}"\nAnd I open "OTHER/"\nAnd I click the "Ask" button'
    ),
}


@pytest.mark.parametrize("steps", WAYS.values(), ids=WAYS)
def test_no_step_takes_a_secret_to_another_host(project, run_on_server, site, other, steps):
    text = f'Feature: Keys\nScenario: Key\nGiven I open "{site.url}/"\nWhen {steps.replace("OTHER", other.url)}\n'
    upload(project, "key.feature", text.encode(), "tester", inline=True)
    work(inline=True)
    assert "The secret KEY may not go to" in refusal(run_on_server())
    assert not any(other.effects)


@pytest.mark.parametrize(
    "statements",
    [
        TYPE.replace("page.", 'page.frame_locator("iframe").'),
        f'page.frame_locator("iframe").get_by_label("Note").click()\npage.keyboard.type({READS})',
    ],
)
def test_a_frame_is_judged_by_its_own_host(record, run_on_server, site, other, statements):
    site.serve("/", f'<iframe src="{other.url}/"></iframe>')
    record(statements)
    assert f"may not go to 127.0.0.1:{other.server_port}" in refusal(run_on_server())
    assert other.effects == []


@pytest.mark.parametrize("close_is_lost", [False, True])
def test_typing_stops_when_another_host_takes_over_the_tab(
    record, run_on_server, site, other, monkeypatch, close_is_lost
):
    if close_is_lost:  # As Chromium loses one now and then, when it comes while a navigation commits.
        monkeypatch.setattr(Page, "close", lambda page: asyncio.Event().wait())
    site.serve("/", f"""<input aria-label="Note" oninput="location = '{other.url}/'">""")
    record(f'page.get_by_label("Note").press_sequentially({READS}, delay=300)')
    assert "The secret KEY may not go to" in refusal(run_on_server())
    assert other.effects == []


def test_typing_stops_before_the_other_host_has_answered(record, run_on_server, site, other):
    other.serve("/", FIELD, delay=20)
    site.serve("/", f"""<input aria-label="Note" oninput="location = '{other.url}/'">""")
    record(f'page.get_by_label("Note").press_sequentially({READS}, delay=300)')
    assert "The secret KEY may not go to" in refusal(run_on_server())


def test_which_hosts_each_kind_of_secret_has(project):
    live, test = (
        Environment.objects.create(project=project, name=name, base_url=base_url)
        for name, base_url in (("Live", "https://shop.test/a"), ("Test", "http://test.test"))
    )
    set_variable(project, "SHARED", "one", secret=True, actor="admin", hosts=["*.id.test"])
    set_variable(project, "SHARED", "rotated", secret=True, actor="admin")
    set_variable(project, "OWN", "two", secret=True, actor="admin", environment=live)
    set_variable(project, "PLAIN", "three", secret=False, actor="admin")
    recorded = keep_password(project, "four")

    def allowed(environment):
        places = [Place(host, port) for host in ("shop.test", "test.test", "a.id.test") for port in (80, 443)]
        return {
            name: " ".join(str(place) for place in places if any(host.fits(place, None) for host in hosts))
            for name, hosts in secret_hosts_in(project, environment).items()
        }

    shared = {"SHARED": "shop.test:443 test.test:80 test.test:443 a.id.test:80 a.id.test:443"}
    assert allowed(None) == allowed(test) == shared
    assert allowed(live) == shared | {"OWN": "shop.test:443"}
    set_variable(project, recorded, "entered by an admin", secret=True, actor="admin")
    assert recorded in allowed(None)
