"""One call to Playwright or a library. Its arguments are taken one by one, and any that is left over refuses it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from pydantic import JsonValue

from engine.actions import ACTIONS
from engine.model.steps import MAX_TIMEOUT_MS
from engine.model.values import Pattern, Template, Value
from recordings.formats.limits import Nesting
from recordings.formats.reader.runtime_values import Closure, Reading, RuntimeValue, Scope, Unconvertible
from recordings.formats.reader.step_builder import PendingText, StepBuilder, length, plain_value
from recordings.formats.reader.texts import UNKEPT, is_number
from recordings.formats.tree import Expression, Language, Statement, Target, snake_case

T = TypeVar("T")
LOAD_STATES = ("load", "domcontentloaded", "networkidle")

_MAX_DATA_DEPTH = 5
_OPTION_SYNONYMS = {"viewport_size": "viewport", "storage_state_path": "storage_state"}
_MODIFIERS = ("Alt", "Control", "ControlOrMeta", "Meta", "Shift")
_VALID: dict[str, Callable[[RuntimeValue], bool]] = {
    "button": lambda value: value in ("left", "right", "middle"),
    "click_count": lambda value: is_number(value) and isinstance(value, int) and value > 0,
    "delay": lambda value: is_number(value) and value >= 0,
    "force": lambda value: isinstance(value, bool),
    "ignore_case": lambda value: isinstance(value, bool),
    "modifiers": lambda value: isinstance(value, list) and len(value) < 9 and all(key in _MODIFIERS for key in value),
    "position": lambda v: isinstance(v, dict) and v.keys() == {"x", "y"} and all(map(is_number, v.values())),
    "ratio": lambda value: is_number(value) and 0 <= value <= 1,
    "state": lambda value: value in LOAD_STATES,
    "steps": lambda value: is_number(value) and isinstance(value, int) and value > 0,
    "use_inner_text": lambda value: isinstance(value, bool),
    "wait_until": lambda value: value in (*LOAD_STATES, "commit"),
}
BROWSER_OPTIONS = (
    *("bypass_csp", "color_scheme", "device_scale_factor", "extra_http_headers", "geolocation"),
    *("has_touch", "http_credentials", "ignore_https_errors", "is_mobile", "java_script_enabled"),
    *("launch_options", "locale", "offline", "permissions", "proxy", "service_workers"),
    *("action_timeout", "base_url", "connect_options", "context_options", "navigation_timeout", "viewport"),
    *("client_certificates", "contrast", "forced_colors", "reduced_motion", "screen"),
    *("storage_state", "test_id_attribute", "timezone_id", "user_agent"),
)
_SETTINGS = {
    **dict.fromkeys(("device", "is_mobile"), "Device"),
    "locale": "Locale",
    "timezone_id": "Time zone",
    "permissions": "Permissions",
    "geolocation": "Position",
    "http_credentials": "Basic auth",
    "extra_http_headers": "Extra headers",
    "storage_state": "Storage state",
}
"""The setting of an environment that stands for each of these options."""
# An option's name can be a string of the file's, so a message repeats only those that are Playwright's own.
_NAMEABLE = {
    *_VALID,
    *BROWSER_OPTIONS,
    *("args", "buffer", "indeterminate", "predicate", "referer", "pseudo", "trial", "url"),
}


class Runner(Protocol):
    """What a call needs of the interpreter."""

    builder: StepBuilder
    language: Language
    nesting: Nesting

    def invoke(
        self,
        closure: Closure,
        arguments: Sequence[RuntimeValue] = (),
        keywords: Mapping[str, RuntimeValue] | None = None,
    ) -> RuntimeValue: ...

    def run(self, body: Iterable[Statement], scope: Scope) -> RuntimeValue: ...

    def enter(
        self, closure: Closure, arguments: Sequence[RuntimeValue], keywords: Mapping[str, RuntimeValue]
    ) -> Scope: ...

    def call(
        self, callee: RuntimeValue, arguments: list[RuntimeValue], keywords: dict[str, RuntimeValue]
    ) -> RuntimeValue: ...

    def call_method(self, owner: RuntimeValue, name: str, arguments: list[RuntimeValue]) -> RuntimeValue: ...

    def run_block(self, body: Iterable[Statement], scope: Scope) -> None: ...

    def evaluate(self, node: Expression, scope: Scope) -> RuntimeValue: ...

    def bind(self, target: Target, value: RuntimeValue, scope: Scope, declares: bool = True) -> None: ...


@dataclass
class Invocation:
    runner: Runner
    name: str
    arguments: list[RuntimeValue] = field(default_factory=list)
    options: dict[str, RuntimeValue] = field(default_factory=dict)

    @property
    def builder(self) -> StepBuilder:
        return self.runner.builder

    def spread_options(self, keep: int = 0) -> None:
        """Read JavaScript's trailing objects as Python's keyword arguments."""
        while len(self.arguments) > keep and isinstance(last := self.arguments[-1], dict):
            self.builder.spend(len(last))
            self.options = as_options(last) | self.options
            self.arguments.pop()

    def take(self, keyword: str) -> RuntimeValue:
        """Take the next argument, which Python may also pass as `keyword`."""
        return self.arguments.pop(0) if self.arguments else self.options.pop(keyword, None)

    def value(self, thing: RuntimeValue) -> Value:
        return plain_value(thing) if isinstance(thing, Pattern) else self.text(thing)

    def text(self, thing: RuntimeValue) -> str | Template:
        thing = thing.as_text(self.builder) if isinstance(thing, PendingText) else self.builder.remember(thing)
        if isinstance(thing, str | Template):
            self.builder.spend(0, length(thing))
            if isinstance(thing, Template):
                self.builder.used.update(piece.name for piece in thing.pieces if not isinstance(piece, str))
            return thing
        raise self.builder.refusal(thing, UNKEPT if isinstance(thing, Reading) else f"{self.name}() needs text here.")

    def literal(self, thing: RuntimeValue) -> str:
        if isinstance(text := self.text(thing), str):
            return text
        raise Unconvertible(f"{self.name}() cannot take a variable here, only fixed text.")

    def number(self, thing: RuntimeValue) -> float:
        if is_number(thing) and thing >= 0:
            return thing
        raise self.builder.refusal(thing, f"{self.name}() needs a fixed number here, not below zero.")

    def integer(self, thing: RuntimeValue) -> int:
        if is_number(thing) and thing == int(thing):
            return int(thing)
        raise self.builder.refusal(thing, f"{self.name}() needs a fixed whole number here.")

    def instance(self, thing: RuntimeValue, kind: type[T], what: str) -> T:
        if isinstance(thing, kind):
            return thing
        raise self.builder.refusal(thing, f"{self.name}() needs {what} here.")

    def several(self, thing: RuntimeValue) -> list[RuntimeValue]:
        things = thing if isinstance(thing, list) else [thing]
        self.builder.spend(len(things))
        return things

    def optional(self, name: str, convert: Callable[[RuntimeValue], T]) -> T | None:
        thing = self.options.pop(name, None)
        return None if thing is None else convert(thing)

    def flag(self, name: str) -> bool | None:
        return self.optional(name, lambda thing: self.instance(thing, bool, "true or false"))

    def milliseconds(self, thing: RuntimeValue) -> int:
        """Return a timeout as Playwright takes it, where 0 means no limit."""
        return min(math.ceil(self.number(thing)), MAX_TIMEOUT_MS)

    def timeout(self) -> int | None:
        return self.optional("timeout", self.milliseconds)

    def ignore(self, names: Iterable[str]) -> None:
        for name in names:
            self.options.pop(name, None)

    def options_for(self, action: str) -> dict[str, JsonValue]:
        """Take the options that `action` declares, and finish."""
        taken: dict[str, JsonValue] = {}
        for name in ACTIONS[action].options:
            taken |= self.option(name)
        self.finish()
        return taken

    def option(self, name: str, prefix: str = "") -> dict[str, JsonValue]:
        """Take one option of a step, which the call may have under a longer name."""
        if name not in _VALID or (value := self.options.pop(prefix + name, None)) is None:
            return {}
        if not _VALID[name](value):
            raise self.builder.refusal(value, f"The option {name} has a value that cannot be converted.")
        return {} if name == "force" and not value else {name: self.data(value)}

    def data(self, thing: RuntimeValue, depth: int = 0) -> JsonValue:
        self.builder.spend(1, length(thing))
        if isinstance(thing, list) and depth < _MAX_DATA_DEPTH:
            return [self.data(item, depth + 1) for item in thing]
        if isinstance(thing, dict) and depth < _MAX_DATA_DEPTH:
            self.builder.spend(0, sum(map(len, thing)))
            return {key: self.data(item, depth + 1) for key, item in thing.items()}
        if thing is None or isinstance(thing, str | bool) or is_number(thing):
            return thing
        raise self.builder.refusal(thing, f"{self.name}() needs a simple, fixed value here.")

    def finish(self) -> None:
        for thing in self.arguments:
            if thing is not None:
                raise self.builder.refusal(thing, f"{self.name}() has an argument that cannot be converted.")
        for name, thing in self.options.items():
            if thing is not None:
                raise Unconvertible(unconverted_option(name, f"{self.name}()"))

    def unknown(self) -> Unconvertible:
        why, instead = _WHY.get(self.name, "is a call"), _INSTEAD.get(self.name, "")
        return Unconvertible(f"{self.name}() {why} that cannot be converted.{instead}")


_WHY = {
    **dict.fromkeys(
        ("evaluate", "evaluate_all", "evaluate_handle", "eval_on_selector", "eval_on_selector_all", "$eval", "$$eval"),
        "runs a script in the page, and",
    ),
    **dict.fromkeys(("add_init_script", "add_script_tag", "wait_for_function"), "runs a script in the page, and"),
    **dict.fromkeys(("route_from_har", "route_web_socket"), "mocks the network in a way"),
    **dict.fromkeys(("expect_request", "wait_for_request", "run_and_wait_for_request"), "looks at a request, and"),
    **dict.fromkeys(("add_cookies", "clear_cookies"), "changes the browser's cookies, and"),
    **dict.fromkeys(("for_each", "map", "filter"), "goes through a list in a way"),
    **dict.fromkeys(("then", "catch", "finally"), "chains a promise, and"),
    **dict.fromkeys(("to_have_screenshot", "to_match_snapshot"), "compares with stored pictures or files, and"),
    "to_pass": "repeats its steps until they pass, and",
}
_INSTEAD = {
    **dict.fromkeys(("to_have_screenshot", "to_match_snapshot"), " Check the text or an ARIA snapshot instead."),
    "to_pass": " It can be converted only around a single check.",
}


def unconverted_option(name: str, owner: str) -> str:
    if name in _SETTINGS and owner in ("the browser", "playwright.request.new_context()"):
        return (
            f"The option {name} of the browser is not taken from a test. "
            f"Give the environment the setting {_SETTINGS[name]}, and then waive this or remove the option."
        )
    return f"{f'The option {name}' if name in _NAMEABLE else 'An option'} of {owner} cannot be converted."


def as_options(record: Mapping[str, RuntimeValue]) -> dict[str, RuntimeValue]:
    """Give options their Python names. C# has a name for each type that an option takes, and capitals in sizes."""
    options: dict[str, RuntimeValue] = {}
    for key, value in record.items():
        name = snake_case(key).removesuffix("_regex").removesuffix("_string")
        is_pair = name.endswith(("position", "viewport_size")) and isinstance(value, dict) and len(value) == 2
        options[_OPTION_SYNONYMS.get(name, name)] = (
            {snake_case(side): size for side, size in value.items()} if is_pair and isinstance(value, dict) else value
        )
    return options
