"""Turns a recording into steps. A file is only ever parsed, never run.

A format is a module with `parse(Upload) -> ParsedFile`. Programming languages lower their syntax to the tree in
`tree`, and `reader` turns that tree into tests.
"""

from importlib import import_module
from pathlib import PurePath

from recordings.formats.advice import advise
from recordings.formats.limits import MAX_BYTES
from recordings.formats.parsed import Flows, ParsedFile, Unreadable, Upload

__all__ = ["MAX_BYTES", "SUFFIXES", "ParsedFile", "Unreadable", "check", "parse"]

_FORMATS = {
    ".py": "python",
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"), "javascript"),
    ".java": "java",
    ".cs": "csharp",
    ".jsonl": "jsonl",
    ".json": "chrome",
    ".side": "selenium",
    ".feature": "gherkin",
}
SUFFIXES = tuple(_FORMATS)
"""In lower case. A file's own extension may be in any."""


def parse(name: str, data: bytes, flows: Flows | None = None) -> ParsedFile:
    """Return the tests in the file, or raise `Unreadable`."""
    check(name, data)
    module = import_module(f"{__name__}.{_FORMATS[_suffix(name)]}")
    return advise(module.parse(Upload(_decode(data), _suffix(name), flows)))


def check(name: str, data: bytes) -> None:
    """Raise `Unreadable` for what can be refused without parsing, which is quick enough to do during an upload."""
    if _suffix(name) not in _FORMATS:
        raise Unreadable(1, f"This kind of file is not a recording. Use one of {', '.join(SUFFIXES)}.")
    if len(data) > MAX_BYTES:
        raise Unreadable(1, f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    text = _decode(data)
    if "\0" in text:
        raise _not_text(text.count("\n", 0, text.index("\0")) + 1)
    if not text.strip():
        raise Unreadable(1, "The file is empty.")


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def _decode(data: bytes) -> str:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error.object.count(b"\n", 0, error.start) + 1) from None


def _not_text(line: int) -> Unreadable:
    return Unreadable(line, "The file is not UTF-8 text. If it is a recording, save it again as UTF-8.")
