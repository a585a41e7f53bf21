from datetime import timedelta
from unittest.mock import patch

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents.models import Task
from benchmarks.addresses import pages_of
from benchmarks.pages import seeded
from execution.models import Run
from insights.alerts.models import Incident
from pacts_web.demo.setup import prepare_demo
from projects.models import Project
from tests.pages import press, submit, url, words


def test_the_demo_has_a_month_of_history_that_touches_nothing_and_can_be_removed(admin_client):
    prepare_demo({})
    demo, sample = Project.objects.get(slug="demo"), Project.objects.get(sample=True)
    start = admin_client.get("/", follow=True)
    assert (start.context["project"], start.context["stops_done"]) == (demo, 0)
    assert f'href="{sample.get_absolute_url()}">sample history' in start.text
    assert not Task.unscoped.exists()
    assert not Incident.unscoped.exists()
    assert not Run.unscoped.exclude(project=sample, sample=True).exists()
    assert "cannot be run" in submit(admin_client, url("start-run", sample))

    with patch("django.utils.timezone.localdate", return_value=timezone.localdate() + timedelta(days=400)):
        page = words(admin_client.get(url("overview", sample)))
    for told in ("Sample data", "Use a voucher Broken since", "See past orders Takes", "1 element is drifting"):
        assert told in page

    assert "not the sample history" in press(admin_client, url("remove-sample", demo))
    assert "is removed" in press(admin_client, url("remove-sample", sample))
    prepare_demo({})
    assert list(Project.objects.all()) == [demo]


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
