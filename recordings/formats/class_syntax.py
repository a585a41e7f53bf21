"""What Java and C# have in common: classes with typed members, annotations, and `new`."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tree_sitter import Node

from recordings.formats import tree
from recordings.formats.syntax import Lowering, line_of, number, parts

VARIABLE_ARGUMENTS = "A method with any number of arguments cannot be converted."

_RECORDS = ("Options", "SelectOption", "SelectOptionValue", "Position", "ViewportSize", "RecordVideoSize")
_READS_VARIABLE = ("getenv", "getProperty", "GetEnvironmentVariable")


class ClassLowering(Lowering):
    @abstractmethod
    def _member(self, node: Node, line: int) -> Iterable[tree.Member]: ...

    @abstractmethod
    def _modifiers(self, node: Node) -> set[str]: ...

    @abstractmethod
    def _annotations(self, node: Node) -> Iterator[tree.Annotation]: ...

    @abstractmethod
    def _effect(self, node: Node, line: int) -> tree.Statement: ...

    def _type(self, node: Node, base: str, first: Iterable[tree.Member] = ()) -> tree.Assign:
        members = list(first)
        for member in parts(node.child_by_field_name("body")):
            with self._nesting.at(line_of(member)):
                members += self._member(member, line_of(member))
        name, is_abstract = self._word(node, "name"), "abstract" in self._modifiers(node)
        kind = tree.Type(line_of(node), name, base, tuple(members), tuple(self._annotations(node)), is_abstract)
        return tree.Assign(kind.line, tree.Name(name), kind)

    def _is_static(self, node: Node) -> bool:
        return bool(self._modifiers(node) & {"static", "const"})

    def _method(self, node: Node, function: tree.Function, name: str = "") -> tree.Method:
        named = replace(function, name=name or self._word(node, "name"))
        return tree.Method(named, self._is_static(node), tuple(self._annotations(node)))

    def _fields(self, node: Node, statements: Iterable[tree.Statement]) -> list[tree.Member]:
        is_static = self._is_static(node)
        return [tree.Initializer(statement, is_static) for statement in statements]

    def _record_members(self, line: int, parameters: tuple[tree.Slot, ...]) -> Iterator[tree.Member]:
        """Parameters that follow the name of a class are its fields and its constructor."""
        for slot in parameters:
            yield tree.Initializer(tree.Assign(line, slot.target, tree.Constant(None)))
        kept = [
            tree.Assign(line, tree.Attribute(tree.Name("this"), str(s.key)), tree.Name(str(s.key))) for s in parameters
        ]
        yield tree.Method(tree.Function(line, parameters, tuple(kept), tree.PRIMARY_CONSTRUCTOR))

    def _body(self, node: Node) -> tuple[tree.Statement, ...]:
        """The body of a function, which may be a single expression."""
        if node.type in ("block", "constructor_body"):
            return tree.without_early_exits(self.block(node))
        statement = self._effect(node, line_of(node))
        return (tree.Return(statement.line, statement.value) if isinstance(statement, tree.Do) else statement,)

    def _slot(self, name: str, kind: Node | None = None, default: Node | None = None) -> tree.Slot:
        return tree.Slot(name, tree.Name(name), self._expression(default) if default else None, self._type_name(kind))

    def _type_name(self, node: Node | None) -> str:
        """Without its namespace and its type arguments. An array's ends in []."""
        written = "".join(self._source.text(node).split()) if node else ""
        name = written.partition("<")[0].partition("[")[0].rpartition(".")[2].rstrip("?")
        return f"{name}[]" if written.rstrip("?").endswith("]") else name

    def _number(self, node: Node) -> tree.Expression:
        written = self._source.text(node).lower()
        return number(written.rstrip("ul" if written.startswith("0x") else "ulfdm"))

    def _choice(self, node: Node) -> tree.Expression:
        """Lower `a ? b : c`, which is how these languages give an unset variable its default."""
        given, fallback = self._field(node, "consequence"), self._field(node, "alternative")
        match self._field(node, "condition"):
            case tree.Operation("!=", (tested, tree.Constant(None))) if _is_same_value(tested, given):
                return tree.Operation("??", (given, fallback))
            case tree.Operation("==", (tested, tree.Constant(None))) if _is_same_value(tested, fallback):
                return tree.Operation("??", (fallback, given))
        return self._ternary(node)


def is_record(type_name: str) -> bool:
    """Whether this is one of Playwright's classes that only carry options."""
    return type_name.endswith(_RECORDS)


def reads_variable(node: tree.Expression) -> bool:
    match node:
        case tree.Call(callee=tree.Attribute(name=name)):
            return name in _READS_VARIABLE
    return False


def _is_same_value(first: tree.Expression, second: tree.Expression) -> bool:
    if isinstance(first, tree.Call) and isinstance(second, tree.Call):
        return reads_variable(first) and replace(first, line=second.line) == second
    return isinstance(first, tree.Name) and first == second


def dedented(lines: list[str], margin: int) -> str:
    return "\n".join(line[margin:] for line in lines)


def indentation(line: str) -> int:
    return len(line) - len(re.sub(r"^[ \t\f]+", "", line))
