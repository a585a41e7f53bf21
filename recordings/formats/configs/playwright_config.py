"""Reads `playwright.config.ts` and its kin, and says what it means for each test file below it."""

import posixpath
from collections.abc import Mapping

from pydantic import JsonValue

from engine.model.values import Pattern
from recordings.formats import javascript, tree
from recordings.formats.config import Config
from recordings.formats.configs import file_patterns
from recordings.formats.limits import Budget
from recordings.formats.reader import browsers
from recordings.formats.reader.interpreter import Interpreter
from recordings.formats.reader.invocation import Invocation, as_options
from recordings.formats.reader.runtime_values import Context, Library, RuntimeValue, Scope, Unconvertible, Unknown
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.texts import is_number, lone_variable

NAMES = tuple(f"playwright.config.{suffix}" for suffix in ("ts", "js", "mts", "mjs", "cts", "cjs"))
"""In the order in which Playwright looks for them."""
MOST_PROJECTS = 100

_SPREAD = f"{tree.HIDDEN}spread"
"""The key that stands for settings which were spread into an object from something unknown."""
_KEPT = ("viewport", "test_id_attribute", "action_timeout", "navigation_timeout", "has_touch")
_UNKNOWN = "Some of its settings come from another file or from code, so they cannot be read."
_BASE_URL = "The base URL is known only when the config runs. Give it to the run or to an environment."

Settings = Mapping[str, RuntimeValue]


class _ConfigInterpreter(Interpreter):
    """A setting that cannot be worked out, such as `retries: process.env.CI ? 2 : 0`, matters only if it is needed."""

    def evaluate(self, node: tree.Expression, scope: Scope) -> RuntimeValue:
        if not isinstance(node, tree.Record):
            return super().evaluate(node, scope)
        record: dict[str, RuntimeValue] = {}
        with self.nesting.at(self.builder.line):
            for key_node, value_node in node.entries:
                key, value = self._value(key_node, scope) if key_node else None, self._value(value_node, scope)
                spread = value if key_node is None and isinstance(value, dict) else {_SPREAD: True}
                self.builder.spend(len(spread))
                record |= {key: value} if isinstance(key, str) else spread
        return record

    def _value(self, node: tree.Expression, scope: Scope) -> RuntimeValue:
        try:
            return self.evaluate(node, scope)
        except Unconvertible as refusal:
            return Unknown(str(refusal))

    def _report(self, refusal: Unconvertible, statement: tree.Statement, scope: Scope) -> Unknown:
        problems = dict(self.builder.problems)
        unknown = super()._report(refusal, statement, scope)
        if isinstance(statement, tree.Assign) and isinstance(statement.target, tree.Name) and statement.declares:
            self.builder.problems = problems
        return unknown

    def call(
        self, callee: RuntimeValue, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]
    ) -> RuntimeValue:
        if callee == Library("playwright.define_config"):
            return arguments[0] if len(arguments) == 1 else {_SPREAD: True}
        return super().call(callee, arguments, keywords)


