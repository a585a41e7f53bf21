"""Lowers Python to the shared tree."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import reduce

from recordings.formats import tree
from recordings.formats.config import config_in
from recordings.formats.limits import MAX_PLACEHOLDERS, Nesting, check_length, exceeded, too_deep
from recordings.formats.parsed import ParsedFile, Unreadable, Upload
from recordings.formats.reader import read

_MAX_OPERANDS = 5
"""Of one `and` or `or`. Each makes the tree a level deeper."""
_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.USub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Mod: "%",
    ast.BitOr: "|",
    ast.Not: "not",
    ast.Eq: "==",
    ast.Is: "==",
    ast.NotEq: "!=",
    ast.IsNot: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Lt: "<",
    ast.LtE: "<=",
}
_REFUSALS: dict[type[ast.AST], str] = {
    **dict.fromkeys((ast.For, ast.AsyncFor, ast.While, ast.Break), tree.LOOP),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), tree.LOOP),
    **dict.fromkeys((ast.Match, ast.BoolOp), tree.BRANCH),
    **dict.fromkeys((ast.Try, ast.TryStar), tree.CATCH),
    ast.Raise: tree.THROW,
}
_COMMENT_OR_STRING = re.compile(
    r"""\#[^\n]*|(?P<f>\b(?:fr?|rf))?(?P<quote>\"""|'''|"|')(?:\\.|(?!(?P=quote)).)*+(?P=quote)?""",
    re.DOTALL | re.IGNORECASE,
)


def parse(upload: Upload) -> ParsedFile:
    return read(tree.Program(lower(upload.text), language="python"), config_in(upload.text))


def lower(text: str) -> tuple[tree.Statement, ...]:
    check_length(text)
    return _Lowering().block(_parse(text).body)


