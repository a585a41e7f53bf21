"""Finds the statements of a JavaScript or TypeScript file, and the calls of a statement."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from tree_sitter import Language, Node, Parser

from healing.patches.syntax import Argument, SourceCall, Span, Surroundings, Unknown, Unpatchable, character_positions
from recordings.formats import tree
from recordings.formats.javascript_source import GRAMMARS, Dialect, string
from recordings.formats.syntax import has_token, parts

DIALECTS: dict[str, Dialect] = {
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), "javascript"),
    **dict.fromkeys((".ts", ".mts", ".cts"), "typescript"),
    ".tsx": "tsx",
}
BLOCKS = ("program", "statement_block", "class_body", "switch_case", "switch_default")
FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
PLAIN_STATEMENTS = ("expression_statement", "lexical_declaration", "variable_declaration", "return_statement")
CONDITIONAL = (*FUNCTIONS, "ternary_expression", "binary_expression", "class")
WRAPPERS = (("async function f() {\n", "\n}"), ("class C {\n", "\n}"), ("", ""))
CONSTANTS = {"true": True, "false": False, "undefined": None, "regex": Unknown.PATTERN}


def _parse(path: str, data: bytes) -> Node:
    grammar = GRAMMARS[DIALECTS[PurePosixPath(path).suffix.lower()]]
    return Parser(Language(grammar())).parse(data).root_node


def _ancestors(node: Node | None) -> Iterator[Node]:
    """Yield the node, and then those around it."""
    while node:
        yield node
        node = node.parent


def _descendants(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.named_children


def _text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


class Outline:
    def __init__(self, path: str, lines: list[str]) -> None:
        self._path, self._lines = path, lines
        self._root = _parse(path, "\n".join(lines).encode())
        self.quotes = [_text(node)[0] for node in _descendants(self._root) if node.type == "string"]

    def around(self, line: int, column: int) -> Surroundings | None:
        """Describe the smallest statement at this place whose whole lines can be parsed by themselves."""
        text = self._lines[line - 1]
        start = min(max(column - 1, len(text) - len(text.lstrip())), len(text.rstrip()) - 1)
        point = (line - 1, len(text[:start].encode()))
        for node in _ancestors(self._root.descendant_for_point_range(point, point)):
            if not (node.is_named and node.parent and node.parent.type in BLOCKS):
                continue
            first, last = node.start_point[0] + 1, node.end_point[0] + 1
            with suppress(Unpatchable):
                calls_in(self._path, "\n".join(self._lines[first - 1 : last]))
                function = next((each for each in _ancestors(node.parent) if each.type in FUNCTIONS), None)
                is_async = function is not None and has_token(function, "async")
                return Surroundings(first, last, node.parent.start_point[0] + 1, is_async, _page_at(node))
        return None


def _page_at(statement: Node) -> str:
    """Return the nearest parameter or member of a class that is called page."""
    has_own_this = False
    for node in _ancestors(statement.parent):
        if re.search(r"[({,\s]page\s*(?:[,)}]|:\s*Page\b)", _text(node.child_by_field_name("parameters"))):
            return "page"
        has_own_this |= node.type in ("function_expression", "function_declaration")
        if node.type == "class_body" and not has_own_this:
            member = re.search(r"(?:\bthis\.|\b(?:private|protected|public|readonly) )([#_]?page)\b", _text(node))
            return f"this.{member[1]}" if member else ""
    return ""


def calls_in(path: str, text: str) -> list[SourceCall]:
    for before, after in WRAPPERS:
        data = (before + text + after).encode()
        if not (root := _parse(path, data)).has_error:
            return _Reader(root, data, len(before)).calls
    raise Unpatchable("Its statement cannot be parsed.")


class _Reader:
    def __init__(self, root: Node, data: bytes, skipped: int) -> None:
        self._position = character_positions(data, skipped)
        found = {node: call for node in _descendants(root) if (call := self._call(node))}
        for node, call in found.items():
            member = node.child_by_field_name("function") or node
            receiver = member.child_by_field_name("object")
            call.receiver, call.statement = found.get(receiver) if receiver else None, self._statement_of(node)
        self.calls = list(found.values())

    def _span(self, node: Node) -> Span:
        return Span(self._position(node.start_byte), self._position(node.end_byte))

    def _statement_of(self, call: Node) -> Span | None:
        for node in _ancestors(call):
            if node.type in CONDITIONAL:
                break
            if node.parent and node.parent.type in BLOCKS:
                is_outermost = self._span(node.parent).start < 0
                return self._span(node) if is_outermost and node.type in PLAIN_STATEMENTS else None
        return None

    def _call(self, node: Node) -> SourceCall | None:
        is_call = node.type == "call_expression"
        member = node.child_by_field_name("function") if is_call else node
        is_called = not is_call and node.parent is not None and node.parent.type == "call_expression"
        if member is None or member.type != "member_expression" or is_called:
            return None
        receiver, name = member.child_by_field_name("object"), member.child_by_field_name("property")
        assert receiver and name
        call = SourceCall(_snake_case(_text(name)), self._span(name), self._span(receiver), self._span(node).end)
        call.is_attribute = not is_call
        arguments = parts(node.child_by_field_name("arguments"))
        if arguments and arguments[-1].type == "object":
            self._read_options(call, arguments.pop())
        call.arguments = [Argument(self._span(each), self._span(each), _value(each)) for each in arguments]
        call.is_opaque |= any(each.type == "spread_element" for each in arguments)
        return call

    def _read_options(self, call: SourceCall, options: Node) -> None:
        call.options_span = self._span(options)
        for entry in parts(options):
            key, value = entry.child_by_field_name("key") or entry, entry.child_by_field_name("value") or entry
            if key.type in ("property_identifier", "shorthand_property_identifier", "string"):
                name = _snake_case(_text(key).strip("\"'"))
                call.options[name] = Argument(self._span(entry), self._span(value), _value(value))
            else:
                call.is_opaque = True


def _snake_case(name: str) -> str:
    if name in ("and", "or"):
        return f"{name}_"
    return re.sub(r"(?<=[a-z])[A-Z]", r"_\g<0>", name).lower()


def _value(node: Node) -> object:
    written = _text(node)
    if node.type in ("string", "template_string") and not parts(node, "template_substitution"):
        read = string(written[1:-1])
        return read.value if isinstance(read, tree.Constant) else Unknown.COMPUTED
    if re.fullmatch(r"-?[0-9]{1,9}", written):
        return int(written)
    return CONSTANTS.get(node.type, Unknown.COMPUTED)
