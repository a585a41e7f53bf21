"""Checks that the people who have a socket open may still see its feed."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.utils import timezone

from projects.models import Membership, Project, Role
from projects.people.access import acting_role
from projects.web.feeds import Feed


@dataclass(frozen=True)
class Login:
    """Who opened a socket, and with which password and session."""

    user_id: int
    password_hash: str = field(repr=False)
    session_key: str = field(repr=False)


def still_allowed(feed: Feed, logins: Collection[Login]) -> set[Login]:
    """Return the logins that would be given this feed now."""
    return {login for login, role in roles_of(feed.project.pk, logins).items() if role == feed.role}


def roles_of(project_id: int, logins: Collection[Login]) -> dict[Login, Role]:
    """Return the role that each login which still holds now acts in. It takes four queries, however many there are."""
    if not (project := Project.objects.filter(pk=project_id).first()):
        return {}
    ids, keys = {each.user_id for each in logins}, {each.session_key for each in logins}
    sessions = set(Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now()).values_list("pk", flat=True))
    roles = dict(Membership.objects.of(project).filter(user__in=ids).values_list("user", "role"))
    acting = {}
    for user in User.objects.filter(pk__in=ids, is_active=True):
        role = Role.ADMIN if user.is_superuser else roles.get(user.pk)
        if role:
            acting[user.pk, user.password] = acting_role(project, Role(role))
    current = (each for each in logins if each.session_key in sessions)
    return {each: held for each in current if (held := acting.get((each.user_id, each.password_hash))) is not None}
