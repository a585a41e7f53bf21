"""Lowers Java to the shared tree."""

import re
from collections.abc import Iterable, Iterator

import tree_sitter_java
from tree_sitter import Node

from recordings.formats import tree
from recordings.formats.class_syntax import VARIABLE_ARGUMENTS, ClassLowering, dedented, indentation, is_record
from recordings.formats.parsed import ParsedFile, Upload
from recordings.formats.reader import read
from recordings.formats.syntax import Source, has_token, line_of, parts, unescaped, unsupported

_TYPES = ("class_declaration", "record_declaration")
_NO_EFFECT = ("package_declaration", "interface_declaration", "enum_declaration", "annotation_type_declaration")
_CONSTANTS = {"true": True, "false": False, "null_literal": None}
_ESCAPE = re.compile(r"\\(u+[0-9a-fA-F]{4}|[0-3][0-7]{0,2}|[4-7][0-7]?|.)", re.DOTALL)
_JUNIT_4 = "org.junit.Assert"
"""Its assertions have the names of JUnit 5's, but take their message first."""
_JUNIT_4_ASSERTIONS = ("assertEquals", "assertNotEquals", "assertTrue", "assertFalse", "assertNull", "assertNotNull")


def parse(upload: Upload) -> ParsedFile:
    source = Source(upload.text, "Java", tree_sitter_java.language)
    return read(tree.Program(_Lowering(source).block(source.root), language="java"))


