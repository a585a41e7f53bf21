"""What every endpoint shares: the token's project, paging, and text that a database can hold."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any, TypeVar

from django.db.models import Model, QuerySet, TextChoices
from django.http import HttpRequest
from ninja import Schema
from ninja.decorators import decorate_view
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import Field, WithJsonSchema

from projects.audit import because
from projects.models import Project, Role, Token
from projects.people.tokens import find_token

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")
Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

Text = Annotated[str, Field(max_length=2000, pattern=r"^[^\x00]*$")]


def inline_enum(choices: type[TextChoices]) -> WithJsonSchema:
    """Write the choices into the schema. OpenAPI names an enum by its class, and several are called `Status`."""
    return WithJsonSchema({"type": "string", "enum": list(choices.values)})


class ApiRequest(HttpRequest):
    auth: Token
    project: Project
    role: Role
    actor: str
    needed_role: Role


def needs(role: Role) -> Callable[[Endpoint], Endpoint]:
    """Set a route's least role. Without it, reading takes a viewer's token and changing a tester's."""

    def mark(run: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(run)
        def marked(request: ApiRequest, *arguments: Any, **named: Any) -> Any:
            request.needed_role = role
            return run(request, *arguments, **named)

        return marked

    return decorate_view(mark)


def authorise(request: ApiRequest) -> None:
    is_change = request.method not in ("GET", "HEAD")
    needed = getattr(request, "needed_role", Role.TESTER if is_change else Role.VIEWER)
    if request.role < needed:
        raise HttpError(403, f"This needs a token with the {needed.word} role. This one's is {request.role.word}.")
    if is_change and request.project.archived_at:
        raise HttpError(403, request.project.why_read_only)


def with_reason(endpoint: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(endpoint)
    def explained(request: ApiRequest, *arguments: Any, **named: Any) -> Any:
        # Django reads a header as Latin-1, and clients send UTF-8.
        with because(request.headers.get("Audit-Reason", "").encode("latin-1", "replace").decode(errors="replace")):
            return endpoint(request, *arguments, **named)

    return explained


class ProjectToken(HttpBearer):
    def authenticate(self, request: ApiRequest, token: str) -> Token | None:  # type: ignore[override]
        if found := find_token(token):
            request.project, request.role, request.actor = found.project, Role(found.role), f"{found.name} (token)"
        return found


class Problem(Schema):
    detail: str


class Paging(Schema):
    limit: int = Field(50, ge=1, le=500)
    offset: int = Field(0, ge=0, le=2**31)

    def cut(self, rows: QuerySet[Any, Row] | Sequence[Row]) -> list[Row]:
        return list(rows[self.offset : self.offset + self.limit])


class LongPaging(Paging):
    """For what a caller expects to get whole, such as the steps of one run."""

    limit: int = Field(10_000, ge=1, le=10_000)


def one(rows: QuerySet[M], **lookup: int | str) -> M:
    """Return the row, or answer 404."""
    if row := rows.filter(**lookup).first():
        return row
    raise HttpError(404, f"This project has no such {rows.model._meta.verbose_name}.")
