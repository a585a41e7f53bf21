"""The root of the HTTP API. Each app adds its own routes."""

from functools import cache
from importlib.metadata import version
from typing import Any, Literal

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, URLResolver, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.openapi.docs import ABS_TPL_PATH
from ninja.openapi.schema import OpenAPISchema
from pydantic import BaseModel

from agents.api import router as agents
from agents.queue.admission import QueueFull
from agents.skills.api import router as skills
from bdd.export.api import router as export
from components.api import router as memory
from engine.browser.executables import find_browser
from execution.api import causes, lanes, metrics, reports, runs, scenarios, starting
from execution.fixes.api import router as fixes
from execution.pointing.api import router as pointing
from healing.api import router as heals
from insights.alerts.api import router as alerts
from insights.flakes.api import router as flakes
from insights.golden.api import router as golden
from insights.junit.api import router as junit
from insights.trends.api import router as trends
from operations.state.api import router as state
from pacts_web.rate_limits import RateLimited, RateLimitedToken
from pacts_web.terminal.api import router as log
from pacts_web.terminal.suite_api import router as suites
from pacts_web.views.errors import outage_response
from projects.api import with_reason
from projects.auditlog.api import router as audit
from projects.errors import Refused
from projects.models import Project
from projects.outages import Outage, is_disk_full
from projects.shared.redis import redis_state
from recordings.api import router as recordings

# What any operation may answer that has one of these parts.
COMMON_ANSWERS = {
    401: (["security"], "The token is missing, unknown or expired."),
    403: (["security"], "The token's role is too low, or this would change an archived project."),
    413: (["requestBody"], "The request is too large."),
    422: (["parameters", "requestBody"], "A field is unknown, or of the wrong type or size."),
    429: (["security"], "Too many requests, or the queue is full. `Retry-After` has the seconds to wait."),
}


@csrf_exempt
def _no_route(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"detail": "There is no such route. /api/docs lists them."}, status=404)


class TokenAPI(NinjaAPI):
    """An API whose callers have a token instead of a session, so the site's login does not apply to it."""

    @property
    def urls(self) -> tuple[list[URLResolver | URLPattern], str, str]:
        patterns, app, namespace = super().urls
        patterns.append(re_path(r"", _no_route))
        for pattern in patterns:
            if isinstance(pattern, URLPattern):
                login_not_required(pattern.callback)
        return patterns, app, namespace

    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**where)
        for operation in (each for methods in schema["paths"].values() for each in methods.values()):
            for status, (when, meaning) in COMMON_ANSWERS.items():
                if any(map(operation.get, when)):
                    operation["responses"].setdefault(status, {"description": meaning})
        return schema


class LocalSwagger(Swagger):
    """Loads nothing from a CDN, as ninja would since it is no installed app."""

    template_cdn = str(ABS_TPL_PATH / "swagger.html")


api = TokenAPI(
    title="PACTS",
    version=version("pacts"),
    description="Upload recordings, run them and review heals. A token from `pacts token create` opens one project.",
    urls_namespace="api",
    auth=RateLimitedToken(),
    docs=LocalSwagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
api.add_decorator(with_reason, mode="view")
for subject in (starting, runs, reports, causes, scenarios, lanes, metrics):
    api.add_router("", subject.router)
for router in (log, recordings, fixes, heals, export, memory, flakes, junit, golden, alerts, trends, skills, state):
    api.add_router("", router)
api.add_router("", pointing)
api.add_router("", suites)
api.add_router("", audit)
api.add_router("", agents)


@api.exception_handler(Refused)
def refuse(request: HttpRequest, error: Refused | type[Refused]) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.exception_handler(Outage)
def report_outage(request: HttpRequest, error: Outage | type[Outage]) -> HttpResponse:
    assert isinstance(error, Outage)
    return outage_response(request, error)


@api.exception_handler(QueueFull)
@api.exception_handler(RateLimited)
def ask_to_retry(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    response = api.create_response(request, {"detail": str(error)}, status=429)
    assert isinstance(error, RateLimited | QueueFull)
    response["Retry-After"] = error.seconds
    return response


class Services(BaseModel):
    database: Literal["connected", "error"]
    postgres: Literal["connected", "error", "unused"]
    redis: Literal["connected", "error", "unused"]
    playwright: Literal["ready", "no browser", "unused"]
    disk: Literal["ok", "full"]


class Health(BaseModel):
    status: Literal["healthy", "degraded"]
    version: str
    services: Services


@api.get("/health", auth=None, response=Health, tags=["service"])
def health(request: HttpRequest) -> Health:
    """Whether this server reaches its database and its Redis, has room on its disk, and finds any browser it needs."""
    database, redis, browser = _database(), redis_state(), _browser() if settings.PACTS_WORKERS else "unused"
    has_room = not is_disk_full()
    is_well = database == "connected" and redis != "error" and browser != "no browser" and has_room
    return Health(
        status="healthy" if is_well else "degraded",
        version=api.version,
        services=Services(
            database=database,
            postgres=database if connection.vendor == "postgresql" else "unused",
            redis=redis,
            playwright=browser,
            disk="ok" if has_room else "full",
        ),
    )


def _database() -> Literal["connected", "error"]:
    try:
        Project.objects.exists()
    except DatabaseError:
        return "error"
    return "connected"


@cache
def _browser() -> Literal["ready", "no browser"]:
    """Look for a browser, only once: it starts Playwright's driver, and anyone may ask for the health."""
    return "ready" if find_browser() else "no browser"