class _Lowering(ClassLowering):
    def _statement(self, node: Node, line: int) -> Iterable[tree.Statement]:
        match node.type:
            case kind if kind in _NO_EFFECT:
                return []
            case "import_declaration":
                return self._imports(node, line)
            case kind if kind in _TYPES:
                return [self._class(node)]
            case "expression_statement":
                return [self._effect(parts(node)[0], line)]
            case "local_variable_declaration":
                return map(self._variable, parts(node, "variable_declarator"))
            case "explicit_constructor_invocation":
                callee = tree.Attribute(self._field(node, "constructor"), tree.CONSTRUCTOR)
                return [tree.Do(line, tree.Call(line, callee, self._all(node.child_by_field_name("arguments"))))]
            case "return_statement":
                return [self._return(node)]
            case "assert_statement":
                return [tree.Assert(line, self._expression(parts(node)[0]))]
            case "block":
                return [self._scoped(node)]
            case "if_statement":
                return [self._if(node)]
            case "enhanced_for_statement":
                return [self._for_each(node, tree.Name(self._word(node, "name")), "value")]
            case "for_statement":
                return [self._counted_loop(node)]
            case "try_statement":
                return self._try(parts(node))
            case "try_with_resources_statement":
                resources, *clauses = parts(node)
                return self._try(clauses, [self._variable(one) for one in parts(resources) if has_token(one, "=")])
        return [tree.Do(line, unsupported(node, tree.STATEMENT))]

    def _effect(self, node: Node, line: int) -> tree.Statement:
        if node.type == "assignment_expression":
            return self._assignment(node, self._field(node, "left"))
        return tree.Do(line, self._expression(node))

    def _variable(self, node: Node) -> tree.Assign:
        return tree.Assign(line_of(node), tree.Name(self._word(node, "name")), self._field(node, "value"))

    def _imports(self, node: Node, line: int) -> list[tree.Statement]:
        """A class is known by its simple name, so only the import of a member says anything."""
        path = "".join(self._source.text(parts(node)[0]).split())
        owner, _, name = path.rpartition(".")
        if path == _JUNIT_4 and has_token(node, "static"):
            return [tree.Assign(line, tree.Name(one), tree.Import(line, path, one)) for one in _JUNIT_4_ASSERTIONS]
        if path == _JUNIT_4 or (path == "org.junit" and has_token(node, "asterisk")):
            return [tree.Assign(line, tree.Name("Assert"), tree.Import(line, _JUNIT_4))]
        if not has_token(node, "static") or has_token(node, "asterisk"):
            return []
        holder = tree.Import(line, owner) if owner == _JUNIT_4 else tree.Name(owner.rpartition(".")[2])
        return [tree.Assign(line, tree.Name(name), tree.Attribute(holder, name))]

    def _class(self, node: Node) -> tree.Assign:
        base = next(iter(parts(node.child_by_field_name("superclass"))), None)
        listed = node.child_by_field_name("parameters")
        components = self._record_members(line_of(node), self._parameters(listed)) if listed else ()
        return self._type(node, self._type_name(base), components)

    def _member(self, node: Node, line: int) -> Iterable[tree.Member]:
        match node.type:
            case "field_declaration":
                return self._fields(node, map(self._variable, parts(node, "variable_declarator")))
            case "method_declaration":
                return [self._method(node, self._function(node))] if node.child_by_field_name("body") else []
            case "constructor_declaration":
                return [self._method(node, self._function(node), tree.CONSTRUCTOR)]
            case "static_initializer":
                return [tree.Initializer(self._scoped(parts(node)[0]), is_static=True)]
        return self._fields(node, self._statement(node, line))

    def _modifiers(self, node: Node) -> set[str]:
        return {word.type for modifiers in parts(node, "modifiers") for word in modifiers.children}

    def _annotations(self, node: Node) -> Iterator[tree.Annotation]:
        for one in (one for modifiers in parts(node, "modifiers") for one in parts(modifiers)):
            given = parts(one.child_by_field_name("arguments"))
            entries = tuple(
                (
                    self._word(entry, "key") or None,
                    self._expression(
                        entry.child_by_field_name("value") if entry.type == "element_value_pair" else entry
                    ),
                )
                for entry in given
            )
            yield tree.Annotation(line_of(one), self._type_name(one.child_by_field_name("name")), entries)

    def _function(self, node: Node) -> tree.Function:
        listed, line = node.child_by_field_name("parameters"), line_of(node.child_by_field_name("name") or node)
        if parts(listed, "spread_parameter") and self._word(node, "name") != "main":
            return tree.Function(line, (), (tree.Do(line, tree.Unsupported(VARIABLE_ARGUMENTS)),))
        return tree.Function(line, self._parameters(listed), self._body(parts(node)[-1]))

    def _parameters(self, listed: Node | None) -> tuple[tree.Slot, ...]:
        single = listed is not None and listed.type == "identifier"
        return tuple(
            self._slot(self._word(one, "name") or self._source.text(one), one.child_by_field_name("type"))
            for one in ([listed] if listed and single else parts(listed, "formal_parameter", "identifier"))
        )

    def _lower(self, node: Node) -> tree.Expression:
        match node.type:
            case "identifier" | "this" | "super":
                return tree.Name(self._source.text(node))
            case "field_access":
                return tree.Attribute(self._field(node, "object"), self._word(node, "field"))
            case "method_invocation":
                name, has_owner = self._word(node, "name"), node.child_by_field_name("object")
                callee = tree.Attribute(self._field(node, "object"), name) if has_owner else tree.Name(name)
                return tree.Call(line_of(node), callee, self._all(node.child_by_field_name("arguments")))
            case "object_creation_expression" if not has_token(node, "class_body"):
                return self._new(node)
            case "string_literal" | "character_literal":
                return _string(self._source.text(node))
            case kind if kind.endswith(("integer_literal", "floating_point_literal")):
                return self._number(node)
            case kind if kind in _CONSTANTS:
                return tree.Constant(_CONSTANTS[kind])
            case "array_initializer" | "element_value_array_initializer":
                return tree.Items(self._all(node))
            case "array_creation_expression":
                return tree.Items(self._all(node.child_by_field_name("value")))
            case "array_access":
                return tree.Index(self._field(node, "array"), self._field(node, "index"))
            case "lambda_expression":
                return self._function(node)
            case "method_reference":
                return self._reference(node)
            case "parenthesized_expression" | "cast_expression":
                return self._expression(parts(node)[-1])
            case "class_literal":
                return tree.Name(self._type_name(parts(node)[0]))
            case "binary_expression" | "unary_expression":
                return self._operation(self._word(node, "operator"), node)
            case "ternary_expression":
                return self._choice(node)
        return unsupported(node)

    def _new(self, node: Node) -> tree.Expression:
        name = self._type_name(node.child_by_field_name("type"))
        arguments = self._all(node.child_by_field_name("arguments"))
        if is_record(name) and not arguments:
            return tree.Record(())
        return tree.Call(line_of(node), tree.Name(name), arguments)

    def _reference(self, node: Node) -> tree.Expression:
        """`Dialog::accept` calls its argument's method, and `button::click` is called with no argument."""
        line, owner, name = line_of(node), self._expression(parts(node)[0]), self._source.text(node.children[-1])
        if owner == tree.Name("this"):
            return tree.Attribute(owner, name)
        parameters = (self._slot("Dialog"),) if owner == tree.Name("Dialog") else ()
        return tree.Function(line, parameters, (tree.Return(line, tree.Call(line, tree.Attribute(owner, name))),))


def _string(literal: str) -> tree.Expression:
    written = literal[1:-1]
    if literal.startswith('"""'):
        lines = literal[3:-3].split("\n")[1:] or [""]
        margin = min(indentation(line) for line in (*filter(str.strip, lines), lines[-1]))
        written = dedented([line.rstrip(" \t\f") for line in lines], margin)
    return unescaped(written, _ESCAPE, {"s": " "})