class PlaywrightConfig:
    def __init__(self, name: str, text: str) -> None:
        """Raises `Unreadable`."""
        self.name = name
        builder, module = StepBuilder(Budget()), dict[str, RuntimeValue]()
        scope = Scope(names={"module": module})
        _ConfigInterpreter(builder, "javascript").run(javascript.lower_config(text, name), scope)
        self._settings = _settings(scope.names.get(javascript.DEFAULT_EXPORT) or module.get("exports"))
        self._problems = [f"Line {note.line}: {note.message}" for note in builder.problems][:10]

    def config_for(self, path: str) -> Config:
        """`path` leads from the config's folder to the test file.

        Playwright runs the file once in each of its projects, and PACTS runs it once: as the project that it can.
        """
        listed = self._settings.get("projects") or [{}]
        if not isinstance(listed, list) or len(listed) > MOST_PROJECTS:
            return Config(files=(self.name,), problems=(_UNKNOWN,))
        projects = [self._inherit(_settings(each)) for each in listed]
        answers = [(project, _includes(project, path)) for project in projects]
        if certain := [self._config(project) for project, answer in answers if answer]:
            return min(certain, key=lambda config: (len(config.problems), [*config.use.values()].count("?")))
        # A file that was uploaded without its folders is in no project's `testDir`.
        by_name = [project for project in projects if _fits_patterns(project, path) is not False]
        first, *others = map(
            self._config, [project for project, answer in answers if answer is None] or by_name or projects
        )
        if all(first == other for other in others):
            return first
        return Config(files=(self.name,), problems=("Its projects differ, and it is not clear which has this file.",))

    def _inherit(self, project: Settings) -> Settings:
        use = {**_settings(self._settings.get("use")), **_settings(project.get("use"))}
        return {**self._settings, **project, "use": use}

    def _config(self, project: Settings) -> Config:
        use, expect = as_options(_settings(project["use"])), _settings(project.get("expect"))
        timeouts = {
            "expect_timeout": expect.get("timeout"),
            "to_pass_timeout": _settings(expect.get("toPass")).get("timeout"),
            "test_timeout": project.get("timeout") if is_number(project.get("timeout")) else None,
        }
        known = {name: _milliseconds(value) for name, value in timeouts.items() if is_number(value)}
        obstacles = {
            _UNKNOWN: any(_SPREAD in each for each in (project, expect, _settings(project["use"]))),
            "globalSetup runs code before the tests, which cannot be converted.": project.get("globalSetup"),
            "A project that depends on a setup project cannot be converted.": project.get("dependencies"),
            "A timeout of expect is known only when the config runs. Give it as a number.": any(
                value is not None and name not in known for name, value in timeouts.items()
            ),
            "A default for the children of ARIA snapshots cannot be converted.": (
                _settings(expect.get("toMatchAriaSnapshot")).get("children") not in (None, "contain")
            ),
        }
        given = use.pop("base_url", None)
        base_url, variable = _base_url(given, _settings(project.get("webServer")))
        advice = {
            _BASE_URL: given and not base_url and not variable,
            "Its teardown is not run.": project.get("globalTeardown") or project.get("teardown"),
        }
        return Config.model_validate(
            {
                "files": [self.name],
                "use": ({"base_url": base_url} if base_url else {}) | options_to_keep(use),
                "base_url_variable": variable,
                "problems": [*self._problems, *(message for message, applies in obstacles.items() if applies)],
                "warnings": [message for message, applies in advice.items() if applies],
                **known,
            }
        )


def options_to_keep(use: Settings) -> dict[str, JsonValue]:
    """Leave out the options that change nothing, and the value of any that cannot be converted."""
    kept: dict[str, JsonValue] = {}
    for name, value in use.items():
        if name in (_SPREAD, "browser_name", "default_browser_type") or (name, value) == ("viewport", browsers.DESKTOP):
            continue
        builder = StepBuilder(Budget())
        interpreter = Interpreter(builder, "javascript")
        browsers.configure(interpreter, Context(), {name: value})
        if builder.problems:
            kept[name[:60]] = "?"
        elif builder.defaults.slow_mo_ms:
            kept[name] = {"slow_mo": builder.defaults.slow_mo_ms}
        elif value and (name in _KEPT or builder.warnings):
            kept[name] = Invocation(interpreter, name).data(value if name in _KEPT else True)
    return kept


def _settings(thing: RuntimeValue) -> Settings:
    return thing if isinstance(thing, dict) else {} if thing is None else {_SPREAD: True}


def _milliseconds(number: RuntimeValue) -> int:
    assert is_number(number)
    return Invocation(Interpreter(StepBuilder(Budget()), "javascript"), "timeout").milliseconds(max(number, 0))


def _base_url(given: RuntimeValue, server: Settings) -> tuple[str, str]:
    """Return the base URL as far as the file gives it, and the name of any variable that comes before it."""
    if given is None:
        port = server.get("port")
        return (f"http://localhost:{port}" if isinstance(port, int) else ""), ""
    variable = lone_variable(given)
    url = (variable.default or "") if variable else given if isinstance(given, str) else ""
    return without_credentials(url), variable.name if variable else ""


def without_credentials(base_url: str) -> str:
    """A user name and password in the address are `httpCredentials` by another name."""
    return "?" if "@" in base_url else base_url[:2000]


def _includes(project: Settings, path: str) -> bool | None:
    folder = project.get("testDir") or "."
    if not isinstance(folder, str):
        return None if _fits_patterns(project, path) is not False else False
    is_inside = not posixpath.relpath(f"/{path}", posixpath.normpath(f"/{folder.strip('/')}")).startswith("../")
    return is_inside and _fits_patterns(project, path)


def _fits_patterns(project: Settings, path: str) -> bool | None:
    usual = Pattern(source=r"\.(spec|test)\.")
    wanted = file_patterns.matches(project.get("testMatch") or usual, f"/{path}")
    ignored = file_patterns.matches(project.get("testIgnore") or [], f"/{path}")
    if wanted is False or ignored:
        return False
    return None if wanted is None or ignored is None else True
