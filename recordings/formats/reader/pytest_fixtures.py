"""pytest: reading one test with its fixtures, in the order that pytest would run them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from recordings.formats import tree
from recordings.formats.reader import browsers
from recordings.formats.reader.cases import FOREIGN_FIXTURE, run_once
from recordings.formats.reader.files import TEMPORARY
from recordings.formats.reader.generators import Faker
from recordings.formats.reader.interpreter import Interpreter
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.members import bound
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Browser,
    Builtin,
    Class,
    Closure,
    Context,
    Instance,
    Library,
    Mark,
    RuntimeValue,
    Scope,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.teardown import Teardowns
from recordings.formats.reader.texts import base_url_of
from recordings.formats.reader.unit_assertions import UNITTEST_ASSERTIONS

_FIXTURE = "pytest.fixture"
_MODULE_HOOKS = (("setup_module", "teardown_module"), ("setup_function", "teardown_function"))
_CLASS_HOOKS = (
    ("setUpClass", "tearDownClass"),
    ("setup_class", "teardown_class"),
    ("setup_method", "teardown_method"),
    ("setUp", "tearDown"),
)


@dataclass(frozen=True)
class _Request(Symbolic):
    """pytest's `request`."""

    add_finalizer: Builtin

    def attribute(self, builder: StepBuilder, written: str) -> RuntimeValue:
        return (
            self.add_finalizer
            if written == "addfinalizer"
            else Unknown("Of pytest's request, only addfinalizer converts.")
        )


