"""Things done to a tab, and things that a tab is waited on to do."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from engine import probe
from engine.actions.base import Action, ActionContext
from engine.actions.exporting import StepCode, calls
from engine.portable.texts import require_text


async def _open(ctx: ActionContext) -> None:
    address = ctx.session.site.destination(ctx.texts[0])
    ctx.session.guard.check(address)
    await ctx.page.goto(address, timeout=ctx.timeout, **ctx.options)


async def _wait_for_address(ctx: ActionContext) -> None:
    await ctx.page.wait_for_url(ctx.session.site.address(ctx.values[0]), **ctx.options, timeout=ctx.timeout)


async def _resize(ctx: ActionContext) -> None:
    await ctx.page.set_viewport_size({"width": ctx.whole(0), "height": ctx.whole(1)})


def _export_resize(code: StepCode) -> str:
    return f'{code.page}.set_viewport_size({{"width": {code.whole(0)}, "height": {code.whole(1)}}})'


async def _download(ctx: ActionContext) -> None:
    name = await ctx.session.next_download(ctx.page, ctx.timeout)
    for wanted in ctx.values:
        await require_text(ctx.page, name, wanted, "Another file was downloaded.")


async def _dialog_said(ctx: ActionContext) -> None:
    await ctx.session.dialogs.require_message(ctx.page, ctx.values[0], negated=ctx.step.negated, timeout=ctx.timeout)


async def _find_tab(ctx: ActionContext) -> None:
    await ctx.session.find_tab(ctx.page, ctx.texts[0], str(ctx.session.site.address(ctx.texts[1])), ctx.timeout)


def _page_method(name: str, phrase: str, *, timed: bool = True, **traits: Any) -> Action:
    """Declare an action that is just the method of the same name of Playwright's Page."""

    async def run(ctx: ActionContext) -> None:
        limit = {"timeout": ctx.timeout} if timed else {}
        await getattr(ctx.page, name)(**ctx.options, **limit)

    return Action(name, phrase, run, export=calls(f"{{page}}.{name}", timed=timed), **traits)


def _dialog(name: str, phrase: str, *, accept: bool, values: int = 0) -> Action:
    """Declare a reply. A value is typed into a prompt, `message` must be the dialog's, and `always` repeats it."""

    async def run(ctx: ActionContext) -> None:
        ctx.session.dialogs.plan(ctx.page, *ctx.texts, accept=accept, **ctx.options)

    export = calls("{tab}.accept_dialog" if accept else "{tab}.dismiss_dialog", timed=False)
    return Action(name, phrase, run, export=export, values=values, options=("message", "always"))


def _dialog_condition(name: str, phrase: str, *, negated: bool) -> Action:
    async def run(ctx: ActionContext) -> None:
        ctx.session.dialogs.add_condition(ctx.page, ctx.values[0], negated=negated)

    return Action(name, phrase, run, export=calls(f"{{tab}}.{name}", timed=False), values=1)


def _event(
    name: str, phrase: str, run: Callable[[ActionContext], Awaitable[object]], method: str, **traits: Any
) -> Action:
    """Declare a wait for an event, which is exported as `method` of the suite's Tab."""
    return Action(name, phrase, run, export=calls(f"{{tab}}.{method}"), takes_event=True, **traits)


def _start_waiting(event: str, words: str) -> Action:
    async def run(ctx: ActionContext) -> None:
        ctx.session.start_waiting(event)

    export = calls("{tab}.start_waiting", f'"{event}"', timed=False)
    return Action(f"start_waiting_for_{event}", f"I start waiting for {words}", run, export=export, awaits=True)


