import csv
import io
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from bdd.models import Scenario
from execution.models import Lane, Run, ScenarioResult, StepResult
from execution.runs.revisions import Revision
from healing.models import Heal
from healing.review import AUTO_APPLY, approve, reject, try_typed
from insights.digesting import digest
from insights.flakes.quarantine import quarantine, release
from insights.junit.importing import import_junit
from insights.models import Badge, History, RunFact
from insights.seeding.library import make_scenarios
from insights.seeding.rows import seed_history
from insights.seeding.simulation import Behaviour, HistoryOptions, RunTarget
from insights.trends.charts import _ticks
from insights.trends.measures import HEALS, PASS_RATE, RUN_TIME, share
from insights.trends.scope import Scope
from insights.trends.shipping import shipping
from pacts_web.overview import OverviewFeed
from projects.models import Environment, Role
from tests.api import client_of
from tests.pages import finish_run, make_heal, press, url, words


def play(project, scenarios, verdict="pass", *, revision=None, options=None, **closing):
    given = {"scenario_ids": [each.pk for each in scenarios], "revision": revision or Revision(), **(options or {})}
    run = finish_run(project, verdict, options=given, **closing)
    digest(project, [run.pk])
    return run


def ship(project, **given):
    found = shipping(Scope.of(project, given))
    return found.answer, " ".join(reason.text for reason in found.reasons)


def send(project, cases, **how):
    body = "".join(f'<testcase name="{name}">{inner}</testcase>' for name, inner in cases.items())
    return import_junit(
        project,
        [("r.xml", io.BytesIO(f"<testsuite>{body}</testsuite>".encode()))],
        actor="ci",
        revision=Revision(),
        **how,
    )


def test_only_a_pass_of_the_same_test_in_the_same_place_on_the_main_branch_clears_a_failure(project):
    smoke, other = make_scenarios(project, 2, steps=1)
    elsewhere = Environment.objects.create(project=project, name="QA", base_url="http://127.0.0.1:1")
    assert ship(project)[0] == "unknown"
    play(project, [smoke])
    assert ship(project) == ("unknown", "1 test has not run in 7 days.")
    assert ship(project, tag="@smoke") == ("yes", "")

    play(project, [other], "fail")
    play(project, [smoke])
    play(project, [other], options={"environment": elsewhere})
    play(project, [smoke, other], revision=Revision(branch="mend", pull_request=7))
    assert ship(project) == ("no", "1 test is failing.")
    assert [ship(project, **each)[0] for each in ({"tag": "smoke"}, {"branch": "mend"})] == ["yes", "yes"]

    play(project, [other])
    play(project, [smoke, other], "fail", revision=Revision(branch="harm", pull_request=8))
    assert (ship(project), ship(project, branch="harm")) == (("yes", ""), ("no", "2 tests are failing."))
    RunFact.objects.of(project).update(day=timezone.localdate() - timedelta(days=7))
    assert ship(project) == ("unknown", "Nothing has run there in the last 7 days.")


def test_a_heal_a_quarantine_a_missed_objective_and_a_run_cut_short_are_never_a_plain_yes(project):
    both = first, second = make_scenarios(project, 2, steps=1)
    play(project, both, click={"healed": True})
    assert ship(project) == ("caveats", "2 tests are passing only on a heal.")
    play(project, both)
    play(project, [second], "fail")
    quarantine(second, owner="Web", reason="Slow", actor="tester")
    assert ship(project)[0] == "no"
    play(project, [second], "fail")
    play(project, [first])
    assert ship(project) == ("caveats", "1 test is failing in quarantine.")
    release(second, actor="tester")
    assert ship(project)[0] == "no"

    play(project, both)
    play(project, both, "partial")
    assert ship(project) == ("unknown", "The last run was cut short.")
    play(project, [first], options={"lane": Lane.objects.of(project).get(name="pr")}, click={"healed": True})
    play(project, both)
    assert ship(project) == ("no", "The last pr run missed its heal allowance.")


@pytest.fixture
def month(project):
    behaviours = [
        Behaviour(slower=range(45, 60)),
        Behaviour(flake_rate=0.3),
        Behaviour(broken=(range(50, 60),)),
        Behaviour(),
    ]
    behaviours += [Behaviour(healed=range(40, 58))]
    recipe = HistoryOptions(
        60, days=27.9, retries=1, settings=(RunTarget(lane="nightly"), RunTarget(browser="firefox"))
    )
    scenarios = make_scenarios(project, len(behaviours), steps=4)
    seed_history(project, dict(zip(scenarios, behaviours, strict=True)), recipe)
    return scenarios


