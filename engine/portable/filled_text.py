"""Text that knows which of its parts came from variables, so that they stay text inside an address or JSON."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote

from engine.model.errors import Cause, StepFailed

JSON_SCALAR = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")
BEFORE_THE_PATH = re.compile(r"(?:[^/?#]*//)?[^/?#]*")


class TextPiece(NamedTuple):
    text: str
    is_variable: bool


class FilledText(str):
    """An ordinary string in every other way. Adding text to it keeps track of the pieces."""

    pieces: tuple[TextPiece, ...] = ()

    @classmethod
    def of(cls, *pieces: TextPiece) -> "FilledText":
        text = cls("".join(piece.text for piece in pieces))
        text.pieces = tuple(piece for piece in pieces if piece.text or piece.is_variable)
        return text

    @classmethod
    def of_variable(cls, value: str) -> "FilledText":
        return cls.of(TextPiece(value, is_variable=True))

    def __add__(self, other: str) -> "FilledText":
        return self.of(*_pieces_in(self), *_pieces_in(other))

    def __radd__(self, other: str) -> "FilledText":
        return self.of(*_pieces_in(other), *_pieces_in(self))


def _pieces_in(text: str) -> tuple[TextPiece, ...]:
    return text.pieces if isinstance(text, FilledText) else (TextPiece(text, is_variable=False),)


def as_address(text: str) -> str:
    """Percent-encode the variables in an address. One that comes before its path begins is a site or a whole link."""
    address = ""
    pieces = _pieces_in(text)
    for position, piece in enumerate(pieces):
        if not piece.is_variable or BEFORE_THE_PATH.fullmatch(address):
            address += piece.text
            continue
        after = "".join(each.text for each in pieces[position + 1 :])
        is_segment = address.endswith("/") and "?" not in address and after[:1] in ("", "/", "?", "#")
        if is_segment and piece.text in ("", ".", ".."):
            message = "A variable in the address is empty or only dots, so the request would go somewhere else."
            raise StepFailed(Cause.DATA_ISSUE, message, found=address)
        address += quote(piece.text, safe="@", errors="replace")
    return address


def as_json(text: str) -> str:
    """Escape the variables in JSON, and check it.

    Between quotes a variable is part of that string. Elsewhere it is a number, true, false or null if it reads as one,
    and otherwise a string. A variable that is the whole text is the JSON itself.
    """
    pieces = _pieces_in(text)
    written, in_string = "", False
    for piece in pieces:
        if not piece.is_variable or len(pieces) == 1:
            written += piece.text
            in_string ^= re.sub(r"\\.", "", piece.text).count('"') % 2 == 1
        elif (len(written) - len(written.rstrip("\\"))) % 2:
            raise StepFailed(Cause.DATA_ISSUE, "This is not valid JSON: a backslash stands before a variable.")
        elif in_string:
            written += json.dumps(piece.text)[1:-1]
        else:
            written += piece.text if JSON_SCALAR.fullmatch(piece.text) else json.dumps(piece.text)
    try:
        json.loads(written)
    except (ValueError, RecursionError) as error:
        raise StepFailed(Cause.DATA_ISSUE, f"This is not valid JSON: {error}.") from None
    return written
