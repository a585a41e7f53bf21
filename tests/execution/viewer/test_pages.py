import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bdd.learning import remember
from engine.model.journal import ConsoleLine, Exchange
from engine.model.snapshots import ElementSnapshot, Fingerprint, Photo
from execution.runs.lifecycle import conclude
from execution.scenarios.attempts import attempt_again
from execution.scenarios.results import add_step_results, close_result, steps_of, update_result
from execution.viewer.feeds import AttemptFeed
from pacts_web.workers.loop import work
from projects.models import Role
from projects.storage.artifacts import store, store_photo
from recordings.uploads import upload
from tests.pages import SIGN_IN, begin_run, button_of, finish_run, url, words

FILM = b"0123456789"


@pytest.fixture(autouse=True)
def recording(record):
    return record(SIGN_IN)


@pytest.fixture
def photo(project):
    return lambda name: store_photo(project, Photo(name.encode(), 1280, 720, (10, 20, 80, 30)))


def failed_run(project, photo, **more):
    return finish_run(project, "fail", click={"status": "failed", "error": "It is off.", "photo": photo("red"), **more})


def test_a_step_shows_the_origin_that_was_tested_even_once_its_scenario_is_gone(admin_client, project):
    run = finish_run(project, click={"url": "http://recorded.test/cart"}, options={"base_url": "http://staging.test"})
    run.results.update(script={"origin": "http://recorded.test", "steps": []})
    result = run.results.get()
    result.scenario.delete()
    assert "http://staging.test/cart" in words(admin_client.get(url("attempt", project, result.pk), {"step": 3}))


def test_a_step_shows_where_the_browser_was_when_the_site_leads_back_to_the_recorded_origin(project, run, site):
    recorded = site.url.replace("127.0.0.1", "localhost")
    steps = [f'page.goto("{recorded}/")', 'page.locator("a").click()', 'expect(page.locator("h1")).to_be_visible()']
    source = "\n    ".join(["def test_away(page):", *steps])
    recording, _ = upload(project, "away.py", source.encode(), "tester", inline=True)
    work(inline=True)
    site.serve("/", '<a href="/away">Go</a>')
    site.serve("/away", "", status=302, headers={"Location": f"{recorded}/live"})
    site.serve("/live", "<h1>Live</h1>")
    _, click, check = run(recording, timeout=10).results.get().steps.all()
    assert (click.page_url, check.page_url) == (f"{site.url}/", f"{recorded}/live")


def test_the_last_green_is_an_earlier_pass_or_the_stored_picture_or_the_step_before(admin_client, project, photo):
    def green_of(run):
        page = admin_client.get(run.get_absolute_url())
        return page.context["timelines"][0].entries[2].last_pass, words(page)

    first = failed_run(project, photo)
    assert green_of(first)[0] is None
    first.results.get().steps.filter(position=1).update(photo=photo("before"))
    assert green_of(first)[0].photo["name"] == photo("before")["name"]

    button = button_of(project)
    remember(button.steps.get(), button.primary, Fingerprint(snapshot=ElementSnapshot()), photo("stored"))
    assert green_of(first)[0].photo["name"] == photo("stored")["name"]

    *_, latest = (finish_run(project, click={"photo": photo(name)}) for name in ("old", "new"))
    finish_run(project)
    failed_run(project, photo)
    green, said = green_of(failed_run(project, photo))
    assert green.photo["name"] == photo("new")["name"]
    assert f"Last pass This step in run {latest.pk}" in said
    assert green_of(first)[0].photo["name"] == photo("stored")["name"]


def test_an_attempt_opens_on_its_failure_and_any_step_has_an_address(admin_client, project, photo):
    console = [ConsoleLine(at_ms=5, level="error", text="<b>Boom</b>").dump()]
    network = [Exchange(at_ms=7, method="POST", url="http://shop/pay", kind="fetch", status=503, duration_ms=9).dump()]
    result = failed_run(project, photo, console=console, network=network, retries=2).results.get()
    address = url("attempt", project, result.pk)
    for query in ({}, {"step": "3"}, {"step": "99"}, {"step": "²"}):
        said = words(admin_client.get(address, query))
        for part in ("Step 3 of 4", "<b>Boom</b>", "503 POST http://shop/pay", "1 failed request", "2 retries after"):
            assert part in said
    panel = admin_client.get(address, {"step": "2", "panel": ""})
    assert "Step 2 of 4" in words(panel)
    assert "Boom" not in panel.text
    assert "<html" not in panel.text


