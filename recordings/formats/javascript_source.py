"""Reads JavaScript and TypeScript text: its syntax tree, its errors and its literals."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Literal

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from recordings.formats import tree
from recordings.formats.limits import MAX_PARSE_SECONDS, check_length, exceeded
from recordings.formats.parsed import Unreadable

Dialect = Literal["javascript", "typescript", "tsx"]

_GRAMMARS: dict[Dialect, Callable[[], object]] = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_CHUNK = 1024
_LIBRARY = re.compile(rb"""(?:require\s*\(|from)\s*['"]playwright(?:-core)?['"]""")
_TEST_RUNNER = re.compile(rb"""['"]@?playwright/test['"]""")
_COMMENTED_ASSERTION = re.compile(
    rb"^[ \t]*+(?P<mark>//)[ \t]*+await[ \t]++expect\(page"
    rb"(?:.*\(`[ \t]*+\n(?:[ \t]*+//(?![ \t]*+(?:`|await)).*+\n)*+[ \t]*+//[ \t]*+`\)|.*\));[ \t]*+(?://.*)?$",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]+\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|.)", re.DOTALL)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\u2028": "", "\u2029": ""}


class Source:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self._dialect, self._data = dialect, text.encode()
        self.root = self._parse()
        is_script = _LIBRARY.search(self._data) and not _TEST_RUNNER.search(self._data)
        if is_script and _COMMENTED_ASSERTION.search(self._data):
            self._restore_assertions()

    def text(self, node: Node) -> str:
        return self.between(node.start_byte, node.end_byte)

    def between(self, start: int, end: int) -> str:
        return self._data[start:end].decode()

    def _restore_assertions(self) -> None:
        """For a library script the recorder writes the person's assertions as comments, having no `expect` there."""
        comments = {node.start_byte for node in _leaves(self.root) if node.type == "comment"}

        def restore(found: re.Match[bytes]) -> bytes:
            return re.sub(rb"(?m)^([ \t]*)//", rb"\1  ", found[0]) if found.start("mark") in comments else found[0]

        self._data = _COMMENTED_ASSERTION.sub(restore, self._data)
        check_length(self._data.decode())
        self.root = self._parse()

    def _parse(self) -> Node:
        # Recovering from errors can take the parser quadratic time, so its input is cut off at a deadline.
        deadline, data, late = time.thread_time() + MAX_PARSE_SECONDS, self._data, False

        def read(offset: int, _: object) -> bytes:
            nonlocal late
            late = late or time.thread_time() > deadline
            return b"" if late else data[offset : offset + _CHUNK]

        root = Parser(Language(_GRAMMARS[self._dialect]())).parse(read).root_node
        if late:
            raise exceeded(1, "The file is too tangled to parse", MAX_PARSE_SECONDS, "seconds")
        if root.has_error:
            raise self._syntax_error(root)
        return root

    def _syntax_error(self, node: Node) -> Unreadable:
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        language = "JavaScript" if self._dialect == "javascript" else "TypeScript"
        if node.is_missing:
            cause = f"{'something' if node.is_named else node.type} is missing"
        elif not self._data[node.end_byte :].strip():
            cause, node = "it ends before a bracket or quote is closed", (node.children or [node])[-1]
        else:
            cause = "there is a syntax error"
        return Unreadable(line_of(node), f"This is not valid {language}: {cause}.")


def _leaves(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if not node.child_count:
            yield node


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def string(written: str) -> tree.Constant | tree.Unsupported:
    """Return what stands between a literal's quotes, with its escapes resolved."""
    try:
        return tree.text(_ESCAPE.sub(_unescape, written))
    except (ValueError, OverflowError):
        return tree.Unsupported("This text has an escape that is not valid.")


def _unescape(found: re.Match[str]) -> str:
    code = found[1]
    if code[0] in "ux":
        return chr(int(code[1:].strip("{}"), 16))
    return chr(int(code, 8)) if code[0] in "01234567" else _ESCAPES.get(code, code)


def number(written: str) -> tree.Constant | tree.Unsupported:
    try:
        return tree.Constant(int(written, 0) if re.fullmatch(r"[\d_]+|0[xob].+", written) else float(written))
    except ValueError:
        return tree.Unsupported(tree.EXPRESSION)
