"""Things done to an element."""

from collections.abc import Awaitable, Callable
from typing import Any

from engine.actions.base import Action, Needs, Turn
from engine.widgets import combobox

POINTER = ("modifiers", "position")
CLICK = (*POINTER, "button", "delay")


def _method(name: str, phrase: str, needs: Needs, **traits: Any) -> Action:
    """Declare an action that is just the Playwright method of the same name."""

    async def run(turn: Turn) -> None:
        await getattr(turn.element, name)(*turn.texts, **turn.options, timeout=turn.timeout)

    return Action(name, phrase, run, needs, **traits)


async def _tick(turn: Turn) -> None:
    """A styled checkbox often shrinks the real input to a pixel, and people click its label."""
    target: Any = turn.element
    if turn.seen and turn.seen.label and turn.seen.box and max(turn.seen.box[2:]) <= 1:
        target = await turn.element.evaluate_handle("input => input.labels?.[0] ?? input")
    await target.set_checked(turn.step.action == "check", **turn.options, timeout=turn.timeout)


async def _select(turn: Turn) -> None:
    if not await turn.element.evaluate("element => (element.control ?? element).localName === 'select'"):
        await combobox.choose(turn)
    elif turn.options.get("by") == "index":
        await turn.element.select_option(index=[int(text) for text in turn.texts], timeout=turn.timeout)
    elif turn.options.get("by") == "label":
        await turn.element.select_option(label=turn.texts, timeout=turn.timeout)
    else:
        await turn.element.select_option(turn.texts, timeout=turn.timeout)


async def _upload(turn: Turn) -> None:
    await turn.element.set_input_files(turn.session.attachments(turn.texts), timeout=turn.timeout)


async def _upload_through_chooser(turn: Turn) -> None:
    files = turn.session.attachments(turn.texts)
    async with turn.page.expect_file_chooser(timeout=turn.timeout) as opening:
        await turn.element.click(timeout=turn.timeout)
    await (await opening.value).set_files(files, timeout=turn.timeout)


def _remember(method: str) -> Callable[[Turn], Awaitable[None]]:
    async def run(turn: Turn) -> None:
        turn.session.variables[turn.texts[0]] = await getattr(turn.element, method)(timeout=turn.timeout) or ""

    return run


ELEMENT_ACTIONS = [
    _method("click", "I click {target}", Needs.CLICK, options=(*CLICK, "click_count"), navigates=True),
    _method("dblclick", "I double-click {target}", Needs.CLICK, options=CLICK, navigates=True),
    _method("hover", "I hover over {target}", Needs.SIGHT, options=POINTER),
    _method("scroll_into_view_if_needed", "I scroll to {target}", Needs.SIGHT),
    _method("focus", "I focus {target}", Needs.KEYS),
    _method("blur", "I leave {target}", Needs.PRESENCE),
    _method("fill", "I enter {0} into {target}", Needs.TEXT_ENTRY, values=1),
    _method("clear", "I clear {target}", Needs.TEXT_ENTRY),
    _method("press_sequentially", "I type {0} into {target}", Needs.KEYS, values=1, options=("delay",)),
    _method("press", "I press {0} in {target}", Needs.KEYS, values=1, options=("delay",), navigates=True),
    Action("check", "I check {target}", _tick, Needs.TICK, options=("position",)),
    Action("uncheck", "I uncheck {target}", _tick, Needs.TICK, options=("position",)),
    # `by` is "label" or "index". Without it a value is an option's value or its label.
    Action("select_option", "I select {all} from {target}", _select, Needs.CHOICE, values=None, options=("by",)),
    Action("set_input_files", "I attach {all} to {target}", _upload, Needs.FILE, values=None),
    Action("choose_files", "I click {target} and choose {all}", _upload_through_chooser, Needs.CLICK, values=None),
    # The value names the variable that later steps read.
    *(
        Action(method, phrase, _remember(method), Needs.PRESENCE, values=1, reads_text=True)
        for method, phrase in (
            ("inner_text", "I remember the text of {target} as {0}"),
            ("text_content", "I remember the raw text of {target} as {0}"),
            ("input_value", "I remember the value of {target} as {0}"),
        )
    ),
]
