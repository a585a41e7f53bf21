"""Wraps the public classes of one of Playwright's two APIs."""

from __future__ import annotations

import functools
import os
import uuid
from contextlib import suppress
from datetime import timedelta
from typing import Any, Callable

from .calls import Call, Caller, Conversation
from .locators import caller_frames, chain_of, described, extend, signature_of, trace_builders

_ON_ELEMENTS = """click dblclick tap hover focus blur fill clear type press press_sequentially check uncheck
    set_checked select_option select_text set_input_files dispatch_event scroll_into_view_if_needed
    drag_to wait_for wait_for_selector inner_text text_content input_value get_attribute"""
ON_ELEMENTS = _ON_ELEMENTS.split()
LOADS = ["goto", "reload", "go_back", "go_forward"]
WAITS = ["wait_for_url", "wait_for_load_state"]
DEVICES = {"keyboard": ["press", "type", "insert_text"], "mouse": ["click", "dblclick", "up"]}
DEFAULT_TIMEOUT_MS, CHECK_TIMEOUT_MS = 30_000, 5_000


def wrap(caller: Caller) -> None:
    api = caller.api
    trace_builders(api)
    _wrap_browsers(caller)
    _wrap_settings(caller)
    _wrap_checks(caller)
    for name in ON_ELEMENTS:
        _replace(caller, api.Locator, name, _on_locator)
        _replace(caller, api.Page, name, _on_selector)
    for name in (*LOADS, *WAITS):
        _replace(caller, api.Page, name, _on_page)
    for device, names in DEVICES.items():
        _link_to_page(api.Page, device)
        for name in names:
            _replace(caller, getattr(api, device.title()), name, _on_device)
    for owner in (api.Page, api.BrowserContext, api.Browser):
        _replace(caller, owner, "close", _close)
    _replace(caller, api.Locator, "all", _all)


