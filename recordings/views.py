from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header

from bdd.conversion import delete_recording
from healing.patches.recordings import healed_text, summary_of
from projects.audit import audit
from projects.models import Role
from projects.web.pages import ProjectRequest, back, page_number, paged, project_action, project_view
from recordings import attachments, problems, uploads
from recordings.batches import FileResult, queue_files
from recordings.entries import Entry, uploaded
from recordings.feeds import RecordingFeed, RecordingsFeed
from recordings.models import Problem, Recording, RecordingVersion


@project_view()
def recordings(request: ProjectRequest) -> HttpResponse:
    return _list(request, [])


@project_action(Role.TESTER)
def upload(request: ProjectRequest) -> HttpResponse:
    results = list(queue_files(request.project, _chosen(request), request.actor))
    results.sort(key=lambda result: (not result.error, bool(result.reason)))
    if request.headers.get("HX-Request"):
        return render(request, "recordings/_file_results.html", {"results": results})
    return _list(request, results)


def _list(request: ProjectRequest, results: list[FileResult]) -> HttpResponse:
    feed = RecordingsFeed(request.project, request.role, page_number(request))
    context = {"results": results, "max_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
    return render(request, "recordings/list.html", context | feed.for_page())


def _chosen(request: ProjectRequest) -> list[Entry]:
    """Django keeps only a file's name, so the page also sends the path of each file of a folder, one to a line."""
    folder, paths = request.FILES.getlist("folder"), request.POST.get("paths", "").splitlines()
    if len(paths) != len(folder) or not all(path.strip("./") for path in paths):
        paths = [file.name or "" for file in folder]
    return [*map(uploaded, request.FILES.getlist("files")), *map(uploaded, folder, paths)]


@project_view()
def recording(request: ProjectRequest, pk: int) -> HttpResponse:
    context = RecordingFeed(request.project, request.role, pk, page_number(request)).for_page()
    if context["recording"] is None:
        raise Http404
    return render(request, "recordings/detail.html", context | {"healed": summary_of(context["recording"])})


@project_action(Role.VIEWER)
def download_healed(request: ProjectRequest, pk: int) -> HttpResponse:
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    with_secrets = "with_secrets" in request.POST
    if with_secrets and request.role < Role.ADMIN:
        raise PermissionDenied("Downloading passwords needs the admin role.")
    text = healed_text(recording, with_secrets=with_secrets)
    if with_secrets:
        audit(request.project, request.actor, "secret.exported", recording)
    headers = {
        "Content-Disposition": content_disposition_header(True, recording.file_name),
        "Cache-Control": "no-store",
    }
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


@project_view()
def log(request: ProjectRequest, pk: int) -> HttpResponse:
    recording = get_object_or_404(Recording.objects.of(request.project).defer("encrypted", "listing"), pk=pk)
    entries = paged(recording.log.order_by("-pk"), page_number(request))
    return render(request, "recordings/log.html", {"recording": recording, "entries": entries})


@project_action(Role.TESTER)
def waive(request: ProjectRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.of(request.project), pk=pk, blocking=True, fatal=False)
    problems.waive(problem, request.actor)
    messages.success(request, f"Line {problem.line} is ignored. Its test now runs without that statement.")
    return back(request)


@project_action(Role.TESTER)
def revive(request: ProjectRequest, pk: int) -> HttpResponse:
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    uploads.revive_tests(recording, request.actor)
    messages.success(request, "Its tests are being made again from the file.")
    return redirect(recording)


@project_action(Role.TESTER)
def restore(request: ProjectRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(RecordingVersion.objects.of(request.project), pk=pk)
    uploads.restore(version, request.actor)
    messages.success(request, "That version is restored. The one that it replaces is kept.")
    return redirect(version.recording)


@project_action(Role.TESTER)
def attach(request: ProjectRequest, pk: int) -> HttpResponse:
    """Each file field is named after the file that it stands for, whatever the chosen one is called."""
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    for name in request.FILES:
        attachments.attach(
            recording, name, request.FILES.getlist(name)[-1].read(attachments.MAX_BYTES + 1), request.actor
        )
        messages.success(request, f"{name} is attached.")
    return redirect(recording)


@project_action(Role.TESTER)
def delete(request: ProjectRequest, pk: int) -> HttpResponse:
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    delete_recording(recording, request.actor)
    messages.success(request, f"{recording} is deleted{'' if recording.is_holder else ', with its tests'}.")
    return redirect("recordings", request.project.slug)
