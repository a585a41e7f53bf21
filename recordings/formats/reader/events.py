"""Popups, downloads, file choosers and dialogs: a file sets these up in one statement and completes them in another."""

from engine.actions import ACTIONS
from engine.model.values import Value
from recordings.formats import tree
from recordings.formats.reader.api_requests import choose_response, receive
from recordings.formats.reader.elements import file_names
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Closure,
    Context,
    Dialog,
    Download,
    Draft,
    Element,
    Event,
    FileChooser,
    Page,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import StepBuilder, is_harmless

ANSWERED = object()
"""What answering a dialog returns. The recorder follows it with a `catch`, which changes nothing."""

_KINDS = ("popup", "page", "download", "file_chooser", "navigation", "response")
_WAITS = ("expect", "wait_for", "run_and_wait_for")
_EXPECTED = {f"{wait}_{kind}": kind.replace("_", "") for wait in _WAITS for kind in _KINDS}
_NETWORK = {f"{wait}_request" for wait in _WAITS}
_LISTENS = ("on", "once", "off", tree.SUBSCRIBE)
_LISTENS_BY_NAME = {
    **{f"{verb}_dialog": (verb, "dialog") for verb in ("on", "once", "off")},
    **{
        f"on_{kind}": ("on", kind.replace("_", ""))
        for kind in ("page_error", "request", "response", "request_failed", "request_finished")
    },
    "on_console_message": ("on", "console"),
}
_ONLY_WATCHED = ("console", "pageerror", "request", "response", "requestfailed", "requestfinished")
DISMISSED = "The dialog will be dismissed. The recorder writes this even for one that was accepted, so check it."


def handles(name: str) -> bool:
    return name in (*_EXPECTED, *_NETWORK, *_LISTENS, *_LISTENS_BY_NAME, "wait_for_event", "expect_event")


def call_for_event(call: Invocation, owner: Page | Context) -> RuntimeValue:
    if call.name in (*_LISTENS, *_LISTENS_BY_NAME):
        verb, kind = _LISTENS_BY_NAME.get(call.name) or (call.name, call.literal(call.take("event")))
        _listen(call, verb, kind, owner if isinstance(owner, Page) else None)
        return None
    cause, page = _take_cause(call), owner if isinstance(owner, Page) else call.builder.current_page(owner)
    if call.name in _NETWORK:
        if cause:
            call.runner.invoke(cause)
        raise call.unknown()
    event = _expect(call, _EXPECTED.get(call.name) or call.literal(call.take("event")), page)
    if cause is None:
        return event
    call.runner.invoke(cause)
    return wait(call.builder, event)


def _take_cause(call: Invocation) -> Closure | None:
    """Java and C# are given the steps that cause an event as a function."""
    causes = [one for one in call.arguments if isinstance(one, Closure) and not one.function.parameters]
    if not causes:
        return None
    call.arguments.remove(causes[0])
    call.spread_options()
    return causes[0]


def _expect(call: Invocation, kind: str, page: Page | None) -> Event:
    if kind not in _EXPECTED.values():
        raise Unconvertible("Only popups, downloads, file choosers, navigation and responses can be waited for.")
    url: Value | None = None
    builder, options = call.builder, {}
    if kind == "navigation":
        url, options = call.optional("url", call.value), call.option("wait_until")
    event = Event(kind, builder.line, page, len(builder.drafts), call.timeout(), url, options=options)
    if kind == "response":
        choose_response(call, event)
    call.finish()
    if kind != "filechooser" and page:
        moment = builder.moment
        event.start = builder.add(f"start_waiting_for_{'popup' if kind == 'page' else kind}", page)
        builder.moment = moment
    builder.awaited[event] = None
    return event


def wait(builder: StepBuilder, thing: RuntimeValue) -> RuntimeValue:
    """Return what awaiting `thing` gives. An event's step goes here, after the steps that cause it."""
    if not isinstance(thing, Event):
        return thing
    if thing in builder.awaited:
        del builder.awaited[thing]
        thing.result = _happen(builder, thing)
    return thing.result


def _happen(builder: StepBuilder, event: Event) -> RuntimeValue:
    page = event.page
    if page is None:
        raise Unconvertible("The test waits for an event before it has opened a page.")
    if event.kind == "filechooser":
        return _chooser(builder, event)
    if event.start:
        event.start.is_implied = _has_one_cause(builder, event)
    if event.kind == "response":
        return receive(builder, page, event)
    if event.kind == "download":
        return Download(builder.add("download", page, timeout_ms=event.timeout_ms))
    if event.kind == "navigation":
        # Being at the address already is not enough: a page must load.
        loading = {"wait_until": "commit"} if event.url and event.options else event.options
        builder.add("wait_for_navigation", page, (), dict(loading), timeout_ms=event.timeout_ms)
        if event.url:
            builder.add("wait_for_url", page, [event.url], event.options, timeout_ms=event.timeout_ms)
        return None
    popup = Page(blank=False, context=page.context)
    builder.add("popup", page, [popup], timeout_ms=event.timeout_ms)
    builder.pages[popup] = None
    return popup


