"""Reads JSON into objects that know their line, and whose members are checked as they are taken."""

import json
import math
import re
from typing import Any

from recordings.formats.limits import MAX_NESTING, MAX_TOKENS, exceeded, too_deep
from recordings.formats.parsed import Unreadable

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+"?)(\s*+:)?|[][{}]', re.DOTALL)
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Unconverted(Exception):
    """One step cannot be converted. The argument says why."""


class Node(dict[str, Any]):
    """A JSON object. A member that is null counts as missing."""

    line = 1

    def text(self, key: str, default: str | None = None) -> str:
        value = self._member(key, default)
        if type(value) in (int, float):
            return str(value)
        if not isinstance(value, str) or UNSTORABLE.search(value):
            raise Unconverted(f"This step needs text as its `{key}`.")
        return value

    def number(self, key: str, default: float | None = None) -> float:
        value = self._member(key, default)
        if type(value) not in (int, float) or abs(value) > 1e9 or math.isnan(value):
            raise Unconverted(f"This step needs a number as its `{key}`.")
        return float(value)

    def array(self, key: str) -> list[Any]:
        value = self._member(key, [])
        if not isinstance(value, list):
            raise Unconverted(f"This step needs a list as its `{key}`.")
        return value

    def label(self, key: str) -> str:
        """Return a name or remark on one line. Nothing that runs depends on one, so a bad one is only empty."""
        value = self.get(key)
        return " ".join(UNSTORABLE.sub("", value).split()) if isinstance(value, str) else ""

    def nodes(self, key: str) -> list["Node"]:
        """Return a list that the whole file depends on."""
        value = self.get(key)
        if not isinstance(value, list) or not all(isinstance(item, Node) for item in value):
            raise Unreadable(self.line, f"`{key}` must be a list of objects.")
        return value

    def _member(self, key: str, default: object) -> Any:
        return default if self.get(key) is None else self[key]


def load(text: str, located_by: str = "") -> Any:
    """An object's line is that of its member `located_by`, or else of its opening brace."""
    lines = iter(_object_lines(text, f'"{located_by}"'))

    def node(members: list[tuple[str, Any]]) -> Node:
        made = Node(members)
        made.line = next(lines)
        return made

    try:
        return json.loads(text, object_pairs_hook=node)
    except json.JSONDecodeError as error:
        cause = re.sub(r"( starting)? at$", "", error.msg)
        raise Unreadable(error.lineno, f"This is not valid JSON: {cause[0].lower()}{cause[1:]}.") from None
    except ValueError:
        raise Unreadable(1, "The file holds a number that is too long to read.") from None


def _object_lines(text: str, key: str) -> list[int]:
    """List them in the order in which objects end, as the decoder builds them. Limits are held before it starts."""
    ended: list[int] = []
    enclosing: list[int] = []
    line, position, count = 1, 0, 0
    for token in _TOKEN.finditer(text):
        line, position = line + text.count("\n", position, token.start()), token.start()
        if token[0] in ("{", "["):
            enclosing.append(line)
            count += 1
            if len(enclosing) > MAX_NESTING:
                raise too_deep(line)
            if count > MAX_TOKENS:
                raise exceeded(line, "The file holds too much", MAX_TOKENS, "objects and lists")
        elif enclosing and token[0] == "}":
            ended.append(enclosing.pop())
        elif enclosing and token[0] == "]":
            enclosing.pop()
        elif enclosing and token[2] and token[1] == key:
            enclosing[-1] = line
    return ended
