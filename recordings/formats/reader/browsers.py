"""Launching, contexts and new pages. A run brings its own browser, so only what would change the test is kept."""

from dataclasses import replace

from engine.model.steps import MAIN_TAB, MAX_TIMEOUT_MS
from engine.model.values import Template, Variable
from engine.portable.browser_tabs import MOST_CONTEXTS
from recordings.formats.config import Config
from recordings.formats.reader import events, mocks
from recordings.formats.reader.defaults import Wait
from recordings.formats.reader.invocation import BROWSER_OPTIONS, Invocation, Runner, as_options, unconverted_option
from recordings.formats.reader.locating import use_test_id_attribute
from recordings.formats.reader.pages import scheme, set_default_timeout, viewport
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Browser,
    Context,
    Method,
    Page,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.texts import base_url_of, is_number, lone_variable
from recordings.formats.tree import snake_case

DESKTOP = {"width": 1280, "height": 720}
"""The size of a run's window."""

_HARMLESS_AT_LAUNCH = (
    "headless",
    "slow_mo",
    "channel",
    "devtools",
    "timeout",
    "executable_path",
    "downloads_path",
    "traces_dir",
    "handle_sigint",
)
_HARMLESS_SWITCHES = ("--start-maximized", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--incognito")
_HARMLESS_IN_CONTEXT = (
    *("headless", "channel", "no_viewport", "screenshot", "trace", "video"),
    *("record_video", "record_video_dir", "record_video_size", "record_har", "record_har_path"),
)
_USUAL_IN_CONTEXT: dict[str, RuntimeValue] = {
    **dict.fromkeys(("accept_downloads", "java_script_enabled"), True),
    **dict.fromkeys(("bypass_csp", "ignore_https_errors", "is_mobile", "offline"), False),
    **{"color_scheme": "light", "device_scale_factor": 1, "locale": "en-US", "service_workers": "allow"},
    **{"extra_http_headers": {}, "permissions": []},
    **dict.fromkeys(("browser_name", "default_browser_type"), "chromium"),
}
"""Playwright's own defaults, so saying them changes nothing."""
_TIMEOUTS: dict[str, Wait] = {"action_timeout": "action", "navigation_timeout": "navigation"}
_DESKTOPS = {"Chrome": "chromium", "Edge": "chromium", "Firefox": "firefox", "Safari": "webkit"}
_OTHER_BROWSER = "The file asks for another browser, but the test will run in the one that the run is set to use."


def device(name: RuntimeValue) -> dict[str, RuntimeValue]:
    """Return the options of an entry of `devices`. Those of a desktop are a run's own, and any other is a setting."""
    for product, browser in _DESKTOPS.items():
        if name == f"Desktop {product}":
            return {"viewport": dict(DESKTOP), "defaultBrowserType": browser}
    return {"device": True}


def is_option(name: str) -> bool:
    return snake_case(name) in (*_USUAL_IN_CONTEXT, *BROWSER_OPTIONS)


def launch(call: Invocation) -> Browser:
    if "chromium" not in call.name:
        call.builder.warn(_OTHER_BROWSER)
    for options in (*call.arguments, call.options):
        check_launch_options(call.builder, options)
    return Browser()


def check_launch_options(builder: StepBuilder, options: RuntimeValue) -> None:
    for name, value in _options(builder, options).items():
        if name == "slow_mo" and is_number(value):
            builder.defaults.slow_mo_ms = round(min(max(value, 0), MAX_TIMEOUT_MS))
        switches = value if name == "args" and isinstance(value, list) else [None]
        builder.spend(len(switches))
        if name not in _HARMLESS_AT_LAUNCH and any(switch not in _HARMLESS_SWITCHES for switch in switches):
            builder.problem(unconverted_option(name, "the browser"))


def call_browser(call: Invocation, browser: Browser) -> RuntimeValue:
    if call.name == "close":
        _close(call.builder, [page for page in call.builder.pages if not page.closed])
        return None
    if call.name not in ("new_context", "new_page"):
        raise call.unknown()
    context = replace(browser.defaults)
    for options in (*call.arguments, call.options):
        configure(call.runner, context, options)
    return context if call.name == "new_context" else open_page(call.builder, context)


def options_of(config: Config) -> dict[str, RuntimeValue]:
    """Return the config's options as the test file would have given them."""
    options: dict[str, RuntimeValue] = dict(config.use)
    if config.base_url_variable and (default := options.get("base_url", "")) != "?":
        variable = Variable(name=config.base_url_variable, default=str(default))
        options["base_url"] = Template(pieces=(variable,))
    return options


def configure(runner: Runner, context: Context, options: RuntimeValue) -> None:
    """Apply the options that convert, and report each of the others, so that the rest of the test is still read."""
    builder = runner.builder
    for name, value in _options(builder, options).items():
        try:
            _apply(Invocation(runner, "new_context"), context, name, value)
        except Unconvertible as refusal:
            builder.problem(str(refusal))


def _options(builder: StepBuilder, options: RuntimeValue) -> dict[str, RuntimeValue]:
    if not isinstance(options, dict):
        builder.problem(str(builder.refusal(options, "These options of the browser cannot be converted.")))
        return {}
    builder.spend(len(options))
    return as_options(options)


def _apply(call: Invocation, context: Context, name: str, value: RuntimeValue) -> None:
    if value == "?":  # How a config marks a value that it could not keep.
        raise Unconvertible(unconverted_option(name, "the browser"))
    if name == "viewport":
        context.viewport = None if value is None else viewport(call, value)
        context.viewport_line = call.builder.line
    elif name == "base_url":
        context.base_url, context.base_url_variable = ("", "") if value is None else _base_url(call, value)
    elif name == "has_touch" and isinstance(value, bool):
        context.touch_line = call.builder.line if value else 0
    elif name == "launch_options":
        check_launch_options(call.builder, value)
    elif _changes_nothing(name, value):
        return
    elif name == "test_id_attribute":
        use_test_id_attribute(call, value)
    elif name in _TIMEOUTS:
        call.builder.defaults.configured[_TIMEOUTS[name]] = call.milliseconds(value)
    elif name in ("browser_name", "default_browser_type"):
        call.builder.warn(_OTHER_BROWSER)
    elif name == "ignore_https_errors":
        call.builder.warn('On a site with a certificate error, this test needs the setting "Ignore TLS errors".')
    else:
        raise Unconvertible(unconverted_option(name, "the browser"))


def _changes_nothing(name: str, value: RuntimeValue) -> bool:
    if name == "storage_state" and isinstance(value, str | dict):
        return not value or (isinstance(value, dict) and all(part == [] for part in value.values()))
    return value is None or name in _HARMLESS_IN_CONTEXT or _USUAL_IN_CONTEXT.get(name) == value


def _base_url(call: Invocation, value: RuntimeValue) -> tuple[str, str]:
    """Return the URL, and the name of the variable that comes before it, if any."""
    variable = lone_variable(value)
    url = call.literal((variable.default or "") if variable else value)
    if url and scheme(url) not in ("http", "https"):
        raise Unconvertible("The base URL must start with http:// or https://.")
    return url, variable.name if variable else ""


def call_context(call: Invocation, context: Context) -> RuntimeValue:
    if events.handles(call.name):
        return events.call_for_event(call, context)
    match call.name:
        case "new_page":
            return open_page(call.builder, context)
        case "close":
            _close(call.builder, [page for page in call.builder.pages if page.context is context and not page.closed])
        case "set_default_timeout" | "set_default_navigation_timeout":
            set_default_timeout(call)
        case name if name in mocks.CALLS:
            mocks.call_route(call, call.builder.current_page(context))
        case "tracing":
            return Method(context, call.name)
        case "storage_state":
            call.builder.warn("The browser's cookies and storage are not saved to a file.")
            return COMPUTED
        case name if not name.startswith("tracing."):
            raise call.unknown()
    return None


def _close(builder: StepBuilder, pages: list[Page]) -> None:
    """Close the pages of a context or a browser. That is a step only if another user's test goes on."""
    builder.spend(len(builder.pages))
    others_go_on = any(not page.closed and page not in pages for page in builder.pages)
    for page in pages:
        if others_go_on:
            builder.add("close", page)
        page.closed = True


def open_page(builder: StepBuilder, context: Context) -> Page:
    page = Page("" if builder.pages else MAIN_TAB, context=context)
    builder.context = builder.context or context
    builder.spend(len(builder.pages))
    sibling = builder.current_page(context) or next((one for one in builder.pages if one.context is context), None)
    if sibling:
        builder.add_beside("new_page", sibling, [page])
    elif builder.pages:
        _check_another_context(builder, context)
        builder.add_beside("new_context", builder.current_page(), [page])
    builder.pages[page] = None
    if context.viewport:
        builder.add("set_viewport_size", page, context.viewport).line = context.viewport_line
    return page


def _check_another_context(builder: StepBuilder, context: Context) -> None:
    first = builder.context
    assert first is not None
    if len({page.context for page in builder.pages}) >= MOST_CONTEXTS:
        builder.problem(f"A test may have at most {MOST_CONTEXTS} browser contexts.")
    if base_url_of(context) and base_url_of(context) != base_url_of(first):
        builder.problem("A second browser context cannot have another base URL than the first.")
    first.touch_line = first.touch_line or context.touch_line


def undeclared_page(builder: StepBuilder, name: str) -> Page:
    """For a test runner, the recorder uses a tab that the person opened by hand without ever declaring it."""
    if name not in builder.undeclared_pages:
        if name == "page" and builder.pages:
            raise Unconvertible("page is not defined here.")
        page = builder.undeclared_pages[name] = open_page(builder, builder.context or Context())
        builder.name_tab(page, name)
    return builder.undeclared_pages[name]
