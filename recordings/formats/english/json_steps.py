"""Finds the tests in JSON: a list of steps, an object with `steps`, or one with several such objects as `tests`."""

import json
import re
from typing import Any

from recordings.formats.english.columns import PARTS
from recordings.formats.english.drafts import Data, Document, Draft, Entry
from recordings.formats.english.wording import key
from recordings.formats.json_source import UNSTORABLE, Node, load
from recordings.formats.parsed import Unreadable

NOT_A_STEP = 'A step is a sentence, or an object such as {"element": "Username", "action": "fill", "value": "ada"}.'


def read_json(text: str) -> Document:
    root, document = load(text), Document()
    root = Node(steps=root) if isinstance(root, list) and not _are_tests(root) else root
    root = Node(tests=root) if isinstance(root, list) else root
    if not isinstance(root, Node):
        raise Unreadable(1, "This JSON has no `steps`.")
    many = next((name for name in ("tests", "testcases", "test_cases", "scenarios") if name in root), None)
    places = _Places(text)
    if many:
        document.shared = _draft(Node(root | {"steps": []}), places)
    document.tests = [_draft(node, places) for node in (root.nodes(many) if many else [root])]
    return document


def _are_tests(items: list[Any]) -> bool:
    return bool(items) and all(isinstance(item, Node) and "steps" in item for item in items)


class _Places:
    """Finds the lines of strings, which must be asked for in the order in which they stand."""

    def __init__(self, text: str) -> None:
        self._text, self._position, self._line, self._misses = text, 0, 1, 0

    def line_of(self, string: str) -> int:
        for spelling in (json.dumps(string, ensure_ascii=False), json.dumps(string)) if self._misses < 100 else ():
            if (found := self._text.find(spelling, self._position)) >= 0:
                self._line += self._text.count("\n", self._position, found)
                self._position = found + len(spelling)
                return self._line
        self._misses += 1
        return self._line


def _draft(node: Node, places: _Places) -> Draft:
    if not isinstance(steps := node.get("steps"), list):
        raise Unreadable(node.line, "`steps` must be a list.")
    draft = Draft(node.label("name") or node.label("title") or node.label("id"), node.line)
    draft.url = node.label("url") or node.label("base_url")
    draft.description = [node.label("description")] if node.label("description") else []
    tags = node.get("tags") if isinstance(node.get("tags"), list) else []
    draft.tags = [f"@{tag.lstrip('@')}" for tag in map(_text, tags or []) if tag and len(tag.split()) == 1]
    draft.entries = [_entry(step, node.line, places) for step in steps]
    for name in ("expected", "outcomes"):
        claims = node.get(name) or []
        for claim in claims if isinstance(claims, list) else [claims]:
            draft.entries.append(_entry(claim, node.line, places))
            draft.entries[-1].expected = True
    if rows := node.nodes("data") if node.get("data") else None:
        columns = list(rows[0])
        if any(set(row) != set(columns) or None in map(_text, row.values()) for row in rows):
            raise Unreadable(rows[0].line, "Every row of `data` must have the same members, each a text or a number.")
        draft.data = Data(columns, rows[0].line, [(r.line, [_text(r[c]) or "" for c in columns]) for r in rows])
    return draft


def _text(value: object) -> str | None:
    if isinstance(value, bool | int | float):
        return json.dumps(value)
    return value if isinstance(value, str) and not UNSTORABLE.search(value) else None


def _entry(step: object, line: int, places: _Places) -> Entry:
    if isinstance(step, str) and (text := _text(step)) and text.strip():
        return Entry(places.line_of(step), re.sub(r"^(?:\d+[.)]|[-*]) +", "", " ".join(text.strip().splitlines())))
    if not isinstance(step, Node):
        return Entry(line, problem=NOT_A_STEP)
    entry = Entry(step.line, json.dumps(step, ensure_ascii=False, default=str), {}, exact=True)
    parts: dict[str, str] = {}
    # Beside an element, an intent only says why.
    given = {key(name): value for name, value in step.items() if value is not None}
    given = {n: v for n, v in given.items() if n != "intent" or not given.keys() & {"element", "target"}}
    for name, value in given.items():
        part, text = PARTS.get(name), _text(value)
        if part is None or (part and text is None):
            entry.problem = (
                "A step has element (or target, or intent), action, value, within and expected, all as text."
            )
        elif part and text is not None and not (name == "step" and text.isdigit()):
            parts[part] = text
    entry.parts, entry.comment = parts, step.label("description")
    return entry
