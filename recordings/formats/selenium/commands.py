"""Which function reads each command, and the commands that are simple enough to need none of their own."""

from collections.abc import Callable

from recordings.formats.json_source import Node, Unconverted
from recordings.formats.selenium import checks, dialogs, fields, pointer, windows
from recordings.formats.selenium.state import RULES, Command, State

Reader = Callable[[State, Command], object]


def is_enabled(node: Node) -> bool:
    name = node.get("command")
    blank_or_off = name is None or (isinstance(name, str) and (not name.strip() or name.strip().startswith("//")))
    return not blank_or_off and node.get("skip") is not True


def reader_of(name: str) -> Reader | None:
    return READERS.get(name) or (checks.check if checks.CHECK.fullmatch(name) else None)


def _on_element(action: str) -> Reader:
    return lambda state, command: state.step_list.add(action, state.element(command), options=RULES)


def _remember(action: str) -> Reader:
    def read(state: State, command: Command) -> None:
        state.read(action, state.element(command), state.variables.declare(command.value))

    return read


def _store_count(state: State, command: Command) -> None:
    name = state.variables.declare(command.value, is_count=True)
    state.read("count", state.locate(command.target, first=False), name)


def _store_attribute(state: State, command: Command) -> None:
    locator, _, attribute = command.target.rpartition("@")
    if not locator or "]" in attribute:
        raise Unconverted("The target must be a locator, then @ and the name of an attribute.")
    target, name = state.locate(locator.removesuffix("/")), state.variables.fill(attribute)
    state.read("get_attribute", target, name, state.variables.declare(command.value))


def _store_title(state: State, command: Command) -> None:
    """Version 3 names the variable in the value, and version 4 in the target."""
    state.read("title", None, state.variables.declare(command.value or command.target))


def _pause(state: State, command: Command) -> None:
    state.step_list.add(
        "wait_for_timeout", None, str(checks.milliseconds(state, command.target or command.value or "0"))
    )


def _set_speed(state: State, command: Command) -> None:
    state.pause_ms = checks.milliseconds(state, command.target or command.value or "0")


READERS: dict[str, Reader] = {
    "open": windows.open_page,
    "close": lambda state, command: state.step_list.add("close"),
    "setWindowSize": windows.set_size,
    "selectWindow": windows.select_window,
    "selectFrame": windows.select_frame,
    "storeWindowHandle": windows.store_handle,
    **dict.fromkeys(("runScript", "executeScript", "executeAsyncScript"), windows.run_script),
    **dict.fromkeys(("click", "clickAt"), pointer.click),
    **dict.fromkeys(("doubleClick", "doubleClickAt"), pointer.double_click),
    **dict.fromkeys(("mouseDown", "mouseDownAt"), pointer.press),
    **dict.fromkeys(("mouseOver", "mouseMove", "mouseMoveAt"), pointer.move),
    **dict.fromkeys(("mouseUp", "mouseUpAt"), pointer.release),
    "mouseOut": pointer.leave,
    "dragAndDropToObject": pointer.drag_and_drop,
    "type": fields.type_text,
    "sendKeys": fields.send_keys,
    "editContent": fields.edit_content,
    "select": fields.select,
    **dict.fromkeys(("addSelection", "removeSelection"), fields.toggle_option),
    **{name: _on_element(name) for name in ("check", "uncheck")},
    "submit": lambda state, command: state.step_list.add("submit", state.element(command), options=RULES),
    "store": lambda state, command: state.variables.store(command.value, state.variables.fill(command.target)),
    "storeJson": lambda state, command: state.variables.store_json(command.value, command.target),
    "storeText": _remember("inner_text"),
    "storeValue": _remember("input_value"),
    "storeAttribute": _store_attribute,
    "storeTitle": _store_title,
    **dict.fromkeys(("storeXpathCount", "storeElementCount"), _store_count),
    **dict.fromkeys(dialogs.ANNOUNCEMENTS, dialogs.announce),
    **dict.fromkeys(dialogs.CHECKS, dialogs.check),
    **dict.fromkeys(dialogs.REPLIES, dialogs.reply),
    "pause": _pause,
    "setSpeed": _set_speed,
    # These speak only to the person at the IDE.
    **dict.fromkeys(("echo", "debugger"), lambda state, command: None),
}
