"""Describes the call at a line of a source file, and reads that description back as calls."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath

from engine.model.sources import CallSite
from engine.redact.redaction import MASK
from healing.patches import javascript_syntax, python_syntax
from healing.patches.syntax import SourceCall, Span, Unpatchable

BOM = "\ufeff"
LINE_END = r"\r\n|\r|\n"


def is_source(path: str) -> bool:
    return _is_python(path) or PurePosixPath(path).suffix.lower() in javascript_syntax.DIALECTS


def _is_python(path: str) -> bool:
    return path.lower().endswith(".py")


class SourceFile:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines = lines = re.split(LINE_END, text.removeprefix(BOM))
        self._outline = python_syntax.Outline(lines) if _is_python(path) else javascript_syntax.Outline(path, lines)
        self._imports_re = any(re.match(r"import (?:\w+, *)*re *(?:[,#]|$)", line) for line in lines)

    def call_site(self, line: int, column: int = 0) -> CallSite | None:
        found = self._outline.around(line, column) if 1 <= line <= len(self.lines) else None
        if found is None:
            return None
        own = self.lines[found.first_line - 1 : found.last_line]
        starts = (at for at, text in enumerate(self.lines) if text == own[0])
        alike = [at + 1 for at in starts if self.lines[at : at + len(own)] == own]
        quotes = self._outline.quotes
        return CallSite(
            path=self.path,
            line=line,
            column=column,
            text="\n".join(own),
            first_line=found.first_line,
            occurrence=alike.index(found.first_line),
            occurrences=len(alike),
            block=found.block,
            quote="'" if quotes.count("'") > quotes.count('"') else '"',
            is_async=found.is_async,
            imports_re=self._imports_re,
            page=found.page,
        )


@dataclass(frozen=True, eq=False)
class Statement:
    """The statement that holds a call site. It is the same one for every call in it, and after it has moved."""

    site: CallSite

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Statement) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        site = self.site
        # Masking can make different statements read the same.
        return site.path, site.text, site.first_line if MASK in site.text else site.occurrence

    @property
    def is_python(self) -> bool:
        return _is_python(self.site.path)

    @cached_property
    def calls(self) -> list[SourceCall]:
        """Empty if it cannot be parsed."""
        return _calls_in(self.site.path, self.site.text)

    def text(self, span: Span) -> str:
        return self.site.text[span.start : span.end]

    def nearest(self, calls: list[SourceCall]) -> list[SourceCall]:
        """Return those of the calls that the site's line and column point at, or else all of them."""
        text, site = self.site.text, self.site
        on_line = [each for each in calls if site.first_line + text.count("\n", 0, each.name_span.start) == site.line]
        columns = ((each, each.name_span.start - text.rfind("\n", 0, each.name_span.start)) for each in on_line)
        # Masking a secret shifts what follows it.
        at_column = [each for each, column in columns if column == site.column and MASK not in text]
        return at_column or on_line or calls


@lru_cache(maxsize=4096)
def _calls_in(path: str, text: str) -> list[SourceCall]:
    try:
        if _is_python(path):
            return python_syntax.calls_in(text)
        return javascript_syntax.calls_in(path, text) if is_source(path) else []
    except Unpatchable:
        return []
