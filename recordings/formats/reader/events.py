"""Popups, downloads, file choosers and dialogs: a file sets these up in one statement and completes them in another."""

from engine.values import Value
from recordings.formats.reader.elements import file_names
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.texts import COMPUTED
from recordings.formats.reader.things import (
    Closure,
    Dialog,
    Download,
    Element,
    Event,
    FileChooser,
    Page,
    Refused,
    Thing,
)
from recordings.formats.reader.transcript import Transcript

ANSWERED = object()
"""What answering a dialog returns. The recorder follows it with a `catch`, which changes nothing."""

_EXPECTED = {
    "expect_popup": "popup",
    "expect_page": "page",
    "expect_download": "download",
    "expect_file_chooser": "filechooser",
    "expect_navigation": "navigation",
    "wait_for_navigation": "navigation",
}
_ONLY_WATCHED = ("console", "pageerror", "request", "response", "requestfailed", "requestfinished")
_DISMISSED = "The dialog will be dismissed. The recorder writes this even for one that was accepted, so check it."


def handles(name: str) -> bool:
    return name in _EXPECTED or name in ("wait_for_event", "expect_event", "on", "once")


def call_for_event(call: Invocation, page: Page | None) -> Thing:
    """Read a call on `page`, or with None on the whole context."""
    kind = _EXPECTED.get(call.name) or call.literal(call.take("event"))
    if call.name in ("on", "once"):
        _listen(call, kind, page)
        return None
    if kind not in _EXPECTED.values():
        raise Refused("Only popups, downloads, file choosers and navigation can be waited for.")
    url: Value | None = None
    if kind == "navigation":
        url = call.optional("url", call.value)
        call.ignore(["wait_until"])
    event = Event(kind, call.transcript.line, page, len(call.transcript.drafts), call.timeout(), url)
    call.finish()
    call.transcript.awaited[event] = None
    return event


def wait(transcript: Transcript, thing: Thing) -> Thing:
    """Return what awaiting `thing` gives. An event's step goes here, after the steps that cause it."""
    if not isinstance(thing, Event):
        return thing
    if thing in transcript.awaited:
        del transcript.awaited[thing]
        thing.result = _happen(transcript, thing)
    return thing.result


def _happen(transcript: Transcript, event: Event) -> Thing:
    page = event.page or transcript.current_page()
    if page is None:
        raise Refused("The test waits for an event before it has opened a page.")
    if event.kind == "filechooser":
        return _chooser(transcript, event)
    if event.kind == "download":
        return Download(transcript.add("download", page, timeout_ms=event.timeout_ms))
    if event.kind == "navigation":
        action, values = ("wait_for_url", [event.url]) if event.url else ("wait_for_navigation", [])
        transcript.add(action, page, values, timeout_ms=event.timeout_ms)
        return None
    popup = Page(blank=False)
    transcript.add("popup", page, [popup], timeout_ms=event.timeout_ms)
    transcript.pages[popup] = None
    return popup


def _chooser(transcript: Transcript, event: Event) -> FileChooser:
    last = transcript.drafts[-1] if len(transcript.drafts) > event.steps_before else None
    if last is None or last.action != "click" or last.options:
        raise Refused("A file chooser can be converted only where a plain click opens it.")
    return FileChooser(last, transcript.moment)


def call_chooser(call: Invocation, chooser: FileChooser) -> None:
    if call.name != "set_files":
        raise call.unknown()
    files = file_names(call)
    call.ignore(["timeout", "no_wait_after"])
    call.finish()
    if chooser.moment != call.transcript.moment or chooser.click.action != "click":
        raise Refused("Files can be chosen only straight after the click that opens the chooser.")
    call.transcript.amend(chooser.click, "choose_files", files)


def call_download(call: Invocation) -> Thing:
    if call.name == "save_as":
        call.transcript.warn("The test checks that the file is downloaded, but does not save it to this path.")
    elif call.name not in ("path", "delete"):
        raise call.unknown()
    return COMPUTED


def call_dialog(call: Invocation, dialog: Dialog) -> Thing:
    if call.name not in ("accept", "dismiss") or not dialog.showing or dialog.accepted is not None:
        raise call.unknown()
    answer = call.take("prompt_text") if call.name == "accept" else None
    dialog.accepted = call.name == "accept"
    if answer is not None:
        dialog.answer = (call.text(answer),)
    call.finish()
    return ANSWERED


def event_reading(transcript: Transcript, owner: Dialog | Download, name: str) -> Thing:
    """Return the property `name`, or None where the owner has no such property."""
    if name == ("message" if isinstance(owner, Dialog) else "suggested_filename"):
        return transcript.read(owner, name)
    return COMPUTED if name in ("type", "default_value", "url") else None


def _listen(call: Invocation, kind: str, page: Page | None) -> None:
    if kind not in (*_ONLY_WATCHED, "dialog") or (kind == "dialog" and page is None):
        raise Refused("A listener for this event cannot be converted.")
    handler = call.instance(call.take("f"), Closure, "a function of this file")
    transcript, dialog = call.transcript, Dialog()
    steps = len(transcript.drafts)
    call.runner.invoke(handler, [dialog if kind == "dialog" else COMPUTED])
    dialog.showing = False
    if len(transcript.drafts) > steps:
        del transcript.drafts[steps:]
        raise Refused("Steps inside a listener cannot be converted.")
    if page and kind == "dialog":
        _plan(call, page, dialog)


def _plan(call: Invocation, page: Page, dialog: Dialog) -> None:
    if dialog.accepted is None:
        raise Refused("This listener neither accepts nor dismisses the dialog.")
    if call.name == "on":
        dialog.options["always"] = True
    action = "answer_dialog" if dialog.answer else "accept_dialog" if dialog.accepted else "dismiss_dialog"
    call.transcript.add(action, Element(page), dialog.answer, dialog.options)
    if not dialog.accepted:
        call.transcript.warn(_DISMISSED)
