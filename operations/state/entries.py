"""A state file while it is being read. What is read is taken out of it, so that what is left can be reported."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from django.db.models import Model
from pydantic import ValidationError

from operations.state.findings import Findings, brief
from operations.state.shapes import Shape

if TYPE_CHECKING:
    from operations.state.tables import Table


class Entry:
    """One object of the file. A key may have dots, for the objects within. Null counts as missing."""

    def __init__(self, path: str, source: dict[str, Any], findings: Findings) -> None:
        self.path, self.source, self.findings = path, source, findings

    def at(self, key: str) -> str:
        return ".".join(filter(None, (self.path, key)))

    def fail(self, key: str, message: str) -> None:
        self.findings.fail(self.at(key), message)

    def note(self, key: str, message: str) -> None:
        self.findings.note(self.at(key), message)

    def raw(self, key: str, *, take: bool = False) -> Any:
        holder = self.source
        if "." in key:
            *outer, key = key.split(".")
            for depth, name in enumerate(outer, 1):
                inner = holder.get(name)
                if not isinstance(inner, dict):
                    if holder.pop(name, None) is not None:
                        self.fail(".".join(outer[:depth]), "It must be an object.")
                    return None
                holder = inner
        return holder.pop(key, None) if take else holder.get(key)

    def peek(self, key: str, shape: Shape, default: Any = None) -> Any:
        return self.checked(key, self.raw(key), shape, default)

    def take(self, key: str, shape: Shape, default: Any = None) -> Any:
        return self.checked(key, self.raw(key, take=True), shape, default)

    def checked(self, key: str, value: Any, shape: Shape, default: Any = None) -> Any:
        try:
            return default if value is None else shape(value)
        except ValidationError as invalid:
            error = invalid.errors(include_input=False, include_url=False)[0]
            self.fail(key + _within(value, error["loc"], is_missing=error["type"] == "missing"), _said(error["msg"]))
            return default

    def entries(self, key: str, *, take: bool = False) -> list["Entry"]:
        """Return the objects of a list. An empty object may stand for an empty list."""
        listed, found = self.raw(key, take=take), []
        if listed not in (None, {}) and not isinstance(listed, list):
            self.fail(key, "It must be a list.")
            return []
        for index, item in enumerate(listed or ()):
            if isinstance(item, dict):
                found.append(Entry(f"{self.at(key)}[{index}]", item, self.findings))
            else:
                self.fail(f"{key}[{index}]", "It must be an object.")
        return found


def _within(value: Any, location: tuple[int | str, ...], *, is_missing: bool) -> str:
    """Pydantic's location also names the members of a union, which are no part of the file."""
    path = ""
    for index, key in enumerate(location, 1):
        if isinstance(value, list) and isinstance(key, int) and key < len(value):
            value, path = value[key], f"{path}[{key}]"
        elif isinstance(value, dict) and (key in value or (is_missing and index == len(location))):
            value, path = value.get(key), f"{path}.{brief(key)}"
    return path


def _said(message: str) -> str:
    return message.removeprefix("Value error, ").removesuffix(".")[:500] + "."


class Row(Entry):
    """An entry that becomes a row of the database."""

    def __init__(self, table: "Table", entry: Entry, values: dict[str, Any]) -> None:
        super().__init__(entry.path, entry.source, entry.findings)
        self.table, self.label, self.pk = table, "", 0
        self.values = values
        """By column. A `Row` stands for its id, and a function is called once the tables before this one are stored."""
        self.children: dict[str, list[Row]] = {}
        self.links: dict[str, list[Row]] = {}
        self.facts: dict[str, Any] = {}
        """What a column has read for a later pass, and is not stored."""
        self.is_dropped = False
        self.index = 0

    def __getitem__(self, column: str) -> Any:
        return self.values[column] if column in self.values else self.table.field(column).get_default()

    @property
    def rank(self) -> tuple[int, int]:
        """Rows are stored in the order of their ids' numbers, which is the order in which they were once made."""
        number = self.label.removeprefix(f"{self.table.prefix}_") if self.table.prefix else ""
        return int(number) if number.isascii() and number.isdecimal() else 10**200, self.index

    def drop(self, reason: str) -> None:
        self.is_dropped = True
        self.note("", f"Left out: {reason}")


class Loaded:
    """A file's rows, none of them stored yet."""

    def __init__(self, document: dict[str, Any], findings: Findings) -> None:
        self.root, self.findings = Entry("", document, findings), findings
        self.files: dict[str, bytes] = {}
        self.used_files: set[str] = set()
        self.listed: set[str] = set()
        """The paths of the tables that the file has, even if empty."""
        self.labels: dict[type[Model], dict[str, Row | None]] = defaultdict(dict)
        """None for an id that several rows have."""
        self._rows: dict[type[Model], list[Row]] = defaultdict(list)

    def rows(self, model: type[Model]) -> list[Row]:
        return [row for row in self._rows[model] if not row.is_dropped]

    def add(self, table: "Table", entry: Entry, **values: Any) -> Row:
        row, rows = Row(table, entry, table.fixed | values), self._rows[table.model]
        row.index = len(rows)
        rows.append(row)
        return row

    def make(self, table: "Table", cause: Entry, **values: Any) -> Row:
        """Add a row that the file implies. What goes wrong with it is told of `cause`."""
        return self.add(table, Entry(cause.path, {}, self.findings), **values)

    def find(self, model: type[Model], label: str, entry: Entry, key: str) -> Row | None:
        labels = self.labels[model]
        if label not in labels:
            entry.fail(key, f"Broken link: {model._meta.verbose_name} {brief(label)} not found")
        elif labels[label] is None:
            entry.note(key, "Left out: several items have that id.")
        return labels.get(label)

    def file(self, name: str, entry: Entry, key: str) -> bool:
        """Say whether the state brings this file."""
        if name not in self.files:
            entry.note(key, "Left out: the file that it names is not in `files`.")
            return False
        self.used_files.add(name)
        return True
