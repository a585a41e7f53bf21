"""Declares how a model stands in the file. A key is part of the format, and stays when its column is renamed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    from operations.state.entries import Loaded, Row
    from operations.state.writer import Writer

Stored = dict[str, Any]
"""A row of the database, by column."""
Written = dict[str, Any]
"""An object of the file."""


class Column:
    """Carries some of a model's columns as one or more keys."""

    key = ""
    fields: tuple[str, ...] = ()

    def bind(self, table: "Table") -> None:
        self.table = table

    def fill(self, rows: Sequence[Stored], entries: Sequence[Written], out: "Writer") -> None:
        """Override it to fetch something for many rows at once."""
        for row, entry in zip(rows, entries, strict=True):
            put(entry, self.key, self.write(row, out))

    def write(self, row: Stored, out: "Writer") -> Any:
        raise NotImplementedError

    def read(self, row: "Row", state: "Loaded") -> None:
        """Take its keys from `row`, and set its `values`. Every row of the file already has its id."""


@dataclass(eq=False)
class Table:
    model: type[models.Model]
    columns: Sequence[Column]
    id_key: str = ""
    prefix: str = ""
    """Its ids are this and a number, unless `id_field` gives them."""
    id_field: str = ""
    where: models.Q = default(default_factory=models.Q)
    """Which of the model's rows stand here."""
    fixed: dict[str, Any] = default(default_factory=dict)
    """The values that follow from standing here."""
    order: tuple[str, ...] = ("id",)
    left_out: Mapping[str, str] = default(default_factory=dict)
    """The columns that are not carried, each with the reason."""

    def __post_init__(self) -> None:
        for column in self.columns:
            column.bind(self)

    def field(self, name: str) -> "models.Field[Any, Any]":
        found = self.model._meta.get_field(name)
        assert isinstance(found, models.Field)
        return found

    @property
    def children(self) -> list["Nested"]:
        return [column for column in self.columns if isinstance(column, Nested)]

    def with_children(self) -> Iterator["Table"]:
        yield self
        for nested in self.children:
            yield from nested.inner.with_children()


class Nested(Column):
    """The rows of another table that belong to this one. Their order in the list may be their `position`."""

    def __init__(self, key: str, inner: Table, by: str, *, position: str = "") -> None:
        self.key, self.inner, self.by, self.position = key, inner, by, position

    def fill(self, rows: Sequence[Stored], entries: Sequence[Written], out: "Writer") -> None:
        lists: dict[int, list[Written]] = {}
        for row, entry in zip(rows, entries, strict=True):
            entry[self.key] = lists[row["id"]] = []
        own = out.rows(self.inner).filter(**{f"{self.by}__in": list(lists)})
        ordered = own.order_by(self.by, self.position, "id") if self.position else own
        for row, entry in out.pairs(self.inner, ordered, self.by):
            lists[row[self.by]].append(entry)


class Summary(Column):
    """Keys that are worked out from the rest. An import does not read them, but reports those that no longer hold."""

    def __init__(self, summarise: Callable[[Sequence[Stored], "Writer"], Iterator[Written]]) -> None:
        self.summarise = summarise

    def fill(self, rows: Sequence[Stored], entries: Sequence[Written], out: "Writer") -> None:
        for entry, summary in zip(entries, self.summarise(rows, out), strict=True):
            for key, value in summary.items():
                put(entry, key, value)


def put(entry: Written, key: str, value: Any) -> None:
    """A key may have dots, for the objects within."""
    if "." in key:
        *outer, key = key.split(".")
        for name in outer:
            entry = entry.setdefault(name, {})
    entry[key] = value