def _has_one_cause(builder: StepBuilder, event: Event) -> bool:
    """Whether the waiting covers just the last action, which is what an event's step assumes.

    A test that starts to wait straight after an action means that action too.
    """
    builder.spend(len(builder.drafts) - event.steps_before)
    since = [draft for draft in builder.drafts[event.steps_before :] if not _starts_waiting(draft)]
    if not since:
        before = next((draft for draft in reversed(builder.drafts) if not _starts_waiting(draft)), None)
        return before is not None and (_is_action(before) or ACTIONS[before.action].takes_event)
    return _is_action(since[0]) and not any(map(_is_action, since[1:]))


def _starts_waiting(draft: Draft) -> bool:
    return draft.action.startswith("start_waiting")


def _is_action(draft: Draft) -> bool:
    return ACTIONS[draft.action].acts


def _chooser(builder: StepBuilder, event: Event) -> FileChooser:
    last = builder.drafts[-1] if len(builder.drafts) > event.steps_before else None
    if last is None or last.action != "click" or last.options:
        raise Unconvertible("A file chooser can be converted only where a plain click opens it.")
    return FileChooser(last, builder.moment)


def call_chooser(call: Invocation, chooser: FileChooser) -> None:
    if call.name != "set_files":
        raise call.unknown()
    files = file_names(call)
    call.ignore(["timeout", "no_wait_after"])
    call.finish()
    if chooser.moment != call.builder.moment or chooser.click.action != "click":
        raise Unconvertible("Files can be chosen only straight after the click that opens the chooser.")
    call.builder.amend(chooser.click, "choose_files", files)


def call_dialog(call: Invocation, dialog: Dialog) -> RuntimeValue:
    if call.name not in ("accept", "dismiss") or not dialog.showing or dialog.accepted is not None:
        raise call.unknown()
    answer = call.take("prompt_text") if call.name == "accept" else None
    dialog.accepted = call.name == "accept"
    if answer is not None:
        dialog.answer = (call.text(answer),)
    call.finish()
    return ANSWERED


def event_reading(builder: StepBuilder, owner: Dialog | Download, name: str) -> RuntimeValue:
    """Return the property `name`, or None where the owner has no such property."""
    if name == ("message" if isinstance(owner, Dialog) else "suggested_filename"):
        return builder.read(owner, name)
    return COMPUTED if name in ("type", "default_value", "url") else None


def _listen(call: Invocation, verb: str, kind: str, page: Page | None) -> None:
    if kind not in (*_ONLY_WATCHED, "dialog") or (kind == "dialog" and page is None):
        raise Unconvertible("A listener for this event cannot be converted.")
    handler = call.instance(call.take("f"), Closure, "a function of this file")
    if verb == "off":
        _stop_listening(call.builder, kind, handler)
        return
    builder, dialog = call.builder, Dialog(listener=handler)
    steps, sender = len(builder.drafts), [page] if verb == tree.SUBSCRIBE else []
    builder.dialog, writes = dialog, len(builder.writes)
    call.runner.invoke(handler, [*sender, dialog if kind == "dialog" else COMPUTED])
    builder.dialog, dialog.showing = None, False
    if not all(map(is_harmless, builder.drafts[steps:])):
        del builder.drafts[steps:]
        raise Unconvertible("Steps inside a listener cannot be converted.")
    builder.forget_writes(writes)
    if page and kind == "dialog":
        _plan(call, page, dialog, always=verb != "once" and dialog.listener is not None)


def _stop_listening(builder: StepBuilder, kind: str, handler: Closure) -> None:
    dialog = builder.dialog
    if dialog and dialog.listener and dialog.listener.function is handler.function:
        dialog.listener = None
    elif kind == "dialog":
        raise Unconvertible("Removing a dialog's listener can be converted only inside that listener.")


def _plan(call: Invocation, page: Page, dialog: Dialog, *, always: bool) -> None:
    if dialog.accepted is None:
        raise Unconvertible("This listener neither accepts nor dismisses the dialog.")
    if always:
        dialog.options["always"] = True
    action = "answer_dialog" if dialog.answer else "accept_dialog" if dialog.accepted else "dismiss_dialog"
    call.builder.add(action, Element(page), dialog.answer, dialog.options)
    if not dialog.accepted:
        call.builder.warn(DISMISSED)
