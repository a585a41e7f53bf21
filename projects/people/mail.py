"""Sends an invitation by e-mail."""

import logging

from django.core.mail import send_mail

from projects.errors import Refused
from projects.models import Invitation, Role
from projects.people.invitations import DAYS

logger = logging.getLogger(__name__)


def send_invitation(invitation: Invitation, link: str) -> None:
    project = " ".join(invitation.project.name.split())
    body = (
        f"{invitation.invited_by} invites you to {project} in PACTS, with the {Role(invitation.role).word} role.\n\n"
        f"{link}\n\nThe link works once, for {DAYS} days.\n"
    )
    try:
        send_mail(f"Join {project} in PACTS", body, None, [invitation.email])
    except (OSError, ValueError) as error:
        logger.warning("An invitation could not be sent: %r", error)
        raise Refused("The e-mail could not be sent, so pass the link on yourself. The server's log has why.") from None
