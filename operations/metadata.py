"""What is known of a project as a whole, under the names that state.json gives it."""

from importlib.metadata import version
from typing import Any

from django.db.models import Max

from bdd.export.frameworks import Framework
from bdd.models import Publication
from execution.models import Run
from projects.models import AuditEvent, Project


def metadata_of(project: Project) -> dict[str, Any]:
    publication = Publication.objects.of(project).first()
    changes = (
        AuditEvent.objects.of(project).aggregate(at=Max("at")),
        Run.objects.of(project).aggregate(at=Max("finished_at")),
    )
    return {
        "project_name": project.name,
        "project_id": str(project.uuid),
        "created_at": project.created_at,
        "created_by": project.created_by,
        "framework_version": project.created_with,
        "framework_type": publication.framework if publication else Framework.BEHAVE.value,
        "last_modified": max([project.created_at, *(each["at"] for each in changes if each["at"])]),
        "project_root": None,
        "git_integration": {
            "enabled": publication is not None,
            "repository": publication and publication.remote,
            "current_branch": publication and publication.branch,
            "last_commit": (publication and publication.commit) or None,
        },
        "dependencies": {name: version(name) for name in ("pacts", "playwright", "django")},
    }
