"""Who gets a live browser, and what becomes of one, through its real socket."""

import asyncio
import json
import threading
from contextlib import asynccontextmanager
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from django.utils import timezone

from agents.queue.liveness import report_cluster
from bdd.models import Scenario
from engine.model.errors import StepFailed
from execution.live import sessions
from execution.live.library import ProjectLibrary
from execution.models import LiveInput, LiveSession
from pacts_web.live import browser_socket
from pacts_web.workers.live_browsers import serve_live_browsers
from projects.models import Membership, Role
from tests.pages import url, words
from tests.site import Site
from tests.sockets import PATIENCE, connect

pytestmark = pytest.mark.django_db(transaction=True)
BOARD = """<style>body{margin:0} div,input{display:block;box-sizing:border-box;width:300px;height:50px;margin:0}</style>
<input aria-label=Word type=password id=word>
<div role=button onclick="word.type = 'text'; report(getComputedStyle(word).webkitTextSecurity)">Show</div>
<div role=button ondblclick="report('opened')">Folder</div>
<div role=button draggable=true>Card</div>
<div role=button ondragover="event.preventDefault()" ondrop="report('dropped')">Done</div>
<input aria-label=Find onkeydown="event.key == 'Enter' && report('find ' + this.value)">"""


class Visitor:
    def __init__(self, project, user):
        self.project, self.client = project, Client()
        self.client.force_login(user)
        self.cookie = "; ".join(f"{name}={each.value}" for name, each in self.client.cookies.items())

    def record(self, address):
        assert self.client.post(url("record", self.project), {"url": address}).status_code == 302
        self.session = LiveSession.objects.of(self.project).latest("pk")
        return self

    def post(self, route, **fields):
        return self.client.post(url(route, self.project), {"session": self.session.pk, **fields}, follow=True)

    @asynccontextmanager
    async def socket(self, session=None, **options):
        async with connect(
            self.cookie, "", path=f"/p/shop/browser/{(session or self.session).pk}/", **options
        ) as socket:
            yield socket


async def send(socket, *commands):
    for command in commands:
        await socket.send_input({"type": "websocket.receive", "text": json.dumps(command)})


async def until(socket, wanted):
    """Return the first message that has this text."""
    async with asyncio.timeout(PATIENCE):
        while wanted not in (text := (await socket.receive_output(PATIENCE)).get("text") or ""):
            pass
    return json.loads(text)


def click(row, count=1, released_on=None):
    rows = {"down": row, "up": row if released_on is None else released_on}
    return [{"type": kind, "x": 100, "y": 50 * at + 25, "count": count} for kind, at in rows.items()]


@pytest.fixture
def unlisted():
    other = Site()
    yield other
    other.stop()


@pytest.fixture
def one_browser(settings, monkeypatch):
    settings.PACTS_LIVE_BROWSERS = 1
    monkeypatch.setattr(browser_socket, "STARTING_SECONDS", 0)
    report_cluster("here:1:", 1)
    done = threading.Event()
    thread = threading.Thread(target=serve_live_browsers, args=[lambda: not done.is_set()])
    thread.start()
    yield
    done.set()
    thread.join()


def test_a_browser_is_its_owners_alone_and_only_while_they_have_the_role(project, member, monkeypatch):
    monkeypatch.setattr(browser_socket, "STARTING_SECONDS", 0)
    owner, admin = Visitor(project, member(Role.TESTER)).record("http://127.0.0.1:1/"), Visitor(project, member())
    admin.session = owner.session
    admin.post("discard-live-browser")
    assert "saved or discarded already" in words(admin.post("save-live-browser"))

    @async_to_sync
    async def scene():
        async with admin.socket() as other, owner.socket(origin="http://localhost:9000") as foreign:
            assert not other.is_accepted and not foreign.is_accepted
        async with owner.socket() as socket:
            await until(socket, "no workers")
            await Membership.objects.of(project).filter(role=Role.TESTER).aupdate(role=Role.VIEWER)
            assert (await socket.receive_output(PATIENCE))["code"] == browser_socket.GONE

    scene()