class Fixtures:
    def __init__(
        self,
        interpreter: Interpreter,
        module: Scope,
        classes: list[Class],
        marks: list[Mark],
        row: dict[str, RuntimeValue],
    ) -> None:
        self._interpreter, self._builder = interpreter, interpreter.builder
        self._module, self._marks, self._row = module, marks, row
        self._instance = Instance(classes[-1]) if classes else None
        self._defined: dict[str, list[Closure]] = {}
        """For each name, the innermost definition comes last."""
        self._made: dict[tuple[str, int], RuntimeValue] = {}
        self._configured = self._builder.site = Context()
        """What the config gives the `context` fixture."""
        self._teardowns = Teardowns(self._builder)
        self._cleanups = Teardowns(self._builder)
        """Those of unittest's `addCleanup`, which run after `tearDown`."""
        if self._instance and self._instance.kind.definition.is_test_case:
            self._instance.fields |= {name: Library(f"unittest.{name}") for name in UNITTEST_ASSERTIONS}
            self._instance.fields["addCleanup"] = Builtin(self._add_cleanup)
        for scope in (module, *(kind.scope for kind in classes)):
            self._index(scope)

    def _index(self, scope: Scope) -> None:
        self._builder.spend(len(scope.definitions) // 10)
        for found in scope.definitions:
            if isinstance(found, Closure) and (mark := found.mark(_FIXTURE)):
                name = mark.keywords.get("name")
                closure = bound(found, self._instance) if scope.is_class else found
                self._defined.setdefault(name if isinstance(name, str) else found.function.name, []).append(closure)

    def run(self, test: Closure) -> None:
        self._configure()
        self._attempt(self._set_up)
        self._attempt(partial(self._call, bound(test, self._instance)))
        self._teardowns.run()
        self._cleanups.run()

    def _configure(self) -> None:
        config, line = self._interpreter.config, self._builder.line
        self._builder.line = config.line
        browsers.configure(self._interpreter, self._configured, browsers.options_of(config))
        self._builder.line = line

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Unconvertible as refusal:
            self._builder.problem(str(refusal))

    def _set_up(self) -> None:
        for before, after in _MODULE_HOOKS[:1] if self._instance else _MODULE_HOOKS:
            self._hooks(self._module, before, after)
        if self._instance:
            self._hooks(self._module, "setUpModule", "tearDownModule")
            for before, after in _CLASS_HOOKS:
                self._hooks(self._instance.kind.scope, before, after)
        for name in self._used_unasked():
            self._get(name)

    def _hooks(self, scope: Scope, before: str, after: str) -> None:
        def run(name: str) -> None:
            if isinstance(hook := scope.names.get(name), Closure):
                with run_once(self._builder, hook.function.line, shared=name.lower().endswith(("module", "class"))):
                    self._interpreter.invoke(bound(hook, self._instance) if scope.is_class else hook)

        run(before)
        self._teardowns.add(before, partial(run, after))

    def _used_unasked(self) -> Iterator[str]:
        automatic = [
            (closure.instance is not None, name)
            for name, closures in self._defined.items()
            for closure in closures
            if _setting(closure, "autouse")
        ]
        yield from (name for _, name in sorted(automatic))
        for mark in self._marks:
            if mark.path == "pytest.mark.usefixtures":
                yield from (name if isinstance(name, str) else "" for name in mark.arguments)

    def _arguments(self, closure: Closure, overriding: tuple[str, int] = ("", 0)) -> dict[str, RuntimeValue]:
        slots = closure.function.parameters[1 if closure.instance else 0 :]
        arguments: dict[str, RuntimeValue] = {}
        for name in (str(slot.key) for slot in slots if slot.default is None):
            self._builder.line = closure.function.line
            if name == "request" and name not in self._defined:
                arguments[name] = _Request(Builtin(partial(self._add_finalizer, closure)))
            else:
                arguments[name] = self._get(name, overriding[1] - 1 if name == overriding[0] else None)
        self._builder.line = closure.function.line
        return arguments

    def _add_finalizer(self, owner: Closure, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]) -> None:
        call = Invocation(self._interpreter, "addfinalizer", arguments, keywords)
        finalizer = call.take("finalizer")

        def run() -> None:
            with run_once(self._builder, owner.function.line, shared=_is_shared(owner)):
                self._interpreter.call(finalizer, call.arguments, call.options)

        self._teardowns.add(owner.function.name, run)

    def _add_cleanup(self, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]) -> None:
        function = Invocation(self._interpreter, "addCleanup", arguments).take("function")
        self._cleanups.add("cleanup", partial(self._interpreter.call, function, arguments, keywords))

    def _call(self, test: Closure) -> None:
        self._interpreter.invoke(test, (), self._arguments(test))

    def _get(self, name: str, level: int | None = None) -> RuntimeValue:
        """Level 0 is pytest's own fixture, and each definition of the same name is one above what it overrides."""
        self._builder.spend()
        if name in self._row:
            return self._row[name]
        level = len(self._defined.get(name, ())) if level is None else level
        if (name, level) not in self._made:
            with self._interpreter.nesting.at(self._builder.line):
                self._made[name, level] = self._make(name, level) if level else self._provided(name)
        return self._made[name, level]

    def _make(self, name: str, level: int) -> RuntimeValue:
        fixture = self._defined[name][level - 1]
        line, body = fixture.function.line, fixture.function.body
        if _setting(fixture, "params") is not None:
            self._builder.problem("A fixture with params cannot be converted. Parametrize the test instead.", line)
        scope = self._interpreter.enter(fixture, (), self._arguments(fixture, (name, level)))

        def run(statements: Sequence[tree.Statement]) -> RuntimeValue:
            with run_once(self._builder, line, shared=_is_shared(fixture)):
                return self._interpreter.run(statements, scope)

        return self._teardowns.set_up(name, body, run)

    def _provided(self, name: str) -> RuntimeValue:
        match name:
            case "page":
                context = self._get("context")
                if not isinstance(context, Context):
                    raise self._builder.refusal(context, "The fixture named context must give a browser context.")
                return browsers.open_page(self._builder, context)
            case "context":
                return self._context()
            case "new_context":
                return Builtin(self._new_context)
            case "browser":
                return self._browser()
            case "playwright":
                return Library("playwright")
            case "browser_type":
                return Library("playwright.chromium")
            case "browser_context_args" | "browser_type_launch_args":
                return {}
            case "base_url":
                return base_url_of(self._configured)
            case "browser_name":
                return COMPUTED
            case "tmp_path":
                return TEMPORARY
            case "faker":
                return Faker()
            case "pytestconfig":
                return Unknown("pytest's own settings cannot be converted.")
        self._builder.problem(FOREIGN_FIXTURE)
        return Unknown(FOREIGN_FIXTURE)

    def _settings(self, name: str) -> RuntimeValue:
        value = self._get(name)
        if name in self._defined:
            self._builder.line = self._defined[name][-1].function.line
        return value

    def _browser(self) -> Browser:
        options = self._settings("browser_type_launch_args")
        browsers.check_launch_options(self._builder, options)
        return Browser()

    def _new_context(self, arguments: list[RuntimeValue], options: dict[str, RuntimeValue]) -> Context:
        line = self._builder.line
        context = self._context()
        self._builder.line = line
        browsers.configure(self._interpreter, context, options)
        return context

    def _context(self) -> Context:
        self._get("browser")
        context = replace(self._configured)
        browsers.configure(self._interpreter, context, {"base_url": self._settings("base_url")})
        browsers.configure(self._interpreter, context, self._settings("browser_context_args"))
        for mark in self._marks:
            if mark.path == "pytest.mark.browser_context_args":
                self._builder.line = mark.line
                browsers.configure(self._interpreter, context, mark.keywords)
        return context


def _is_shared(fixture: Closure) -> bool:
    return _setting(fixture, "scope") not in (None, "function")


def _setting(fixture: Closure, name: str) -> RuntimeValue:
    mark = fixture.mark(_FIXTURE)
    return mark.keywords.get(name) if mark else None
