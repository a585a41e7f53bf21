from django.http import HttpResponse
from ninja import Router

from bdd.export.downloads import zip_response
from bdd.export.frameworks import Framework
from projects.api import ApiRequest, Problem

router = Router(tags=["export"])

ZIP = {200: {"description": "The suite", "content": {"application/zip": {}}}}


@router.get("/export", response={200: None, 400: Problem}, openapi_extra={"responses": ZIP})
def export(request: ApiRequest, framework: str = Framework.PYTEST.value) -> HttpResponse:
    """The project as a zipped test suite that runs without PACTS. It never holds a secret.

    `framework` is `pytest`, `pytest-bdd`, `behave`, or the name of a custom exporter.
    """
    return zip_response(request.project, framework)