def test_a_cell_is_named_by_its_column_and_not_by_the_value_beside_it(project, member, site, one_browser):
    site.serve(
        "/",
        """<style>body{margin:0} table{border-spacing:0} td,th{width:100px;height:50px;padding:0}</style>
        <table><tr><td>Tea<td>High<td>2027-03-04<tr><td>Milk<td>Low<td>2027-05-06</table>
        <table><tr><th>Task<th>Priority<th>Due<tr><td>Jam<td>Urgent<td>2027-07-08</table>
        <table><tr><td>Total<td>3 tasks</table>""",
    )
    visitor = Visitor(project, member(Role.TESTER)).record(site.url)

    @async_to_sync
    async def scene():
        async with visitor.socket() as socket:
            await until(socket, '"recorded"')
            for at in ([250, 25], [250, 175], [150, 225]):
                await send(socket, {"type": "point", "purpose": "to_have_text", "at": at})
            state = await until(socket, "3 tasks")
        return [line["text"] for line in state["lines"]]

    assert scene()[1:] == [
        'the "Column 3 in row 1" cell should read "2027-03-04"',
        'the "Due in row 1" cell should read "2027-07-08"',
        'the "Total" text should read "3 tasks"',
    ]


def test_one_browser_serves_two_people_in_turn_and_an_idle_one_keeps_its_steps(
    project, member, site, unlisted, one_browser, settings, run
):
    site.serve("/", BOARD)
    project.overrides = {"allowed_hosts": [site.url.removeprefix("http://")]}
    project.save()
    first = Visitor(project, member(Role.TESTER)).record(site.url)
    second = Visitor(project, member(Role.REVIEWER)).record(site.url)

    @async_to_sync
    async def scene():
        async with first.socket() as socket, second.socket() as waiting:
            await until(socket, '"recorded"')
            await until(waiting, "busy")
            await send(socket, {"type": "open", "text": unlisted.url})
            await until(socket, "may not reach")
            await send(socket, {"type": "eval"}, {"type": "key", "key": "é"}, {"type": "down", "x": "left"}, [])
            await send(socket, *click(0), {"type": "text", "text": "open sesame 1"}, *click(1))
            await send(socket, {"type": "point", "purpose": "to_have_text", "at": [100, 25]})
            await until(socket, "holds a secret")
            await send(socket, *click(2), *click(2, count=2), *click(3, released_on=4), *click(5))
            await send(socket, *({"type": "key", "key": key} for key in ("t", "e", "x", "Backspace", "a", "Enter")))
            state = await until(socket, "Enter")
            settings.PACTS_LIVE_IDLE_SECONDS = 1
            await until(socket, "not being used")
            settings.PACTS_LIVE_IDLE_SECONDS = 600
            await until(waiting, '"open"')
            await sync_to_async(second.post)("discard-live-browser")
        return [line["text"] for line in state["lines"]]

    assert scene()[1:] == [
        'I fill in the "Word" field with "••••••"',
        'I click the "Show" button',
        'I double-click the "Folder" button',
        'I start dragging the "Card" button',
        'I drop it on the "Done" button',
        'I fill in the "Find" field with "tea"',
        'I press "Enter" in the "Find" field',
    ]
    assert site.effects == ["disc", "opened", "dropped", "find tea"]
    assert not LiveSession.objects.of(project).get().frame and not LiveInput.objects.of(project).exists()
    refused = first.client.post(url("record", project), {"url": site.url})
    assert sessions.UNSAVED in words(refused)

    first.post("save-live-browser", name="Test the <b>board</b>")
    scenario = Scenario.objects.of(project).get()
    assert scenario.name == "Test the <b>board</b>" and not LiveSession.objects.of(project).exists()
    assert all(step.fingerprints.exclude(photo={}).exists() for step in scenario.steps.exclude(element=None))
    assert "sesame" not in str([(step.data, list(step.fingerprints.values())) for step in scenario.steps.all()])
    assert run().state == "passed"
    assert site.effects[1:] == ["opened", "dropped", "find tea"]


def test_a_tester_may_debug_but_not_repair(project, member, record):
    scenario = record('page.get_by_role("button", name="Save").click()').scenarios.get()
    session = sessions.open_session(
        project, member(Role.TESTER), LiveSession.Purpose.DEBUG, environment=None, scenario=scenario
    )
    start = (library := ProjectLibrary(session)).start()
    with pytest.raises(StepFailed, match="needs the reviewer role"):
        library.repair(start.step_ids[1], start.plan.steps[1], None, 1)


def test_a_session_whose_worker_died_is_closed_and_later_deleted(project, member):
    session = Visitor(project, member()).record("http://127.0.0.1:1/").session
    assert sessions.claim() == session and sessions.claim() is None
    rows, long_ago = LiveSession.objects.of(project), timezone.now() - timedelta(days=8)
    sessions.sweep_sessions()
    assert rows.get().status == "open"
    rows.update(heartbeat_at=long_ago, frame="picture")
    sessions.sweep_sessions()
    assert rows.values_list("status", "why_closed", "frame").get() == ("closed", sessions.LOST, "")
    rows.update(created_at=long_ago)
    sessions.sweep_sessions()
    assert not rows.exists()
