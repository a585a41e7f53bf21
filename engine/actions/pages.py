"""Things done to a tab, and things that a tab is waited on to do."""

import asyncio
import re

from engine.actions.base import Action, Turn
from engine.errors import Cause, StepFailed


async def _open(turn: Turn) -> None:
    address = turn.session.site.destination(turn.texts[0])
    await turn.page.goto(address, timeout=turn.timeout, **turn.options)


async def _wait_for_address(turn: Turn) -> None:
    await turn.page.wait_for_url(turn.session.site.address(turn.values[0]), timeout=turn.timeout)


async def _resize(turn: Turn) -> None:
    await turn.page.set_viewport_size({"width": int(turn.texts[0]), "height": int(turn.texts[1])})


async def _download(turn: Turn) -> None:
    name = await turn.session.next_download(turn.timeout)
    for wanted in turn.values:
        if name != wanted and not (isinstance(wanted, re.Pattern) and await _matches(turn, wanted, name)):
            raise StepFailed(
                Cause.ASSERTION_MISMATCH, "Another file was downloaded.", expected=turn.texts[0], found=name
            )


async def _matches(turn: Turn, pattern: re.Pattern[str], text: str) -> bool:
    flags = "i" if pattern.flags & re.IGNORECASE else ""
    test = "([source, flags, text]) => new RegExp(source, flags).test(text)"
    return bool(await turn.page.evaluate(test, [pattern.pattern, flags, text]))


def _dialog(name: str, phrase: str, *, accept: bool) -> Action:
    """`answer` is typed into a prompt, `message` must be the dialog's, and `always` covers every later dialog."""

    async def run(turn: Turn) -> None:
        turn.session.dialogs.plan(turn.page, accept=accept, **turn.options)

    return Action(name, phrase, run, options=("answer", "message", "always"))


PAGE_ACTIONS = [
    Action("goto", "I open {0}", _open, values=1, options=("wait_until",), navigates=True),
    Action("reload", "I reload the page", lambda turn: turn.page.reload(timeout=turn.timeout)),
    Action("go_back", "I go back", lambda turn: turn.page.go_back(timeout=turn.timeout), navigates=True),
    Action("go_forward", "I go forward", lambda turn: turn.page.go_forward(timeout=turn.timeout), navigates=True),
    Action(
        "keyboard_press", "I press {0}", lambda turn: turn.page.keyboard.press(turn.texts[0]), values=1, navigates=True
    ),
    Action(
        "keyboard_type",
        "I type {0}",
        lambda turn: turn.page.keyboard.type(turn.texts[0], **turn.options),
        values=1,
        options=("delay",),
    ),
    Action("set_viewport_size", "I resize the window to {0} by {1}", _resize, values=2),
    Action("wait_for_url", "I wait for the address {0}", _wait_for_address, values=1),
    Action(
        "wait_for_load_state",
        "I wait for the page to load",
        lambda turn: turn.page.wait_for_load_state(**turn.options, timeout=turn.timeout),
        options=("state",),
    ),
    Action("wait_for_timeout", "I wait {0} ms", lambda turn: asyncio.sleep(float(turn.texts[0]) / 1000), values=1),
    # These two come before the step that raises the dialog.
    _dialog("accept_dialog", "I will accept the browser's dialog", accept=True),
    _dialog("dismiss_dialog", "I will dismiss the browser's dialog", accept=False),
    # These come after the step that causes the event. A tab's name is what later steps give as their `tab`.
    Action("popup", "the tab {0} opens", lambda turn: turn.session.next_popup(turn.texts[0], turn.timeout), values=1),
    Action("download", "a file is downloaded", _download),
    Action("download_named", "the file {0} is downloaded", _download, values=1),
    Action("new_page", "I open the new tab {0}", lambda turn: turn.session.open_tab(turn.texts[0]), values=1),
    Action("close", "I close the tab", lambda turn: turn.page.close()),
]
