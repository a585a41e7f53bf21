"""What a web server or a cluster of workers says when it starts without the other."""

from django.conf import settings
from django.core.files.storage import FileSystemStorage, storages
from django.db import connection

from pacts_web.terminal.output import note


def mind_the_artifacts() -> None:
    """Nothing fails when they differ: the pictures are just missing from the pages."""
    if connection.vendor == "postgresql" and isinstance(storages["default"], FileSystemStorage):
        note(
            f"Artifacts are kept in {settings.MEDIA_ROOT}. Unless the web server and every worker share that folder,"
            " give them all the same PACTS_STORAGE_URL."
        )
