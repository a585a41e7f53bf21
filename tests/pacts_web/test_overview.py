from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect, sync_playwright

from agents.models import Task
from benchmarks.addresses import pages_of
from benchmarks.pages import seeded
from engine.browser.executables import find_browser
from execution.models import Run
from insights.alerts.models import Incident
from insights.seeding.library import make_scenarios
from insights.seeding.rows import seed_history
from insights.seeding.simulation import Behaviour, HistoryOptions
from pacts_web.demo.setup import prepare_demo
from projects.models import Project
from tests.pages import press, submit, url, words


def test_the_demo_has_a_month_of_history_that_touches_nothing_and_can_be_removed(admin_client):
    prepare_demo({})
    demo, sample = Project.objects.get(slug="demo"), Project.objects.get(sample=True)
    start = admin_client.get("/", follow=True)
    assert (start.context["project"], start.context["steps_done"]) == (demo, 0)
    assert f'href="{sample.get_absolute_url()}">sample history' in start.text
    assert not Task.unscoped.exists()
    assert not Incident.unscoped.exists()
    assert not Run.unscoped.exclude(project=sample, sample=True).exists()
    assert "cannot be run" in submit(admin_client, url("start-run", sample))

    with patch("django.utils.timezone.localdate", return_value=timezone.localdate() + timedelta(days=400)):
        page = words(admin_client.get(url("overview", sample)))
    for told in ("Sample data", "Use a voucher Broken since", "See past orders Takes", "1 element is changing"):
        assert told in page

    assert "not the sample history" in press(admin_client, url("remove-sample", demo))
    assert "is removed" in press(admin_client, url("remove-sample", sample))
    prepare_demo({})
    assert list(Project.objects.all()) == [demo]


def test_a_chart_gives_its_values_to_the_pointer_and_the_keyboard(project, admin_client, site):
    seed_history(
        project, {make_scenarios(project, 1, steps=1)[0]: Behaviour(broken=(range(1),))}, HistoryOptions(6, days=6)
    )
    response = admin_client.get(url("trends", project))
    first, *_, before_last, last = response.context["charts"][0].points
    site.serve_bare("/", response.text, "text/html; charset=utf-8")
    for name, kind in (("charts.js", "javascript"), ("pacts.css", "css"), ("trends.css", "css")):
        site.serve_bare(f"/static/{name}", Path(finders.find(name)).read_text(), f"text/{kind}")
    executable = find_browser()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=executable).new_page()
        page.goto(site.url)
        chart, readout = page.locator(".chart").first, page.locator(".readout")
        chart.get_by_role("link", name=first.label).hover()
        expect(readout).to_contain_text(": 0% in 1 run")
        chart.locator("figcaption a").focus()
        page.keyboard.press("Tab")
        expect(readout).to_have_text(last.label)
        page.keyboard.press("ArrowLeft")
        expect(readout).to_have_text(before_last.label)
        page.keyboard.press("Enter")
        page.wait_for_url(site.url + before_last.url)


def test_a_longer_history_costs_no_page_more_queries(admin_client, monkeypatch):
    """It counts on the one visit that finds the pages."""
    costs, get = {}, admin_client.get

    def counted(path):
        with CaptureQueriesContext(connection) as queries:
            response = get(path)
        costs[path] = len(queries)
        return response

    def costs_with(runs):
        project = seeded(f"p{runs}", runs, scenarios=4, days=28)
        get(url("search", project))
        pages, _ = pages_of(project, admin_client)
        pages["tagged"] = f"{pages['overview']}?tag=@smoke&period=90"
        counted(pages["tagged"])
        return {name: costs[path] for name, path in pages.items()}

    monkeypatch.setattr(admin_client, "get", counted)
    few, many = costs_with(50), costs_with(150)
    assert {"overview", "run", "attempt", "history", "heal", "cause", "element"} <= few.keys() & many.keys()
    assert {name: (cost, many[name]) for name, cost in few.items() if many.get(name, 0) > cost} == {}
