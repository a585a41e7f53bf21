"""Turns a recording into steps. A file is only ever parsed, never run.

A format is a module with `parse(Upload) -> ParsedFile`. Programming languages lower their syntax to the tree in
`tree`, and `reader` turns that tree into tests.
"""

import re
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from recordings.formats.advice import advise
from recordings.formats.limits import MAX_BYTES, too_deep
from recordings.formats.other_tools import refuse_other_tool
from recordings.formats.parsed import Flows, ParsedFile, Rewordings, Unreadable, Upload

__all__ = ["MAX_BYTES", "SUFFIXES", "ParsedFile", "Unreadable", "check", "is_english", "is_recording", "parse"]


class _Format(NamedTuple):
    module: str
    sign: str
    """A pattern for the text of a file that is meant as a recording, even a broken one."""
    names: str = "(?!)"
    """A pattern for the names that only such files have, without the extension."""
    may_lack_sign: bool = True
    """Whether a file without either is still a recording if steps can be read from it."""
    never: str = "(?!)"
    """A pattern for the names of files that are documents, whatever they say."""


_PYTHON = _Format(
    "python",
    r"^[ \t]*+(?:async )?def +(?:test|run\(playwright)|^with sync_playwright",
    r"test_.*|.*_test",
)
_JAVASCRIPT = _Format(
    "javascript",
    r"""^[ \t]*+(?:test|it)(?:\.(?:only|skip|fixme|describe))? *\(\s*+['"`]|^\(async \(\) =>""",
    r".*\.(?:spec|test|cy)",
)
_ENGLISH = _Format(
    "english",
    r"(?i)^[ \t>*+|-]*+(?:(?:step )?\d++[.):| ]++)?(?:(?:given|when|then|and) )?(?:i |(?:the )?user )?"
    r"(?:(?:click|tap|hover|verify|should see|go to|navigate to|log in as)s? |(?:type|enter|fill|choose|select)s? "
    r".{1,200} (?:into|in|with|from|as) )|\| *+(?:click|fill) *+(?:\||$)"
    r"|^[ \t#*]*+flow: .*\n++[ \t]*+(?:\d++[.)]|[-*]) ",
    may_lack_sign=False,
    never=r"(?:readme|changelog|changes|contributing|licen[cs]e|install|notes|todo)\b.*",
)
_JSON_STEPS = _Format(
    "english", r'"(?:element|intent|action)"\s*+:\s*+"|"steps"\s*+:\s*+\[\s*+"|\A\s*+\[\s*+"[^"]* ', may_lack_sign=False
)
_FORMATS = {
    ".py": _PYTHON,
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"), _JAVASCRIPT),
    ".java": _Format("java", r"@Test\b|\btry *\(Playwright\b"),
    ".cs": _Format("csharp", r"\[(?:Test|TestMethod|Fact|Theory)\b|^using var playwright\b"),
    ".jsonl": _Format("jsonl", r'"(?:browserName|pageGuid|pageAlias)"'),
    ".json": _Format("chrome", r'"(?:assertedEvents|offsetX|setViewport)"|"type"\s*+:\s*+"navigate"'),
    ".side": _Format("selenium", ""),
    ".feature": _Format("gherkin", ""),
    ".txt": _ENGLISH,
    ".md": _ENGLISH,
}
SUFFIXES = tuple(_FORMATS)
"""In lower case. A file's own extension may be in any."""


def parse(name: str, data: bytes, flows: Flows | None = None, rewordings: Rewordings | None = None) -> ParsedFile:
    """Return the tests in the file, or raise `Unreadable`."""
    check(name, data)
    text = decode(data)
    kind = _format_of(name, text).module
    if kind in ("python", "javascript", "java", "csharp"):
        refuse_other_tool(text)
    module = import_module(f"{__name__}.{kind}")
    return advise(module.parse(Upload(text, _suffix(name), flows, rewordings)))


def is_english(name: str, data: bytes) -> bool:
    return _suffix(name) in _FORMATS and module_of(name, data) == "english"


def module_of(name: str, data: bytes) -> str:
    return _format_of(name, data.decode(errors="ignore")).module


def suffixes_of(module: str) -> list[str]:
    return [suffix for suffix, kind in _FORMATS.items() if kind.module == module]


def _format_of(name: str, text: str) -> _Format:
    """Steps in JSON share their extension with Chrome's Recorder."""
    kind = _FORMATS[_suffix(name)]
    is_steps = kind.module == "chrome" and re.search(_JSON_STEPS.sign, text.lstrip("\ufeff"))
    return _JSON_STEPS if is_steps and not re.search(f'{kind.sign}|"selectors"', text) else kind


def check(name: str, data: bytes, endings: tuple[str, ...] = ()) -> None:
    """Raise `Unreadable` for what can be refused without parsing, which is quick enough to do during an upload.

    `endings` are those that custom parsers take.
    """
    if _suffix(name) not in _FORMATS and not name.lower().endswith(endings):
        raise Unreadable(1, f"This kind of file is not a recording. Use one of {', '.join(SUFFIXES)}, or a zip.")
    check_size(data)
    text = decode(data)
    if "\0" in text:
        raise _not_text(text.count("\n", 0, text.index("\0")) + 1)
    if not text.strip():
        raise Unreadable(1, "The file is empty.")


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(1, f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")


def is_recording(name: str, data: bytes) -> bool:
    """Whether a file that was found in a folder or a zip is meant as one. If so it is imported, and may then fail."""
    if not (kind := _FORMATS.get(_suffix(name))) or re.fullmatch(kind.never, PurePath(name).stem, re.IGNORECASE):
        return False
    # A test that was saved in the wrong encoding is still a test.
    text = data.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", errors="ignore")
    if re.fullmatch(kind.names, PurePath(name).stem, re.IGNORECASE) or re.search(kind.sign, text, re.MULTILINE):
        return True
    try:
        return kind.may_lack_sign and bool(parse(name, data))
    except Unreadable as error:
        # What is nested too deeply to read cannot be told from a recording.
        return error.message == too_deep(error.line).message


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def decode(data: bytes) -> str:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error.object.count(b"\n", 0, error.start) + 1) from None


def _not_text(line: int) -> Unreadable:
    return Unreadable(line, "The file is not UTF-8 text. If it is a recording, save it again as UTF-8.")
