"""A suite as the zip that the page and the API send."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from bdd.export.suite import build_suite
from projects.models import Project


def zip_response(project: Project, framework: str, *, secrets_for: str = "") -> HttpResponse:
    name = f"{project.slug}-{framework}"
    data = build_suite(project, framework, secrets_for=secrets_for).zipped(name)
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.zip"), "Cache-Control": "no-store"}
    return HttpResponse(data, content_type="application/zip", headers=headers)
