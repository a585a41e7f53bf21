"""Brings a document of an earlier version of the format up to this one. The file itself is never changed."""

import re
from typing import Any

from operations.state.findings import Finding, Invalid, brief

VERSION = "2.0.0"
CORE_SECTIONS = (
    *("project_metadata", "agent_registry", "recording_index", "bdd_registry"),
    *("component_library", "execution_log", "skills_index", "configuration"),
)


def upgrade(document: dict[str, Any]) -> str:
    """Return the version that it had."""
    given = document.pop("schema_version", None)
    if not isinstance(given, str) or not re.fullmatch(r"[0-9]{1,6}\.[0-9]{1,6}\.[0-9]{1,6}", given):
        is_of_a_run = "project_metadata" not in document and "tests" in document
        hint = " This looks like the state.json of one run, which cannot be imported." * is_of_a_run
        raise Invalid([Finding("schema_version", f'A state file gives its version, such as "{VERSION}".{hint}')])
    if _parts(given) > _parts(VERSION):
        raise Invalid([Finding("schema_version", f"{given} is newer than {VERSION}. Upgrade PACTS to import it.")])
    if _parts(given)[0] == 0:
        raise Invalid([Finding("schema_version", f"There is no version {brief(given)}. The first is 1.0.0.")])
    if _parts(given)[0] == 1:
        _from_1(document)
    return given


def _parts(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def _from_1(document: dict[str, Any]) -> None:
    """Version 1 has neither agents nor skills, and its index is only the recordings: in a list, or by their ids."""
    index = document.pop("recording_index" if "recording_index" in document else "recordings", {})
    if isinstance(index, list):
        index = {"recordings": index}
    elif isinstance(index, dict) and "recordings" not in index:
        parts = ("deduplication_map", "ingestion_log")
        index = {name: index.pop(name) for name in parts if name in index} | {"recordings": index}
    if isinstance(index, dict) and isinstance(by_id := index["recordings"], dict):
        index["recordings"] = [
            {"recording_id": label} | each if isinstance(each, dict) else each for label, each in by_id.items()
        ]
    document["recording_index"] = index
    for name in CORE_SECTIONS[1:]:
        document.setdefault(name, {})
