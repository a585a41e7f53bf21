"""C#'s strings: regular, verbatim and raw, each of which may be interpolated."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from recordings.formats import tree
from recordings.formats.class_syntax import dedented
from recordings.formats.syntax import Source, line_of, parts, unescaped

_OPENING = re.compile(r"""(?P<prefix>[$@]*)(?P<quote>(?<!@)(?<!@\$)"{3,}|["'])""")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|x[0-9a-fA-F]{1,4}|.)", re.DOTALL)
_HOLE = "\0"
"""Stands for an interpolation while the text around it is worked out. No file holds this character."""
_FORMATTED = tree.Unsupported("A value with an alignment cannot be converted.")


def literal(written: str) -> tree.Expression:
    return _pieces(written)[0]


def interpolated(source: Source, node: Node, lower: Callable[[Node], tree.Expression]) -> tree.Expression:
    holes = parts(node, "interpolation")
    starts = [node.start_byte, *(hole.end_byte for hole in holes)]
    ends = [*(hole.start_byte for hole in holes), node.end_byte]
    texts = _pieces(_HOLE.join(map(source.between, starts, ends)))
    if len(texts) != len(starts):
        return tree.Unsupported(tree.EXPRESSION)
    pieces = [texts[0]]
    for hole, text in zip(holes, texts[1:], strict=True):
        inner = [part for part in parts(hole) if part.type != "interpolation_brace"]
        value = lower(inner[0]) if len(inner) == 1 else _FORMATTED
        if len(inner) == 2 and inner[1].type == "interpolation_format_clause":
            style = tree.text(source.text(inner[1]).removeprefix(":"))
            value = tree.Call(line_of(hole), tree.Attribute(lower(inner[0]), "to_string"), (style,))
        pieces += (value, text)
    return tree.Interpolation(tuple(pieces))


def _pieces(written: str) -> list[tree.Expression]:
    opening = _OPENING.match(written)
    if opening is None or not written.endswith(opening["quote"]):
        return [tree.Unsupported(tree.EXPRESSION)]
    prefix, quote = opening["prefix"], opening["quote"]
    inner = written[opening.end() : -len(quote)]
    if len(quote) > 1:
        lines = inner.split("\n")
        inner = dedented(lines[1:-1], len(lines[-1])) if len(lines) > 1 else inner
        return [*map(tree.text, inner.split(_HOLE))]
    if "$" in prefix:
        inner = inner.replace("{{", "{").replace("}}", "}")
    if "@" in prefix:
        return [*map(tree.text, inner.replace('""', '"').split(_HOLE))]
    return [unescaped(piece, _ESCAPE, {"a": "\a", "e": "\x1b"}) for piece in inner.split(_HOLE)]


def directives(data: bytes) -> Iterator[int]:
    """Yield the offset of each `#if` that starts a line, be it in code, a string or a comment."""
    return (found.start(1) for found in re.finditer(rb"(?m)^[ \t]*+(#)[ \t]*+if\b", data))
