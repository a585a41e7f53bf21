"""Lowers C# to the shared tree."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import tree_sitter_c_sharp
from tree_sitter import Node

from recordings.formats import csharp_strings, tree
from recordings.formats.class_syntax import VARIABLE_ARGUMENTS, ClassLowering, is_record, reads_variable
from recordings.formats.parsed import ParsedFile, Unreadable, Upload
from recordings.formats.reader import read
from recordings.formats.syntax import Source, has_token, line_of, parts, unsupported

_TYPES = ("class_declaration", "record_declaration", "struct_declaration")
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_NO_EFFECT = (
    *("using_directive", "extern_alias_directive", "global_attribute", "empty_statement"),
    *("interface_declaration", "enum_declaration", "delegate_declaration"),
    *("preproc_region", "preproc_endregion", "preproc_pragma", "preproc_nullable"),
)
_EVENTS = ("Dialog", "Console", "PageError", "Request", "Response", "RequestFailed", "RequestFinished")
_LISTS = ("List", "IList", "IEnumerable", "IReadOnlyList", "TheoryData")
_DICTIONARIES = ("Dictionary", "IDictionary", "IReadOnlyDictionary")
_BLOCKING = ("Wait", "GetResult")
_TRANSPARENT = ("ConfigureAwait", "GetAwaiter")


def parse(upload: Upload) -> ParsedFile:
    source = Source(upload.text, "C#", tree_sitter_c_sharp.language)
    _refuse_conditional_code(source)
    return read(tree.Program(_Lowering(source).block(source.root), language="csharp"))


def _refuse_conditional_code(source: Source) -> None:
    for offset in csharp_strings.directives(source.data):
        node = source.root.descendant_for_byte_range(offset, offset + 1)
        if node and node.type == "#":
            raise Unreadable(line_of(node), "Code under #if cannot be converted. Keep the part that applies.")


class _Lowering(ClassLowering):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._declared: dict[str, str] = {}
        """The type of each name, which is what `new()` makes when it is assigned to it."""

    def _is_hoisted(self, node: Node) -> bool:
        inner = parts(node)[0] if node.type == "global_statement" else node
        return inner.type in (*_TYPES, *_NAMESPACES, "local_function_statement")

    def _statement(self, node: Node, line: int) -> Iterable[tree.Statement]:
        match node.type:
            case kind if kind in _NO_EFFECT:
                return []
            case kind if kind in _NAMESPACES:
                return self._statements(parts(node.child_by_field_name("body") or node)[kind != _NAMESPACES[0] :])
            case "global_statement":
                return self.block(node)
            case kind if kind in _TYPES:
                return [self._class(node)]
            case "expression_statement":
                return [self._effect(parts(node)[0], line)]
            case "local_declaration_statement":
                return self._variables(node)
            case "local_function_statement":
                return [tree.Assign(line, tree.Name(self._word(node, "name")), self._function(node))]
            case "return_statement":
                return [self._return(node)]
            case "yield_statement" if parts(node):
                return [tree.Yield(line, self._expression(parts(node)[0]))]
            case "block":
                return [self._scoped(node)]
            case "if_statement":
                return [self._if(node)]
            case "foreach_statement":
                return [self._for_each(node, self._field(node, "left"), "right")]
            case "for_statement":
                return [self._counted_loop(node)]
            case "try_statement":
                return self._try(parts(node))
            case "using_statement":
                held, body = parts(node)
                first = self._variables(node) or [self._effect(held, line)]
                return [self._scoped(body, first)] if body.type == "block" else [*first, *self._statements([body])]
        return [tree.Do(line, unsupported(node, tree.STATEMENT))]

    def _effect(self, node: Node, line: int) -> tree.Statement:
        if node.type != "assignment_expression":
            return tree.Do(line, self._expression(node))
        target, operator = self._field(node, "left"), self._word(node, "operator")
        name = target.name if isinstance(target, tree.Name | tree.Attribute) else ""
        if isinstance(target, tree.Attribute) and name in _EVENTS and operator in ("+=", "-="):
            callee = tree.Attribute(target.owner, tree.SUBSCRIBE if operator == "+=" else "off")
            return tree.Do(line, tree.Call(line, callee, (tree.Constant(name.lower()), self._field(node, "right"))))
        if operator != "=":
            return self._assignment(node, target)
        value = self._typed(node.child_by_field_name("right"), self._declared.get(name, ""))
        return tree.Assign(line, target, value, declares=False)

    def _variables(self, node: Node) -> list[tree.Statement]:
        statements: list[tree.Statement] = []
        for declaration in parts(node, "variable_declaration"):
            for one in parts(declaration, "variable_declarator"):
                value = parts(one)[-1] if has_token(one, "=") else None
                statements.append(self._declare(one, declaration.child_by_field_name("type"), value))
        return statements

    def _declare(self, node: Node, kind: Node | None, value: Node | None) -> tree.Assign:
        name = self._word(node, "name")
        self._declared[name] = self._type_name(kind)
        target = tree.Name(name) if name else tree.Unsupported(tree.STATEMENT)
        return tree.Assign(line_of(node), target, self._typed(value, self._declared[name]))

    def _typed(self, node: Node | None, kind: str) -> tree.Expression:
        if node is None or node.type != "implicit_object_creation_expression":
            return self._expression(node)
        return self._new(node, kind)

    def _class(self, node: Node) -> tree.Assign:
        line, listed = line_of(node), next(iter(parts(node, "parameter_list")), None)
        bases = [base for bases in parts(node, "base_list") for base in parts(bases)]
        first = (
            (parts(bases[0])[0] if bases[0].type == "primary_constructor_base_type" else bases[0]) if bases else None
        )
        base = self._type_name(first)
        members = list(self._record_members(line, self._parameters(listed))) if listed else []
        for given in (one for base in bases for one in (base, *parts(base)) if one.type == "argument_list"):
            members.append(tree.Method(tree.Function(line, (), (self._delegate(given, "super"),), tree.BASE_ARGUMENTS)))
        is_interface = base[:1] == "I" and base[1:2].isupper()
        return self._type(node, "" if is_interface else base, members)

    def _member(self, node: Node, line: int) -> Iterable[tree.Member]:
        match node.type:
            case "field_declaration":
                return self._fields(node, self._variables(node))
            case "method_declaration":
                return [self._method(node, self._function(node))] if node.child_by_field_name("body") else []
            case "constructor_declaration" if self._is_static(node):
                return self._fields(node, [tree.Do(line, tree.Call(line, self._function(node)))])
            case "constructor_declaration":
                return [self._method(node, self._constructor(node), tree.CONSTRUCTOR)]
            case "property_declaration":
                return self._property(node, line)
        return [tree.Initializer(statement, is_static=True) for statement in self._statement(node, line)]

    def _constructor(self, node: Node) -> tree.Function:
        function = self._function(node)
        first = [
            self._delegate(parts(one)[-1], "super" if has_token(one, "base") else "this")
            for one in parts(node, "constructor_initializer")
        ]
        return replace(function, body=(*first, *function.body))

    def _delegate(self, arguments: Node, owner: str) -> tree.Do:
        callee = tree.Attribute(tree.Name(owner), tree.CONSTRUCTOR)
        return tree.Do(line_of(arguments), self._call(arguments, callee, arguments))

    def _property(self, node: Node, line: int) -> list[tree.Member]:
        value = node.child_by_field_name("value")
        bodies = {
            self._word(one, "name"): one.child_by_field_name("body")
            for one in parts(node.child_by_field_name("accessors"))
        }
        getter = value if value and value.type == "arrow_expression_clause" else bodies.pop("get", None)
        if any(bodies.values()):
            return self._fields(node, [tree.Do(line, tree.Unsupported("A property's setter cannot be converted."))])
        if getter is None:
            return self._fields(node, [self._declare(node, node.child_by_field_name("type"), value)])
        return [replace(self._method(node, self._getter(node, getter)), is_property=True)]

    def _getter(self, node: Node, body: Node) -> tree.Function:
        line, kind = line_of(node), self._type_name(node.child_by_field_name("type"))
        if body.type == "block":
            return tree.Function(line, (), self.block(body))
        return tree.Function(line, (), (tree.Return(line, self._typed(parts(body)[0], kind)),))

    def _modifiers(self, node: Node) -> set[str]:
        return {self._source.text(word) for word in parts(node, "modifier")}

    def _annotations(self, node: Node) -> Iterator[tree.Annotation]:
        for one in (one for listed in parts(node, "attribute_list") for one in parts(listed, "attribute")):
            given = [entry for listed in parts(one, "attribute_argument_list") for entry in parts(listed)]
            entries = tuple((self._word(entry, "name") or None, self._expression(parts(entry)[-1])) for entry in given)
            name = self._type_name(one.child_by_field_name("name")).removesuffix("Attribute")
            yield tree.Annotation(line_of(one), name, entries)

    def _function(self, node: Node) -> tree.Function:
        listed, line = node.child_by_field_name("parameters"), line_of(node.child_by_field_name("name") or node)
        body = node.child_by_field_name("body")
        if body is None or (listed and has_token(listed, "params")):
            return tree.Function(line, (), (tree.Do(line, tree.Unsupported(VARIABLE_ARGUMENTS)),))
        return tree.Function(line, self._parameters(listed), self._body(body))

    def _body(self, node: Node) -> tuple[tree.Statement, ...]:
        return super()._body(parts(node)[0] if node.type == "arrow_expression_clause" else node)

    def _parameters(self, listed: Node | None) -> tuple[tree.Slot, ...]:
        if listed and listed.type == "implicit_parameter":
            return (self._slot(self._source.text(listed)),)
        return tuple(
            self._slot(
                self._word(one, "name"),
                one.child_by_field_name("type"),
                parts(one)[-1] if has_token(one, "=") else None,
            )
            for one in parts(listed, "parameter")
        )

    def _lower(self, node: Node) -> tree.Expression:
        match node.type:
            case "identifier" | "this" | "base" | "predefined_type" | "generic_name":
                return tree.Name("super" if node.type == "base" else self._type_name(node))
            case "member_access_expression":
                return self._access(self._field(node, "expression"), node)
            case "conditional_access_expression":
                return self._conditional_access(node)
            case "invocation_expression":
                return self._invocation(node, self._field(node, "function"))
            case "await_expression":
                return tree.Await(self._expression(parts(node)[0]))
            case "object_creation_expression" | "implicit_object_creation_expression":
                return self._new(node, self._type_name(node.child_by_field_name("type")))
            case "string_literal" | "verbatim_string_literal" | "raw_string_literal" | "character_literal":
                return csharp_strings.literal(self._source.text(node))
            case "interpolated_string_expression":
                return csharp_strings.interpolated(self._source, node, self._expression)
            case "integer_literal" | "real_literal":
                return self._number(node)
            case "boolean_literal" | "null_literal":
                return tree.Constant({"true": True, "false": False}.get(self._source.text(node)))
            case "array_creation_expression" | "implicit_array_creation_expression":
                return tree.Items(self._all(next(iter(parts(node, "initializer_expression")), None)))
            case "collection_expression" | "initializer_expression":
                return tree.Items(self._all(node))
            case "element_access_expression":
                return tree.Index(self._field(node, "expression"), self._expression(parts(parts(node)[-1])[0]))
            case "lambda_expression":
                return self._function(node)
            case "parenthesized_expression" | "cast_expression" | "collection_element" | "expression_element":
                return self._expression(parts(node)[-1])
            case "argument" if not has_token(node, "out") and not has_token(node, "ref"):
                return self._expression(parts(node)[-1])
            case "as_expression" | "postfix_unary_expression" if has_token(node, "!") or has_token(node, "as"):
                return self._expression(parts(node)[0])
            case "binary_expression":
                return self._binary(node)
            case "is_pattern_expression" if self._word(node, "pattern").split() == ["not", "null"]:
                return tree.Operation("!=", (self._field(node, "expression"), tree.Constant(None)))
            case "prefix_unary_expression":
                return self._operation(node.children[0].type, node)
            case "conditional_expression":
                return self._choice(node)
        return unsupported(node)

    def _binary(self, node: Node) -> tree.Expression:
        match operation := self._operation(self._word(node, "operator"), node):
            case tree.Operation("??", (variable, tree.Unsupported(tree.THROW))) if reads_variable(variable):
                return variable  # A step fails anyway on a variable that has no value.
        return operation

    def _access(self, owner: tree.Expression, node: Node) -> tree.Expression:
        name = self._type_name(node.child_by_field_name("name"))
        return tree.Await(owner) if name == "Result" and isinstance(owner, tree.Call) else tree.Attribute(owner, name)

    def _conditional_access(self, node: Node) -> tree.Expression:
        """`a?.b` is read as `a.b`, which is reported if `a` turns out to be null."""
        owner, rest = self._field(node, "condition"), parts(node)[-1]
        binding = rest.child_by_field_name("function") or rest
        if binding.type != "member_binding_expression":
            return unsupported(node)
        return self._access(owner, rest) if rest == binding else self._invocation(rest, self._access(owner, binding))

    def _invocation(self, node: Node, callee: tree.Expression) -> tree.Expression:
        call = self._call(node, callee, node.child_by_field_name("arguments"))
        match callee, call.arguments:
            case tree.Name("nameof"), [tree.Name(name) | tree.Attribute(name=name)]:
                return tree.Constant(name)
            case tree.Attribute(tree.Call() as task, name), [] if name in _BLOCKING:
                return tree.Await(task)
            case tree.Attribute(task, name), _ if name in _TRANSPARENT:
                return task
        return call

    def _call(self, node: Node, callee: tree.Expression, listed: Node | None) -> tree.Call:
        given = [(self._word(one, "name"), self._expression(one)) for one in parts(listed)]
        named = tuple((tree.Constant(name), value) for name, value in given if name)
        arguments = tuple(value for name, value in given if not name)
        return tree.Call(line_of(node), callee, arguments, tree.Record(named) if named else None)

    def _new(self, node: Node, kind: str) -> tree.Expression:
        listed, initializer = (
            next(iter(parts(node, one)), None) for one in ("argument_list", "initializer_expression")
        )
        if kind in _LISTS and not parts(listed):
            return tree.Items(self._all(initializer))
        entries = tuple(map(self._entry, parts(initializer)))
        if (not kind or is_record(kind) or kind in _DICTIONARIES) and not parts(listed):
            return tree.Record(entries)
        made = self._call(node, tree.Name(kind), listed) if kind else unsupported(node)
        return _initialized(line_of(node), made, entries) if entries else made

    def _entry(self, node: Node) -> tuple[tree.Expression | None, tree.Expression]:
        sides = parts(node)
        if node.type not in ("assignment_expression", "initializer_expression") or len(sides) != 2:
            return None, unsupported(node)
        key, value = sides
        if node.type == "assignment_expression" and key.type == "identifier":
            return tree.Constant(self._source.text(key)), self._expression(value)
        is_index = key.type == "element_binding_expression"
        return self._expression(parts(key)[0] if is_index else key), self._expression(value)


def _initialized(
    line: int, made: tree.Expression, entries: Iterable[tuple[tree.Expression | None, tree.Expression]]
) -> tree.Call:
    held = tree.Name(f"{tree.HIDDEN}new")
    stores = [tree.Assign(line, tree.Index(held, key or tree.Constant(None)), value) for key, value in entries]
    return tree.Call(line, tree.Function(line, (), (tree.Assign(line, held, made), *stores, tree.Return(line, held))))
