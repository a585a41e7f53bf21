"""Causes in real runs, on the pages and in the terminal."""

import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.async_api import Error

from agents.models import ModelCall
from engine.browser import thread
from engine.model.errors import Cause, StepFailed
from engine.run import step
from execution.models import Run, ScenarioResult, Verdict
from execution.reports import report_run
from execution.scenarios.results import close_result
from execution.spans.publishing import read_spans
from pacts_web.terminal.summary import summarise
from projects.models import Role
from tests.bdd.suite import send
from tests.claude_server import ClaudeServer, Says

FORM = """<p class=error>Every field is required</p> <input aria-label=Name id=who> <input type=password aria-label=Password id=secret>
<button onclick="console.error('No ' + who.value + secret.value); out.innerHTML =
  `<p class=form-error>${who.value} is already taken</p>`">Join</button> <div id=out></div>"""
JOIN = """
page.get_by_label("Name").fill("{name}")
page.get_by_label("Password").fill("Marker-9f2c!x")
page.get_by_role("button", name="Join").click()
expect(page).to_have_title("Welcome", timeout=300)
"""


@pytest.fixture
def claude():
    server = ClaudeServer()
    yield server
    server.stop()


def test_failures_with_one_cause_are_explained_once(site, record, run, claude, monkeypatch, admin_client, project):
    site.serve("/", FORM)
    for name in ("quokka17", "quokka18"):
        record(JOIN.format(name=name), name=f"{name}.py")
    claude.stand_in_for_anthropic(monkeypatch)
    claude.reply(Says({"cause": "The name is <b>reused</b>.", "next_step": "Pick a fresh one."}))

    failed = run(timeout=20)

    first, second = failed.outcomes
    assert (failed.state, first.rca_class, first.error_category) == ("failed", "data_issue", "DATA_ISSUE")
    assert '"quokka17 is already taken"' in first.rca_summary
    assert first.signature == second.signature
    assert first.rca_by_claude == second.rca_by_claude == "The name is <b>reused</b>. Pick a fresh one."
    (request,) = claude.requests
    assert "is already taken" in request.data["page"]["messages"][0]
    assert not any(typed in json.dumps(request.body) for typed in ("quokka", "Marker"))
    spans = read_spans(failed).decode()
    assert (spans.count('"gen_ai.usage.input_tokens": 100'), "already taken" in spans) == (1, True)
    assert not any(typed in spans for typed in ("quokka", "Marker"))
    assert ModelCall.objects.of(project).get().purpose == "root cause"

    page = admin_client.get(failed.get_absolute_url()).text
    assert [
        text for text in ("1 cause", "2 tests", "Test data", "&lt;b&gt;reused", "earlier run left") if text not in page
    ] == []
    terminal = io.StringIO()
    summarise(failed, report_run(failed), terminal)
    assert "Test data (2 scenarios, confidence 0.90)" in terminal.getvalue()


def test_a_fault_in_the_probe_or_a_missing_browser_is_no_failed_test(site, record, run, monkeypatch):
    async def broken_probe(self):
        raise Error("Frame.evaluate: TypeError: kept[number] is undefined")

    async def no_browser(self, instead_of=None):
        raise StepFailed(Cause.ENV_FAULT, "No browser was found.")

    site.serve("/", "<button>Go</button>")
    record('page.get_by_role("button").click()')
    monkeypatch.setattr(step.StepRunner, "_act", broken_probe)
    crashed = run(timeout=20)
    monkeypatch.setattr(thread.BrowserThread, "browser", no_browser)
    stranded = run()

    assert (crashed.state, stranded.state) == ("error", "error")
    assert {each.outcomes.get().rca_label for each in (crashed, stranded)} == {"Fault in PACTS"}
    assert crashed.outcomes.get().signature != stranded.outcomes.get().signature


def fail(project, *errors, **how):
    run = Run.objects.create(project=project, req_id=str(Run.unscoped.count()), trigger="cli", timeout_seconds=1)
    for position, error in enumerate(errors):
        result = ScenarioResult.objects.create(project=project, run=run, name=f"Test {position}", position=position)
        close_result(result, Verdict.FAIL, rca_class=Cause.DATA_ISSUE, error=error, **how)
    return run


def test_the_failures_page_tallies_each_cause_of_its_own_project(client, member, project, other_project):
    client.force_login(member(Role.VIEWER))
    address = reverse("failures", args=[project.slug])
    assert "No failures" in client.get(address).text
    fail(project, "Order 1 is <i>gone</i>.", "Order 2 is <i>gone</i>.")
    with CaptureQueriesContext(connection) as few:
        client.get(address)
    queries = len(few)
    fail(project, "Order 3 is <i>gone</i>.", "No file.")
    fail(project, "The worker died.", is_fault=True)
    fail(project, "Order 4 is <i>gone</i>.").results.update(superseded=True)
    theirs = fail(other_project, "Theirs.").results.get()

    with CaptureQueriesContext(connection) as many:
        page = client.get(address, {"sort": "count"})
    assert len(many) == queries
    rows = list(page.context["rows"])
    assert [(row["count"], row["scenarios"], row["runs"]) for row in rows] == [(3, 2, 2), (1, 1, 1), (1, 1, 1)]
    assert rows[0]["first_seen"] < rows[0]["last_seen"]
    assert "Order 3 is &lt;i&gt;gone" in page.text
    assert len(client.get(address, {"class": "data_issue"}).context["rows"]) == 2
    assert [row["latest"].error for row in client.get(address, {"class": "fault"}).context["rows"]] == [
        "The worker died."
    ]

    detail = client.get(reverse("cause", args=[project.slug, rows[0]["signature"]]))
    assert (len(detail.context["rows"]), "3, in 2 runs" in detail.text) == (3, True)
    assert client.get(reverse("cause", args=[project.slug, theirs.signature])).status_code == 404
    assert client.get(reverse("failures", args=[other_project.slug])).status_code == 404


@pytest.mark.parametrize("waited_ms, cause", [(950, "assertion_mismatch"), (0, "timing_instability")])
def test_a_wrong_value_is_late_only_if_the_value_itself_is_usually_late(site, record, run, waited_ms, cause):
    site.serve("/", "<p id=total>$39</p>")
    record('expect(page.locator("#total")).to_have_text("$39", timeout=1000)')
    run().outcomes.get().steps.filter(position=1).update(duration_ms=950, waited_ms=waited_ms)
    site.serve("/", "<p id=total>$139</p>")
    assert run().outcomes.get().rca_class == cause


def test_a_row_that_says_something_else_is_a_failed_check(site, project, run):
    page = """<h1>Jobs</h1><label>Job <input id="job"></label><button onclick="named.textContent = job.value">Add</button>
    <table><tr><th>Name<th>Priority<tr><td>Sweep<td>Medium<tr><td id="named"><td>{}</table>"""
    steps = "Generate a unique word as job\nType ${job} into Job\nClick Add\nThe row for ${job} should contain High"
    send(project, "jobs.txt", f"Go to {site.url}/jobs\n{steps}")
    site.serve("/jobs", page.format("High"))
    assert run(timeout=5).verdict == Verdict.PASS
    site.serve("/jobs", page.format("Low"))
    failed = run(timeout=2).outcomes.get()
    assert (failed.rca_class, "whole row" in failed.rca_summary) == ("assertion_mismatch", False)
