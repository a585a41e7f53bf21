"""What the languages that tree-sitter parses have in common: their text, their errors and the walk that lowers them."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence

from tree_sitter import Language, Node, Parser

from recordings.formats import tree
from recordings.formats.limits import MAX_PARSE_SECONDS, Nesting, check_length, exceeded
from recordings.formats.parsed import Unreadable

_CHUNK = 1024
_SELF = ("this", "base")
"""Expressions, although the grammar of C# has them as mere words."""
_LOOPS = ("for", "for_in", "enhanced_for", "foreach", "while", "do")
_BRANCHES = ("if_statement", "switch_statement", "switch_expression", "ternary_expression", "conditional_expression")
_REFUSALS = {
    **{f"{loop}_statement": tree.LOOP for loop in _LOOPS},
    "break_statement": tree.LOOP,
    **dict.fromkeys(_BRANCHES, tree.BRANCH),
    **dict.fromkeys(("throw_statement", "throw_expression"), tree.THROW),
}
_OPERATORS = {"===": "==", "!==": "!=", "||": "or", "&&": "and", "!": "not"}
_COUNTED = re.compile(
    r"for\s*\(\s*\w+\s+(?P<name>\w+)\s*=\s*(?P<start>\d{1,9})\s*;[^;]*;"
    r"\s*(?:(?P=name)\s*(?:\+\+|\+=\s*1)|\+\+(?P=name))\s*\)\s*"
)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": ""}


class Source:
    def __init__(self, text: str, language: str, grammar: Callable[[], object]) -> None:
        self._language, self._grammar = language, grammar
        self.load(text)

    def load(self, text: str) -> None:
        check_length(text)
        self.data = text.encode()
        self.root = self._parse()

    def text(self, node: Node) -> str:
        return self.between(node.start_byte, node.end_byte)

    def between(self, start: int, end: int) -> str:
        return self.data[start:end].decode()

    def _parse(self) -> Node:
        # Recovering from errors can take the parser quadratic time, so its input is cut off at a deadline.
        deadline, data, late = time.thread_time() + MAX_PARSE_SECONDS, self.data, False

        def read(offset: int, _: object) -> bytes:
            nonlocal late
            late = late or time.thread_time() > deadline
            return b"" if late else data[offset : offset + _CHUNK]

        root = Parser(Language(self._grammar())).parse(read).root_node
        if late:
            raise exceeded(1, "The file is too tangled to parse", MAX_PARSE_SECONDS, "seconds")
        if root.has_error:
            raise self._syntax_error(root)
        return root

    def _syntax_error(self, node: Node) -> Unreadable:
        while inner := next((child for child in node.children if child.has_error), None):
            node = inner
        if "\xa0".encode() in self.data[max(node.start_byte - 2, 0) : node.start_byte + 2]:
            cause = "it has a non-breaking space where a plain one belongs"
        elif node.is_missing:
            cause = f"{'something' if node.is_named else node.type} is missing"
        elif not self.data[node.end_byte :].strip():
            cause, node = "it ends before a bracket or quote is closed", (node.children or [node])[-1]
        else:
            cause = "there is a syntax error"
        return Unreadable(line_of(node), f"This is not valid {self._language}: {cause}.")


