"""Decides which account a provider's word opens.

An account is found only by the issuer and subject that were connected to it, never by its name or e-mail address. A new
one takes an invitation.
"""

import hashlib
import re
from dataclasses import dataclass
from itertools import count
from typing import Any, Self

from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from pacts_web.signin.environment import PROVIDER
from pacts_web.signin.forms import RESERVED
from projects.audit import audit_installation
from projects.errors import Refused
from projects.models import Invitation
from projects.people.invitations import GONE, accept, open_invitations


@dataclass(frozen=True)
class Identity:
    key: str
    name: str
    verified_email: str

    @classmethod
    def of(cls, answers: dict[str, Any]) -> Self:
        """allauth has checked the ID token's issuer, audience and expiry, but not that the profile belongs to it."""
        token, profile = answers.get("id_token") or {}, answers.get("userinfo") or {}
        if not token.get("sub") or profile.get("sub", token["sub"]) != token["sub"]:
            raise Refused("The provider did not say clearly who you are.")
        # An address and the word that it is verified must come from the same answer.
        with_email = profile if "email" in profile else token
        email = str(with_email.get("email") or "")
        is_verified = with_email.get("email_verified") in (True, "true")
        name = str((token | profile).get("preferred_username") or email.partition("@")[0])
        # A subject is unique only to its issuer, which the operator may change.
        key = hashlib.sha256(repr((token["iss"], token["sub"])).encode()).hexdigest()
        return cls(key, name, email if is_verified and email.isprintable() and len(email) <= 254 else "")


@transaction.atomic
def account_for(identity: Identity, invitation_id: int | None) -> tuple[User, list[Invitation]]:
    """Return the account, made if need be, and the invitations that it has just accepted."""
    email = identity.verified_email.lower()
    # Compared here: a database may take other letters, such as a dotless i, for the same ones.
    invited = [
        each
        for each in open_invitations()
        if each.pk == invitation_id or (email and identity.verified_email.isascii() and each.email.lower() == email)
    ]
    if invitation_id and invitation_id not in (each.pk for each in invited):
        raise Refused(GONE)
    if known := SocialAccount.objects.filter(provider=PROVIDER, uid=identity.key).first():
        user: User = known.user
    elif invited:
        user = User.objects.create_user(_free_name(identity.name), identity.verified_email)
        audit_installation(user.username, "account.created", user, after={"invited_by": str(invited[0].invited_by)})
        connect(user, identity)
    else:
        raise Refused(
            "No account here is connected to that identity. Open your invitation’s link,"
            " or sign in with your password and connect it on your account’s page."
        )
    if not user.is_active:
        raise Refused("This account is deactivated.")
    for invitation in invited:
        accept(invitation, user)
    return user, invited


@transaction.atomic
def connect(user: User, identity: Identity) -> None:
    """It takes the place of any identity that the account had."""
    SocialAccount.objects.filter(user=user).delete()
    try:
        SocialAccount.objects.create(user=user, provider=PROVIDER, uid=identity.key)
    except IntegrityError:
        raise Refused("That identity is connected to another account.") from None
    audit_installation(user.username, "account.connected", user, after=identity.verified_email or identity.name or None)


def disconnect(user: User) -> None:
    if SocialAccount.objects.filter(user=user).delete()[0]:
        audit_installation(user.username, "account.disconnected", user)


def is_connected(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user).exists())


def _free_name(wanted: str) -> str:
    stem = re.sub(r"[^\w.@+-]", "", User.normalize_username(wanted))[:140] or "user"
    names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(
        name
        for name in names
        if name.casefold() != RESERVED and not User.objects.filter(username__iexact=name).exists()
    )
