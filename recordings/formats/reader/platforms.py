"""The classes of Java and .NET that recordings use. Most stand for something that Python's library has too."""

import re
from collections.abc import Callable

from recordings.formats.reader import containers, texts
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.locating import use_test_id_attribute
from recordings.formats.reader.operators import DOTNET_FORMAT, JAVA_FORMAT, formatted
from recordings.formats.reader.runtime_values import Comparison, Library, RuntimeValue
from recordings.formats.reader.unit_assertions import CLASSES, STATIC_IMPORTS
from recordings.formats.tree import api_name

DATA = (
    *("Random", "UUID", "Guid", "DateTime", "DateTimeOffset", "LocalDate", "LocalDateTime", "Instant", "Stopwatch"),
    *("Date", "Math", "Integer", "Double", "Boolean", "int", "double", "decimal", "bool", "Convert", "Faker"),
    *("SimpleDateFormat", "DateTimeFormatter", "ThreadLocalRandom"),
)
"""Their results are known only when the file runs, but calling them does nothing to the test."""

_NAMESPACE = Library("namespace")
_NAMESPACES = ("com", "org", "java", "Microsoft", "NUnit", "Xunit", "Threading", "Text", "IO")
_ENUMS = ("AriaRole", "MouseButton", "LoadState", "WaitUntilState", "WaitForSelectorState", "KeyboardModifier")
_HARMLESS_ENUMS = ("ScreenshotType", "ScreenshotAnimations", "ScreenshotScale", "ScreenshotCaret")
_CLASSES = (
    *("System", "Environment", "Thread", "Task", "String", "Pattern", "Regex", "RegexOptions", "Optional", "Objects"),
    *("Paths", "Path", "Arrays", "List", "Stream", "Collections", "Arguments", "Map", "HashMap", "TestCaseData"),
    *("Position", "ViewportSize", "Duration", "TimeSpan", "TestContext", "PlaywrightAssertions"),
    *("Files", "File", "AxeBuilder", "RequestOptions"),
)
_NAMES = {
    **{name: name for name in (*DATA, *_ENUMS, *_HARMLESS_ENUMS, *_CLASSES, *CLASSES)},
    **dict.fromkeys(_NAMESPACES, _NAMESPACE.path),
    **{name: f"Assert.{api_name(name)}" for name in STATIC_IMPORTS},
    **dict.fromkeys(("Expect", "assertThat"), "expect"),
    **dict.fromkeys(("Console", "Debug", "Trace", "Reporter", "Logger", "LoggerFactory", "LogManager"), "logging"),
    "Playwright": "playwright",
    "string": "String",
    "arguments": "List.of",
    "SetDefaultExpectTimeout": "PlaywrightAssertions.set_default_assertion_timeout",
}
_SAME_AS = {
    **dict.fromkeys(
        ("System.getenv", "Environment.get_environment_variable", "os.environ.get_or_default"), "os.getenv"
    ),
    **dict.fromkeys(("System.out", "System.err", "TestContext.out", "TestContext.progress"), "logging"),
    **dict.fromkeys(("logging.get_logger", "logging.get_log"), "logging.getLogger"),
    **dict.fromkeys(("Pattern.quote", "Regex.escape"), "re.escape"),
    **dict.fromkeys(("Paths.get", "Path.of", "Path.combine", "Path.join", "Path.get_full_path"), "os.path.join"),
    **dict.fromkeys(("Assertions.expect", "Assertions.assert_that"), "expect"),
    **dict.fromkeys(("String.value_of", "Integer.to_string"), "str"),
    "System.current_time_millis": "Date.now",
    "System.nano_time": "time.time_ns",
    **dict.fromkeys(("Assert.ignore", "Assert.inconclusive"), "pytest.skip"),
    **dict.fromkeys(("Arrays.as_list", "Stream.of", "Arguments.of", "Arguments.arguments"), "List.of"),
    "Collections.singleton_list": "List.of",
    "PlaywrightAssertions.assert_that": "expect",
    "Assertions.set_default_expect_timeout": "PlaywrightAssertions.set_default_assertion_timeout",
    "Pattern.compile": "re.compile",
    "TestContext.write_line": "print",
    "Task.delay": "Thread.sleep",
}
_CONSTANTS: dict[str, RuntimeValue] = {
    **dict.fromkeys(("Pattern.case_insensitive", "RegexOptions.ignore_case"), int(re.IGNORECASE)),
    **dict.fromkeys(("Pattern.multiline", "RegexOptions.multiline"), int(re.MULTILINE)),
    **dict.fromkeys(("Pattern.dotall", "RegexOptions.singleline"), int(re.DOTALL)),
    **dict.fromkeys(("RegexOptions.none", "RegexOptions.compiled"), 0),
    **dict.fromkeys(("ViewportSize.no_viewport", "Task.completed_task"), None),
    "String.empty": "",
}
_MODIFIERS = {name.lower(): name for name in ("Alt", "Control", "ControlOrMeta", "Meta", "Shift")}
_OWN = {*_NAMES.values(), "JUnit4", "os"}