def _replace(caller: Caller, owner: Any, name: str, converse: Callable[..., Any], *, always: bool = False) -> None:
    """Have `converse` make the method's calls during a test. It may return None to leave one alone."""
    original = vars(owner).get(name)
    if original is None:
        return

    @functools.wraps(original)
    def method(self: Any, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        conversation = None
        if always or caller.is_watching:
            with suppress(TypeError):  # The arguments are wrong, which Playwright says best.
                conversation = converse(caller, original, self, args, options)
        return caller.run(conversation) if conversation else original(self, *args, **options)

    setattr(owner, name, method)


def _message(original: Any, args: Any, options: Any, default_timeout: float, **more: Any) -> dict[str, Any]:
    timeout = options.get("timeout")
    timeout = timeout.total_seconds() * 1000 if isinstance(timeout, timedelta) else timeout
    timeout = default_timeout if timeout is None else timeout
    return {**described(original, args, options), "at": caller_frames(), "timeout": timeout, **more}


def _default_timeout(page: Any) -> float:
    try:
        return float(page._impl_obj._timeout_settings.timeout(None))
    except (AttributeError, TypeError):
        return DEFAULT_TIMEOUT_MS


def _changed(options: dict[str, Any], other: Any, timeout: Any) -> dict[str, Any]:
    """A suite vouches for its own element with `force`, and not for one that a heal found."""
    kept = {name: value for name, value in options.items() if not (other and name == "force")}
    return {**kept, "timeout": timeout} if timeout else kept


def _on_locator(caller: Caller, original: Any, locator: Any, args: Any, options: Any) -> Conversation:
    def make(other: Any, timeout: Any) -> Any:
        __tracebackhide__ = True
        return original(other or locator, *args, **_changed(options, other, timeout))

    page = locator.page
    message = _message(original, args, options, _default_timeout(page), **_subject(locator))
    return caller.watch(Call(page, message, make, locator))


def _subject(locator: Any) -> dict[str, Any]:
    chain = chain_of(locator)
    return {"locator": chain} if chain else {"selector": repr(locator).partition("selector=")[2][1:-2]}


def _on_selector(caller: Caller, original: Any, page: Any, args: Any, options: Any) -> Conversation:
    """A call such as `page.click("#save")`, which takes the first match unless it is strict."""
    bound = signature_of(original).bind(page, *args, **options)
    _, selector, *rest = bound.args

    def make(other: Any, timeout: Any) -> Any:
        __tracebackhide__ = True
        changed = _changed(bound.kwargs, other, timeout)
        if other is None:
            return original(page, selector, *rest, **changed)
        if original.__name__ == "wait_for_selector":
            return other.element_handle(timeout=timeout)
        changed.pop("strict", None)
        return getattr(caller.api.Locator, original.__name__).__wrapped__(other, *rest, **changed)

    locator = page.locator(selector)
    message = _message(original, args, options, _default_timeout(page), locator=chain_of(locator))
    message["args"] = message["args"][1:]
    return caller.watch(Call(page, message, make, locator if options.get("strict") else locator.first))


def _on_page(caller: Caller, original: Any, page: Any, args: Any, options: Any) -> Conversation:
    message = _message(original, args, options, _default_timeout(page))
    call = Call(page, message, lambda *_: original(page, *args, **options))
    return caller.report(call) if original.__name__ in WAITS else caller.watch(call)


def _link_to_page(page_class: Any, device: str) -> None:
    original = vars(page_class)[device].fget

    def get(page: Any) -> Any:
        found = original(page)
        found._pacts_page = page
        return found

    setattr(page_class, device, property(get))


def _on_device(caller: Caller, original: Any, device: Any, args: Any, options: Any) -> Conversation:
    message = {**_message(original, args, options, 0), "name": f"{type(device).__name__.lower()}_{original.__name__}"}
    return caller.watch(Call(device._pacts_page, message, lambda *_: original(device, *args, **options)))


def _all(caller: Caller, original: Any, locator: Any, args: Any, options: Any) -> Conversation:
    found = yield original(locator, *args, **options)
    return [extend(each, locator, {"name": "nth", "args": [index]}) for index, each in enumerate(found)]


def _close(caller: Caller, original: Any, owner: Any, args: Any, options: Any) -> Conversation:
    contexts = getattr(owner, "contexts", [owner])
    pages = [page for context in contexts for page in getattr(context, "pages", [context])]
    return caller.close(owner, pages, lambda: original(owner, *args, **options))


def _wrap_checks(caller: Caller) -> None:
    expect = type(caller.api.expect)
    for name in ("__call__", "soft"):
        if original := vars(expect).get(name):
            setattr(expect, name, _noting_subject(original))
    for owner in (caller.api.LocatorAssertions, caller.api.PageAssertions):
        for name in list(vars(owner)):
            if name.startswith(("to_", "not_to_")):
                _replace(caller, owner, name, _check)


def _noting_subject(original: Any) -> Callable[..., Any]:
    @functools.wraps(original)
    def expect(self: Any, actual: Any, *args: Any, **options: Any) -> Any:
        assertions = original(self, actual, *args, **options)
        timeout = getattr(self, "_timeout", None) or CHECK_TIMEOUT_MS
        is_soft = original.__name__ == "soft"
        assertions._pacts = actual, lambda other: original(self, other, *args, **options), timeout, is_soft
        return assertions

    return expect


def _check(caller: Caller, original: Any, assertions: Any, args: Any, options: Any) -> Conversation:
    if not hasattr(assertions, "_pacts"):
        return None
    subject, expect, default_timeout, is_soft = assertions._pacts

    def make(other: Any, timeout: Any) -> Any:
        __tracebackhide__ = True
        return original(expect(other) if other else assertions, *args, **_changed(options, other, timeout))

    message = _message(original, args, options, default_timeout, is_check=True, is_soft=is_soft)
    if isinstance(subject, caller.api.Page):
        return caller.report(Call(subject, message, make))
    return caller.watch(Call(subject.page, {**message, **_subject(subject)}, make, subject))


def _wrap_browsers(caller: Caller) -> None:
    api = caller.api
    for name in ("launch", "launch_persistent_context", "connect", "connect_over_cdp"):
        _replace(caller, api.BrowserType, name, _launch, always=True)
    _replace(caller, api.Browser, "new_context", _new_context)
    started = api.Playwright.__init__

    def start(self: Any, *args: Any) -> None:
        started(self, *args)
        caller.bridge.tell(type="started", environment=dict(os.environ))

    api.Playwright.__init__ = start


def _launch(caller: Caller, original: Any, kind: Any, args: Any, options: Any) -> Conversation:
    """Open Chromium's debugging port, which is on loopback. PACTS finds the process by its marker."""
    __tracebackhide__ = True
    browser = {"name": kind.name, "marker": ""}
    if kind.name == "chromium" and original.__name__.startswith("launch") and not caller.bridge.is_lost:
        own, browser["marker"] = list(options.get("args") or ()), f"--pacts-browser={uuid.uuid4().hex}"
        port = [] if any(each.startswith("--remote-debugging-port") for each in own) else ["--remote-debugging-port=0"]
        options = {**options, "args": [*own, *port, browser["marker"]]}
    launched = yield original(kind, *args, **options)
    launched._pacts_browser = browser
    return launched


def _new_context(caller: Caller, original: Any, browser: Any, args: Any, options: Any) -> Conversation:
    __tracebackhide__ = True
    context = yield original(browser, *args, **options)
    caller.bridge.tell(type="opening", **caller.about(context))
    return context


def _wrap_settings(caller: Caller) -> None:
    api = caller.api
    set_attribute = api.Selectors.set_test_id_attribute

    @functools.wraps(set_attribute)
    def set_test_id_attribute(self: Any, attribute_name: str) -> None:
        set_attribute(self, attribute_name)
        caller.test_id_attribute = attribute_name

    api.Selectors.set_test_id_attribute = set_test_id_attribute
    _replace(caller, api.Page, "add_locator_handler", _add_handler, always=True)


def _add_handler(caller: Caller, original: Any, page: Any, args: Any, options: Any) -> Conversation:
    yield original(page, *args, **options)
    page._pacts_overlays = [*getattr(page, "_pacts_overlays", ()), args[0] if args else options["locator"]]
