"""The Gherkin editor. Whatever keeps a text from being saved, the page comes back with that text in it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render

from bdd.editing import STALE, delete_feature, review, save_feature, version_of
from bdd.gherkin import feature_text
from bdd.models import Feature
from bdd.suggestions import suggestions_for
from projects.errors import Refused
from projects.models import Role
from projects.web.pages import ProjectRequest, project_action, project_view

BLANK = 'Feature: New feature\n\n  Scenario: First scenario\n    Given I open "/"\n'
DELETED = "Someone deleted this feature while you were editing it. Save again to keep your text as a new feature."


@project_view(Role.TESTER)
def new(request: ProjectRequest) -> HttpResponse:
    feature = Feature(project=request.project)
    return _save(request, feature) if request.method == "POST" else _editor(request, feature, BLANK)


@project_view(Role.TESTER)
def edit(request: ProjectRequest, pk: int) -> HttpResponse:
    features = Feature.objects.of(request.project)
    if "text" in request.POST and not features.filter(pk=pk).exists():
        return _editor(request, Feature(project=request.project), request.POST.get("text", ""), refusal=DELETED)
    feature = get_object_or_404(features, pk=pk)
    if feature.runner:
        return redirect(feature)
    if request.method == "POST":
        return _save(request, feature)
    # The version is read first, so that a change in between is taken for a conflict and not overwritten.
    version = version_of(feature)
    return _editor(request, feature, feature_text(feature), version=version)


def _save(request: ProjectRequest, feature: Feature) -> HttpResponse:
    text, version, known = request.POST.get("text", ""), request.POST.get("version", ""), feature.pk
    try:
        outcome = save_feature(feature, text, request.actor, version)
    except Refused as error:
        feature = get_object_or_404(Feature.objects.of(request.project), pk=known) if known else Feature()
        if str(error) != STALE or not known:
            return _editor(request, feature, text, version=version, refusal=str(error))
        return _editor(request, feature, text, version=version, newer=version_of(feature), theirs=feature_text(feature))
    if outcome.errors:
        return _editor(request, feature, text, version=version, refusal="Nothing is saved until the errors are mended.")
    messages.success(request, f"{feature} is saved.")
    return redirect(feature)


def _editor(request: ProjectRequest, feature: Feature, text: str, **context: Any) -> HttpResponse:
    context |= {"feature": feature, "text": text, "review": review(request.project, text, feature)}
    return render(request, "bdd/editor.html", context)


@project_action(Role.TESTER)
def check(request: ProjectRequest) -> HttpResponse:
    pk = request.POST.get("feature", "")[:18]
    feature = Feature.objects.of(request.project).filter(pk=pk).first() if pk.isdecimal() else None
    outcome = review(request.project, request.POST.get("text", ""), feature)
    return render(request, "bdd/_notes.html", {"review": outcome})


@project_view(Role.TESTER)
def suggestions(request: ProjectRequest) -> HttpResponse:
    return JsonResponse(suggestions_for(request.project))


@project_action(Role.TESTER)
def delete(request: ProjectRequest, pk: int) -> HttpResponse:
    feature = get_object_or_404(Feature.objects.of(request.project), pk=pk)
    delete_feature(feature, request.actor)
    messages.success(request, f"{feature} is deleted, with its tests.")
    return redirect("features", request.project.slug)
