"""Launching, contexts and new pages. A run brings its own browser, so only what would change the test is kept."""

from dataclasses import replace

from engine.steps import MAIN_TAB
from recordings.formats import tree
from recordings.formats.reader import events
from recordings.formats.reader.invocation import Invocation, Runner, as_options, unconverted_option
from recordings.formats.reader.pages import scheme, viewport
from recordings.formats.reader.texts import COMPUTED, lone_variable
from recordings.formats.reader.things import Browser, Context, Library, Method, Page, Refused, Thing
from recordings.formats.reader.transcript import Transcript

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
    *("headless", "channel", "no_viewport", "screenshot", "trace", "video", "action_timeout", "navigation_timeout"),
    *("record_video", "record_video_dir", "record_video_size", "record_har", "record_har_path"),
)


def launch(call: Invocation) -> Browser:
    if "chromium" not in call.name:
        call.transcript.warn("The file asks for another browser, but the test will run in Chromium.")
    for options in (*call.arguments, call.options):
        check_launch_options(call.transcript, options)
    return Browser()


def check_launch_options(transcript: Transcript, options: Thing) -> None:
    for name, value in _options(transcript, options).items():
        switches = value if name == "args" and isinstance(value, list) else [None]
        transcript.spend(len(switches))
        if name not in _HARMLESS_AT_LAUNCH and any(switch not in _HARMLESS_SWITCHES for switch in switches):
            transcript.problem(unconverted_option(name, "the browser"))


def call_browser(call: Invocation, browser: Browser) -> Thing:
    if call.name == "close":
        call.transcript.context_closed = bool(call.transcript.pages)
        return None
    if call.name not in ("new_context", "new_page"):
        raise call.unknown()
    context = replace(browser.defaults)
    for options in (*call.arguments, call.options):
        configure(call.runner, context, options)
    return context if call.name == "new_context" else open_page(call.transcript, context)


def configure(runner: Runner, context: Context, options: Thing) -> None:
    """Apply the options that convert, and report each of the others, so that the rest of the test is still read."""
    transcript = runner.transcript
    for name, value in _options(transcript, options).items():
        try:
            _apply(Invocation(runner, "new_context"), context, name, value)
        except Refused as refusal:
            transcript.problem(str(refusal))


def _options(transcript: Transcript, options: Thing) -> dict[str, Thing]:
    if not isinstance(options, dict):
        transcript.problem(str(transcript.refusal(options, "These options of the browser cannot be converted.")))
        return {}
    transcript.spend(len(options))
    return as_options(options)


def _apply(call: Invocation, context: Context, name: str, value: Thing) -> None:
    if name == "viewport":
        context.viewport = None if value is None else viewport(call, value)
        context.viewport_line = call.transcript.line
    elif name == "base_url":
        context.base_url = "" if value is None else _base_url(call, value)
    elif name == "has_touch" and isinstance(value, bool):
        context.touch_line = call.transcript.line if value else 0
    elif name == "launch_options":
        check_launch_options(call.transcript, value)
    elif not (value is None or name in _HARMLESS_IN_CONTEXT or (name == "accept_downloads" and value is True)):
        raise Refused(unconverted_option(name, "the browser"))


def _base_url(call: Invocation, value: Thing) -> str:
    if variable := lone_variable(value):
        call.transcript.warn("The base URL is not read from this variable. Give it to the run or to an environment.")
        value = variable.default or ""
    url = call.literal(value)
    if url and scheme(url) not in ("http", "https"):
        raise Refused("The base URL must start with http:// or https://.")
    return url


def call_context(call: Invocation, context: Context) -> Thing:
    if events.handles(call.name):
        return events.call_for_event(call, None)
    match call.name:
        case "new_page":
            return open_page(call.transcript, context)
        case "close":
            call.transcript.context_closed |= context is call.transcript.context
        case "set_default_timeout":
            call.transcript.default_timeout_ms = call.milliseconds(call.take("timeout"))
        case "tracing":
            return Method(context, call.name)
        case "storage_state":
            call.transcript.warn("The browser's cookies and storage are not saved to a file.")
            return COMPUTED
        case name if not name.startswith("tracing.") and name != "set_default_navigation_timeout":
            raise call.unknown()
    return None


def open_page(transcript: Transcript, context: Context) -> Page:
    page = Page("" if transcript.pages else MAIN_TAB)
    if transcript.context not in (None, context):
        transcript.problem("A second browser context cannot be converted: the tabs of a test share their cookies.")
        transcript.context_closed = False
    transcript.context = transcript.context or context
    if transcript.pages:
        transcript.add("new_page", transcript.current_page() or _stand_in(transcript), [page])
    transcript.pages[page] = None
    if context.viewport:
        transcript.add("set_viewport_size", page, context.viewport).line = context.viewport_line
    return page


def is_made(thing: Thing) -> bool:
    """Whether a variable holds a part of the browser. Of any other value, only a run could tell that it is not null."""
    if thing is not None and not isinstance(thing, Page | Context | Browser) and thing != Library("playwright"):
        raise Refused(tree.BRANCH)
    return thing is not None


def _stand_in(transcript: Transcript) -> Page:
    """Every step names a tab, even the one that opens a new tab after the last has been closed."""
    page = Page(MAIN_TAB)
    transcript.pages[page] = None
    return page


def undeclared_page(transcript: Transcript, name: str) -> Page:
    """For a test runner, the recorder uses a tab that the person opened by hand without ever declaring it."""
    if name not in transcript.undeclared_pages:
        if name == "page" and transcript.pages:
            raise Refused("page is not defined here.")
        page = transcript.undeclared_pages[name] = open_page(transcript, transcript.context or Context())
        transcript.name_tab(page, name)
    return transcript.undeclared_pages[name]