class Lowering(ABC):
    """A language says what its statements and expressions come to. This keeps the walk within its limits."""

    def __init__(self, source: Source) -> None:
        self._source, self._nesting = source, Nesting()

    @abstractmethod
    def _statement(self, node: Node, line: int) -> Iterable[tree.Statement]: ...

    @abstractmethod
    def _lower(self, node: Node) -> tree.Expression: ...

    def _is_hoisted(self, node: Node) -> bool:
        """Whether the statement declares something that earlier statements may use."""
        return False

    def block(self, block: Node | None) -> tuple[tree.Statement, ...]:
        return self._statements(parts(block))

    def _statements(self, nodes: Iterable[Node]) -> tuple[tree.Statement, ...]:
        hoisted: list[tree.Statement] = []
        rest: list[tree.Statement] = []
        for node in nodes:
            with self._nesting.at(line_of(node)):
                (hoisted if self._is_hoisted(node) else rest).extend(self._statement(node, line_of(node)))
        return (*hoisted, *rest)

    def _scoped(self, block: Node, first: Iterable[tree.Statement] = ()) -> tree.Do:
        return self._scoped_statements(line_of(block), (*first, *self.block(block)))

    def _scoped_statements(self, line: int, body: tuple[tree.Statement, ...]) -> tree.Do:
        """A block has names of its own, as a function that is called on the spot does."""
        if any(isinstance(statement, tree.Return) for statement in body):
            body = (tree.Do(line, tree.Unsupported("Returning from inside a block cannot be converted.")), *body)
        return tree.Do(line, tree.Call(line, tree.Function(line, (), body)))

    def _try(self, clauses: Sequence[Node], first: Iterable[tree.Statement] = ()) -> Iterator[tree.Statement]:
        body, *others = clauses
        final: tuple[tree.Statement, ...] = ()
        for clause in others:
            if clause.type == "catch_clause":
                yield tree.Do(line_of(clause), tree.Unsupported(tree.CATCH))
            else:
                final = self.block(parts(clause)[-1])
        yield tree.Try(line_of(body), (*first, *self.block(body)), final)

    def _inner(self, node: Node | None) -> tuple[tree.Statement, ...]:
        """Lower the body of a branch or a loop, which may be one statement without braces."""
        if node and node.type == "else_clause":
            node = parts(node)[0]
        return self.block(node) if node is None or node.type.endswith("block") else self._statements([node])

    def _if(self, node: Node) -> tree.If:
        body, otherwise = (self._inner(node.child_by_field_name(name)) for name in ("consequence", "alternative"))
        return tree.branch(line_of(node), self._field(node, "condition"), body, otherwise)

    def _round(self, loop: Node) -> tuple[tree.Statement, ...]:
        return tree.without_early_exits(self._inner(loop.child_by_field_name("body")), of_loop=True)

    def _for_each(self, node: Node, target: tree.Target, items: str) -> tree.For:
        return tree.For(line_of(node), target, self._field(node, items), self._round(node))

    def _counted_loop(self, node: Node) -> tree.Statement:
        """Lower `for (i = a; i < b; i++)`, which all three languages write alike."""
        line, body = line_of(node), node.child_by_field_name("body")
        head = self._source.between(node.start_byte, body.start_byte) if body else ""
        found, condition = _COUNTED.fullmatch(head[:1000]), node.child_by_field_name("condition")
        if condition and condition.type == "expression_statement":
            condition = parts(condition)[0]
        match self._expression(condition):
            case tree.Operation("<" | "<=" as relation, (tree.Name(name), end)) if found and found["name"] == name:
                end = tree.Operation("+", (end, tree.Constant(1))) if relation == "<=" else end
                numbers = tree.Operation("range", (tree.Constant(int(found["start"])), end))
                return tree.For(line, tree.Name(name), numbers, self._round(node), counts=True)
        return tree.Do(line, unsupported(node))

    def _ternary(self, node: Node) -> tree.Operation:
        fields = ("condition", "consequence", "alternative")
        return tree.Operation("?:", tuple(self._field(node, field) for field in fields))

    def _assignment(self, node: Node, target: tree.Target) -> tree.Assign:
        value = self._field(node, "right")
        if operator := self._word(node, "operator").removesuffix("="):
            value = tree.Operation(operator, (self._field(node, "left"), value))
        return tree.Assign(line_of(node), target, value, declares=False)

    def _return(self, node: Node) -> tree.Return:
        return tree.Return(line_of(node), self._expression(next(iter(parts(node)), None)))

    def _operation(self, operator: str, node: Node) -> tree.Expression:
        if operator in ("delete", "in", "++", "--"):
            return tree.Unsupported(tree.EXPRESSION)
        return tree.Operation(_OPERATORS.get(operator, operator), self._all(node))

    def _word(self, node: Node, field: str) -> str:
        child = node.child_by_field_name(field)
        return self._source.text(child) if child else ""

    def _field(self, node: Node, field: str) -> tree.Expression:
        return self._expression(node.child_by_field_name(field))

    def _all(self, node: Node | None) -> tuple[tree.Expression, ...]:
        return tuple(map(self._expression, parts(node)))

    def _expression(self, node: Node | None) -> tree.Expression:
        if node is None:
            return tree.Constant(None)
        with self._nesting.at(line_of(node)):
            return self._lower(node)


def unsupported(node: Node, otherwise: str = tree.EXPRESSION) -> tree.Unsupported:
    if node.type == "continue_statement" and not parts(node):
        return tree.CONTINUE
    return tree.Unsupported(_REFUSALS.get(node.type, otherwise))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None, *kinds: str) -> list[Node]:
    """Return the node's children without comments and punctuation, or only those of the given kinds."""
    children = [child for child in node.children if child.is_named or child.type in _SELF] if node else []
    return [child for child in children if not child.is_extra and (not kinds or child.type in kinds)]


def has_token(node: Node, word: str) -> bool:
    return any(child.type == word for child in node.children)


def unescaped(written: str, escape: re.Pattern[str], own: dict[str, str]) -> tree.Constant | tree.Unsupported:
    """Resolve what `escape` finds. Its group is what follows the backslash, and `own` has the language's letters."""
    letters = _ESCAPES | own

    def resolve(found: re.Match[str]) -> str:
        code = found[1]
        if code[0] in "ux" or (code[0] == "U" and len(code) > 1):
            return chr(int(code.strip("uUx{}"), 16))
        return chr(int(code, 8)) if code[0] in "01234567" else letters.get(code, code)

    try:
        return tree.text(escape.sub(resolve, written))
    except (ValueError, OverflowError):
        return tree.Unsupported("This text has an escape that is not valid.")


def number(written: str) -> tree.Constant | tree.Unsupported:
    try:
        return tree.Constant(int(written, 0) if re.fullmatch(r"[\d_]+|0[xob].+", written) else float(written))
    except ValueError:
        return tree.Unsupported(tree.EXPRESSION)
