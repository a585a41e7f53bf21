"""A line's words, with each quotation and variable set aside so that the grammar cannot look inside it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.model.values import Pattern, Template, Value, Variable
from recordings.formats.english.json_literals import JSON_START, json_span
from recordings.formats.text_values import Text, joined, pieces_of

Pieces = tuple[str | Variable, ...]
Row = Mapping[str, Pieces]
"""The cells of a row of test data, by the `key` of their column."""

MAX_LENGTH = 4_000
HELD = "[\ue000-\uf8ff]"
"""One character stands for each thing that is set aside."""

_PLACEHOLDER = (
    r"\$\{(?P<variable>[^{}:]{1,100})(?::-(?P<default>[^{}]{0,200}))?\}|\{\{ *(?P<doubled>\w[\w .-]{0,99}?) *\}\}"
    r"|\{(?P<braced>\w[\w .-]{0,99})\}|<(?P<angled>\w[\w .-]{0,99})>|(?<![\w$])\$(?P<bare>[A-Za-z_]\w{0,99})"
)
_QUOTATION = (
    r"""(?<!\w)(?:["“”„](?P<double>(?:\\"|.)*?)["“”](?!\w)|['‘‚](?P<single>.*?)['’‘](?!\w)"""
    r"|«\s?(?P<angle>[^«»]*?)\s?»|`(?P<code>[^`]*)`|\*\*(?P<bold>[^*]+)\*\*(?!\w))"
)
_JSON = re.compile(JSON_START)
_SET_ASIDE = re.compile(f"{_QUOTATION}|{_PLACEHOLDER}|{HELD}")


class Unclear(Exception):
    """A line is not understood. The argument says how to put it, and never quotes the line."""


class _Held(NamedTuple):
    pieces: Pieces
    opening: str = ""
    closing: str = ""
    source: str = ""
    """A quotation's or JSON's text, with its placeholders as they were written."""


def key(name: str) -> str:
    """Return what the spellings of a column's or a remembered value's name have in common."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def placeholders(line: str) -> Iterator[str]:
    return (key(_name(found)) for found in re.finditer(_PLACEHOLDER, line[:MAX_LENGTH]))


def _name(found: re.Match[str]) -> str:
    return next(filter(None, found.group("variable", "doubled", "braced", "angled", "bare"))).strip()


@dataclass
class Wording:
    row: Mapping[str, Pieces] = field(default_factory=dict)
    """The cells of the row of data that the test is being read for, by `key`."""
    remembered: Collection[str] = ()
    _held: list[_Held] = field(default_factory=list)

    def hide(self, line: str) -> str:
        if len(line) > MAX_LENGTH:
            raise Unclear(f"The line is too long: the limit is {MAX_LENGTH:,} characters.")
        words, start = "", 0
        set_aside: list[tuple[int, int]] | None = None
        for opening in _JSON.finditer(line):
            if opening.start() < start:
                continue
            set_aside = (
                set_aside if set_aside is not None else [each.span() for each in _SET_ASIDE.finditer(line, start)]
            )
            is_inside = any(first < opening.start() < end for first, end in set_aside)
            if not is_inside and (span := json_span(line, opening.start())):
                words += _SET_ASIDE.sub(self._hide, line[start : opening.start()])
                words, start = words + self._hold(_Held(self.pieces(span[0]), source=span[0])), span[1]
                set_aside = None
        return " ".join((words + _SET_ASIDE.sub(self._hide, line[start:])).split())

    def source(self, words: str) -> str:
        """Return the one quotation or JSON that `words` is, as it was written."""
        return self._held[ord(words.strip()) - 0xE000].source

    def quote(self, text: str) -> str:
        """Set aside all of `text`, as if it stood in quotes."""
        return self._hold(_Held(self.pieces(text), source=text))

    def hold(self, text: Text) -> str:
        """Set aside a value that has been worked out, as if a variable stood in its place."""
        return self._hold(_Held(pieces_of(text)))

    def text(self, words: str) -> Text:
        """Return what the hidden `words` stand for. Quotes around all of them are not part of it."""
        held = [self._held[ord(c) - 0xE000] if re.match(HELD, c) else _Held((c,)) for c in words.strip()]
        if len(held) == 1:
            return joined(*held[0].pieces)
        return joined(*(piece for each in held for piece in (each.opening, *each.pieces, each.closing)))

    def has_quotes(self, words: str) -> bool:
        return any(self._held[ord(each) - 0xE000].opening for each in re.findall(HELD, words))

    def bound(self, value: Value) -> Value:
        """Fill in the placeholders of a value that was read as Gherkin."""
        return value if isinstance(value, Pattern) else self.filled(value)

    def filled(self, value: Text) -> Text:
        pieces: Pieces = ()
        for piece in value.pieces if isinstance(value, Template) else (value,):
            pieces += self.pieces(piece) if isinstance(piece, str) else self.row.get(key(piece.name), (piece,))
        return joined(*pieces)

    def pieces(self, text: str, escape: Callable[[str], str] = str) -> Pieces:
        """Fill in the placeholders. `escape` is given the text of each cell of test data."""
        pieces: list[str | Variable] = []
        start = 0
        for found in re.finditer(rf"\\(?=\$\{{)..|{_PLACEHOLDER}", text):
            meant = ("${",) if found[0].startswith("\\") else self._meaning(found, quoted=True)
            meant = meant and tuple(escape(each) if isinstance(each, str) else each for each in meant)
            pieces += [text[start : found.start()], *((found[0],) if meant is None else meant)]
            start = found.end()
        return (*pieces, text[start:])

    def _hold(self, held: _Held) -> str:
        self._held.append(held)
        return chr(0xE000 + len(self._held) - 1)

    def _hide(self, found: re.Match[str]) -> str:
        if (kind := found.lastgroup) is None:
            return self._hold(_Held((found[0],)))
        if (
            kind == "bold"
            and fits(r"/.*/", found[kind])
            and has("mock|stub|intercept|block|delay|requests?", found.string)
        ):
            return found[0]  # It is a pattern of addresses, as in **/api/**.
        if kind not in ("double", "single", "angle", "code", "bold"):
            meant = self._meaning(found, quoted=False)
            return found[0] if meant is None else self._hold(_Held(meant))
        pieces = self.pieces(source := found[kind].replace('\\"', '"'))
        marks = found.string[found.start() : found.start(kind)], found.string[found.end(kind) : found.end()]
        return self._hold(_Held(pieces, *(("", "") if kind in ("code", "bold") else marks), source))

    def _meaning(self, found: re.Match[str], *, quoted: bool) -> Pieces | None:
        """Only ${NAME} and {{NAME}} are always variables. The other forms also occur in ordinary text."""
        name = _name(found)
        if key(name) in self.row:
            return self.row[key(name)]
        if key(name) in self.remembered:
            return (Variable(name=key(name)),)
        is_constant = not quoted and re.fullmatch(r"[A-Z][A-Z0-9_]+", name)
        if found["variable"] or found["doubled"] or is_constant:
            return (Variable(name=name, default=found["default"]),)
        is_whole = not quoted or (self.row and found[0] == found.string)
        if is_whole and not found["bare"]:
            raise Unclear(
                "This placeholder is not a column of the test's data, nor a value that it remembered. "
                "Write a project variable as ${NAME}, and put plain text in quotes."
            )
        return None


def is_quoted(words: str) -> bool:
    return bool(re.fullmatch(HELD, words.strip()))


def fits(pattern: str, words: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, words, re.IGNORECASE)


def has(pattern: str, words: str) -> bool:
    return bool(re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", words, re.IGNORECASE))
