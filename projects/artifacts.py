"""A project's files. Each is named by its content, so one picture is stored once however often it is used."""

import hashlib
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from engine.looks import Photo
from projects.models import Project


def artifact_path(project: Project, name: str) -> str:
    return f"{project.pk}/{name[:2]}/{name}"


def store(project: Project, data: bytes, suffix: str = "") -> str:
    name = hashlib.sha256(data).hexdigest() + suffix
    if not default_storage.exists(artifact_path(project, name)):
        default_storage.save(artifact_path(project, name), ContentFile(data))
    return name


def read(project: Project, name: str) -> bytes:
    with default_storage.open(artifact_path(project, name)) as file:
        return bytes(file.read())


def size(project: Project, name: str) -> int:
    return default_storage.size(artifact_path(project, name))


def store_photo(project: Project, photo: Photo | None) -> dict[str, Any]:
    """Return what a model's `photo` field holds: the file's name, its size and the element's box, or nothing."""
    if photo is None:
        return {}
    return {"name": store(project, photo.jpeg, ".jpg"), "width": photo.width, "height": photo.height, "box": photo.box}
