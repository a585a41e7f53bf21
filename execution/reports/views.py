from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from execution.models import Run
from execution.reports import FORMATS, file_name, render_report
from projects.pages import ProjectRequest, project_view


@project_view()
def download(request: ProjectRequest, pk: int, name: str) -> HttpResponse:
    run = get_object_or_404(Run.objects.of(request.project), pk=pk)
    if name not in FORMATS:
        raise Http404
    disposition = content_disposition_header(True, file_name(run, FORMATS[name].extension))
    return HttpResponse(
        render_report(run, name), FORMATS[name].content_type, headers={"Content-Disposition": disposition}
    )
