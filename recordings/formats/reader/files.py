"""Paths, and reading a file. The only files that a test can read are those that it has downloaded."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pydantic import JsonValue

from engine.model.values import Pattern, Template
from recordings.formats import tree
from recordings.formats.reader.arithmetic import Number
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Closure,
    Comparison,
    Download,
    Reading,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import Split
from recordings.formats.reader.symbolic import Symbolic

_UTF_8 = ("utf8", "utf-8", "utf-8-sig", "r")


@dataclass(frozen=True)
class FilePath(Symbolic):
    parts: tuple[RuntimeValue, ...]
    """Texts, a download for its own file, and None for a temporary folder."""

    def operate(self, builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
        return path_of(left, right) if sign == "/" else COMPUTED

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return "/".join(map(str, self.parts)) if all(isinstance(part, str) for part in self.parts) else COMPUTED

    def stringified(self, builder: StepBuilder) -> RuntimeValue:
        return self

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name in ("exists", "is_file"):
            return _Exists(_read(call, self))
        if call.name in ("read_text", "open"):
            return _read(call, self)
        raise call.unknown()


TEMPORARY = FilePath((None,))


@dataclass(frozen=True)
class _Content(Symbolic):
    """An open file, or its text."""

    download: Download
    is_trimmed: bool = False

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name in ("read", "to_string", "close"):
            _check_encoding(call)
            return self
        if call.name in ("trim", "strip") and not call.arguments:
            return replace(self, is_trimmed=True)
        if call.name == "splitlines" or (call.name == "split" and call.arguments == ["\n"]):
            return _Lines(self, are_countable=self.is_trimmed or call.name == "splitlines")
        return NotImplemented

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        text = builder.compute_at(self.download.draft, "read_download_text", [], "content")
        return builder.trimmed(text) if self.is_trimmed else text

    def count_rows(self, builder: StepBuilder, *, with_header: bool) -> Number:
        options: dict[str, JsonValue] = {"header": True} if with_header else {}
        return Number(
            builder.compute_at(self.download.draft, "read_download_row_count", [], "rows", options), is_whole=True
        )

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        builder = call.builder
        is_search = comparison.relation == ("matches" if isinstance(comparison.right, Pattern) else "contains")
        if (
            not is_search
            or (self.is_trimmed and comparison.relation == "matches")
            or builder.latest_download is not self.download.draft
        ):
            return False
        page, wanted = self.download.draft.subject.page, call.value(comparison.right)
        builder.add_beside("download_contains", page, [wanted], negated=comparison.negated)
        return True


@dataclass(frozen=True)
class _Exists(Symbolic):
    content: _Content

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        """The download's own step has checked that."""
        is_true = comparison.relation == "holds" or (comparison.relation == "equals" and comparison.right is True)
        return is_true and not comparison.negated


@dataclass(frozen=True)
class _Lines(Symbolic):
    content: _Content
    are_countable: bool
    """No empty line at the end is among them, which a count of rows would leave out."""

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return self.content.count_rows(builder, with_header=True) if self.are_countable else COMPUTED

    def item(self, builder: StepBuilder, key: RuntimeValue) -> RuntimeValue:
        text = self.content.as_text(builder)
        is_from_start = isinstance(key, int) and key >= 0
        return Split(text, "\n").item(builder, key) if isinstance(text, Template) and is_from_start else COMPUTED


@dataclass(frozen=True)
class _Records(Symbolic):
    """The rows of `csv.DictReader`, or with a column that column's cells."""

    content: _Content
    column: str = ""

    def size(self, builder: StepBuilder) -> RuntimeValue:
        return self.content.count_rows(builder, with_header=False)

    def call(self, call: Invocation) -> RuntimeValue:
        match call.name, call.arguments:
            case "map", [
                Closure(tree.Function(_, (row,), (tree.Return(_, tree.Index(owner, tree.Constant(str(column)))),)))
            ] if owner == row.target and not self.column:
                return _Records(self.content, column)
        raise call.unknown()

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        download = self.content.download.draft
        if not self.column or comparison.relation != "contains" or call.builder.latest_download is not download:
            return False
        values = [self.column, call.text(comparison.right)]
        call.builder.add_beside("download_column_has", download.subject.page, values, negated=comparison.negated)
        return True


def _records(call: Invocation) -> _Records:
    content = call.instance(call.take("f"), _Content, "a downloaded file")
    call.finish()
    return _Records(content)


def path_of(*things: RuntimeValue) -> FilePath:
    parts: list[RuntimeValue] = []
    for thing in things:
        if isinstance(thing, FilePath):
            parts += thing.parts
        elif isinstance(thing, Reading):
            parts.append((thing.source, thing.method))
        else:
            parts.append(thing)
    if len(parts) > 50:
        raise Unconvertible("This path is too long.")
    return FilePath(tuple(parts))


def call_download(call: Invocation, download: Download) -> RuntimeValue:
    if call.name == "path":
        return FilePath((download,))
    if call.name == "save_as":
        call.builder.warn("The test checks that the file is downloaded, but does not save it to this path.")
        call.builder.saved_downloads.insert(0, (path_of(call.take("path")), download))
    elif call.name != "delete":
        raise call.unknown()
    return COMPUTED


def _check_encoding(call: Invocation) -> None:
    call.spread_options()
    call.ignore(["newline"])
    if any(
        not isinstance(each, str) or each.lower() not in _UTF_8 for each in (*call.arguments, *call.options.values())
    ):
        raise Unconvertible("A downloaded file can be read only as UTF-8 text.")


def _read(call: Invocation, path: FilePath) -> _Content:
    _check_encoding(call)
    call.builder.spend(len(call.builder.saved_downloads))
    saved = (download for where, download in call.builder.saved_downloads if where == path)
    download = path.parts[0] if len(path.parts) == 1 and isinstance(path.parts[0], Download) else next(saved, None)
    if download is None:
        raise Unconvertible("A file can be read only if the test has downloaded it.")
    return _Content(download)


READERS = ("open", "fs.readFileSync", "fs.readFile", "fs.promises.readFile", "Files.read_string", "File.read_all_text")
HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(READERS, lambda call: _read(call, path_of(call.take("file")))),
    **dict.fromkeys(("fs.existsSync", "os.path.exists"), lambda call: _Exists(_read(call, path_of(call.take("path"))))),
    "csv.DictReader": _records,
    "pathlib.Path": lambda call: path_of(*call.arguments),
}
