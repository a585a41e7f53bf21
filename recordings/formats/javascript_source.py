"""Reads JavaScript and TypeScript text: its dialects, its commented assertions and its strings."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

import tree_sitter_javascript
import tree_sitter_typescript
from tree_sitter import Node

from recordings.formats import tree
from recordings.formats.syntax import Source, unescaped

Dialect = Literal["javascript", "typescript", "tsx"]

GRAMMARS: dict[Dialect, Callable[[], object]] = {
    "javascript": tree_sitter_javascript.language,
    "typescript": tree_sitter_typescript.language_typescript,
    "tsx": tree_sitter_typescript.language_tsx,
}
_LIBRARY = re.compile(rb"""(?:require\s*\(|from)\s*['"]playwright(?:-core)?['"]""")
_TEST_RUNNER = re.compile(rb"""['"]@?playwright/test['"]""")
_COMMENTED_ASSERTION = re.compile(
    rb"^[ \t]*+(?P<mark>//)[ \t]*+await[ \t]++expect\(page"
    rb"(?:.*\(`[ \t]*+\n(?:[ \t]*+//(?![ \t]*+(?:`|await)).*+\n)*+[ \t]*+//[ \t]*+`\)|.*\));[ \t]*+(?://.*)?$",
    re.MULTILINE,
)
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]+\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|.)", re.DOTALL)


def load(text: str, dialect: Dialect) -> Source:
    source = Source(text, "JavaScript" if dialect == "javascript" else "TypeScript", GRAMMARS[dialect])
    is_script = _LIBRARY.search(source.data) and not _TEST_RUNNER.search(source.data)
    if is_script and _COMMENTED_ASSERTION.search(source.data):
        _restore_assertions(source)
    return source


def _restore_assertions(source: Source) -> None:
    """For a library script the recorder writes the person's assertions as comments, having no `expect` there."""
    comments = {node.start_byte for node in _leaves(source.root) if node.type == "comment"}

    def restore(found: re.Match[bytes]) -> bytes:
        return re.sub(rb"(?m)^([ \t]*)//", rb"\1  ", found[0]) if found.start("mark") in comments else found[0]

    source.load(_COMMENTED_ASSERTION.sub(restore, source.data).decode())


def _leaves(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        waiting += node.children
        if not node.child_count:
            yield node


def string(written: str) -> tree.Constant | tree.Unsupported:
    """Return what stands between a literal's quotes, with its escapes resolved."""
    return unescaped(written, _ESCAPE, {"\u2028": "", "\u2029": ""})
