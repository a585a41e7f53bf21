"""API tokens. Only a token's hash is stored, so it can be shown just once."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from projects.audit import audit
from projects.errors import Refused
from projects.models import Project, Token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def create_token(project: Project, name: str, actor: str) -> str:
    if not 0 < len(name.strip()) <= 100:
        raise Refused("A token's name has 1 to 100 characters.")
    token = f"pacts_{secrets.token_urlsafe(32)}"
    Token.objects.create(project=project, name=name.strip(), digest=_digest(token))
    audit(project, actor, "token.created", name)
    return token


def revoke_token(token: Token, actor: str) -> None:
    audit(token.project, actor, "token.revoked", token.name)
    token.delete()


def find_token(token: str) -> Token | None:
    found = Token.unscoped.select_related("project").filter(digest=_digest(token)).first()
    now = timezone.now()
    # A polling client would otherwise write on every request.
    if found and (not found.last_used_at or now - found.last_used_at > timedelta(minutes=1)):
        Token.unscoped.filter(pk=found.pk).update(last_used_at=now)
    return found
