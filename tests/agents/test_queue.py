"""What goes first, what has to wait, and what is refused."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.models import Task
from agents.queue import registry
from agents.queue.admission import QueueFull
from agents.queue.limits import Attempt, under_way
from execution.models import Run
from execution.runs.lifecycle import start_run
from pacts_web.workers.loop import work
from projects.models import AuditEvent, Role
from recordings.models import Recording
from recordings.uploads import upload
from tests.api import client_of, post
from tests.pages import finish_run, press, url, words

SOURCE = b'def test_it(page):\n    page.goto("http://127.0.0.1:1/")\n'


def configure(project, **overrides):
    project.overrides = overrides
    project.save()


def start(project, **options):
    return start_run(project, trigger=Run.Trigger.API, actor="tester", **options)


def claim(**which):
    return registry.claim(inline=False, **which)


def files(*names):
    return [SimpleUploadedFile(name, SOURCE) for name in names]


@pytest.fixture
def scenarios(record):
    record("page.reload()", "one.py")
    record("page.go_back()", "two.py")


def test_runs_go_by_their_priority_and_then_by_their_age(project, scenarios):
    low, first, second, high = (start(project, options={"priority": each}) for each in ("low", *["normal"] * 2, "high"))
    work(browser=False)
    assert [task.request for task in iter(claim, None)] == [
        f"run:{run.pk}" for run in (high, first, second, low) for _ in range(2)
    ]


def test_a_tester_moves_a_whole_run_up_even_before_it_is_planned(project, scenarios, client, member):
    start(project)
    urgent = start(project)
    client.force_login(member(Role.TESTER))
    planning = Task.objects.of(project).get(request=f"run:{urgent.pk}")
    assert "A priority is low, normal or high." in press(client, url("prioritise-task", project, planning.pk))
    assert "now high" in press(client, url("prioritise-task", project, planning.pk), priority="high")
    work(browser=False)

    assert [claim().request, claim().request] == [planning.request] * 2
    assert AuditEvent.objects.of(project).get(action="task.prioritised").after == {"priority": "high"}


def test_a_task_waits_for_the_one_that_queued_it(project):
    registry.enqueue(project, Task.Kind.INGESTION, [1], inline=False, request="upload:1")
    with under_way(Attempt(parent := claim())):
        registry.enqueue(project, Task.Kind.DEDUPLICATION, [1], inline=False)
    [child] = client_of(project).get("/api/tasks?status=queued").json()
    assert (child["dependencies"], claim()) == ([parent.pk], None)

    registry.finish(parent)
    assert claim().request == "upload:1"


def test_the_limit_of_tasks_at_once_holds_over_all_runs_but_lets_an_upload_past(project, other_project, scenarios):
    configure(project, max_concurrent_agents=3)
    start(project), start(project)
    work(browser=False)
    running = list(iter(claim, None))
    assert len(running) == 3
    [held] = client_of(project).get("/api/tasks?status=queued").json()
    assert held["waits_for"] == "The project's limit of tasks at once"

    registry.enqueue(other_project, Task.Kind.EXECUTION, [1], inline=False)
    registry.enqueue(project, Task.Kind.INGESTION, [1, 2], inline=False)
    converting, others = iter(claim, None)
    assert (converting.kind, others.project) == ("ingestion", other_project)

    for task in (converting, running[0]):
        registry.finish(task)
    assert [task.kind for task in iter(claim, None)] == ["ingestion"]


def test_the_queue_counts_requests_and_a_full_one_answers_429(project, other_project, scenarios):
    failed = finish_run(project, "fail", click={})
    Task.objects.of(project).delete()
    configure(project, max_queue_depth=2)
    api = client_of(project)
    assert post(api, "/api/run", {}).status_code == 202
    work(browser=False)
    assert api.post("/api/recordings", {"file": files("a.py", "b.py", "c.py")}).status_code == 202
    assert api.get("/api/agents").json() == {
        "clusters": [],
        "active_tasks": 0,
        "queued_tasks": 5,
        "queued_requests": 2,
        "max_queue_depth": 2,
        "max_concurrent_agents": 0,
    }

    before = Run.objects.of(project).count(), Recording.objects.of(project).count()
    for refused in (
        post(api, "/api/run", {}),
        post(api, "/api/run", {"url": "http://127.0.0.1:1", "steps": ["Click Save"]}),
        post(api, f"/api/runs/{failed.req_id}/repeat", {}),
        post(api, f"/api/runs/{failed.req_id}/retest", {}),
        api.post("/api/recordings", {"file": files("d.py")}),
    ):
        assert (refused.status_code, refused["Retry-After"]) == (429, "10")
        assert refused.json()["detail"].startswith("The queue is full: 2 runs or uploads are waiting")
    assert (Run.objects.of(project).count(), Recording.objects.of(project).count()) == before
    assert post(client_of(other_project), "/api/run", {}).status_code == 202
    assert start(project, inline=True).pk

    work(browser=False)
    assert post(api, "/api/run", {"url": "http://127.0.0.1:1", "steps": ["Click Save"]}).status_code == 202
    with pytest.raises(QueueFull):
        upload(project, "e.py", SOURCE, "tester")


def test_pages_say_that_the_queue_is_full(project, scenarios, admin_client):
    configure(project, max_queue_depth=1)
    start(project)
    assert "The queue is full: 1 run or upload is waiting" in press(admin_client, url("start-run", project))
    assert "The queue is full: 1 run" in press(admin_client, url("upload", project), files=files("a.py"))
    assert "New runs and uploads are refused" in words(admin_client.get(url("agents", project)))


def test_the_page_shows_active_queued_and_finished_tasks(project, scenarios, admin_client):
    first, second = start(project, options={"workers": 1}), start(project)
    work(browser=False)
    active = claim()
    page = words(admin_client.get(url("agents", project)))
    assert "No worker is running" in page
    assert f"Run {first.pk} {active.host} · {active.pid}" in page
    assert "Its turn: these go 1 at a time" in page
    assert f"and 1 more Run {second.pk} A worker to be started" in page
    assert "Write the steps two.py" in page

    registry.finish(active, "It broke.")
    failed = words(admin_client.get(url("agents", project) + "?status=failed"))
    assert "It broke." in failed
    assert "two.py" not in failed
    assert "TASK_FAILED It broke." in words(admin_client.get(url("task", project, active.pk)))
    api = client_of(project)
    assert [each["kind"] for each in api.get(f"/api/tasks?req_id={second.req_id}").json()] == [
        *["execution"] * 2,
        "planning",
    ]
    answer = api.put(f"/api/tasks/{active.pk}/priority", {"priority": "low"}, content_type="application/json")
    assert (answer.status_code, claim().request) == (200, f"run:{second.pk}")