def test_every_figure_is_that_of_the_runs_it_links_to(project, month, admin_client):
    api = client_of(project)
    for given in ({}, {"tag": "@smoke"}, {"browser": "firefox", "period": 7}, {"tag": "not @smoke", "branch": "main"}):
        figures, page = api.get("/api/trends", given).json(), admin_client.get(url("trends", project), given)
        scope = page.context["scope"]
        for period, link in (("current", scope.runs_url), ("previous", scope.previous.runs_url)):
            assert link.replace("&", "&amp;") in page.text
            runs = list(admin_client.get(link).context["runs"])
            tagged = [each for each in month if "tag" not in given or bool(each.tags) == (given["tag"] == "@smoke")]
            results = ScenarioResult.unscoped.filter(run__in=runs, scenario__in=tagged, superseded=False)
            passed, said = results.filter(verdict="pass").count(), figures[period]
            assert (said["runs"], said["passed"], said["pass_rate"]) == (len(runs), passed, passed / len(results))
            assert said["heals"] == StepResult.unscoped.filter(result__in=results, healed=True).count()
            assert said["reruns"] == results.filter(retries__gt=0).count()
            assert said["test_ms"] == round(sum(each.duration_ms for each in results) / len(results))
            if "tag" not in given:
                assert said["run_ms"] == round(sum(run.duration_ms for run in runs) / len(runs))
        point, days = page.context["charts"][0].points[-1], [day for day in figures["days"] if day["runs"]]
        assert len(admin_client.get(point.url).context["runs"]) == days[-1]["runs"]
        assert share(days[-1]["pass_rate"]) in point.label

    lane = api.get("/api/overview").json()["lanes"][0]
    missed = admin_client.get(Scope.of(project, {}).link(lane="nightly", verdict="missed")).context["runs"]
    assert (lane["lane"], lane["missed"]) == ("nightly", len(missed))
    assert 0 < lane["missed"] < lane["runs"]


def test_the_overview_says_what_broke_and_what_got_worse(project, month, admin_client):
    api = client_of(project)
    overview, page = api.get("/api/overview").json(), words(admin_client.get(url("overview", project)))
    broken = next(each for each in overview["ship"]["failing"] if each["name"] == month[2].name)
    began = Run.objects.of(project).order_by("pk")[50]
    assert (broken["since_commit"], broken["places"]) == (began.commit, ["Staging in chromium", "Staging in firefox"])
    assert f"{month[2]} Broken since {began.commit[:7]}" in page
    assert "Not ready to ship" in page
    worse = {(each["kind"], each["name"]) for each in overview["worse"]}
    assert {("figure", "Pass rate"), ("figure", "Healed steps")} <= worse
    assert {name for kind, name in worse if kind == "slower"} == {month[0].name}
    assert "cannot be read" in words(admin_client.get(url("overview", project), {"tag": "@a and"}))
    assert api.get("/api/overview?tag=(").status_code == 400
    for period in ("0", "91", "x", "²", "9" * 5000):
        assert "from 1 to 90" in words(admin_client.get(url("trends", project), {"period": period}))

    daily, week = api.get("/api/trends/daily").json(), Scope.of(project, {}).week
    steps = StepResult.unscoped.filter(result__run__fact__day__gte=week.first)
    slowest, retried = daily["slowest_steps"][0], daily["retried_steps"][0]
    times = [each.duration_ms for each in steps.filter(element=slowest["element_id"], status="success")]
    assert (slowest["passes"], slowest["mean_ms"]) == (len(times), round(sum(times) / len(times)))
    failures = steps.filter(element=retried["element_id"], status="failed", result__superseded=True)
    assert retried["retried"] == failures.count()
    ran = Run.objects.of(project).filter(started_at__date=week.last - timedelta(days=1))
    assert sum(row["runs"] for row in daily["yesterday"]) == ran.count() > 0

    text = api.get("/api/metrics/prometheus").text
    samples = [each for family in text_string_to_metric_families(text) for each in family.samples]
    values = {(each.name, each.labels.get("answer")): each.value for each in samples}
    assert values["pacts_pass_ratio", None] == overview["current"]["pass_rate"]
    assert (values["pacts_ship", "no"], values["pacts_ship", "yes"]) == (1, 0)
    assert ("pacts_heal_approval_ratio", None) not in values


def test_another_suite_gets_trends_from_its_fifth_run_and_its_names_stay_text(project, admin_client):
    names = ["=cmd|calc", "+1", "-2+3", "@SUM(A1)", "007", "1e5", "1/2", "TRUE", "a;b, café"]
    for number in range(5):
        assert "too early" in words(admin_client.get(url("trends", project)))
        send(project, dict.fromkeys(names, "") | {"pays": "<failure/>" if number > 2 else ""}, suite="unit")
    page = admin_client.get(url("overview", project), {"suite": "unit"})
    assert "too early for trends" not in words(page)
    assert "Pass rate 96%" in words(page)
    assert [each.name for each in page.context["ship"].failing] == ["pays"]
    assert len(admin_client.get(page.context["scope"].runs_url).context["runs"]) == 5

    api = client_of(project)
    download = admin_client.get(url("trend-table", project, "tests"))
    assert download.content == api.get("/api/trends/tests.csv").content
    rows = list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"))))
    assert {row["name"] for row in rows} == {"pays", names[-1], *(f"'{name}" for name in names[:-1])}
    for table in admin_client.get(url("sharing", project)).context["tables"]:
        assert api.get(f"/api/trends/{table}.csv")["Content-Type"].startswith("text/csv"), table


