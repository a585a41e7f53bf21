"""Paths, and reading a file. The only files that a test can read are those that it has downloaded."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.model.values import Pattern
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Comparison,
    Download,
    Reading,
    RuntimeValue,
    Symbolic,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder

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
        if call.name in ("read_text", "open"):
            return _read(call, self)
        raise call.unknown()


TEMPORARY = FilePath((None,))


@dataclass(frozen=True)
class _Content(Symbolic):
    """An open file, or its text."""

    download: Download

    def call(self, call: Invocation) -> RuntimeValue:
        if call.name in ("read", "to_string", "close"):
            _check_encoding(call)
            return self
        return NotImplemented

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return builder.compute_at(self.download.draft, "read_download_text", [], "content")

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        builder = call.builder
        is_search = comparison.relation == ("matches" if isinstance(comparison.right, Pattern) else "contains")
        if not is_search or builder.latest_download is not self.download.draft:
            return False
        page, wanted = self.download.draft.subject.page, call.value(comparison.right)
        builder.add_beside("download_contains", page, [wanted], negated=comparison.negated)
        return True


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
    "pathlib.Path": lambda call: path_of(*call.arguments),
}
