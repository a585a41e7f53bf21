"""`project_metadata` and `configuration`, which are the project's own row."""

from importlib.metadata import version

from django.db.models import Max

from bdd.export.frameworks import Framework
from bdd.models import Publication
from execution.models import Lane, Run
from operations.state.tables import Written
from operations.state.writer import Writer
from projects.configuration import as_configuration
from projects.models import AuditEvent, Project

ORIGIN = {
    "created_at": "created_at",
    "created_by": "created_by",
    "framework_version": "created_with",
    "sample": "sample",
}
"""The keys that an import gives to the project, and their columns."""
CARRIED = ("name", "uuid", "overrides", *ORIGIN.values())
LEFT_OUT = {
    "slug": "The file goes into the project that is named on import.",
    "archived_at": "An archived project takes no import, and one that has just been imported is in use.",
    "digest_key": "It is a secret.",
}
OF_THE_INSTALLATION = ("framework_type", "last_modified", "project_root", "dependencies")
"""Keys that say where a file was written, and so are expected to change."""


def project_metadata(out: Writer) -> Written:
    project, publication = out.project, out.all(Publication).first()
    changes = out.all(AuditEvent).aggregate(at=Max("at")), out.all(Run).aggregate(at=Max("finished_at"))
    return {
        "project_name": project.name,
        "project_id": str(project.uuid),
        **{key: getattr(project, name) for key, name in ORIGIN.items()},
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


def configuration(out: Writer) -> Written:
    return configuration_of(out.project)


def configuration_of(project: Project) -> Written:
    return as_configuration(project.settings, dict(Lane.objects.of(project).values_list("name", "tags")))