def test_healing_figures(project, admin_client):
    (scenario,) = make_scenarios(project, 1, steps=1)
    element = scenario.steps.get().element
    good, bad, typed, automatic, _ = (make_heal(element, f"#new{number}", strategy="name") for number in range(5))
    for hours, heal in enumerate((good, bad, typed), 1):
        Heal.unscoped.filter(pk=heal.pk).update(created_at=timezone.now() - timedelta(hours=hours))
    for _ in range(3):
        play(project, [scenario], click={"healed": True, "heal": good})
    failed = finish_run(project, "fail", click={"status": "failed"})
    failed.results.update(rca_class="selector_drift")
    digest(project, [failed.pk])
    approve(good, "reviewer")
    reject(bad, "reviewer")
    try_typed(typed, "#mine", "reviewer")
    approve(automatic, AUTO_APPLY)

    api = client_of(project)
    figures = api.get("/api/trends/healing").json()
    now = figures["current"]
    assert (now["success_rate"], now["approval_rate"], now["auto_applied"]) == (3 / 4, 1 / 3, 1)
    assert now["review_seconds"] == pytest.approx(7200, abs=60)
    assert figures["strategies"][0].items() >= {"strategy": "name", "approved": 2, "declined": 2, "waiting": 1}.items()
    assert figures["fragile_elements"][0].items() >= {"heals": 5, "healed": 3, "unhealed": 1}.items()
    for given, rate in (("browser=chromium&tag=smoke", 1), ("browser=firefox", None)):
        assert api.get(f"/api/trends/healing?{given}").json()["current"]["approval_rate"] == rate
    assert "Success rate75%" in words(admin_client.get(url("healing", project)))


def test_an_element_that_changes_while_its_test_passes_is_warned_of(project, record, run, site, admin_client):
    form = "<main><h1>Basket</h1><form>{}</form></main>"
    record('page.locator("#go").click()')

    def warnings(button):
        site.serve("/", form.format(button))
        assert run().state == "passed"
        return client_of(project).get("/api/trends/healing").json()["drift"]

    assert warnings('<button type="button" id="go" class="buy">Place order</button>') == []
    changed = '<button type="button" id="go" class="plain">Join the club</button>'
    (drift,) = warnings(changed)
    assert drift["match"] < 0.9
    assert "name" in drift["changed"]
    assert warnings(changed) == [drift]
    assert "1 element is changing" in words(admin_client.get(url("overview", project)))
    assert "present look" in press(admin_client, url("accept-look", project, drift["element_id"]))
    assert warnings(changed) == []


def test_the_badge_needs_no_login_but_its_address(project, client, admin_client):
    def badge(path):
        response = client.get(path)
        return ElementTree.fromstring(response.content).get("aria-label") if response.status_code == 200 else None

    admin_client.post(url("publish-badge", project))
    first = Badge.objects.of(project).get().get_absolute_url()
    assert badge(first) == "tests: unknown"
    send(project, {"adds": ""}, suite="unit")
    send(project, {"pays": "<failure/>"}, suite="browser")
    assert (badge(first), badge(f"{first}?suite=unit")) == ("tests: failing", "tests: passing")
    admin_client.post(url("publish-badge", project))
    second = Badge.objects.of(project).get().get_absolute_url()
    assert (badge(first), badge(second)) == (None, "tests: failing")
    admin_client.post(url("withdraw-badge", project))
    assert badge(second) is None


def test_the_live_overview_is_redrawn_when_a_run_is_digested(project):
    scenarios, feed = make_scenarios(project, 1, steps=1), OverviewFeed(project, Role.VIEWER)
    play(project, scenarios)
    before = feed.version()
    failed = finish_run(project, "fail")
    assert "to ship" not in feed.render(before, ended := feed.version())
    digest(project, [failed.pk])
    assert "Not ready to ship" in feed.render(ended, feed.version())
    Scenario.objects.of(project).delete()
    assert History.objects.of(project).exists()
    assert ship(project)[0] == "unknown"


def test_an_axis_holds_every_value_and_a_rate_is_never_rounded_to_perfect():
    for measure, values in (
        (PASS_RATE, (0, 0.31, 0.999, 1)),
        (RUN_TIME, (0, 3, 4100, 61_000, 9e7)),
        (HEALS, (0, 1, 77)),
    ):
        for value in values:
            ticks = _ticks(measure, [value])
            assert 0 <= ticks[0] <= value <= ticks[-1]
            assert len(set(map(measure.words, ticks))) == len(ticks) <= 6
    assert [share(each) for each in (0, 0.00001, 0.955, 0.99999, 1)] == ["0%", "0.1%", "95.5%", "99.9%", "100%"]
