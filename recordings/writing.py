"""Tests that are typed into the page or sent to the API as steps. Each is kept as a recording, like any file."""

import json
import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from django.db import transaction

from engine.actions.phrases import mention, phrase
from engine.model.steps import Step
from engine.network.addresses import origin
from engine.redact.redaction import MASK, is_distinctive
from projects.config.variables import value_of
from projects.errors import Refused
from projects.models import Project, Variable
from recordings.formats.english.browsing import START
from recordings.formats.english.credentials import without_passwords
from recordings.formats.english.plans import BY_CLAUDE
from recordings.formats.parsed import Flows, Note, ParsedAction, ParsedFile, Unreadable
from recordings.models import Recording
from recordings.passwords import conceal, passwords_in
from recordings.planner import Planner, may_help
from recordings.uploads import upload
from recordings.versions import file_of

MAX_TEXT = 100_000
MAX_NAME = 150
NO_START = "Give the URL that the test starts at."


class NotUnderstood(Refused):
    """Some of the steps cannot be read."""


@dataclass
class ReadLine:
    """How one line was read."""

    number: int
    steps: list[str] = field(default_factory=list)
    title: str = ""
    flow: str = ""
    """The title of the flow that it calls."""
    by_claude: bool = False
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass
class Reading:
    lines: list[ReadLine]
    tests: int = 0
    title: str = ""
    needs_url: bool = False
    claude_may_help: bool = False

    @property
    def problems(self) -> list[ReadLine]:
        return [line for line in self.lines if line.problems]


@dataclass(frozen=True)
class Written:
    steps: str = ""
    url: str = ""

    @property
    def source(self) -> bytes:
        return ((f"URL: {self.url}\n" if self.url else "") + self.steps).encode(errors="replace")


def as_written(recording: Recording, flows: Flows | None = None) -> Written:
    """Return the text to edit, with each password replaced by the secret that holds it."""
    data = file_of(recording)
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    try:
        parsed = Planner(recording.project).read(recording.name, data, flows, may_ask=False)
        passwords, unread = passwords_in(parsed.steps), {note.line for note in parsed.all_problems}
        passwords += (each for flow in parsed.flows for each in flow.passwords)
        unread |= {flow.line + note.line for flow in parsed.flows for note in flow.problems}
    except Unreadable:
        passwords, unread = [], set(range(text.count("\n") + 2))
    names = {value_of(each): each.name for each in Variable.objects.of(recording.project).filter(is_secret=True)}
    passwords += filter(is_distinctive, names)
    text = without_passwords(text, {each: f"${{{names.get(each, 'PASSWORD')}}}" for each in passwords}, unread)
    found = re.match(r"URL: (\S+)\n", text)
    return Written(text[found.end() :], found[1]) if found and origin(found[1]) else Written(text)


def preview(
    project: Project, name: str, written: Written, flows: Flows | None = None, *, may_ask: bool = False
) -> Reading:
    """Say how each line is read. A test that has a table of data is shown for its first row."""
    if len(written.steps) > MAX_TEXT:
        return Reading([ReadLine(1, problems=[f"The text is too long: the limit is {MAX_TEXT:,} characters."])])
    if not written.steps.strip():
        return Reading([])
    return _read(project, name, written.source, flows, offset=bool(written.url), may_ask=may_ask)


def _read(
    project: Project, name: str, data: bytes, flows: Flows | None, *, offset: int = 0, may_ask: bool = False
) -> Reading:
    planner, lines = Planner(project), dict[int, ReadLine]()

    def line(number: int) -> ReadLine:
        number = max(number - offset, 1)
        return lines.setdefault(number, ReadLine(number))

    try:
        parsed = planner.read(name, data, flows, may_ask=may_ask)
    except Unreadable as error:
        parsed = ParsedFile([], problems=[Note(error.line, error.message)])
    passwords = dict.fromkeys(passwords_in(parsed.steps), MASK)
    for flow in parsed.flows:
        line(flow.line).title = f"Flow: {flow.title}"
        for note in flow.problems:
            line(flow.line + note.line).problems += [note.message] * bool(parsed.tests)
    for test in parsed.tests:
        shown = {each.number for each in lines.values() if each.steps}
        if test.name:
            line(test.line).title = test.name
        for action in test.actions:
            if line(action.line).number not in shown:
                line(action.line).steps.append(shown_step(action.step, passwords))
                line(action.line).flow = action.step.flow.call.title if action.step.flow else line(action.line).flow
                line(action.line).by_claude |= action.comment == BY_CLAUDE
    for note in dict.fromkeys(parsed.all_problems):
        line(note.line).problems.append(note.message)
    for note in dict.fromkeys([*parsed.warnings, *(note for test in parsed.tests for note in test.warnings)]):
        line(note.line).warnings += (
            [] if note.message.startswith(BY_CLAUDE) or note.message in line(note.line).problems else [note.message]
        )
    return Reading(
        sorted(lines.values(), key=lambda each: each.number),
        len(parsed.tests),
        parsed.title or next((test.outline or test.name for test in parsed.tests), ""),
        needs_url=not parsed.base_url and any(_lacks_origin(test.actions) for test in parsed.tests),
        claude_may_help=bool(planner.unasked) and may_help(name, data, use_claude=project.settings.use_claude),
    )


