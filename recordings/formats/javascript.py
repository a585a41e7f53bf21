"""Lowers JavaScript and TypeScript to the shared tree."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath

from tree_sitter import Node

from recordings.formats import tree
from recordings.formats.config import config_in
from recordings.formats.javascript_source import Dialect, load, string
from recordings.formats.parsed import ParsedFile, Upload
from recordings.formats.reader import read
from recordings.formats.syntax import Lowering, Source, line_of, number, parts, unsupported

DEFAULT_EXPORT = f"{tree.HIDDEN}default"

_NO_EFFECT = {
    "empty_statement",
    "hash_bang_line",
    "interface_declaration",
    "type_alias_declaration",
    "ambient_declaration",
}
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_THIS = tree.Slot("this", tree.Name("this"))


_DIALECTS: dict[str, Dialect] = {".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".tsx": "tsx"}


def parse(upload: Upload) -> ParsedFile:
    source = load(upload.text, _DIALECTS.get(upload.suffix, "javascript"))
    return read(tree.Program(_Lowering(source).block(source.root)), config_in(upload.text))


def lower_config(text: str, name: str) -> tuple[tree.Statement, ...]:
    """Lower a config file. What it exports by default becomes the variable `DEFAULT_EXPORT`."""
    source = load(text, _DIALECTS.get(PurePath(name).suffix, "javascript"))
    return _ConfigLowering(source).block(source.root)


class _Lowering(Lowering):
    def block(self, block: Node | None) -> tuple[tree.Statement, ...]:
        return self._statements(node.child_by_field_name("declaration") or node for node in parts(block))

    def _is_hoisted(self, node: Node) -> bool:
        return node.type in ("function_declaration", "import_statement")

    def _statement(self, node: Node, line: int) -> Iterable[tree.Statement]:
        match node.type:
            case kind if kind in _NO_EFFECT:
                return []
            case "expression_statement":
                return [self._effect(parts(node)[0], line)]
            case "lexical_declaration" | "variable_declaration":
                return [
                    tree.Assign(line_of(one), self._target(one.child_by_field_name("name")), self._field(one, "value"))
                    for one in parts(node)
                ]
            case "function_declaration":
                return [tree.Assign(line, tree.Name(self._word(node, "name")), self._function(node))]
            case "class_declaration":
                return [tree.Assign(line, tree.Name(self._word(node, "name")), self._class(node))]
            case "return_statement":
                return [self._return(node)]
            case "import_statement":
                return self._imports(node, line)
            case "export_statement" if not node.child_by_field_name("value"):
                return []
            case "statement_block":
                return [self._scoped(node)]
            case "try_statement":
                return self._try(parts(node))
            case "if_statement":
                return [self._if(node)]
            case "for_in_statement" if self._word(node, "operator") == "of":
                return [self._for_each(node, self._target(node.child_by_field_name("left")), "right")]
            case "while_statement":
                return [tree.While(line, self._field(node, "condition"), self._round(node))]
            case "for_statement":
                return [self._counted_loop(node)]
        return [tree.Do(line, unsupported(node, tree.STATEMENT))]

    def _effect(self, node: Node, line: int) -> tree.Statement:
        if node.type not in ("assignment_expression", "augmented_assignment_expression"):
            return tree.Do(line, self._expression(node))
        return self._assignment(node, self._target(node.child_by_field_name("left")))

    def _imports(self, node: Node, line: int) -> Iterator[tree.Statement]:
        module = self._word(node, "source")[1:-1]
        names = [name for clause in parts(node) if clause.type == "import_clause" for name in parts(clause)]
        if not names:
            yield tree.Do(line, tree.Import(line, module))
        for name in names:
            if name.type != "named_imports":
                alias = self._source.text((parts(name) or [name])[0])
                yield tree.Assign(line, tree.Name(alias), tree.Import(line, module))
                continue
            for one in parts(name):
                member = self._word(one, "name")
                yield tree.Assign(
                    line, tree.Name(self._word(one, "alias") or member), tree.Import(line, module, member)
                )

    def _class(self, node: Node) -> tree.Class:
        line = line_of(node)
        methods = {"constructor": tree.Function(line, (_THIS,), ())}
        fields: list[tree.Statement] = []
        for member in parts(node.child_by_field_name("body")):
            name = self._word(member, "name") or self._word(member, "property")
            if not name or any(child.type in ("static", "set", "decorator") for child in member.children):
                fields.append(tree.Do(line_of(member), tree.Unsupported(tree.STATEMENT)))
            elif member.type == "method_definition":
                methods[name] = self._method(member)
            elif member.child_by_field_name("value"):
                target = tree.Attribute(tree.Name("this"), name)
                fields.append(tree.Assign(line_of(member), target, self._field(member, "value")))
        constructor = methods.pop("constructor")
        methods[tree.CONSTRUCTOR] = replace(
            constructor, body=(*_properties(node, self._source), *fields, *constructor.body)
        )
        body = tuple(tree.Assign(method.line, tree.Name(name), method) for name, method in methods.items())
        inherits = any(child.type == "class_heritage" for child in node.children)
        return tree.Class(line, self._word(node, "name"), body, inherits)

    def _method(self, node: Node) -> tree.Function:
        function = self._function(node)
        decorators = (tree.Name("property"),) if any(child.type == "get" for child in node.children) else ()
        return replace(function, parameters=(_THIS, *function.parameters), decorators=decorators)

    def _function(self, node: Node) -> tree.Function:
        single, body = node.child_by_field_name("parameter"), parts(node)[-1]
        listed = [single] if single else parts(node.child_by_field_name("parameters"))
        parameters = tuple(self._slot(at, parameter) for at, parameter in enumerate(listed))
        if body.type == "statement_block":
            return tree.Function(line_of(node), parameters, tree.without_early_exits(self.block(body)))
        return tree.Function(line_of(node), parameters, (tree.Return(line_of(body), self._expression(body)),))

    def _slot(self, key: str | int, node: Node) -> tree.Slot:
        target = node.child_by_field_name("pattern") or node
        default = node.child_by_field_name("value") if target != node else None
        if node.type in ("assignment_pattern", "object_assignment_pattern"):
            target, default = parts(node)[0], parts(node)[-1]
        return tree.Slot(key, self._target(target), self._expression(default) if default else None)

    def _target(self, node: Node | None) -> tree.Target:
        if node is None or node.type not in ("array_pattern", "object_pattern"):
            return self._expression(node)
        with self._nesting.at(line_of(node)):
            return tree.Unpack(tuple(self._by_position(node) if node.type == "array_pattern" else self._by_key(node)))

    def _by_position(self, pattern: Node) -> Iterator[tree.Slot]:
        position = 0
        for child in pattern.children:
            position += child.type == ","
            if child.is_named and not child.is_extra:
                yield self._slot(position, child)

    def _by_key(self, pattern: Node) -> Iterator[tree.Slot]:
        for entry in parts(pattern):
            key = self._word(entry, "key") or self._word(entry, "left") or self._source.text(entry)
            yield self._slot(key.strip("'\""), entry.child_by_field_name("value") or entry)

    def _lower(self, node: Node) -> tree.Expression:
        match node.type:
            case "identifier" | "this" | "shorthand_property_identifier" | "shorthand_property_identifier_pattern":
                return tree.Name(self._source.text(node))
            case "member_expression":
                return tree.Attribute(self._field(node, "object"), self._word(node, "property"))
            case "call_expression" | "new_expression":
                return self._call(node)
            case "await_expression":
                return tree.Await(self._expression(parts(node)[0]))
            case "string":
                return string(self._source.text(node)[1:-1])
            case "template_string":
                return tree.Interpolation(tuple(self._template(node)))
            case "number":
                return number(self._source.text(node))
            case "regex":
                return tree.Regex(self._word(node, "pattern"), self._word(node, "flags"))
            case kind if kind in _CONSTANTS:
                return tree.Constant(_CONSTANTS[kind])
            case "array":
                return tree.Items(self._all(node))
            case "object":
                return tree.Record(tuple(map(self._entry, parts(node))))
            case "subscript_expression":
                return tree.Index(self._field(node, "object"), self._field(node, "index"))
            case "arrow_function" | "function_expression":
                return self._function(node)
            case "parenthesized_expression" | "non_null_expression" | "as_expression" | "satisfies_expression":
                return self._expression(parts(node)[0])
            case "ternary_expression":
                return self._ternary(node)
            case "type_assertion":
                return self._expression(parts(node)[-1])
            case "binary_expression" | "unary_expression":
                return self._operation(self._word(node, "operator"), node)
        return unsupported(node)

    def _call(self, node: Node) -> tree.Expression:
        listed = node.child_by_field_name("arguments")
        if listed and listed.type != "arguments":
            return tree.Unsupported(tree.EXPRESSION)
        callee = self._field(node, "function" if node.type == "call_expression" else "constructor")
        arguments = self._all(listed)
        match callee, arguments:
            case tree.Name("require"), [tree.Constant(str(module))]:
                return tree.Import(line_of(node), module)
            case tree.Name("await"), [awaited]:  # The grammar takes `await (…)` for a call.
                return tree.Await(awaited)
        return tree.Call(line_of(node), callee, arguments)

    def _entry(self, node: Node) -> tuple[tree.Expression | None, tree.Expression]:
        if node.type == "spread_element":
            return None, self._expression(parts(node)[0])
        key = node.child_by_field_name("key")
        if key is None:
            return tree.Constant(self._source.text(node)), self._expression(node)
        if key.type == "property_identifier":
            return tree.Constant(self._source.text(key)), self._field(node, "value")
        computed = key.type == "computed_property_name"
        return self._expression(parts(key)[0] if computed else key), self._field(node, "value")

    def _template(self, node: Node) -> Iterator[tree.Expression]:
        start = node.start_byte + 1
        for part in parts(node):
            if part.type == "template_substitution":
                yield string(self._source.between(start, part.start_byte))
                yield self._expression(parts(part)[0])
                start = part.end_byte
        yield string(self._source.between(start, node.end_byte - 1))


class _ConfigLowering(_Lowering):
    def _statement(self, node: Node, line: int) -> Iterable[tree.Statement]:
        if node.type == "export_statement" and node.child_by_field_name("value"):
            return [tree.Assign(line, tree.Name(DEFAULT_EXPORT), self._field(node, "value"))]
        return super()._statement(node, line)


def _properties(declaration: Node, source: Source) -> Iterator[tree.Statement]:
    """TypeScript keeps a constructor's `private` or `readonly` parameters on the instance."""
    for member in parts(declaration.child_by_field_name("body")):
        for parameter in parts(member.child_by_field_name("parameters")):
            name = parameter.child_by_field_name("pattern")
            if name and parameter.children[0].type in ("accessibility_modifier", "readonly"):
                word = source.text(name)
                yield tree.Assign(line_of(name), tree.Attribute(tree.Name("this"), word), tree.Name(word))
