from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header

from bdd.export.downloads import zip_response
from bdd.export.forms import PublicationForm
from bdd.export.publishing import is_under_way, request_publishing
from bdd.export.single import single_test
from bdd.models import Publication, Scenario
from bdd.rereading import read_again
from bdd.skills import exporters
from healing.models import Heal
from healing.review import queue
from projects.audit import audit
from projects.errors import Refused
from projects.models import Role
from projects.web.pages import ProjectRequest, project_action, project_view


@project_view()
def export(request: ProjectRequest) -> HttpResponse:
    project, form = request.project, None
    if request.role >= Role.ADMIN:
        stored = Publication.objects.of(project).first() or Publication(project=project)
        data = request.POST if request.method == "POST" else None
        form = PublicationForm(data, stored, may_use_the_server=getattr(request.user, "is_superuser", False))
        if form.is_valid():
            return _save(request, form)
    elif request.method == "POST":
        raise PermissionDenied("This needs the admin role.")
    known = exporters(project)
    context = {
        "frameworks": [(name, each) for name, each in known.items() if each.is_usable],
        "off": [name for name, each in known.items() if each.state.enabled is not None and not each.is_usable],
        "scenarios": Scenario.objects.of(project).filter(feature__branch="", feature__runner="").count(),
        "waiting": queue(project).exclude(kind=Heal.Kind.CHANGE).count(),
        "publication": Publication.objects.of(project).first(),
        "under_way": is_under_way(project),
        "form": form,
    }
    only_status = request.headers.get("HX-Target") == "published"
    return render(request, "bdd/_published.html" if only_status else "bdd/export.html", context)


@transaction.atomic
def _save(request: ProjectRequest, form: PublicationForm) -> HttpResponse:
    before = dict(form.initial) if form.instance.pk else None
    publication = form.save()
    after = {name: form.cleaned_data[name] for name in form.Meta.fields}
    audit(request.project, request.actor, "publishing.set", publication, before, after)
    request_publishing(request.project, f"{request.actor} set up publishing.")
    return redirect("export", request.project.slug)


@project_action(Role.VIEWER)
def download(request: ProjectRequest) -> HttpResponse:
    with_secrets = "with_secrets" in request.POST
    if with_secrets and request.role < Role.ADMIN:
        raise PermissionDenied("Exporting secrets needs the admin role.")
    if (chosen := request.POST.get("framework", "")) not in exporters(request.project):
        raise Refused("Choose a framework.")
    return zip_response(request.project, chosen, secrets_for=request.actor if with_secrets else "")


@project_action(Role.REVIEWER)
def publish(request: ProjectRequest) -> HttpResponse:
    if not request_publishing(request.project, f"{request.actor} asked for it."):
        raise Refused("Publishing is not set up.")
    audit(request.project, request.actor, "publishing.requested", request.project)
    return redirect("export", request.project.slug)


@project_action(Role.ADMIN)
def stop_publishing(request: ProjectRequest, pk: int) -> HttpResponse:
    publication = get_object_or_404(Publication.objects.of(request.project), pk=pk)
    audit(request.project, request.actor, "publishing.stopped", publication)
    publication.delete()
    messages.success(request, "Publishing has stopped. The branch is left as it is.")
    return redirect("export", request.project.slug)


@project_view()
def scenario_test(request: ProjectRequest, pk: int) -> HttpResponse:
    read_again(request.project, Scenario.objects.of(request.project).filter(pk=pk))
    scenario = get_object_or_404(Scenario.objects.of(request.project).select_related("feature"), pk=pk)
    try:
        file = single_test(scenario)
    except Refused as error:
        messages.error(request, str(error))
        return redirect(scenario)
    if "download" in request.GET:
        headers = {"Content-Disposition": content_disposition_header(True, file.name)}
        return HttpResponse(file.text, content_type="text/plain; charset=utf-8", headers=headers)
    return render(request, "bdd/test_file.html", {"scenario": scenario, "file": file})
