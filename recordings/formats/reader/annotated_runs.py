"""Reads one test of a Java or C# file as its framework would run it: a new object, set-up, the test, tear-down."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cached_property

from recordings.formats import tree
from recordings.formats.reader import annotated_rows, browsers, events, objects
from recordings.formats.reader.annotations import AFTER_ALL, AFTER_EACH, BEFORE_ALL, BEFORE_EACH, Traits
from recordings.formats.reader.cases import Case, run_once
from recordings.formats.reader.interpreter import Interpreter
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Browser,
    Closure,
    Context,
    Library,
    Milestone,
    Page,
    RuntimeValue,
    Scope,
    Type,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.teardown import tearing_down

_BY_NAME = {"InitializeAsync": BEFORE_EACH[0], "DisposeAsync": AFTER_EACH[0], "Dispose": AFTER_EACH[0]}
"""xUnit's, which have no attribute."""
_ONLY_DATA = ("String[]", "string[]", "TestInfo", "TestContext", "ITestResult", "ITestContext", "Method")
_NOT_GIVEN = "This parameter gets its value from outside the file, which cannot be converted."


@dataclass(frozen=True)
class Suite:
    kind: Type
    methods: tuple[tree.Method, ...]
    """With those that it inherits, which come first."""

    def hooks(self, names: Sequence[str]) -> list[tree.Method]:
        return [method for name, method in self._hooks if name in names]

    @cached_property
    def _hooks(self) -> list[tuple[str, tree.Method]]:
        hooks = []
        for method in self.methods:
            names = [
                one.name
                for one in method.annotations
                if one.name in (*BEFORE_ALL, *BEFORE_EACH, *AFTER_EACH, *AFTER_ALL)
            ]
            if name := next(iter(names), _BY_NAME.get(method.function.name)):
                hooks.append((name, method))
        return hooks


def play(
    interpreter: Interpreter,
    suites: Sequence[Suite],
    test: tree.Method,
    values: list[RuntimeValue],
    traits: Iterable[Traits],
    cases: list[Case],
) -> None:
    builder = interpreter.builder
    for one in traits:
        builder.skipped |= one.skipped
        builder.spend(len(one.problems))
        for note in one.problems:
            builder.problem(note.message, note.line)
    try:
        _Run(interpreter, shared=len(cases) > 1).test(suites, test, values)
    except Unconvertible as refusal:
        builder.problem(str(refusal), test.function.line)


class _Run:
    def __init__(self, interpreter: Interpreter, *, shared: bool) -> None:
        self._interpreter, self._builder, self._shared = interpreter, interpreter.builder, shared
        self._context = Context()
        self._page: Page | None = None
        self._set_up: Milestone | None = None

    def test(self, suites: Sequence[Suite], test: tree.Method, values: list[RuntimeValue]) -> None:
        if not test.is_test:
            self._call(test, objects.statics(self._interpreter, suites[-1].kind))
            return
        made: list[tuple[Suite, Scope]] = []
        for suite in suites:
            made.append((suite, self._instance(Type(suite.kind.definition, made[-1][1]) if made else suite.kind)))
        self._hooks(made, BEFORE_ALL)
        self._provide(suites[-1].kind, made[-1][1])
        self._hooks(made, BEFORE_EACH)
        self._set_up = self._builder.milestone()
        self._call(test, made[-1][1], values)
        self._hooks(made, AFTER_EACH)
        self._hooks(made, AFTER_ALL)

    def _instance(self, kind: Type) -> Scope:
        with run_once(self._builder, kind.definition.line, shared=self._shared):
            objects.statics(self._interpreter, kind)
        constructors = objects.constructors(kind)
        arguments = [self._fixture(slot) for slot in constructors[0].parameters] if constructors else []
        return objects.construct(self._interpreter, kind, arguments).scope

    def _provide(self, kind: Type, scope: Scope) -> None:
        """Give the object what Playwright's base classes do, which one from another file probably extends."""
        base = objects.lineage(kind)[0].definition.base
        if not base or self._interpreter.language != "csharp":
            return
        if isinstance(options := objects.method(scope, "ContextOptions"), Closure):
            self._builder.line = options.function.line
            browsers.configure(self._interpreter, self._context, self._interpreter.invoke(options))
        given: dict[str, RuntimeValue] = {"Context": self._context, "Browser": Browser(), "BrowserName": COMPUTED}
        given["BrowserType"] = Library("playwright.chromium")
        if base not in objects.PLAYWRIGHT_BASES[1:]:
            given["Page"] = self._open()
        scope.names |= {name: thing for name, thing in given.items() if not scope.holding(name)}

    def _open(self) -> Page:
        self._page = self._page or browsers.open_page(self._builder, self._context)
        return self._page

    def _hooks(self, made: list[tuple[Suite, Scope]], names: Sequence[str]) -> None:
        hooks = [(hook, scope) for suite, scope in made for hook in suite.hooks(names)]
        is_teardown, shared = names in (AFTER_EACH, AFTER_ALL), self._shared and names in (BEFORE_ALL, AFTER_ALL)
        for hook, scope in hooks[::-1] if is_teardown else hooks:
            with (
                self._teardown(hook) if is_teardown else nullcontext(),
                run_once(self._builder, hook.function.line, shared=shared),
            ):
                self._call(hook, scope)

    def _teardown(self, hook: tree.Method) -> AbstractContextManager[None]:
        """xUnit and TestNG leave a teardown out after a set-up that failed. JUnit, NUnit and MSTest run it."""
        needs_set_up = not hook.annotations or any(
            one.name == "AfterMethod" and ("alwaysRun", tree.Constant(True)) not in one.entries
            for one in hook.annotations
        )
        return tearing_down(self._builder, hook.function.name, self._set_up if needs_set_up else None)

    def _call(self, method: tree.Method, scope: Scope, values: Sequence[RuntimeValue] = ()) -> None:
        function = method.function
        self._builder.line = function.line
        if len(values) > len(function.parameters):
            self._builder.problem(annotated_rows.UNCONVERTED)
        fixtures = [self._fixture(slot) for slot in function.parameters[len(values) :] if not slot.default]
        closure = objects.bound(scope, function)
        events.wait(self._builder, self._interpreter.invoke(closure, [*values, *fixtures]))

    def _fixture(self, slot: tree.Slot) -> RuntimeValue:
        match slot.kind:
            case "Page":
                return self._open()
            case "BrowserContext":
                return self._context
            case "Browser":
                return Browser()
            case "Playwright":
                return Library("playwright")
            case "ITestOutputHelper" | "TestReporter":
                return Library("logging")
            case kind if kind in _ONLY_DATA:
                return COMPUTED
        self._builder.problem(_NOT_GIVEN)
        return Unknown(_NOT_GIVEN)
