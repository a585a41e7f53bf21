"""Finds the statements of a Python file, and the calls of a statement."""

import ast
import re
import tokenize
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from healing.patches.syntax import Argument, SourceCall, Span, Surroundings, Unknown, Unpatchable, character_positions

FIRST_PARAMETERS = ("role", "text", "test_id", "selector", "selector_or_locator", "index")
PLAIN_STATEMENTS = (ast.Expr, ast.Assign, ast.AnnAssign, ast.Return, ast.Assert)
CONDITIONAL = (ast.Lambda, ast.IfExp, ast.BoolOp, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LAYOUT = (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)


class Outline:
    """A file's logical lines. Only tokens are read, so the suite may be in a newer Python than PACTS runs on."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._statements: list[range] = []
        self.quotes: list[str] = []
        first = 0
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens((f"{line}\n" for line in lines).__next__):
                if token.type == tokenize.STRING and not token.string.endswith(('"""', "'''")):
                    self.quotes.append(token.string[-1])
                if token.type == tokenize.NEWLINE and first:
                    self._statements.append(range(first, token.end[0] + 1))
                    first = 0
                elif token.type not in LAYOUT:
                    first = first or token.start[0]

    def around(self, line: int, column: int) -> Surroundings | None:
        statement = next((each for each in self._statements if line in each), None)
        if statement is None:
            return None
        headers = list(self._headers(statement))
        function = next((text for text in map(self._text, headers) if re.match(r"\s*(async\s+)?def\b", text)), "")
        owner = next((each for each in headers if re.match(r"\s*class\b", self._text(each))), None)
        member = re.search(r"\bself\._?page\b", self._body(owner)) if owner and "self" in function else None
        page = "page" if re.search(r"[(,]\s*page\s*[:,)]", function) else member[0] if member else ""
        block = headers[0].start if headers else 0
        return Surroundings(statement.start, statement[-1], block, function.lstrip().startswith("async"), page)

    def _headers(self, statement: range) -> Iterator[range]:
        """Yield the statements that open the blocks around this one, the innermost first."""
        for earlier in reversed(self._statements[: self._statements.index(statement)]):
            if self._depth(earlier) < self._depth(statement):
                yield (statement := earlier)

    def _body(self, header: range) -> str:
        later = (each for each in self._statements if each.start > header.start)
        end = next((each.start for each in later if self._depth(each) <= self._depth(header)), len(self._lines) + 1)
        return self._text(range(header.start, end))

    def _depth(self, statement: range) -> int:
        line = self._lines[statement.start - 1]
        return len(line) - len(line.lstrip())

    def _text(self, statement: range) -> str:
        return "\n".join(self._lines[statement.start - 1 : statement.stop - 1])


def calls_in(text: str) -> list[SourceCall]:
    """Read a logical line. What opens a block, as `if` does, is completed so that it parses."""
    indent = text[: len(text) - len(text.lstrip())]
    opening = "if 1:\n" if indent else ""
    body = f"\n{indent} pass"
    for before, after in ((opening, ""), (opening, body), (f"{opening}{indent}if 1: pass\n", body)):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
            return _Reader(before + text + after, len(before)).calls
    raise Unpatchable("Its statement cannot be parsed.")


class _Reader:
    def __init__(self, source: str, skipped: int) -> None:
        data = source.encode()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
        self._position = character_positions(data, skipped)
        self.calls: list[SourceCall] = []
        self._visit(ast.parse(source), None)

    def _span(self, node: ast.expr | ast.stmt | ast.keyword) -> Span:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        end = self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return Span(self._position(start), self._position(end))

    def _visit(self, node: ast.AST, statement: Span | None) -> SourceCall | None:
        """Collect the calls under `node`, and return the one that it is, if any."""
        if isinstance(node, ast.JoinedStr):  # Positions inside an f-string are not reliable before Python 3.12.
            return None
        if isinstance(node, (ast.stmt, *CONDITIONAL)):
            statement = self._span(node) if isinstance(node, PLAIN_STATEMENTS) else None
        attribute = node.func if isinstance(node, ast.Call) else node
        for child in ast.iter_child_nodes(node):
            if not isinstance(attribute, ast.Attribute) or child not in (attribute, attribute.value):
                self._visit(child, statement)
        if not isinstance(attribute, ast.Attribute):
            return None
        end = self._span(attribute).end
        call = SourceCall(attribute.attr, Span(end - len(attribute.attr), end), self._span(attribute.value), end)
        call.receiver, call.statement = self._visit(attribute.value, statement), statement
        call.is_attribute = node is attribute
        if isinstance(node, ast.Call):
            self._read_arguments(call, node)
        self.calls.append(call)
        return call

    def _read_arguments(self, call: SourceCall, node: ast.Call) -> None:
        call.end = self._span(node).end
        call.arguments = [Argument(self._span(each), self._span(each), _value(each)) for each in node.args]
        call.is_opaque = any(isinstance(each, ast.Starred) for each in node.args)
        for keyword in node.keywords:
            argument = Argument(self._span(keyword), self._span(keyword.value), _value(keyword.value))
            if keyword.arg in FIRST_PARAMETERS and not call.arguments and not call.options:
                call.arguments.append(argument)
            elif keyword.arg is None or keyword.arg in FIRST_PARAMETERS:
                call.is_opaque = True
            else:
                call.options[keyword.arg] = argument
        if options := list(call.options.values()):
            call.options_span = Span(options[0].span.start, options[-1].span.end)


def _value(node: ast.expr) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return -value
        case ast.Call(ast.Attribute(ast.Name("re"), "compile"), [ast.Constant(), *_]):
            return Unknown.PATTERN
    return Unknown.COMPUTED
