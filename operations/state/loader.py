"""Reads a document's tables into rows, and links them by the ids that the file gives."""

import base64
import hashlib
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from operations.state.columns import FILE_NAME, MISSING
from operations.state.entries import Entry, Loaded, Row
from operations.state.findings import Findings, brief
from operations.state.layout import PLACES
from operations.state.sections.runs import ReqId
from operations.state.shapes import Shape
from operations.state.tables import Table
from operations.state.upgrades import CORE_SECTIONS

LABEL, NATURAL_LABEL = Shape(Annotated[str, Field(min_length=1, max_length=200)]), Shape(ReqId)


def load(document: dict[str, Any], findings: Findings) -> Loaded:
    state = Loaded(document, findings)
    for name in CORE_SECTIONS:
        if not isinstance(document.get(name), dict):
            findings.fail(name, "It must be an object." if name in document else "This section is missing.")
    findings.stop_if_wrong()
    _files(state)
    state.listed = {path for path in PLACES if state.root.raw(path) is not None}
    rows = [
        row
        for path, table in PLACES.items()
        for entry in state.root.entries(path, take=True)
        for row in _rows(table, entry, state, {})
    ]
    for row in rows:
        for column in row.table.columns:
            column.read(row, state)
    return state


def _rows(table: Table, entry: Entry, state: Loaded, place: dict[str, Any]) -> Iterator[Row]:
    row = state.add(table, entry, **place)
    if table.id_key:
        _label(row, state, is_nested=bool(place))
    yield row
    for nested in table.children:
        row.children[nested.key] = []
        for index, inner in enumerate(entry.entries(nested.key, take=True)):
            within = {nested.by: row} | ({nested.position: index} if nested.position else {})
            family = list(_rows(nested.inner, inner, state, within))
            row.children[nested.key].append(family[0])
            yield from family


def _label(row: Row, state: Loaded, *, is_nested: bool) -> None:
    """Items within different parents may share an id, as the first steps of two scenarios might."""
    table, labels = row.table, state.labels[row.table.model]
    if table.id_field and row.raw(table.id_key) is None:
        row.fail(table.id_key, MISSING)
    row.label = row.take(table.id_key, NATURAL_LABEL if table.id_field else LABEL, "")
    if table.id_field:
        row.values[table.id_field] = row.label
    if row.label in labels and not is_nested:
        row.fail(table.id_key, f"Another item already has the id {brief(row.label)}.")
    elif row.label:
        labels[row.label] = None if row.label in labels else row


def _files(state: Loaded) -> None:
    """A file is named by its content, so no name can lead anywhere else."""
    files = state.root.raw("files", take=True) or {}
    if not isinstance(files, dict):
        state.root.fail("files", "It must be an object.")
        return
    for name, content in files.items():
        try:
            data = base64.b64decode(content, validate=True)
        except (TypeError, ValueError):
            state.root.fail(f"files.{brief(name)}", "It must be text in Base64.")
            continue
        if re.fullmatch(FILE_NAME, name) and name.startswith(hashlib.sha256(data).hexdigest()):
            state.files[name] = data
        else:
            state.root.fail(f"files.{brief(name)}", "A file's name is the SHA-256 of its content, and its extension.")