def test_a_timeline_is_filled_by_its_steps_in_proportion(admin_client, project):
    run = finish_run(project, click={"duration_ms": 900})
    entries = admin_client.get(run.get_absolute_url()).context["timelines"][0].entries
    assert [(each.left, each.width) for each in entries] == [(0, 6.25), (6.25, 6.25), (12.5, 81.25), (93.75, 6.25)]


def test_a_long_locator_is_brief_on_the_run_and_whole_on_the_attempt(admin_client, project):
    run = finish_run(project, click={"selector": "a or b or c or d", "brief_selector": "a or 3 alternatives"})
    assert "a or 3 alternatives" in (page := admin_client.get(run.get_absolute_url()).text)
    assert "a or b" not in page
    assert "a or b or c or d" in admin_client.get(url("attempt", project, run.results.get().pk), {"step": 3}).text


def test_a_flaky_pass_counts_once_and_leads_to_the_attempt_that_failed(admin_client, project):
    run = begin_run(project)
    first = run.results.get()
    close_result(first, "fail", rca_class="env_fault", error="The gateway was down.")
    [second] = attempt_again(run, [first], inline=False)
    add_step_results(second, steps_of(second))
    close_result(second, "pass")
    conclude(run)
    page = admin_client.get(run.get_absolute_url())
    assert "1 of 1 test passed." in words(page)
    assert "The gateway was down." in words(page)
    assert url("attempt", project, first.pk) in page.text
    assert url("attempt", project, second.pk) in admin_client.get(url("attempt", project, first.pk)).text


def test_an_attempts_feed_follows_the_running_step(project):
    result = begin_run(project).results.get()
    feed = AttemptFeed(project, Role.VIEWER, result.pk)
    before = feed.version()
    result.steps.filter(position=0).update(status="success")
    result.steps.filter(position=1).update(status="running")
    update_result(result)
    assert feed.version() != before
    assert 'data-opening="2"' in feed.render(before, feed.version())


def test_more_failures_cost_no_more_queries(admin_client, project, record, photo):
    def cost():
        finish_run(project, click={"photo": photo("green")})
        address = failed_run(project, photo).get_absolute_url()
        admin_client.get(address)
        with CaptureQueriesContext(connection) as queries:
            assert "Last pass" in admin_client.get(address).text
        return len(queries)

    few = cost()
    for number in range(3):
        record(f'page.get_by_text("Item {number}").click()', name=f"more{number}.py")
    assert cost() == few


def test_a_video_is_sent_in_ranges_and_a_trace_as_a_download(admin_client, project):
    run = finish_run(project)
    video, trace = (url(name, project, run.results.get().pk) for name in ("attempt-video", "attempt-trace"))
    assert admin_client.get(video).status_code == 404
    run.results.update(video=store(project, FILM, ".mp4"), trace=store(project, b"<script>", ".zip"))
    for asked, status, body, given in (
        ("", 200, FILM, None),
        ("bytes=2-4", 206, b"234", "bytes 2-4/10"),
        ("bytes=7-", 206, b"789", "bytes 7-9/10"),
        ("bytes=8-99", 206, b"89", "bytes 8-9/10"),
        ("bytes=-3", 206, b"789", "bytes 7-9/10"),
        ("bytes=10-", 416, b"", "bytes */10"),
        ("bytes=4-2", 200, FILM, None),
        ("bytes=0-1,4-5", 200, FILM, None),
    ):
        response = admin_client.get(video, headers={"Range": asked})
        assert (response.status_code, response.content, response.get("Content-Range")) == (status, body, given), asked
    assert (response["Content-Type"], response["Accept-Ranges"]) == ("video/mp4", "bytes")
    response = admin_client.get(trace)
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/zip", "nosniff")
    assert response["Content-Disposition"].startswith(f'attachment; filename="run-{run.pk}-')