def _parse(text: str) -> ast.Module:
    _check_placeholders(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except SyntaxError as error:
        if error.msg.startswith(("too many nested", "too many levels")):
            raise too_deep(error.lineno or 1) from None
        raise Unreadable(error.lineno or 1, f"This is not valid Python: {error.msg.rstrip('.?')}.") from None
    except (RecursionError, MemoryError):  # How the parser says that its own stack is full.
        raise too_deep(1) from None


def _check_placeholders(text: str) -> None:
    if text.count("{") <= MAX_PLACEHOLDERS:
        return
    for found in _COMMENT_OR_STRING.finditer(text):
        if found["f"] and found[0].count("{") > MAX_PLACEHOLDERS:
            line = text.count("\n", 0, found.start()) + 1
            raise exceeded(line, "An f-string is too long", MAX_PLACEHOLDERS, "placeholders")


class _Lowering:
    def __init__(self) -> None:
        self._nesting = Nesting()

    def block(self, nodes: Iterable[ast.stmt]) -> tuple[tree.Statement, ...]:
        statements: list[tree.Statement] = []
        for node in nodes:
            with self._nesting.at(node.lineno):
                statements += self._statement(node, node.lineno)
        return tuple(statements)

    def _statement(self, node: ast.stmt, line: int) -> Iterable[tree.Statement]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                return []
            case ast.Expr(ast.Yield(value)):
                return [tree.Yield(line, self._expression(value))]
            case ast.Expr(value):
                return [tree.Do(line, self._expression(value))]
            case ast.Assign([target], value) | ast.AnnAssign(target=target, value=value):
                return [tree.Assign(line, self._target(target), self._expression(value))]
            case ast.AugAssign(ast.Name() | ast.Attribute(ast.Name()) as target, operator, value):
                return [tree.Assign(line, self._target(target), self._operation(operator, target, value))]
            case ast.Return(value):
                return [tree.Return(line, self._expression(value))]
            case ast.Assert(ast.BoolOp(ast.And(), claims)):
                return [tree.Assert(line, self._expression(claim)) for claim in claims]
            case ast.Assert(claim):
                return [tree.Assert(line, self._expression(claim))]
            case ast.Import() | ast.ImportFrom():
                return _imports(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                steps = tree.without_early_exits(self.block(node.body))
                function = self._function(line, node.args, steps, node.name, node.decorator_list)
                return [tree.Assign(line, tree.Name(node.name), function)]
            case ast.ClassDef():
                return [tree.Assign(line, tree.Name(node.name), self._class(node))]
            case ast.With() | ast.AsyncWith():
                return self._with(node)
            case ast.Try():
                return self._try(node)
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body, []):
                return self.block(body)
            case ast.If(condition, body, otherwise):
                return [tree.branch(line, self._expression(condition), self.block(body), self.block(otherwise))]
            case ast.For(target, items, body, []):
                return [tree.For(line, self._target(target), self._expression(items), self._round(body))]
            case ast.While(condition, body, []):
                return [tree.While(line, self._expression(condition), self._round(body))]
            case ast.Continue():
                return [tree.Do(line, tree.CONTINUE)]
        return [tree.Do(line, tree.Unsupported(_REFUSALS.get(type(node), tree.STATEMENT)))]

    def _round(self, body: list[ast.stmt]) -> tuple[tree.Statement, ...]:
        return tree.without_early_exits(self.block(body), of_loop=True)

    def _with(self, node: ast.With | ast.AsyncWith) -> tuple[tree.Statement, ...]:
        line, body = node.lineno, self.block(node.body)
        for item in reversed(node.items):
            held = tree.Name(f"{tree.HIDDEN}{item.context_expr.lineno}:{item.context_expr.col_offset}")
            target = self._target(item.optional_vars) if item.optional_vars else held
            value = self._expression(item.context_expr)
            if any(
                map(tree.yields, body)
            ):  # A fixture is cut in two at its yield, which so must not be inside a block.
                body = (
                    tree.Assign(line, held, value),
                    tree.Assign(line, target, held),
                    *body,
                    tree.Do(line, tree.Await(held)),
                )
            else:
                body = (tree.With(line, target, value, body),)
        return body

    def _try(self, node: ast.Try) -> list[tree.Statement]:
        body = self.block([*node.body, *node.orelse])
        refusals = [tree.Do(handler.lineno, tree.Unsupported(tree.CATCH)) for handler in node.handlers]
        return [*refusals, tree.Try(node.lineno, body, self.block(node.finalbody))]

    def _class(self, node: ast.ClassDef) -> tree.Class:
        bases = {_last_name(base) for base in node.bases}
        inherits, decorators = bool(bases - {"object", "TestCase"}), self._all(node.decorator_list)
        return tree.Class(node.lineno, node.name, self.block(node.body), inherits, decorators, "TestCase" in bases)

    def _function(
        self,
        line: int,
        signature: ast.arguments,
        body: tuple[tree.Statement, ...],
        name: str = "",
        decorators: Iterable[ast.expr] = (),
    ) -> tree.Function:
        positional = [*signature.posonlyargs, *signature.args]
        defaults = [*[None] * (len(positional) - len(signature.defaults)), *signature.defaults, *signature.kw_defaults]
        parameters = tuple(
            tree.Slot(parameter.arg, tree.Name(parameter.arg), self._expression(default) if default else None)
            for parameter, default in zip([*positional, *signature.kwonlyargs], defaults, strict=True)
        )
        if signature.kwarg:
            parameters += (tree.Slot(tree.OTHER_KEYWORDS, tree.Name(signature.kwarg.arg), tree.Record(())),)
        if signature.vararg:
            body = (tree.Do(line, tree.Unsupported("A function with *args cannot be converted.")),)
        return tree.Function(line, parameters, body, name, self._all(decorators))

    def _target(self, node: ast.expr) -> tree.Target:
        if isinstance(node, ast.Tuple | ast.List):
            return tree.Unpack(tuple(tree.Slot(at, self._expression(item)) for at, item in enumerate(node.elts)))
        return self._expression(node)

    def _all(self, nodes: Iterable[ast.expr]) -> tuple[tree.Expression, ...]:
        return tuple(map(self._expression, nodes))

    def _expression(self, node: ast.expr | None) -> tree.Expression:
        if node is None:
            return tree.Constant(None)
        with self._nesting.at(node.lineno):
            return self._lower(node)

    def _lower(self, node: ast.expr) -> tree.Expression:
        match node:
            case ast.Constant(str(value)):
                return tree.text(value)
            case ast.Constant(int() | float() | None as value):
                return tree.Constant(value)
            case ast.Name(name):
                return tree.Name(name)
            case ast.Attribute(owner, name):
                return tree.Attribute(self._expression(owner), name)
            case ast.Subscript(owner, key):
                return tree.Index(self._expression(owner), self._expression(key))
            case ast.Call(ast.Attribute(attr="wait_for_event")):  # It blocks, where JavaScript's gives a promise.
                return tree.Await(self._call(node))
            case ast.Call():
                return self._call(node)
            case ast.Await(awaited):
                return tree.Await(self._expression(awaited))
            case ast.JoinedStr(pieces):
                return tree.Interpolation(self._all(pieces))
            case ast.FormattedValue(piece, -1 | 115, None):  # No conversion or !s, and no format.
                return self._expression(piece)
            case ast.List(items) | ast.Tuple(items):
                return tree.Items(self._all(items))
            case ast.Dict(keys, values):
                pairs = zip(keys, self._all(values), strict=True)
                return tree.Record(tuple((self._expression(key) if key else None, item) for key, item in pairs))
            case ast.Lambda(signature, result):
                return self._function(node.lineno, signature, (tree.Return(result.lineno, self._expression(result)),))
            case ast.BoolOp(joint, operands) if len(operands) <= _MAX_OPERANDS:
                word = "or" if isinstance(joint, ast.Or) else "and"
                return reduce(lambda first, second: tree.Operation(word, (first, second)), self._all(operands))
            case ast.Slice(start, end, None):
                return tree.Operation("slice", (self._expression(start), self._expression(end)))
            case ast.FormattedValue(piece, -1, ast.JoinedStr([ast.Constant(str(style))])):
                return tree.Call(node.lineno, tree.Attribute(self._expression(piece), "format_as"), (tree.text(style),))
            case ast.ListComp(result, [loop]) | ast.GeneratorExp(result, [loop]):
                return self._comprehension(node.lineno, result, loop)
            case ast.Compare(low, [first, second], [ast.Name() | ast.Attribute() as middle, high]):
                halves = self._operation(first, low, middle), self._operation(second, middle, high)
                return tree.Operation("and", halves)
            case ast.IfExp(condition, given, otherwise):
                return tree.Operation("?:", self._all((condition, given, otherwise)))
            case ast.BinOp(left, operator, right):
                return self._operation(operator, left, right)
            case ast.Compare(left, [comparison], [right]):
                return self._operation(comparison, left, right)
            case ast.UnaryOp(sign, operand):
                return self._operation(sign, operand)
        return tree.Unsupported(_REFUSALS.get(type(node), tree.EXPRESSION))

    def _comprehension(self, line: int, result: ast.expr, loop: ast.comprehension) -> tree.Expression:
        """Write it as JavaScript's `filter` and `map`."""
        items, parameter = self._expression(loop.iter), tree.Slot(0, self._target(loop.target))
        is_identity = self._expression(result) == parameter.target if isinstance(result, ast.Name) else False
        for method, body in (*(("filter", test) for test in loop.ifs), *[("map", result)] * (not is_identity)):
            function = tree.Function(line, (parameter,), (tree.Return(line, self._expression(body)),))
            items = tree.Call(line, tree.Attribute(items, method), (function,))
        return items

    def _call(self, node: ast.Call) -> tree.Call:
        named = tuple((tree.Constant(k.arg) if k.arg else None, self._expression(k.value)) for k in node.keywords)
        keywords = tree.Record(named) if named else None
        return tree.Call(node.lineno, self._expression(node.func), self._all(node.args), keywords)

    def _operation(self, operator: ast.AST, *operands: ast.expr) -> tree.Operation:
        return tree.Operation(_OPERATORS.get(type(operator), "?"), self._all(operands))


def _last_name(base: ast.expr) -> str:
    """Return `TestCase` only for unittest's."""
    match base:
        case ast.Name(name) | ast.Attribute(ast.Name("unittest"), name):
            return name
    return ""


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tree.Statement]:
    line = node.lineno
    for alias in node.names:
        if isinstance(node, ast.Import):
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            yield tree.Assign(line, tree.Name(alias.asname or module), tree.Import(line, module))
            continue
        module = "." * node.level + (node.module or "")
        if alias.name == "*":
            yield tree.Do(line, tree.Import(line, module))
        else:
            yield tree.Assign(line, tree.Name(alias.asname or alias.name), tree.Import(line, module, alias.name))
