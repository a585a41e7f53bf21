"""The page on which a test is written in English, saved and run."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from bdd.flow_callers import defined
from bdd.flow_reader import FlowReader
from bdd.flows_in_files import hand_to_file, with_edited_flows
from execution.models import Run
from execution.runs.lifecycle import check_request, start_run
from projects.errors import Refused
from projects.models import Environment, Role
from projects.web.pages import ProjectRequest, project_view
from recordings import writing
from recordings.models import Recording
from recordings.phrasebook import EXAMPLES

CHANGED = "Someone has changed this test since you opened it. Your text is below: save it again to replace theirs."
MOST_FLOWS = 30
MERGED = " Its edits in Gherkin are kept, and any conflict with them is shown here."


@project_view(Role.TESTER)
def write(request: ProjectRequest, pk: int | None = None) -> HttpResponse:
    texts = Recording.objects.of(request.project).filter(name__iregex=r"\.(txt|md)$")
    recording = get_object_or_404(texts, pk=pk) if pk is not None else None
    flows = FlowReader(request.project)
    known = list(Environment.objects.of(request.project))
    written, refusal, is_asking = _typed(request), "", request.POST.get("then") == "ask"
    flow_versions = request.POST.getlist("flow_version")
    if request.method != "POST" and recording:
        stored = writing.as_written(recording, flows)
        steps, flow_versions = with_edited_flows(recording, stored.steps)
        written = writing.Written(steps, stored.url)
    elif request.method != "POST":
        written = writing.Written(url=known[0].base_url if known else "")
    elif not is_asking:
        try:
            return _save(request, written, recording)
        except Refused as error:
            refusal = str(error)
    reading = writing.preview(
        request.project, recording.name if recording else "new.txt", written, flows, may_ask=is_asking
    )
    if is_asking and reading.problems:
        messages.warning(
            request, "Claude did not answer." if reading.claude_may_help else "Claude could not read every line either."
        )
    context: dict[str, object] = {
        "recording": recording,
        "written": written,
        "reading": reading,
        "refusal": refusal,
        "known": known,
        "edited": [each for each in recording.scenarios.all() if each.is_edited] if recording else [],
        "deleted": recording.tests.filter(discarded=True) if recording and recording.feature else [],
    }
    context |= {
        "name": request.POST.get("name", ""),
        "phrasebook": EXAMPLES.items(),
        "flow_versions": flow_versions,
        "flows": defined(request.project)[:MOST_FLOWS],
    }
    return render(request, "recordings/write.html", context, status=422 if refusal else 200)


@project_view(Role.TESTER)
@require_POST
def read_steps(request: ProjectRequest) -> HttpResponse:
    name = "new.md" if request.POST.get("file", "").lower().endswith(".md") else "new.txt"
    reading = writing.preview(request.project, name, _typed(request), FlowReader(request.project))
    return render(request, "recordings/_reading.html", {"reading": reading})


def _typed(request: ProjectRequest) -> writing.Written:
    url = "%20".join(request.POST.get("url", "").split())
    return writing.Written(request.POST.get("steps", "").replace("\r\n", "\n"), url)


@transaction.atomic
def _save(request: ProjectRequest, written: writing.Written, over: Recording | None) -> HttpResponse:
    project = request.project
    project.lock()
    check_request("", written.url, None)
    if over and not Recording.objects.of(project).filter(pk=over.pk, digest=request.POST.get("version", "")).exists():
        raise Refused(CHANGED)
    had_edits = over is not None and hand_to_file(over, request.POST.getlist("flow_version"))
    name = request.POST.get("name", "").strip()
    recording = writing.save(
        project, request.actor, written, FlowReader(project), name=name, over=over, again=had_edits
    )
    has_tests = writing.preview(project, recording.name, written, FlowReader(project)).tests
    if request.POST.get("then") == "save" or not has_tests:
        is_edited = any(scenario.is_edited for scenario in recording.scenarios.all())
        messages.success(request, f"{recording} is saved.{MERGED if is_edited else ''}")
        return redirect(recording)
    return redirect(start_run(project, trigger=Run.Trigger.WEB, actor=request.actor, recording=recording))
