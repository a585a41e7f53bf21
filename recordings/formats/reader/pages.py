"""Calls on a page and on its keyboard and mouse."""

import re

from engine.model.values import Template, Value
from recordings.formats import tree
from recordings.formats.reader import events, mocks
from recordings.formats.reader.defaults import Wait
from recordings.formats.reader.elements import call_element
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import Closure, Element, Method, Page, RuntimeValue, Unconvertible
from recordings.formats.reader.texts import digits, is_number

ONLY_HTTP = "A test may open only http and https URLs."

_BOTTOM = "1000000"
_HEIGHT = r"document\.(?:body|documentElement)\.scrollHeight"
_SCROLL_FUNCTIONS = ("window.scrollTo", "window.scroll", "scrollTo", "scroll")
_SCROLL = re.compile(
    rf"\s*(?:\(\)\s*=>\s*\{{?\s*)?(?:window\.)?scroll(?:To)?\(\s*(?P<x>\d+)\s*,\s*(?P<y>\d+|{_HEIGHT})\s*\)[\s;}}]*"
)
_KEYBOARD = {
    **dict.fromkeys(("keyboard.press", "keyboard.down", "keyboard.up"), "key"),
    **dict.fromkeys(("keyboard.type", "keyboard.insert_text"), "text"),
}
_MOUSE: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("mouse.move", "mouse.click", "mouse.dblclick"), ("x", "y")),
    **dict.fromkeys(("mouse.down", "mouse.up"), ()),
    "mouse.wheel": ("delta_x", "delta_y"),
}


def call_page(call: Invocation, page: Page) -> RuntimeValue:
    if events.handles(call.name):
        return events.call_for_event(call, page)
    match call.name:
        case "goto":
            _open(call, page)
        case "reload" | "go_back" | "go_forward":
            _add(call, call.name, page)
        case "wait_for_url":
            _add(call, call.name, page, call.value(call.take("url")))
        case "wait_for_load_state":
            call.options["state"] = call.take("state")
            _add(call, call.name, page)
        case "wait_for_timeout":
            _add(call, call.name, page, digits(round(call.number(call.take("timeout")))))
        case "set_viewport_size":
            whole = call.options.pop("viewport_size", None)
            size = whole or {key: call.take(key) for key in ("width", "height")}
            _add(call, call.name, page, *viewport(call, size))
        case "keyboard" | "mouse":
            return Method(page, call.name)
        case name if name in _KEYBOARD:
            _add(call, name.replace(".", "_"), page, call.text(call.take(_KEYBOARD[name])))
        case name if name in _MOUSE:
            _add(call, name.replace(".", "_"), page, *(_pixels(call, call.take(axis)) for axis in _MOUSE[name]))
        case "bring_to_front":
            _add(call, call.name, page)
        case tree.DIALOG_OPENED:
            _add(call, "dialog_opened", page)
        case "close":
            _close(call, page)
        case "title":
            return call.builder.read(Element(page), "title")
        case "set_default_timeout" | "set_default_navigation_timeout":
            set_default_timeout(call)
        case name if name in mocks.CALLS:
            mocks.call_route(call, page)
        case "evaluate":
            _scroll(call, page)
        case "pause":
            pass
        case _:
            return call_element(call, Element(page))
    return None


def set_default_timeout(call: Invocation) -> None:
    wait: Wait = "navigation" if "navigation" in call.name else "action"
    call.builder.defaults.stated[wait] = call.milliseconds(call.take("timeout"))


def viewport(call: Invocation, size: RuntimeValue) -> tuple[str, str]:
    sides = call.instance(size, dict, "a width and a height")
    width, height = call.integer(sides.get("width")), call.integer(sides.get("height"))
    if min(width, height) < 1:
        raise Unconvertible("A window needs a width and a height above zero.")
    return str(width), str(height)


def scheme(url: str) -> str:
    """Return the scheme as a browser would read it, which skips leading blanks and every tab and line break."""
    found = re.match(r"[\x00-\x20]*+([a-z][a-z0-9+.-]*+):", re.sub(r"[\t\r\n]", "", url), re.IGNORECASE)
    return found[1].lower() if found else ""


def _pixels(call: Invocation, thing: RuntimeValue) -> str:
    if not is_number(thing):
        raise call.builder.refusal(thing, f"{call.name}() needs a fixed number of pixels here.")
    return digits(thing)


def _add(call: Invocation, action: str, page: Page, *values: Value) -> None:
    timeout_ms = call.timeout()
    call.builder.add(action, page, values, call.options_for(action), timeout_ms=timeout_ms)


def _open(call: Invocation, page: Page) -> None:
    url = call.text(call.take("url"))
    if url == "about:blank" and page.blank:
        return
    start = url.pieces[0] if isinstance(url, Template) else url
    if isinstance(start, str) and scheme(start) not in ("", "http", "https"):
        raise Unconvertible(ONLY_HTTP)
    _add(call, "goto", page, url)
    page.blank = False


def _scroll(call: Invocation, page: Page) -> None:
    """Of all scripts, only one that scrolls the window to a fixed place can be converted."""
    match call.take("expression"):
        case str(text) if len(text) < 200 and (found := _SCROLL.fullmatch(text)):
            x, y = found["x"], found["y"] if found["y"].isdecimal() else _BOTTOM
        case Closure(tree.Function(_, (), (tree.Do(value=script) | tree.Return(value=script),))):
            x, y = _scroll_position(call, script)
        case _:
            raise call.unknown()
    call.finish()
    call.builder.add("scroll_window", page, [x, y])


def _scroll_position(call: Invocation, script: tree.Expression) -> tuple[str, str]:
    match script:
        case tree.Call(_, callee, (tree.Constant(int(x)), y)) if _dotted(callee) in _SCROLL_FUNCTIONS:
            if isinstance(y, tree.Constant) and is_number(y.value):
                return digits(x), digits(y.value)
            if re.fullmatch(_HEIGHT, _dotted(y)):
                return digits(x), _BOTTOM
    raise call.unknown()


def _dotted(node: tree.Expression) -> str:
    if isinstance(node, tree.Attribute):
        return f"{_dotted(node.owner)}.{node.name}"
    return node.name if isinstance(node, tree.Name) else "?"


def _close(call: Invocation, page: Page) -> None:
    call.ignore(["reason"])
    if page in call.builder.pages and not page.closed:
        _add(call, "close", page)
        page.closed = True
