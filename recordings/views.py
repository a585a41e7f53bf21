from typing import NamedTuple

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.conversion import delete_recording
from projects.models import Role
from projects.pages import ProjectRequest, back, page_number, project_action, project_view
from recordings import attachments, problems, uploads
from recordings.feeds import RecordingFeed, RecordingsFeed
from recordings.formats.parsed import Unreadable
from recordings.models import Problem, Recording


class Receipt(NamedTuple):
    name: str
    outcome: str
    error: Unreadable | None = None


@project_view()
def recordings(request: ProjectRequest) -> HttpResponse:
    return _list(request, [])


@project_action(Role.TESTER)
def upload(request: ProjectRequest) -> HttpResponse:
    receipts = [_take(request, file) for file in request.FILES.getlist("files")]
    if request.headers.get("HX-Request"):
        return render(request, "recordings/_receipts.html", {"receipts": receipts})
    return _list(request, receipts)


def _list(request: ProjectRequest, receipts: list[Receipt]) -> HttpResponse:
    feed = RecordingsFeed(request.project, request.role, page_number(request))
    return render(request, "recordings/list.html", {"receipts": receipts, **feed.for_page()})


def _take(request: ProjectRequest, file: UploadedFile[bytes]) -> Receipt:
    name = file.name or ""
    existed = Recording.objects.of(request.project).filter(name=name, scenarios__isnull=False).exists()
    try:
        _, changed = uploads.upload(request.project, name, uploads.read_upload(file), request.actor)
    except Unreadable as error:
        return Receipt(name, "refused", error)
    return Receipt(name, "unchanged" if not changed else "updated" if existed else "added")


@project_view()
def recording(request: ProjectRequest, pk: int) -> HttpResponse:
    context = RecordingFeed(request.project, request.role, pk, page_number(request)).for_page()
    if context["recording"] is None:
        raise Http404
    return render(request, "recordings/detail.html", context)


@project_action(Role.TESTER)
def waive(request: ProjectRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.of(request.project), pk=pk, blocking=True, fatal=False)
    problems.waive(problem, request.actor)
    messages.success(request, f"Line {problem.line} is waived. Its test now runs without that statement.")
    return back(request)


@project_action(Role.TESTER)
def attach(request: ProjectRequest, pk: int) -> HttpResponse:
    """Each file field is named after the file that it stands for, whatever the chosen one is called."""
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    for name in request.FILES:
        attachments.attach(recording, name, request.FILES.getlist(name)[-1].read(attachments.MAX_BYTES + 1))
        messages.success(request, f"{name} is attached.")
    return redirect(recording)


@project_action(Role.TESTER)
def delete(request: ProjectRequest, pk: int) -> HttpResponse:
    recording = get_object_or_404(Recording.objects.of(request.project), pk=pk)
    delete_recording(recording, request.actor)
    messages.success(request, f"{recording} is deleted, with its scenarios.")
    return redirect("recordings", request.project.slug)
