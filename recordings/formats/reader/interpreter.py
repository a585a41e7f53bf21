"""Reads a file's statements in order, with symbolic values in place of real ones. Nothing of the file is ever run."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine.model.values import Template
from recordings.formats import tree
from recordings.formats.config import Config
from recordings.formats.limits import MAX_CALL_DEPTH, Nesting, exceeded
from recordings.formats.reader import branches, browsers, events, library, members, objects, operators, teardown, texts
from recordings.formats.reader.comparisons import as_comparison, assert_comparison, known_truth, simplified
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.playwright_test import Declarations
from recordings.formats.reader.runtime_values import (
    MISSING,
    Builtin,
    Class,
    Closure,
    Comparison,
    Context,
    ContextManager,
    Element,
    Expectation,
    Instance,
    Library,
    Mark,
    Method,
    Object,
    Overloads,
    Page,
    Reading,
    Returned,
    RuntimeValue,
    Scope,
    Type,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.sums import Each
from recordings.formats.reader.symbolic import Symbolic

UNKNOWN_DECORATOR = "A decorator here cannot be converted."

_UNDERSTOOD_DECORATORS = ("pytest.", "allure.", "property", "staticmethod", "classmethod", "contextlib.contextmanager")


class Interpreter:
    """Evaluates the shared tree. Each call to Playwright adds a step to the `builder`."""

    def __init__(self, builder: StepBuilder, language: tree.Language, config: Config | None = None) -> None:
        self.builder, self.language, self.config = builder, language, config or Config()
        self.declarations = Declarations(self.config)
        self.nesting = Nesting()
        self._calls = 0

    def run(self, body: Iterable[tree.Statement], scope: Scope) -> RuntimeValue:
        """Read `body` and return what it returns. A statement that is refused is reported, and the next is read."""
        try:
            self._run_statements(body, scope)
        except Returned as returned:
            return returned.value
        return None

    def run_block(self, body: Iterable[tree.Statement], scope: Scope) -> None:
        """Read the body of a branch, a loop or a `try`. Raises `Returned`."""
        self._run_statements(body, scope if self.language == "python" else Scope(scope))

    def _run_statements(self, body: Iterable[tree.Statement], scope: Scope) -> None:
        line = self.builder.line
        try:
            with self.nesting.at(line):
                for statement in body:
                    self.builder.line = statement.line
                    try:
                        result = self._execute(statement, scope)
                    except Unconvertible as refusal:
                        result = self._report(refusal, statement, scope)
                    if isinstance(statement, tree.Return):
                        raise Returned(result)
        finally:
            self.builder.line = line

    def _report(self, refusal: Unconvertible, statement: tree.Statement, scope: Scope) -> Unknown:
        """Add the statement's problem, and make what it assigns unknown, so that its users are reported too."""
        self.builder.problem(str(refusal))
        unknown = Unknown(f"This depends on line {self.builder.line}, which could not be converted.")
        if isinstance(statement, tree.Assign):
            for name in _names(statement.target):
                self.builder.spend()
                self._set(name, unknown, scope, statement.declares)
        return unknown

    def _execute(self, statement: tree.Statement, scope: Scope) -> RuntimeValue:
        if isinstance(statement, tree.If):
            branches.read_if(self, statement, scope)
            return None
        if isinstance(statement, tree.While):
            branches.read_while(self, statement, scope)
            return None
        value = self.evaluate(statement.value, scope)
        match statement:
            case tree.For():
                branches.read_for(self, statement, value, scope)
            case tree.Try():
                teardown.read_try(self, statement, scope)
            case tree.Assign(_, target, _, declares):
                self.bind(target, value, scope, declares)
            case tree.Assert():
                assert_comparison(Invocation(self, "assert"), as_comparison(value))
            case tree.With():
                teardown.read_with(self, statement, value, scope)
            case tree.Yield() if teardown.ON_YIELD in scope.names:
                self.call(scope.names.pop(teardown.ON_YIELD), [value], {})
            case tree.Yield():
                raise Unconvertible("Only a fixture or a context manager may yield, and only once.")
            case tree.Do(_, tree.Import()) if isinstance(value, Unknown) and value.origin:
                raise Unconvertible(value.origin.message)
            case tree.Do(_, tree.Name() | tree.Attribute()) if isinstance(value, Unknown):
                raise self.builder.refusal(value, tree.STATEMENT)
            case tree.Do():
                self._discard(value)
        return value

    def _discard(self, value: RuntimeValue) -> None:
        """Deal with a value that a statement computes and does not use."""
        if isinstance(value, Method | Expectation):
            raise Unconvertible("This statement is incomplete, so it does nothing: a call or a matcher is missing.")
        if isinstance(value, ContextManager):
            raise Unconvertible("A context manager can be converted only in a with block that does not yield.")
        if isinstance(value, Reading) and not self.builder.keep_unused_reading(value):
            self.builder.warn("This reads from the page but checks nothing. To check it, use expect().")

    def bind(self, target: tree.Target, value: RuntimeValue, scope: Scope, declares: bool = True) -> None:
        """Assign the value to a name, an attribute, an item or a pattern of them."""
        self.builder.spend()
        match target:
            case tree.Name(name):
                self._set(name, self._named(value, name), scope, declares)
            case tree.Unpack(slots):
                for slot in slots:
                    self.bind(slot.target, self._part(value, slot, scope), scope, declares)
            case tree.Attribute(owner, key):
                self._store(self.evaluate(owner, scope), key, self._named(value, key))
            case tree.Index(owner, index):
                self._store(self.evaluate(owner, scope), self.evaluate(index, scope), self._named(value, "text"))
            case _:
                raise Unconvertible("This kind of assignment cannot be converted.")

    def _named(self, value: RuntimeValue, name: str) -> RuntimeValue:
        """Return the value to assign. A tab takes the name, and text that was read from the page becomes a variable."""
        if isinstance(value, Page) and not name.startswith(tree.HIDDEN):
            self.builder.name_tab(value, name)
        return self.builder.remember(value, name)

    def _set(self, name: str, value: RuntimeValue, scope: Scope, declares: bool) -> None:
        holder = scope if declares else scope.holding(name) or scope
        # Other languages' declarations end with their block, and a class's members are made once for the whole test.
        if declares and self.language != "python":
            holder.names[name] = value
        else:
            self.builder.write(holder.names, name, value)

    def _store(self, owner: RuntimeValue, key: RuntimeValue, value: RuntimeValue) -> None:
        if isinstance(owner, Object | Type) and isinstance(key, str):
            self._set(key, value, objects.scope_of(self, owner), declares=False)
            return
        if isinstance(owner, list) and (key, value) == ("length", 0):
            self.builder.write(owner, 0, [])
            return
        record = owner.fields if isinstance(owner, Instance) else owner
        if not isinstance(record, dict) or not isinstance(key, str):
            raise self.builder.refusal(owner, "This kind of assignment cannot be converted.")
        self.builder.write(record, key, value)

    def _part(self, whole: RuntimeValue, slot: tree.Slot, scope: Scope) -> RuntimeValue:
        """Return the member of `whole` that one slot of a destructuring takes, or the slot's default."""
        if isinstance(slot.key, str):
            part = members.attribute(self, whole, slot.key)
        else:
            part = members.item(self.builder, whole, slot.key)
        if slot.default and whole == Library("process.env"):
            return texts.with_default(self.builder, part, self.evaluate(slot.default, scope))
        return self.evaluate(slot.default, scope) if slot.default and part is MISSING else part

    def evaluate(self, node: tree.Expression, scope: Scope) -> RuntimeValue:
        self.builder.spend()
        with self.nesting.at(self.builder.line):
            return self._evaluate(node, scope)

    def _evaluate(self, node: tree.Expression, scope: Scope) -> RuntimeValue:
        match node:
            case tree.Constant(value):
                return value
            case tree.Name(name):
                return self._look_up(name, scope)
            case tree.Attribute(owner, name):
                return members.attribute(self, self.evaluate(owner, scope), name)
            case tree.Call():
                return self._call(node, scope)
            case tree.Await(awaited):
                return events.wait(self.builder, self.evaluate(awaited, scope))
            case tree.Record():
                return self._record(node, scope)
            case tree.Index(owner, key):
                return members.item(self.builder, self.evaluate(owner, scope), self.evaluate(key, scope))
            case tree.Interpolation(pieces):
                return texts.join(self.builder, self._evaluate_kept(pieces, scope))
            case tree.Items(items):
                return self._evaluate_kept(items, scope)
            case tree.Regex(source, flags):
                return texts.pattern(self.builder, source, flags)
            case tree.Operation("or" | "??" as symbol, (first, second)):
                return self._fall_back(symbol, self.evaluate(first, scope), second, scope)
            case tree.Operation("?:", (condition, given, otherwise)):
                return self.evaluate(given if self._holds(self.evaluate(condition, scope)) else otherwise, scope)
            case tree.Operation("and", (first, second)):
                return self._both(self.evaluate(first, scope), second, scope)
            case tree.Operation(symbol, operands):
                return operators.operate(self.builder, symbol, [self.evaluate(one, scope) for one in operands])
            case tree.Import():
                return library.load(self.builder, node)
            case tree.Function() | tree.Class():
                return self._define(node, scope)
            case tree.Type():
                return Type(node, scope)
            case tree.Unsupported(message):
                raise Unconvertible(message)

    def _truth(self, condition: RuntimeValue) -> bool | None:
        return known_truth(self, simplified(self.builder, as_comparison(condition)))

    def _holds(self, condition: RuntimeValue) -> bool:
        """Decide a condition inside an expression, where no step could."""
        if (truth := self._truth(condition)) is None:
            raise Unconvertible(tree.BRANCH)
        return truth

    def _both(self, first: RuntimeValue, second: tree.Expression, scope: Scope) -> RuntimeValue:
        """Evaluate `first && second`. If only a run can tell the first, the result can be asserted, and no more."""
        if (truth := self._truth(first)) is not None:
            return self.evaluate(second, scope) if truth else first
        steps, value = len(self.builder.drafts), self.evaluate(second, scope)
        if len(self.builder.drafts) > steps or not all(
            isinstance(each, Comparison | Symbolic) for each in (first, value)
        ):
            raise Unconvertible(tree.BRANCH)
        is_list = isinstance(first, Comparison) and first.relation == "all" and not first.negated
        earlier = first.left if is_list and isinstance(first, Comparison) else [first]
        return Comparison("all", [*Invocation(self, "and").several(earlier), value])

    def _evaluate_kept(self, nodes: Iterable[tree.Expression], scope: Scope) -> list[RuntimeValue]:
        """Evaluate the parts of a text or a list. What was read from the page among them becomes a variable."""
        return [self.builder.remember(self.evaluate(node, scope)) for node in nodes]

    def _look_up(self, name: str, scope: Scope) -> RuntimeValue:
        if scope.holding(name) or objects.method(scope, name):
            return objects.member(self, scope, name)
        if re.fullmatch(r"page\d{0,3}", name):
            return browsers.undeclared_page(self.builder, name)
        return library.built_in(name, self.language)

    def _record(self, node: tree.Record, scope: Scope) -> dict[str, RuntimeValue]:
        record: dict[str, RuntimeValue] = {}
        for key_node, value_node in node.entries:
            key = self.evaluate(key_node, scope) if key_node else None
            value = self.builder.remember(self.evaluate(value_node, scope))
            if (name := members.record_key(key)) is not None:
                record[name] = value
            elif key_node is None and isinstance(value, dict):
                self.builder.spend(len(value))
                record |= value
            else:
                self.builder.problem(str(self.builder.refusal(key if key_node else value, tree.EXPRESSION)))
        return record

    def _fall_back(self, symbol: str, first: RuntimeValue, second: tree.Expression, scope: Scope) -> RuntimeValue:
        """Evaluate `first || second` or `first ?? second`. Where `first` is a variable, `second` is its default."""
        if first is None or first is MISSING:
            return self.evaluate(second, scope)
        if isinstance(first, Each) and second == tree.Constant(""):
            return first
        if isinstance(first, Comparison) and symbol == "or":
            return first if self._holds(first) else self.evaluate(second, scope)
        if isinstance(first, str | int | float | dict | list):
            is_falsy = first in ("", 0)
            return self.evaluate(second, scope) if is_falsy and symbol != "??" else first
        first = self.builder.remember(first)
        steps = len(self.builder.drafts)
        default = self.evaluate(second, scope)
        if len(self.builder.drafts) > steps or not operators.is_data(default):
            raise Unconvertible(tree.BRANCH)
        return texts.with_default(self.builder, first, default) if isinstance(first, Template) else _opaque(first)

    def _define(self, node: tree.Function | tree.Class, scope: Scope) -> Closure | Class:
        marks = tuple(self._mark(decorator, scope) for decorator in node.decorators)
        outer = scope.parent if scope.is_class and scope.parent else scope
        defined: Closure | Class
        if isinstance(node, tree.Function):
            defined = Closure(node, outer, marks)
        else:
            defined = Class(node, Scope(outer, is_class=True), marks)
            self.run(node.body, defined.scope)
        if node.name:
            scope.definitions.append(defined)
        return defined

    def _mark(self, decorator: tree.Expression, scope: Scope) -> Mark:
        """Evaluate a decorator. One that is not understood has no path, and is reported where its function is used."""
        line = decorator.line if isinstance(decorator, tree.Call) else self.builder.line
        try:
            found = self.evaluate(decorator, scope)
        except Unconvertible:
            found = None
        mark = Mark(found.path, line) if isinstance(found, Library) else found
        return mark if isinstance(mark, Mark) and mark.path.startswith(_UNDERSTOOD_DECORATORS) else Mark("", line)

    def _call(self, node: tree.Call, scope: Scope) -> RuntimeValue:
        line, self.builder.line = self.builder.line, node.line
        callee = self._callee(node.callee, scope)
        arguments = [self.evaluate(argument, scope) for argument in node.arguments]
        keywords = self._record(node.keywords, scope) if node.keywords else {}
        result = self.call(callee, arguments, keywords)
        self.builder.line = line
        return result

    def _callee(self, node: tree.Expression, scope: Scope) -> RuntimeValue:
        """Evaluate what is called. Java and C# prefer a method to a field of the same name."""
        if self.language in ("python", "javascript") or not isinstance(node, tree.Name | tree.Attribute):
            return self.evaluate(node, scope)
        if isinstance(node, tree.Attribute):
            with self.nesting.at(self.builder.line):
                owner = self.evaluate(node.owner, scope)
            if not isinstance(owner, Object | Type):
                return members.attribute(self, owner, node.name)
            return objects.callee(self, objects.scope_of(self, owner), node.name)
        return (
            objects.callee(self, scope, node.name) if objects.method(scope, node.name) else self.evaluate(node, scope)
        )

    def call(
        self, callee: RuntimeValue, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]
    ) -> RuntimeValue:
        """Make the call, whatever kind of value is called."""
        match callee:
            case Method(owner, name):
                return members.call_method(Invocation(self, name, arguments, keywords), owner)
            case Library(path, fixtures) if path.partition(".")[0] == "test":
                return self.declarations.call(Invocation(self, path, arguments, keywords), fixtures)
            case Library(path):
                return library.call_library(Invocation(self, path, arguments, keywords))
            case Closure() if callee.mark("contextlib.contextmanager"):
                return ContextManager(callee, self.enter(callee, arguments, keywords))
            case Closure():
                result = self.invoke(callee, arguments, keywords)
                return members.FINISHED if result is None and not self._calls else result
            case Builtin():
                return callee.call(arguments, keywords)
            case Class():
                return self._construct(callee, arguments, keywords)
            case Overloads(closures):
                self.builder.spend(len(closures))
                return self.invoke(objects.choose(callee, len(arguments) + len(keywords)), arguments, keywords)
            case Type():
                return objects.construct(self, callee, arguments, keywords)
            case Unknown(inert=True):
                return operators.computed(Invocation(self, "a method", arguments, keywords), callee)
            case Symbolic() if method := callee.as_callee():
                return self.call(method, arguments, keywords)
            case Element() | Reading() | Context() | Expectation() | Symbolic() | str() if (
                not arguments and not keywords
            ):
                return callee  # Other languages call what Python has as a property.
        raise self.builder.refusal(callee, "This call cannot be converted.")

    def call_method(self, owner: RuntimeValue, name: str, arguments: list[RuntimeValue]) -> RuntimeValue:
        return members.call_method(Invocation(self, name, arguments), owner)

    def _construct(self, kind: Class, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]) -> Instance:
        if kind.definition.inherits or kind.definition.is_test_case or kind.marks:
            raise Unconvertible("A class that inherits from another or has a decorator cannot be converted.")
        instance = Instance(kind)
        if isinstance(constructor := kind.scope.names.get(tree.CONSTRUCTOR), Closure):
            self.invoke(members.bound(constructor, instance), arguments, keywords)
        return instance

    def invoke(
        self,
        closure: Closure,
        arguments: Sequence[RuntimeValue] = (),
        keywords: Mapping[str, RuntimeValue] | None = None,
    ) -> RuntimeValue:
        """Read the body of a function that the file defines, and return what it returns."""
        if self._calls >= MAX_CALL_DEPTH:
            what = "Functions call themselves or each other too deeply"
            raise exceeded(self.builder.line, what, MAX_CALL_DEPTH, "calls inside one another")
        self._calls += 1
        try:
            return self.run(closure.function.body, self.enter(closure, arguments, keywords or {}))
        finally:
            self._calls -= 1

    def enter(self, closure: Closure, arguments: Sequence[RuntimeValue], keywords: Mapping[str, RuntimeValue]) -> Scope:
        """Return the scope in which the function's body starts."""
        self.builder.spend(1 + len(closure.marks) + len(closure.function.parameters))
        if unknown := closure.mark(""):
            self.builder.problem(UNKNOWN_DECORATOR, unknown.line)
        parameters = closure.function.parameters
        named = {slot.key for slot in parameters}
        others = {name: value for name, value in keywords.items() if name not in named}
        keywords = {**keywords, tree.OTHER_KEYWORDS: others}
        if others and tree.OTHER_KEYWORDS not in named:
            raise Unconvertible("This call passes an argument that the function does not take.")
        scope, given = Scope(closure.scope), [closure.instance, *arguments] if closure.instance else arguments
        for at, slot in enumerate(parameters):
            value = given[at] if at < len(given) else keywords.get(str(slot.key), MISSING)
            if value is MISSING or (value is None and isinstance(slot.key, int)):
                value = self.evaluate(slot.default, scope) if slot.default else None
            self.bind(slot.target, value, scope)
        return scope


def _opaque(thing: RuntimeValue) -> Unknown:
    return thing if isinstance(thing, Unknown) else Unknown(tree.BRANCH)


def _names(target: tree.Target) -> list[str]:
    if isinstance(target, tree.Unpack):
        return [name for slot in target.slots for name in _names(slot.target)]
    return [target.name] if isinstance(target, tree.Name) else []
