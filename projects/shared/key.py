"""Keeps a machine with another secret key out of a shared database, where nobody could read what it wrote.

Every project holds something encrypted, so the oldest stands witness for the key.
"""

from django.conf import settings
from django.db import connection

from projects.access import DEFAULT_PROJECT, project_named
from projects.encryption import decrypt
from projects.errors import Refused
from projects.models import Project
from projects.shared.locks import exclusively


def require_shared_key(*, stays: bool) -> None:
    """A process that `stays` cannot leave it to a later one to make the first project, and so to choose the key."""
    if connection.vendor != "postgresql":
        return
    if stays and not Project.objects.exists():
        with exclusively("first-project"):
            project_named(DEFAULT_PROJECT, create=True)
    if witness := Project.objects.order_by("pk").values_list("digest_key", flat=True).first():
        try:
            decrypt(witness)
        except Refused:
            raise Refused(
                f"This machine's secret key, from {settings.PACTS_KEY_FILE or 'PACTS_SECRET_KEY'}, is not the one that"
                " this database is encrypted with. Give every machine the same PACTS_SECRET_KEY. If the first had none,"
                " its key is in secret.key in its PACTS_HOME."
            ) from None
