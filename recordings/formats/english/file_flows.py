"""Joins the flows that a file defines to those of its project, and checks them."""

from contextlib import suppress
from dataclasses import replace

from engine.redact.redaction import MASK
from recordings.formats.english.credentials import without_passwords
from recordings.formats.english.flow_calls import FlowCalls
from recordings.formats.english.flow_titles import read_title
from recordings.formats.english.wording import Unclear
from recordings.formats.parsed import FlowDefinition, Note, ParsedFile, Upload
from recordings.passwords import passwords_in


def calls_for(upload: Upload, own: list[FlowDefinition]) -> FlowCalls:
    return FlowCalls.of(upload.flows.definitions(own) if upload.flows else own)


def checked(flow: FlowDefinition, calls: FlowCalls) -> FlowDefinition:
    """Return the flow with its problems, and the passwords that it writes out."""
    lines, problems = replace(calls, line=flow.line).check(flow)
    steps = [step for each in lines.values() for step in each]
    return replace(flow, problems=tuple(problems), passwords=tuple(passwords_in(steps)))


def add_flows(parsed: ParsedFile, own: list[FlowDefinition], calls: FlowCalls) -> None:
    """A flow that cannot be read blocks only the tests that call it, so beside tests its problems are warnings."""
    keys: set[str] = set()
    for flow in (checked(each, calls) for each in own):
        notes = parsed.warnings if parsed.tests else parsed.problems
        notes += (Note(flow.line + note.line, note.message) for note in flow.problems)
        with suppress(Unclear):
            if (key := read_title(flow.title).key) in keys:
                parsed.problems.append(Note(flow.line, "The file already has a flow with these words."))
            keys.add(key)
        parsed.flows.append(flow)


def listing_of(text: str, parsed: ParsedFile, unread: set[int]) -> str:
    """Return the text with its passwords masked, and whatever may be one in a line that was not understood."""
    passwords = [*passwords_in(parsed.steps), *(each for flow in parsed.flows for each in flow.passwords)]
    unread = unread | {note.line for test in parsed.tests for note in test.problems}
    for flow in parsed.flows:
        lines = {note.line for note in flow.problems}
        unread |= {flow.line + line for line in (range(flow.text.count("\n") + 2) if 0 in lines else lines)}
    return without_passwords(text, dict.fromkeys(passwords, MASK), unread)
