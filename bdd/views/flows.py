"""The flows of a project, who uses each, and the page on which one is written."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Min
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.flow_callers import flows_calling, scenarios_using
from bdd.flow_editing import STALE, delete_flow, review_flow, save_flow, version_of
from bdd.flow_texts import text_of
from bdd.flows import parameters_of, rename_flow, steps_of
from bdd.gherkin import digest_of
from bdd.lines import step_keywords
from bdd.models import Flow
from bdd.selection import HEAVY
from projects.errors import Refused
from projects.models import Role
from projects.web.dialogs import dialog_action
from projects.web.pages import ProjectRequest, page_number, paged, project_action, project_view
from recordings.formats.english.flow_titles import title_of

DELETED = "Someone deleted this flow while you were editing it. Save again to keep your text as a new flow."


def _shared(request: ProjectRequest, pk: int) -> Flow:
    return get_object_or_404(Flow.objects.of(request.project), pk=pk, shared=True)


@project_view()
def flows(request: ProjectRequest) -> HttpResponse:
    found = Flow.objects.of(request.project).filter(shared=True).select_related("recording")
    found = found.defer("recording__encrypted", "recording__listing").order_by("-is_defined", "words", "pk")
    page = paged(found.annotate(scenarios=Count("steps__scenario", distinct=True)), page_number(request))
    return render(request, "bdd/flows.html", {"page": page})


@project_view()
def flow(request: ProjectRequest, pk: int) -> HttpResponse:
    flow = _shared(request, pk)
    callers = flows_calling(flow)
    users = scenarios_using([flow, *callers]).annotate(first_step=Min("steps"))
    users = users.select_related("feature", "recording").defer(*HEAVY).order_by("feature__name", "position", "pk")
    context: dict[str, Any] = {"flow": flow, "callers": callers, "page": paged(users, page_number(request))}
    if flow.is_defined:
        problems = {note.line: note.message for note in review_flow(flow, flow.words, flow.text).definition.problems}
        lines = enumerate(flow.text.split("\n"), 1)
        context["lines"] = [(text, problems.get(number)) for number, text in lines if text or number in problems]
        context["parameters"] = [{"name": name} for name in title_of(flow.words).parameters]
        context["replaced"] = [(text, digest_of(text)) for text in flow.replaced_edits]
    else:
        steps = steps_of(flow)
        context |= {"steps": list(zip(step_keywords(steps), steps, strict=True)), "parameters": parameters_of(flow)}
    return render(request, "bdd/flow.html", context)


@project_view(Role.TESTER)
def new(request: ProjectRequest) -> HttpResponse:
    flow = Flow(project=request.project)
    return _save(request, flow) if request.method == "POST" else _editor(request, flow, "", "")


@project_view(Role.TESTER)
def edit(request: ProjectRequest, pk: int) -> HttpResponse:
    if "steps" in request.POST and not Flow.objects.of(request.project).filter(pk=pk, shared=True).exists():
        return _editor(request, Flow(project=request.project), *_typed(request), refusal=DELETED)
    flow = _shared(request, pk)
    if request.method == "POST":
        return _save(request, flow)
    # The version is read first, so that a change in between is taken for a conflict and not overwritten.
    version = version_of(flow)
    if not (definition := text_of(flow)):
        raise Http404
    for replaced in flow.replaced_edits:
        if digest_of(replaced) == request.GET.get("restore"):
            title, _, text = replaced.partition("\n")
            return _editor(request, flow, title, text, version=version)
    return _editor(request, flow, definition.title, definition.text, version=version)


def _typed(request: ProjectRequest) -> tuple[str, str]:
    return request.POST.get("title", ""), request.POST.get("steps", "")


def _save(request: ProjectRequest, flow: Flow) -> HttpResponse:
    (title, text), version = _typed(request), request.POST.get("version", "")
    try:
        saved = save_flow(flow, title, text, request.actor, version)
    except Refused as error:
        if str(error) != STALE:
            return _editor(request, flow, title, text, version=version, refusal=str(error))
        flow = _shared(request, flow.pk)
        return _editor(request, flow, title, text, version=version, newer=version_of(flow), theirs=text_of(flow))
    messages.success(request, "The flow is saved." + " Every test that calls it gets the change." * bool(flow.pk))
    return redirect(saved)


def _editor(request: ProjectRequest, flow: Flow, title: str, text: str, **context: Any) -> HttpResponse:
    context |= {"flow": flow, "title": title, "text": text, "review": review_flow(flow, title, text)}
    return render(request, "bdd/flow_editor.html", context)


@project_action(Role.TESTER)
def check(request: ProjectRequest) -> HttpResponse:
    known = Flow.objects.of(request.project).filter(key=request.POST.get("key", "").replace("\0", "")).first()
    title, text = _typed(request)
    review = review_flow(known or Flow(project=request.project), title, text)
    return render(request, "bdd/_flow_reading.html", {"review": review, "title": title})


@dialog_action(Role.TESTER)
def rename(request: ProjectRequest, pk: int) -> str:
    flow, words = _shared(request, pk), request.POST.get("name", "")
    if flow.is_defined:
        flow = save_flow(flow, words, flow.text, request.actor, version_of(flow))
    else:
        rename_flow(flow, words, request.actor)
    return f"Every feature now says: {flow}"


@project_action(Role.TESTER)
def delete(request: ProjectRequest, pk: int) -> HttpResponse:
    flow = _shared(request, pk)
    delete_flow(flow, request.actor)
    messages.success(request, f"{flow} is deleted.")
    return redirect("flows", request.project.slug)
