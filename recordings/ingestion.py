"""Stores what a parser found. What an earlier version of the file already had keeps its rows, and so its history."""

from collections import defaultdict, deque
from collections.abc import Iterable

from django.template.defaultfilters import pluralize

from engine.addresses import origin
from engine.steps import Step
from engine.values import Template, Variable
from projects.variables import keep_password
from recordings.formats.parsed import Note, ParsedFile, ParsedTest
from recordings.models import Problem, RecordedAction, RecordedTest, Recording
from recordings.noise import without_noise
from recordings.passwords import conceal, conceal_in_prose, masked_listing, passwords_in
from recordings.pipeline import log


def store(recording: Recording, parsed: ParsedFile, data: bytes) -> None:
    passwords = _passwords(parsed)
    _drop_noise(recording, parsed)
    secrets = {password: keep_password(recording.project, password) for password in _passwords(parsed)}
    recording.listing = masked_listing(parsed.listing or data.decode("utf-8-sig"), passwords)
    recording.title, recording.tags = parsed.title[:200], parsed.tags
    recording.description = conceal_in_prose(parsed.description, passwords)
    for test in parsed.tests:
        test.name, test.description = (conceal_in_prose(text, passwords) for text in (test.name, test.description))
    recording.base_url = parsed.base_url if origin(parsed.base_url) and len(parsed.base_url) <= 2000 else ""

    recording.problems.all().delete()
    problems = _problems(recording, None, parsed.problems, parsed.warnings)
    for position, (row, test) in enumerate(zip(_rows_for(recording, parsed.tests), parsed.tests, strict=True)):
        row.position, row.name, row.line = position, test.name[:200], test.line
        row.description = test.description
        row.tags, row.skipped, row.origin = (
            test.tags,
            test.skipped,
            start_of(action.step for action in test.actions) or origin(parsed.base_url),
        )
        row.save()
        _store_actions(row, test, secrets)
        problems += _problems(recording, row, test.problems, test.warnings)
    Problem.objects.of(recording.project).bulk_create(problems)


def _passwords(parsed: ParsedFile) -> list[str]:
    return passwords_in(action.step for test in parsed.tests for action in test.actions)


def _drop_noise(recording: Recording, parsed: ParsedFile) -> None:
    actions = sum(len(test.actions) for test in parsed.tests)
    log(recording, f"Read {actions} action{pluralize(actions)} in {len(parsed.tests)} test{pluralize(parsed.tests)}.")
    if recording.is_gherkin:
        return
    dropped: list[Note] = []
    for test in parsed.tests:
        test.actions, notes = without_noise(test.actions)
        dropped += notes
    for note in dict.fromkeys(dropped):
        log(recording, note.message, note.line)


def _rows_for(recording: Recording, tests: list[ParsedTest]) -> list[RecordedTest]:
    """Pair tests with their old rows by name. When one is left on each side, it was renamed."""
    old: dict[str, deque[RecordedTest]] = defaultdict(deque)
    for row in recording.tests.all():
        old[row.name].append(row)
    rows = [old[test.name[:200]].popleft() if old[test.name[:200]] else None for test in tests]
    left = [row for same_name in old.values() for row in same_name]
    if len(left) == 1 and rows.count(None) == 1:
        rows[rows.index(None)] = left.pop()
    recording.tests.filter(pk__in=[row.pk for row in left]).delete()
    return [row or RecordedTest(project=recording.project, recording=recording) for row in rows]


def _store_actions(row: RecordedTest, test: ParsedTest, secrets: dict[str, str]) -> None:
    def identity(step: Step) -> object:
        return step.action, step.tab, step.target

    old: dict[object, deque[RecordedAction]] = defaultdict(deque)
    for action in row.actions.all():
        old[identity(action.step)].append(action)
    kept: list[RecordedAction] = []
    new: list[RecordedAction] = []
    for position, parsed in enumerate(test.actions):
        step = conceal(parsed.step, secrets)
        same = old[identity(step)]
        action = same.popleft() if same else RecordedAction(project=row.project, test=row)
        action.position, action.line, action.data = position, parsed.line, step.dump()
        action.comment = conceal_in_prose(parsed.comment, secrets)
        (kept if action.pk else new).append(action)
    row.actions.filter(pk__in=[action.pk for left in old.values() for action in left]).delete()
    RecordedAction.objects.of(row.project).bulk_update(kept, ["position", "line", "data", "comment"], batch_size=200)
    RecordedAction.objects.of(row.project).bulk_create(new)


def start_of(steps: Iterable[Step]) -> str:
    """Return the origin that a test starts on."""
    first = next((step.values[0] for step in steps if step.action == "goto"), "")
    if isinstance(first, Template):
        # Where a variable gives the origin, only the run can know it.
        return "" if isinstance(first.pieces[0], Variable) else origin(first.pieces[0])[:300]
    return origin(first)[:300] if isinstance(first, str) else ""


def _problems(
    recording: Recording, test: RecordedTest | None, problems: list[Note], warnings: list[Note]
) -> list[Problem]:
    common = {"project": recording.project, "recording": recording, "test": test}
    return [
        Problem(**common, line=note.line, message=note.message, blocking=notes is problems)
        for notes in (problems, warnings)
        for note in notes
    ]
