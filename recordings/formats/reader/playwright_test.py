"""Playwright Test: `test`, its groups and its hooks."""

import re
from dataclasses import dataclass, field
from functools import partial

from engine.model.values import Template, plain
from recordings.formats.config import Config
from recordings.formats.reader import browsers
from recordings.formats.reader.cases import Case, run_once, tag, title
from recordings.formats.reader.files import TEMPORARY, path_of
from recordings.formats.reader.invocation import Invocation, Runner
from recordings.formats.reader.playwright_fixtures import Definitions, Fixtures
from recordings.formats.reader.runtime_values import Closure, Library, RuntimeValue, Unconvertible
from recordings.formats.reader.teardown import tearing_down

_DECLARES_TEST = re.compile(r"test(\.(only|skip|fixme|fail))?")
_DECLARES_GROUP = re.compile(r"test\.describe(\.(serial|parallel))?(\.(only|skip|fixme))?")
_HOOKS = ("test.beforeAll", "test.beforeEach", "test.afterEach", "test.afterAll")
_CHANGE_TIMEOUT = ("test.setTimeout", "test.slow", "test.describe.configure", "test.info.setTimeout", "test.info.slow")
_HARMLESS = ("test.info.attach", "test.info.annotations.push")
_TAG = re.compile(r"(?<!\S)@[\w:.-]+")
_EXPECTED_TO_FAIL = "A test that is expected to fail cannot be converted."


@dataclass
class _Group:
    """A `describe` block, the file itself, or the settings of one test."""

    name: str = ""
    tags: list[str] = field(default_factory=list)
    skipped: bool = False
    hooks: dict[str, list[Closure]] = field(default_factory=dict)
    options: dict[str, tuple[RuntimeValue, int]] = field(default_factory=dict)
    problems: list[tuple[str, int]] = field(default_factory=list)


class Declarations:
    """Collects the tests as the top of the file declares them."""

    def __init__(self, config: Config) -> None:
        self.cases: list[Case] = []
        self.closed = False
        """Whether the declaring is over, and tests are being read."""
        self._groups = [
            _Group(options={name: (value, config.line) for name, value in browsers.options_of(config).items()})
        ]

    def call(self, call: Invocation, fixtures: Definitions) -> RuntimeValue:
        path, body = call.name, call.arguments[-1] if call.arguments else None
        if path in _CHANGE_TIMEOUT:
            call.builder.defaults.test_timeout_ms = 0  # The config's no longer holds, so the run's timeout does.
        if path in (*_HARMLESS, *_CHANGE_TIMEOUT):
            return None
        if path == "test.info":
            return Library(path)
        if path == "test.extend":
            added = call.instance(body, dict, "an object of fixtures")
            call.builder.spend(len(fixtures) + len(added))
            return Library("test", (*fixtures, *added.items()))
        if path == "test.info.outputPath":
            return path_of(TEMPORARY, *call.arguments)
        if path == "test.step":
            return _step(call)
        has_title = len(call.arguments) > 1 and isinstance(body, Closure)
        if path in ("test.skip", "test.fixme", "test.fail") and not has_title:
            self._modify(call)
        elif self.closed:
            raise Unconvertible(f"{path}() cannot be converted inside a test.")
        else:
            self._declare(call, body, fixtures)
        return None

    def _declare(self, call: Invocation, body: RuntimeValue, fixtures: Definitions) -> None:
        group = self._groups[-1]
        if call.name == "test.use":
            options = call.instance(body, dict, "an object of options")
            call.builder.spend(len(options))
            group.options |= {name: (value, call.builder.line) for name, value in options.items()}
        elif call.name in _HOOKS:
            group.hooks.setdefault(call.name, []).append(call.instance(body, Closure, "a function"))
        elif _DECLARES_GROUP.fullmatch(call.name):
            self._describe(call, call.instance(body, Closure, "a function"))
        elif _DECLARES_TEST.fullmatch(call.name):
            self._test(call, call.instance(body, Closure, "a function"), fixtures)
        else:
            raise call.unknown()

    def _describe(self, call: Invocation, body: Closure) -> None:
        self._groups.append(_heading(call))
        try:
            call.runner.invoke(body)
        finally:
            self._groups.pop()

    def _test(self, call: Invocation, body: Closure, fixtures: Definitions) -> None:
        own, line = _heading(call), call.builder.line
        groups = [*self._groups, own]
        tags = [name for group in groups for name in group.tags]
        call.builder.budget.add_tests(line)
        call.builder.spend(len(tags))
        play = partial(_play, call.runner, groups, body, fixtures, self.cases)
        names = [group.name for group in self._groups if group.name]
        self.cases.append(Case("" if own.name == "test" else own.name, line, play, names, tags))

    def _modify(self, call: Invocation) -> None:
        condition = call.arguments[0] if call.arguments else True
        if condition is False:
            return
        if call.name == "test.fail" or condition is not True:
            message = _EXPECTED_TO_FAIL if condition is True else f"{call.name}() with a condition cannot be converted."
            if self.closed:
                raise Unconvertible(message)
            self._groups[-1].problems.append((message, call.builder.line))
        elif self.closed:
            call.builder.skipped = True
        else:
            self._groups[-1].skipped = True


def _step(call: Invocation) -> RuntimeValue:
    builder, written = call.builder, call.take("title")
    body = call.instance(call.take("body"), Closure, "a function")
    outer, steps = builder.comment, len(builder.drafts)
    own = plain(written) if isinstance(written, str | Template) else ""
    builder.spend(0, len(own))
    builder.comment = title(": ".join(filter(None, (outer, own))))
    result = builder.remember(call.runner.invoke(body))
    builder.comment = outer if len(builder.drafts) == steps else ""
    return result


def _heading(call: Invocation) -> _Group:
    written = title(plain(call.text(call.arguments[0]))) if len(call.arguments) > 1 else ""
    details = call.instance(call.arguments[1], dict, "an object of details") if len(call.arguments) > 2 else {}
    tags = [*_TAG.findall(written), *map(call.literal, call.several(details.get("tag", [])))]
    group = _Group(title(_TAG.sub("", written)), [*map(tag, tags)], call.name.endswith(("skip", "fixme")))
    if call.name.endswith("fail"):
        group.problems.append((_EXPECTED_TO_FAIL, call.builder.line))
    if call.name.endswith("only"):
        call.builder.warn("The other tests of the file are converted too, although this one is marked as only.")
    return group


def _play(runner: Runner, groups: list[_Group], body: Closure, definitions: Definitions, cases: list[Case]) -> None:
    builder = runner.builder
    for group in groups:
        builder.spend(1 + len(group.problems) + len(group.options))
        builder.skipped |= group.skipped
        for message, line in group.problems:
            builder.problem(message, line)
    options = {name: given for group in groups for name, given in group.options.items()}
    fixtures = Fixtures(runner, options, definitions)

    def hooks(kind: str, order: list[_Group]) -> list[Closure]:
        return [hook for group in order for hook in group.hooks.get(kind, ())]

    def run_for_all(hook: Closure) -> None:
        with run_once(builder, hook.function.line, shared=len(cases) > 1):
            fixtures.give_to(hook)

    for hook in hooks("test.beforeAll", groups):
        run_for_all(hook)
    fixtures.set_up_automatic()
    for hook in (*hooks("test.beforeEach", groups), body):
        fixtures.give_to(hook)
    for hook in hooks("test.afterEach", groups[::-1]):
        with tearing_down(builder):
            fixtures.give_to(hook)
    fixtures.teardowns.run()
    for hook in hooks("test.afterAll", groups[::-1]):
        with tearing_down(builder):
            run_for_all(hook)
