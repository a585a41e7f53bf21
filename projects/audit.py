"""Records who changed what."""

from typing import Any

from projects.models import AuditEvent, Project


def audit(
    project: Project, actor: str, action: str, subject: object, before: Any = None, after: Any = None, reason: str = ""
) -> None:
    AuditEvent.objects.create(
        project=project, actor=actor, action=action, subject=str(subject), before=before, after=after, reason=reason
    )
