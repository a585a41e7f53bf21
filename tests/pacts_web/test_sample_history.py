from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from agents.models import Task
from benchmarks.pages import addresses, queries, seeded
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


def test_a_longer_history_costs_no_page_more_queries(admin_client):
    few, many = (addresses(seeded(f"p{runs}", runs, scenarios=6), admin_client)[0] for runs in (60, 240))
    assert {"overview", "run", "attempt", "history", "heal", "cause", "healing?period=90"} <= few.keys() & many.keys()
    costs = {
        name: (queries(admin_client, few[name]), queries(admin_client, many[name])) for name in few if name in many
    }
    assert {name: cost for name, cost in costs.items() if cost[1] > cost[0]} == {}