def _lacks_origin(actions: list[ParsedAction]) -> bool:
    first = next((action.step.values[0] for action in actions if action.step.action == "goto"), None)
    return isinstance(first, str) and not origin(first)


def shown_step(step: Step, passwords: dict[str, str]) -> str:
    """Say the step with its element as it was described, and with a flow's parameters as its title has them."""
    step = conceal(step, passwords).model_copy(update={"flow": None})
    if step == START:
        return "I open the URL"
    text = phrase(step)
    if step.target and step.target.locators:
        text = text.replace(mention(step.target), str(step.target.locators[0]), 1)
    return re.sub(r"\$\{(<[\w -]+>)\}", r"\1", text.replace(f"${{{MASK}}}", MASK))


def save(
    project: Project,
    actor: str,
    written: Written,
    flows: Flows | None = None,
    *,
    name: str = "",
    over: Recording | None = None,
    again: bool = False,
) -> Recording:
    """Store a test whose every line is understood. Saving over a recording updates its scenarios.

    With `again`, an unchanged text is converted too.
    """
    reading = preview(project, over.name if over else "new.txt", written, flows)
    if not reading.lines:
        raise Refused("Write at least one step.")
    if reading.problems:
        raise NotUnderstood(f"Line {reading.problems[0].number} is not understood. Correct it, and save again.")
    if reading.needs_url:
        raise Refused(NO_START)
    file_name = over.name if over else _free_name(project, name, reading.title)
    has_problems = bool(over and over.problems.filter(blocking=True).exists())
    # Saving a test whose only scenario was deleted asks for it back.
    is_revived = bool(over and not over.scenarios.exists() and over.tests.update(discarded=False))
    with transaction.atomic():  # No worker may convert it before it has its name.
        recording = _upload(project, file_name, written.source, actor, again=again or has_problems or is_revived)
        if name and not over:
            recording.given_name = " ".join(name.split())[:MAX_NAME]
            recording.save(update_fields=["given_name"])
    return recording


def _free_name(project: Project, asked: str, title: str) -> str:
    def is_free(stem: str) -> bool:
        return not Recording.objects.of(project).filter(name=f"{stem}.txt").exists()

    stem = " ".join(re.sub(r"[^\w ,'()&+-]", " ", asked or title).split())[:MAX_NAME] or "Test"
    if asked and not is_free(stem):
        raise Refused("There is a test with this name already. Choose another, or edit that one.")
    return next(free for n in count(1) if is_free(free := stem if n == 1 else f"{stem} {n}")) + ".txt"


def keep_steps(project: Project, actor: str, steps: list[Any], url: str, flows: Flows | None = None) -> Recording:
    """Store a list of steps. The same steps from the same path are the same test, on whichever host they run."""
    lines = ",\n".join(json.dumps(step) for step in steps)
    identity = json.dumps([lines, *urlsplit(url)[2:]])
    name, data = (
        f"steps-{project.digest(identity.encode())[:10]}.json",
        f'{{"url": {json.dumps(url)}, "steps": [{lines}]}}',
    )
    if not steps or len(data) > MAX_TEXT:
        raise NotUnderstood(f"`steps` needs at least one step, and at most {MAX_TEXT:,} characters in all.")
    reading = _read(project, name, data.encode(), flows)
    if reading.problems and not reading.claude_may_help:
        raise NotUnderstood(" ".join(f"Step {line.number}: {line.problems[0]}" for line in reading.problems[:10]))
    if reading.needs_url:
        raise Refused("Give `url` or `environment`, or start with a step that opens a whole address.")
    known = Recording.objects.of(project).filter(name=name, status=Recording.Status.CONVERTED, scenarios__isnull=False)
    return known.exclude(problems__blocking=True).first() or _upload(project, name, data.encode(), actor, again=True)


def _upload(project: Project, name: str, data: bytes, actor: str, *, again: bool) -> Recording:
    try:
        return upload(project, name, data, actor, again=again)[0]
    except Unreadable as error:
        raise Refused(error.message) from None
