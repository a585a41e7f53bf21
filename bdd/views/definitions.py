"""Step definitions, and where each is used."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import render

from bdd.definitions import definitions_of, lines_at
from projects.web.pages import PER_PAGE, ProjectRequest, page_number, project_view


@project_view()
def definitions(request: ProjectRequest) -> HttpResponse:
    words = request.GET.get("words", "").strip()
    found = definitions_of(request.project)
    if words:
        found = [each for each in found if each.mentions(words)]
    page = Paginator(found, PER_PAGE).get_page(page_number(request))
    return render(request, "bdd/definitions.html", {"page": page, "words": words})


@project_view()
def definition(request: ProjectRequest, key: str) -> HttpResponse:
    found = next((each for each in definitions_of(request.project) if each.key == key), None)
    if found is None:
        raise Http404
    page = Paginator(found.uses, PER_PAGE).get_page(page_number(request))
    context = {"definition": found, "page": page, "lines": lines_at(request.project, list(page))}
    return render(request, "bdd/definition.html", context)
