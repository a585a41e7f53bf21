"""The modules and built-in names that recordings use, apart from Playwright's objects and the test runners."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace

from recordings.formats import tree
from recordings.formats.parsed import Note
from recordings.formats.reader import (
    arithmetic,
    axe,
    browsers,
    containers,
    dates,
    events,
    files,
    generators,
    platforms,
    responses,
    strings,
    texts,
    unit_assertions,
)
from recordings.formats.reader.api_requests import new_request_context
from recordings.formats.reader.cases import RUN_AS_IT_IS
from recordings.formats.reader.comparisons import assert_comparison
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.operators import computed, stringified
from recordings.formats.reader.runtime_values import (
    Closure,
    Comparison,
    Expectation,
    Library,
    Mark,
    RuntimeValue,
    Unconvertible,
    Unknown,
    undefined,
)
from recordings.formats.reader.step_builder import REMEMBERED, StepBuilder

ENVIRONMENTS = ("os.environ", "process.env")

_PLAYWRIGHT = ("playwright", "playwright.sync_api", "playwright.async_api", "playwright-core")
_PLAYWRIGHT_TEST = ("@playwright/test", "playwright/test")
_DATA = ("Date", "Math", "JSON", "Number", "parseInt", "parseFloat", "encodeURIComponent", "crypto", "faker")
_DATE_LIBRARIES = ("dayjs", "moment", "date-fns", "dateutil", "decimal")
_PYTHON_DATA = ("random", "uuid", "datetime", "string", "secrets", "math", "int", "float", "len", "repr", "round")
_MODULES = {
    **dict.fromkeys((*_PLAYWRIGHT, *_PLAYWRIGHT_TEST), "playwright"),
    **{name: name for name in ("os", "os.path", "re", "sys", "time", "asyncio", "logging", "pathlib", "typing")},
    **{name: name for name in ("pytest", "allure", "dotenv", "path", "process", "assert", "crypto", "__future__")},
    **{name: name for name in ("random", "uuid", "datetime", "string", "secrets", "math")},
    "org.junit.Assert": "JUnit4",
    "pytest_asyncio": "pytest",
    "assert/strict": "assert",
    "dotenv/config": "dotenv",
    "@faker-js/faker": "faker",
    **{name: name for name in ("faker", "fs", "json", "dayjs", "moment", "date-fns", "decimal", "unittest", "csv")},
    **dict.fromkeys(("collections", "collections.abc"), "typing"),
    **dict.fromkeys(("@axe-core/playwright", "axe_playwright_python.sync_playwright"), "axe"),
    "axe_playwright_python.async_playwright": "axe",
    "dateutil.relativedelta": "dateutil",
    "contextlib": "contextlib",
    "fs/promises": "fs",
}
_GLOBALS: dict[str, RuntimeValue] = {
    **{name: Library(name) for name in ("print", "re", "str", "String", "console", "process", "Promise", "RegExp")},
    **{name: Library(name) for name in ("expect", "test", "dict", "property", "staticmethod", "classmethod")},
    **{name: Library(name) for name in (*_DATA, *_PYTHON_DATA)},
    **{name: Library(name) for name in ("range", "enumerate", "zip", "sum", "any", "abs", "open", "isinstance")},
    **{name: Library(name) for name in ("list", "bool", "Array", "Boolean", "Object")},
    "__dirname": ".",
    "__name__": "__main__",
}
_CONSTANTS: dict[str, RuntimeValue] = {f"re.{name}": int(flag) for name, flag in re.RegexFlag.__members__.items()}
_CONSTANTS |= {**generators.ALPHABETS, "faker.faker": generators.Faker(has_groups=True)}
_SILENT = re.compile(r"print|console\.\w+|logging\..+|allure\..+")
_BOILERPLATE = (
    "dotenv.config",
    "dotenv.load_dotenv",
    "playwright.stop",
    "playwright.close",
    "pytest.main",
    "unittest.main",
)
_IMPORTED = f"This import brings in code from outside the file, which cannot be converted. {RUN_AS_IT_IS}"


def built_in(name: str, language: tree.Language) -> RuntimeValue:
    known = _GLOBALS.get(name) if language in ("python", "javascript") else platforms.built_in(name)
    return known or undefined(name)


def load(builder: StepBuilder, node: tree.Import) -> RuntimeValue:
    module = _MODULES.get(node.module.removeprefix("node:"))
    if module:
        return member(builder, Library(module), node.member) if node.member else Library(module)
    origin = Note(node.line, _IMPORTED)
    unknown = Unknown(f"This uses the import on line {node.line}, which cannot be converted.", origin=origin)
    return foreign_member(builder, unknown, node.member)


def foreign_member(builder: StepBuilder, unknown: Unknown, name: str) -> RuntimeValue:
    """A project's own `test` and `expect` wrap Playwright's. Their tests may do more than they show."""
    if unknown.origin and name in ("test", "expect"):
        builder.problem(unknown.origin.message, unknown.origin.line)
        return Library(name)
    return unknown


def member(builder: StepBuilder, library: Library, name: str) -> RuntimeValue:
    if library.path == "process.env":
        return texts.environment_variable(builder, name)
    if library.path == "playwright" and name in ("test", "expect", "sync_api", "async_api"):
        return library if name.endswith("_api") else Library(name)
    path = f"{library.path}.{name}"[:200]
    if library.path == "test" and name == "expect":
        return Library(name)
    if library.fixtures:
        return Library(path, library.fixtures)
    if path in dates.PROPERTIES:
        return dates.PROPERTIES[path](builder)
    return _CONSTANTS[path] if path in _CONSTANTS else platforms.member(library, name, path)


def call_library(call: Invocation) -> RuntimeValue:
    path = call.name
    if handler := _HANDLERS.get(path) or platforms.HANDLERS.get(path) or unit_assertions.handler(path):
        return handler(call)
    if path in ("pytest.fixture", "pytest.param") or path.startswith(("pytest.mark.", "allure.")):
        return Mark(path, call.builder.line, tuple(call.arguments), call.options)
    if _SILENT.fullmatch(path):
        for thing in call.arguments:
            call.builder.keep_unused_reading(
                thing
            )  # Reading an element fails where it is missing, even just to print it.
        return Library("logging.logger") if path == "logging.getLogger" else None
    if path in _BOILERPLATE:
        return None
    if _gives_data(path):
        return _value_of(call)
    raise call.unknown()


def _value_of(call: Invocation) -> RuntimeValue:
    """Read a call that only gives data. If that cannot be converted, it is a problem only where a step needs it."""
    reason = f"A value here comes from {call.name}(), which gives its result only when the file runs."
    handler = dates.call_date_function if call.name.startswith("date-fns.") else _VALUES.get(call.name)
    try:
        if handler:
            return handler(replace(call, arguments=call.arguments[:], options=dict(call.options)))
    except Unconvertible as refusal:
        reason = str(refusal)
    return computed(call, Unknown(reason, inert=True))


def _gives_data(path: str) -> bool:
    if path == "random.shuffle":  # It changes its argument.
        return False
    return path in _VALUES or path.partition(".")[0] in (*_DATA, *_PYTHON_DATA, *_DATE_LIBRARIES, *platforms.DATA)


def _expect(call: Invocation) -> Expectation:
    return Expectation(call.take("actual"), soft=call.name == "expect.soft")


def _poll(call: Invocation) -> Expectation:
    """The check that a reading becomes tries again by itself."""
    steps = len(call.builder.drafts)
    subject = call.runner.invoke(call.instance(call.take("actual"), Closure, "a function"))
    if any(draft.action not in REMEMBERED for draft in call.builder.drafts[steps:]):
        raise Unconvertible("Repeating steps until a check passes cannot be converted.")
    call.spread_options()
    return Expectation(subject, polls=True, timeout_ms=call.timeout())


def _get_variable(call: Invocation) -> RuntimeValue:
    if not call.arguments and not call.options:
        return Library("os.environ")
    variable = texts.environment_variable(call.builder, call.take("key"))
    return texts.with_default(call.builder, variable, call.take("default"))


def _compile(call: Invocation) -> RuntimeValue:
    source, flags = call.literal(call.take("pattern")), call.take("flags") or ""
    return texts.compiled(call.builder, source, flags)


def _escape(call: Invocation) -> str:
    text = call.literal(call.take("pattern"))
    call.builder.spend(len(text))
    return texts.escaped(text)


def _as_text(call: Invocation) -> RuntimeValue:
    return stringified(call.builder, call.arguments[0]) if len(call.arguments) == 1 else computed(call)


def _sleep(call: Invocation) -> None:
    milliseconds = round(call.number(call.take("delay")) * (1 if call.name in ("Thread.sleep", "setTimeout") else 1000))
    if page := call.builder.current_page():
        call.builder.add("wait_for_timeout", page, [str(milliseconds)])
    elif call.builder.site and not call.builder.pages:
        call.builder.add_beside("wait_for_timeout", None, [str(milliseconds)])


def _promise(call: Invocation) -> None:
    """Read `new Promise(resolve => setTimeout(resolve, ms))`, which is how JavaScript sleeps."""
    match call.take("executor"):
        case Closure(
            tree.Function(
                _, (resolve,), (tree.Do(value=tree.Call() as timer) | tree.Return(value=tree.Call() as timer),)
            )
        ) as executor if timer.callee == tree.Name("setTimeout") and timer.arguments[:1] == (resolve.target,):
            _sleep(
                Invocation(
                    call.runner,
                    "setTimeout",
                    [call.runner.evaluate(each, executor.scope) for each in timer.arguments[1:]],
                )
            )
        case _:
            raise call.unknown()


def _all(call: Invocation) -> list[RuntimeValue]:
    is_spread = call.name == "Task.when_all" and not isinstance(next(iter(call.arguments), None), list)
    promises = call.several(call.arguments if is_spread else call.instance(call.take("values"), list, "a list"))
    return [call.builder.remember(events.wait(call.builder, promise)) for promise in promises]


def _join_path(call: Invocation) -> RuntimeValue:
    if not all(isinstance(piece, str) for piece in call.arguments):
        return files.path_of(*call.arguments)
    pieces = [call.literal(piece) for piece in call.arguments]
    return posixpath.normpath("/".join(pieces))


def _record(call: Invocation) -> RuntimeValue:
    return computed(call) if call.arguments else call.options


def _assertion(relation: str, negated: bool = False) -> Callable[[Invocation], None]:
    return lambda call: assert_comparison(
        call, Comparison(relation, call.take("actual"), call.take("expected"), negated)
    )


def _skip(call: Invocation) -> None:
    call.builder.skipped = True


def _run(call: Invocation) -> RuntimeValue:
    coroutine = call.take("main")
    if isinstance(coroutine, Closure):
        raise Unconvertible("asyncio.run() needs a call here, not the function itself.")
    return coroutine


_VALUES: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **arithmetic.HANDLERS,
    **dates.HANDLERS,
    **generators.HANDLERS,
    **strings.HANDLERS,
    **dict.fromkeys(("JSON.stringify", "json.dumps"), responses.stringify),
}
_HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(("expect", "expect.soft"), _expect),
    **dict.fromkeys(("os.getenv", "os.environ.get"), _get_variable),
    **dict.fromkeys(("re.compile", "RegExp"), _compile),
    **dict.fromkeys(("str", "String"), _as_text),
    **dict.fromkeys(("time.sleep", "asyncio.sleep", "Thread.sleep"), _sleep),
    **dict.fromkeys(("path.join", "path.resolve", "os.path.join"), _join_path),
    **dict.fromkeys(("assert", "assert.ok"), _assertion("holds")),
    **dict.fromkeys(("assert.equal", "assert.strictEqual"), _assertion("equals")),
    **dict.fromkeys(("assert.notEqual", "assert.notStrictEqual"), _assertion("equals", negated=True)),
    **{f"playwright.{name}.launch": browsers.launch for name in ("chromium", "firefox", "webkit")},
    **{
        f"playwright.{name}": lambda _: Library("playwright")
        for name in ("sync_playwright", "async_playwright", "start", "create")
    },
    **{f"playwright.{name}": lambda call: Library(call.name) for name in ("chromium", "firefox", "webkit", "request")},
    **axe.HANDLERS,
    **containers.HANDLERS,
    **files.HANDLERS,
    **generators.SEEDS,
    **dict.fromkeys(("isinstance", "Array.isArray", "expect.any"), responses.type_check),
    **dict.fromkeys(("playwright.request.new_context", "playwright.api_request.new_context"), new_request_context),
    "expect.object_containing": lambda call: responses.Partly(call.instance(call.take("fields"), dict, "an object")),
    "os.tmpdir": lambda _: files.TEMPORARY,
    "Promise": _promise,
    "RequestOptions.create": lambda _: {},
    "expect.poll": _poll,
    "re.escape": _escape,
    "dict": _record,
    **dict.fromkeys(("Promise.all", "Task.when_all"), _all),
    "asyncio.run": _run,
    "pytest.skip": _skip,
}