PAGE_ACTIONS = [
    Action("goto", "I open {0}", _open, export=calls("{tab}.open"), values=1, options=("wait_until",), navigates=True),
    _page_method("reload", "I reload the page", options=("wait_until",)),
    _page_method("go_back", "I go back", options=("wait_until",), navigates=True),
    _page_method("go_forward", "I go forward", options=("wait_until",), navigates=True),
    Action(
        "set_viewport_size", "I resize the window to {0} by {1}", _resize, export=_export_resize, values=2, numeric=True
    ),
    Action(
        "scroll_window",
        "I scroll the page to {0}, {1}",
        lambda ctx: probe.evaluate(ctx.page, "([x, y]) => scroll(+x, +y)", ctx.texts),
        export=calls("{page}.evaluate", '"([x, y]) => scroll(x, y)"', "[{values}]", timed=False),
        values=2,
        numeric=True,
    ),
    Action(
        "wait_for_url",
        "I wait for the address {0}",
        _wait_for_address,
        export=calls("{page}.wait_for_url", "{tab}.address({0})"),
        values=1,
        options=("wait_until",),
        awaits=True,
    ),
    _page_method("wait_for_load_state", "I wait for the page to load", options=("state",), awaits=True),
    Action(
        "wait_for_timeout",
        "I wait {0} ms",
        lambda ctx: asyncio.sleep(float(ctx.texts[0]) / 1000),
        export=calls("{tab}.wait", timed=False),
        values=1,
        numeric=True,
        awaits=True,
    ),
    # These three come before the step that raises the dialog.
    _dialog("accept_dialog", "I will accept the browser's dialog", accept=True),
    _dialog("answer_dialog", "I will answer the browser's dialog with {0}", accept=True, values=1),
    _dialog("dismiss_dialog", "I will dismiss the browser's dialog", accept=False),
    # One of these may follow an answer. Any other dialog is dismissed, and fails the step that raised it.
    _dialog_condition("answer_only_if", "I will do so only if the dialog says {0}", negated=False),
    _dialog_condition("answer_unless", "I will do so unless the dialog says {0}", negated=True),
    # An event counts only for the action just before it, unless one of these came earlier.
    _start_waiting("popup", "a new tab"),
    _start_waiting("download", "a download"),
    _start_waiting("navigation", "the next page"),
    _start_waiting("response", "a response"),
    # These come after the step that causes the event. A tab's name is what later steps give as their `tab`.
    _event(
        "popup",
        "the tab {0} opens",
        lambda ctx: ctx.session.next_popup(ctx.page, ctx.texts[0], ctx.timeout),
        "expect_popup",
        values=1,
        fixed=(0,),
        awaits=True,
    ),
    Action(
        "find_tab",
        "the tab {0} is open at {1}",
        _find_tab,
        export=calls("{tab}.expect_tab"),
        values=2,
        fixed=(0,),
        awaits=True,
    ),
    _event("download", "a file is downloaded", _download, "expect_download", awaits=True),
    _event("download_named", "the file {0} is downloaded", _download, "expect_download", values=1, awaits=True),
    _event(
        "wait_for_navigation",
        "I wait for the next page",
        lambda ctx: ctx.session.next_page(ctx.page, ctx.timeout, **ctx.options),
        "expect_navigation",
        options=("wait_until", "frame"),
        navigates=True,
        awaits=True,
    ),
    _event(
        "dialog_opened",
        "the browser's dialog opens",
        lambda ctx: ctx.session.dialogs.next_message(ctx.page, ctx.timeout),
        "expect_any_dialog",
        awaits=True,
    ),
    _event(
        "dialog_said",
        "the browser's dialog should have said {0}",
        _dialog_said,
        "expect_dialog",
        values=1,
        negative="the browser's dialog should not have said {0}",
    ),
    Action(
        "bring_to_front",
        "I bring the page to the front",
        lambda ctx: ctx.session.switch_to(ctx.step.tab),
        export=calls("{tab}.bring_to_front", timed=False),
    ),
    Action(
        "new_context",
        "I open a separate browser as the tab {0}",
        lambda ctx: ctx.session.open_context(ctx.texts[0]),
        export=calls("{tab}.open_browser", timed=False),
        values=1,
        fixed=(0,),
    ),
    Action(
        "new_page",
        "I open the new tab {0}",
        lambda ctx: ctx.session.open_tab(ctx.texts[0], beside=ctx.step.tab),
        export=calls("{tab}.open_tab", timed=False),
        values=1,
        fixed=(0,),
    ),
    _page_method("close", "I close the page", timed=False),
]