def built_in(name: str) -> Library | None:
    return Library(_NAMES[name]) if name in _NAMES else None


def member(library: Library, name: str, written: str) -> RuntimeValue:
    """Return what `name` is in `library`. The path `written` stays as it is for a library of another language."""
    if library.path in (_NAMESPACE.path, "System", "playwright") and name in _NAMES:
        return Library(_NAMES[name])
    if library == _NAMESPACE:
        return library
    if library.path in _ENUMS:
        value = name.replace("_", "").lower()
        return _MODIFIERS.get(value, value) if library.path == "KeyboardModifier" else value
    root = library.path.partition(".")[0]
    if root not in _OWN or root in DATA:
        return Library(_SAME_AS.get(f"{library.path}.{api_name(name)}", written))
    if written == "String.Format":  # Java's has the same name but for its case, and other placeholders.
        return Library(written)
    path = f"{library.path}.{api_name(name)}"[:200]
    return _CONSTANTS[path] if path in _CONSTANTS else Library(_SAME_AS.get(path, path))


def _property(call: Invocation) -> RuntimeValue:
    """A system property becomes the variable of its name, with underscores for what a name cannot hold."""
    name = call.literal(call.take("key"))
    if name == "user.dir":
        return "."
    variable = texts.environment_variable(call.builder, re.sub(r"[.-]", "_", name))
    return texts.with_default(call.builder, variable, call.take("default"))


def _with_default(call: Invocation) -> RuntimeValue:
    value, default = call.take("value"), call.take("default")
    return value if isinstance(value, str) else texts.with_default(call.builder, value, default)


def _items(call: Invocation) -> list[RuntimeValue]:
    return [call.builder.remember(item) for item in call.arguments]


def _map(call: Invocation) -> dict[str, RuntimeValue]:
    if len(call.arguments) % 2:
        raise call.unknown()
    return dict(zip(map(call.literal, call.arguments[::2]), _items(call)[1::2], strict=True))


def _regex(call: Invocation) -> RuntimeValue:
    return texts.compiled(call.builder, call.literal(call.take("pattern")), call.take("options") or 0)


def _milliseconds(factor: int) -> Callable[[Invocation], RuntimeValue]:
    return lambda call: call.number(call.take("value")) * factor


def _default_check_timeout(call: Invocation) -> None:
    call.builder.defaults.stated["expect"] = call.milliseconds(call.take("timeout"))


def _test_ids(call: Invocation) -> None:
    use_test_id_attribute(call, call.take("attribute_name"))


HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    "System.get_property": _property,
    "Optional.of_nullable": lambda call: call.take("value"),
    "Objects.require_non_null": lambda call: call.take("value"),
    "Objects.require_non_null_else": _with_default,
    "String.format": lambda call: formatted(call, call.take("format"), JAVA_FORMAT),
    "String.Format": lambda call: formatted(call, call.take("format"), DOTNET_FORMAT),
    "String.concat": lambda call: texts.join(call.builder, call.arguments),
    "String.is_null_or_empty": lambda call: Comparison("equals", call.take("value"), ""),
    **dict.fromkeys(("List.of", "TestCaseData"), _items),
    **dict.fromkeys(("Map.of", "HashMap"), _map),
    "Regex": _regex,
    "Position": lambda call: containers.pair(call, "position"),
    "ViewportSize": lambda call: containers.pair(call, "size"),
    **dict.fromkeys(("Duration.of_seconds", "TimeSpan.from_seconds"), _milliseconds(1000)),
    **dict.fromkeys(("Duration.of_millis", "TimeSpan.from_milliseconds"), _milliseconds(1)),
    **dict.fromkeys(
        ("PlaywrightAssertions.set_default_assertion_timeout", "expect.set_options"), _default_check_timeout
    ),
    "playwright.selectors": lambda call: Library(call.name),
    **{f"playwright.selectors.{name}": _test_ids for name in ("set_test_id_attribute", "setTestIdAttribute")},
}
