"""Playwright Test's fixtures: its own, and those that the file adds with `test.extend`."""

from collections.abc import Sequence
from dataclasses import replace

from recordings.formats import tree
from recordings.formats.reader import browsers, events
from recordings.formats.reader.api_requests import RequestContext
from recordings.formats.reader.cases import FOREIGN_FIXTURE, run_once
from recordings.formats.reader.invocation import Runner, as_options
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Browser,
    Closure,
    Context,
    Library,
    RuntimeValue,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.teardown import Teardowns
from recordings.formats.reader.texts import base_url_of

Definitions = tuple[tuple[str, RuntimeValue], ...]

_INFO = Library("test.info")


class Fixtures:
    def __init__(self, runner: Runner, options: dict[str, tuple[RuntimeValue, int]], definitions: Definitions) -> None:
        """`options` are those of the config and of `test.use`, each with its line."""
        self._runner, self._builder, self._context = runner, runner.builder, Context()
        self._builder.site = self._context
        self.teardowns = Teardowns(runner.builder)
        self._defined: dict[str, list[RuntimeValue]] = {}
        """For each name, the definition that overrides the others comes last."""
        self._made: dict[tuple[str, int], RuntimeValue] = {}
        self._builder.spend(len(definitions))
        for name, definition in definitions:
            self._defined.setdefault(name, []).append(definition)
            if browsers.is_option(name):
                self._builder.problem("An option of the browser cannot be converted as a fixture. Use test.use().")
        of_browser: dict[str, tuple[RuntimeValue, int]] = {}
        for name, (value, line) in options.items():
            if name in self._defined:
                self._defined[name].append(value)
            else:
                of_browser |= {key: (each, line) for key, each in as_options({name: value}).items()}
        for name, (value, line) in of_browser.items():
            self._builder.line = line
            browsers.configure(runner, self._context, {name: value})

    def set_up_automatic(self) -> None:
        for name, definitions in self._defined.items():
            if any(_parts(definition)[1].get("auto") for definition in definitions):
                self._get(name)

    def give_to(self, closure: Closure) -> None:
        try:
            events.wait(self._builder, self._runner.invoke(closure, [self._wanted_by(closure), _INFO]))
        except Unconvertible as refusal:
            self._builder.problem(str(refusal))

    def _wanted_by(self, closure: Closure, overriding: tuple[str, int] = ("", 0)) -> dict[str, RuntimeValue]:
        self._builder.line = closure.function.line
        wanted = closure.function.parameters[0].target if closure.function.parameters else None
        names = [str(slot.key) for slot in wanted.slots] if isinstance(wanted, tree.Unpack) else []
        return {name: self._get(name, overriding[1] - 1 if name == overriding[0] else None) for name in names}

    def _get(self, name: str, level: int | None = None) -> RuntimeValue:
        """Level 0 is Playwright's own fixture, and each definition of the same name is one above what it overrides."""
        self._builder.spend()
        level = len(self._defined.get(name, ())) if level is None else level
        if (name, level) not in self._made:
            line = self._builder.line
            with self._runner.nesting.at(line):
                self._made[name, level] = self._make(name, level) if level else self._provided(name)
            self._builder.line = line
        return self._made[name, level]

    def _make(self, name: str, level: int) -> RuntimeValue:
        fixture, settings = _parts(self._defined[name][level - 1])
        if not isinstance(fixture, Closure):
            return fixture
        function = fixture.function
        use = function.parameters[1].target if len(function.parameters) > 1 else None
        body = _yielding(function.body, use)
        if not any(map(tree.yields, body)):
            self._builder.problem(
                "A fixture can be converted only if it has await use(…) as a statement.", function.line
            )
        again = Unknown("A fixture may call use() only once, and not inside a branch or a function.")
        scope = self._runner.enter(fixture, [self._wanted_by(fixture, (name, level)), again, _INFO], {})

        def read(statements: Sequence[tree.Statement]) -> RuntimeValue:
            with run_once(self._builder, function.line, shared=settings.get("scope") == "worker"):
                return self._runner.run(statements, scope)

        return self.teardowns.set_up(name, body, read)

    def _provided(self, name: str) -> RuntimeValue:
        match name:
            case "page":
                context = self._get("context")
                if isinstance(context, Context):
                    return browsers.open_page(self._builder, context)
            case "context":
                return self._context
            case "browser":
                return Browser(self._context)
            case "playwright":
                return Library("playwright")
            case "baseURL":
                return base_url_of(self._context)
            case "browserName":
                return COMPUTED
            case "request":
                return RequestContext()
        self._builder.problem(FOREIGN_FIXTURE)
        return Unknown(FOREIGN_FIXTURE)


def _parts(definition: RuntimeValue) -> tuple[RuntimeValue, dict[str, RuntimeValue]]:
    """Return a fixture's function or value, and its settings."""
    match definition:
        case [fixture, dict() as settings] if settings.keys() & {"auto", "scope", "option", "timeout", "box", "title"}:
            return fixture, settings
    return definition, {}


def _yielding(body: Sequence[tree.Statement], use: tree.Target | None) -> tuple[tree.Statement, ...]:
    """Write `await use(value)` as Python's `yield value`."""

    def rewritten(statement: tree.Statement) -> tree.Statement:
        match statement:
            case tree.Try():
                return replace(statement, body=_yielding(statement.body, use))
            case tree.Do(line, tree.Await(tree.Call() as call)) | tree.Return(
                line, tree.Await(tree.Call() as call) | (tree.Call() as call)
            ) if call.callee == use:
                return tree.Yield(line, next(iter(call.arguments), tree.Constant(None)))
        return statement

    return tuple(map(rewritten, body))
