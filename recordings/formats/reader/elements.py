"""Calls on a locator, and the older calls on a page that take a selector."""

from pydantic import JsonValue

from engine.model.values import Value
from recordings.formats.reader.invocation import Invocation, as_options
from recordings.formats.reader.locating import BUILDERS, first_match, is_document
from recordings.formats.reader.runtime_values import Element, Reading, RuntimeValue, Unconvertible

STATE_READINGS = ("is_visible", "is_hidden", "is_checked", "is_enabled", "is_disabled", "is_editable")
LIST_READINGS = ("all_inner_texts", "all_text_contents")

PLAIN_CHOICE = "value or label"
_PLAIN = (
    *("click", "dblclick", "tap", "hover", "scroll_into_view_if_needed", "select_text"),
    *("focus", "blur", "clear", "check", "uncheck"),
)
_TEXT_KEYWORDS = {
    "fill": "value",
    "press": "key",
    "press_sequentially": "text",
    "type": "text",
    "dispatch_event": "type",
}
_ACTIONS = (*_PLAIN, *_TEXT_KEYWORDS, "set_checked", "select_option", "set_input_files")
_READINGS = (
    "inner_text",
    "text_content",
    "input_value",
    "get_attribute",
    "count",
    "all",
    *STATE_READINGS,
    *LIST_READINGS,
)
_STATES = {
    "visible": ("to_be_visible", False),
    "hidden": ("to_be_hidden", False),
    "attached": ("to_be_attached", False),
    "detached": ("to_be_attached", True),
}


def call_element(call: Invocation, element: Element) -> RuntimeValue:
    if build := BUILDERS.get(call.name):
        built = build(call, element)
        call.finish()
        return built
    if call.name == "screenshot" and not is_document(element):
        # No picture is kept, but taking one waits for the element and scrolls to it.
        call.builder.add("scroll_into_view_if_needed", element, timeout_ms=call.timeout())
    if call.name in ("screenshot", "highlight"):
        return None
    if call.name == "wait_for_selector":
        return _wait(call, first_match(call, element))
    if call.name == ("drag_and_drop" if is_document(element) else "drag_to"):
        _drag(call, element)
        return None
    if call.name not in (*_ACTIONS, *_READINGS, "wait_for"):
        raise call.unknown()
    if is_document(element):
        element = first_match(call, element)
    if call.name in _READINGS:
        return _read(call, element)
    if call.name == "wait_for":
        _wait(call, element)
    else:
        _act(call, element)
    return None


def file_names(call: Invocation) -> list[Value]:
    files = call.take("files")
    if files is None:
        raise Unconvertible("A file that the test makes up in memory cannot be converted. Attach a file by its name.")
    return [call.text(file) for file in call.several(files)]


def _act(call: Invocation, element: Element) -> None:
    action = "press_sequentially" if call.name == "type" else call.name
    values: list[Value] = []
    options: dict[str, JsonValue] = {}
    if call.name in _TEXT_KEYWORDS:
        values = [call.text(call.take(_TEXT_KEYWORDS[call.name]))]
    elif action == "set_checked":
        action = "check" if call.instance(call.take("checked"), bool, "true or false") else "uncheck"
    elif action == "set_input_files":
        values = file_names(call)
    elif action == "select_option":
        values, options = _choices(call)
    timeout_ms = _timeout_of(call)
    call.builder.add(action, element, values, options | call.options_for(action), timeout_ms=timeout_ms)


def _timeout_of(call: Invocation) -> int | None:
    """Take the options that say how to wait for an element, and return the timeout."""
    call.ignore(["no_wait_after"])
    return call.timeout()


def _drag(call: Invocation, source: Element) -> None:
    if is_document(source):
        strict = call.options.get("strict")
        document, source = source, first_match(call, source, "source")
        call.options["strict"] = strict
        target = first_match(call, document, "target")
    else:
        target = call.instance(call.take("target"), Element, "a locator")
    if is_document(target) or target.page is not source.page:
        raise Unconvertible(f"{call.name}() needs the locators of two elements on the same page.")
    timeout_ms, start, end = _timeout_of(call), call.option("position", "source_"), call.option("position", "target_")
    force = call.option("force")
    call.finish()
    call.builder.add("drag", source, options=start | force, timeout_ms=timeout_ms)
    call.builder.add("drop", target, options=end | force, timeout_ms=timeout_ms)


def _choices(call: Invocation) -> tuple[list[Value], dict[str, JsonValue]]:
    choices: list[tuple[str, RuntimeValue]] = []
    # Python's `value=` is a plain string too. Only `{ value }` in the other languages means the value alone.
    for keyword, by in (("value", PLAIN_CHOICE), ("label", "label"), ("index", "index")):
        given = call.take(keyword) if keyword == "value" else call.options.pop(keyword, None)
        for choice in [] if given is None else call.several(given):
            choices += as_options(choice).items() if isinstance(choice, dict) else [(by, choice)]
    kinds = {by for by, _ in choices}
    if len(kinds) > 1 or not kinds <= {PLAIN_CHOICE, "value", "label", "index"}:
        raise Unconvertible("Options can be selected by value, by label or by index, but not by a mixture.")
    values: list[Value] = [str(call.integer(one)) if by == "index" else call.text(one) for by, one in choices]
    return values, {"by": kinds.pop()} if kinds else {}


def _wait(call: Invocation, element: Element) -> Element:
    state = call.optional("state", call.literal) or "visible"
    if state not in _STATES:
        raise Unconvertible(f"{call.name}() waits for a state that Playwright does not have.")
    action, negated = _STATES[state]
    timeout_ms = call.timeout()
    call.finish()
    call.builder.add(action, element, negated=negated, timeout_ms=timeout_ms)
    return element


def _read(call: Invocation, element: Element) -> Reading:
    attribute = call.text(call.take("name")) if call.name == "get_attribute" else None
    timeout_ms = call.timeout()
    call.finish()
    return call.builder.read(element, call.name, attribute, timeout_ms)
