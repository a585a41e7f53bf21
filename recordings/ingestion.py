"""Stores what a parser found. A test that an earlier version of the file already had keeps its row."""

from collections.abc import Iterable

from django.template.defaultfilters import pluralize

from engine.model.steps import Step
from engine.model.values import Template, Variable
from engine.network.addresses import origin
from projects import models as projects
from projects.config.variables import RECORDED, keep_password, value_of
from recordings.alignment import align, key_of, pair_scenarios
from recordings.formats.parsed import Note, ParsedFile, ParsedTest
from recordings.models import CONVERSION_VERSION, Problem, RecordedAction, RecordedTest, Recording
from recordings.noise import without_noise
from recordings.passwords import TYPING, conceal, conceal_in_prose, masked_listing, passwords_in, typed_text
from recordings.pipeline import log


def store(recording: Recording, parsed: ParsedFile, data: bytes) -> None:
    """Save the file's tests, actions and problems, with its passwords made secrets. The caller saves the recording."""
    old_tests = list(recording.tests.prefetch_related("actions"))
    known = _passwords_found_by_runs(recording, old_tests)
    passwords = _passwords(parsed, known)
    _drop_noise(recording, parsed)
    secrets = {password: keep_password(recording.project, password) for password in _passwords(parsed, known)}
    recording.listing = masked_listing(parsed.listing or data.decode("utf-8-sig"), passwords)
    recording.title, recording.tags = parsed.title[:200], parsed.tags
    recording.description = conceal_in_prose(parsed.description, passwords)
    for test in parsed.tests:
        test.name, test.description = (conceal_in_prose(text, passwords) for text in (test.name, test.description))
    recording.base_url = parsed.base_url if origin(parsed.base_url) and len(parsed.base_url) <= 2000 else ""
    recording.base_url_variable = parsed.base_url_variable

    recording.conversion_version = CONVERSION_VERSION

    earlier = list(recording.problems.filter(is_conflict=False))
    if earlier:
        recording.problems.filter(is_conflict=False).delete()
    problems = _problems(recording, None, parsed.problems, parsed.warnings)
    rows = _rows_for(recording, old_tests, parsed.tests)
    for position, (row, test) in enumerate(zip(rows, parsed.tests, strict=True)):
        old_actions = _current_actions(row) if row.pk else []
        row.position, row.name, row.line = position, test.name[:200], test.line
        row.description, row.tags, row.skipped = test.description, test.tags, test.skipped
        row.origin = start_of(action.step for action in test.actions) or origin(parsed.base_url)
        row.project = recording.project
        row.save()
        _store_actions(row, old_actions, test, secrets)
        problems += _problems(recording, row, test.problems, test.warnings)
    _keep_waivers([problem for problem in earlier if problem.waived_by], problems)
    Problem.unscoped.bulk_create(problems)


def _current_actions(test: RecordedTest) -> list[RecordedAction]:
    return [action for action in test.actions.all() if not action.superseded]


def _passwords(parsed: ParsedFile, known: set[str]) -> list[str]:
    """Return the passwords that the file's steps show, and those of the `known` ones that they type."""
    steps = parsed.steps
    typed = (text for step in steps if step.action in TYPING for text in typed_text(step))
    return [*passwords_in(steps), *(text for text in typed if text in known)]


def _passwords_found_by_runs(recording: Recording, tests: list[RecordedTest]) -> set[str]:
    """Return the secrets that the stored tests type. Only a run could recognise some, which must stay concealed."""
    actions = (action for test in tests for action in test.actions.all())
    values = (action.step.values[0] for action in actions if action.data["action"] in TYPING)
    pieces = (piece for value in values if isinstance(value, Template) for piece in value.pieces)
    names = {piece.name for piece in pieces if isinstance(piece, Variable) and piece.name.startswith(RECORDED)}
    if not names:
        return set()
    return {value_of(secret) for secret in projects.Variable.objects.of(recording.project).filter(name__in=names)}


def _drop_noise(recording: Recording, parsed: ParsedFile) -> None:
    """Take out the actions that cannot matter, and log each."""
    actions = len(parsed.steps)
    log(recording, f"Read {actions} action{pluralize(actions)} in {len(parsed.tests)} test{pluralize(parsed.tests)}.")
    if recording.is_gherkin or recording.is_text:
        return
    dropped: list[Note] = []
    for test in parsed.tests:
        test.actions, notes = without_noise(test.actions)
        dropped += notes
    for note in dict.fromkeys(dropped):
        log(recording, note.message, note.line)


def _rows_for(recording: Recording, old: list[RecordedTest], tests: list[ParsedTest]) -> list[RecordedTest]:
    """Pair tests with their old rows, by name or else by their steps. A file's only test is always the same one."""
    if len(old) == len(tests) == 1:
        return old
    pairs = pair_scenarios(
        [(row.name, [key_of(action.data) for action in _current_actions(row)]) for row in old],
        [(test.name[:200], [key_of(action.step.dump()) for action in test.actions]) for test in tests] if old else [],
    )
    if len(pairs) < len(old):
        recording.tests.exclude(pk__in=[old[position].pk for position in pairs.values()]).delete()
    new = {"project": recording.project, "recording": recording}
    return [old[pairs[position]] if position in pairs else RecordedTest(**new) for position in range(len(tests))]


def _store_actions(row: RecordedTest, old: list[RecordedAction], test: ParsedTest, secrets: dict[str, str]) -> None:
    """Add the test's actions, and mark the `old` ones superseded, which stay as the base of the three-way merge.

    A new action on the same target as an old one gets the old one's element.
    """
    new = RecordedAction.unscoped.bulk_create(
        RecordedAction(
            project=row.project,
            test=row,
            position=position,
            line=parsed.line,
            data=conceal(parsed.step, secrets).dump(),
            comment=conceal_in_prose(parsed.comment, secrets),
        )
        for position, parsed in enumerate(test.actions)
    )
    if not old:
        return
    row.actions.filter(pk__in=[action.pk for action in old]).update(superseded=True)
    links = RecordedAction.elements.through.objects
    successors = {old[was].pk: new[now].pk for was, now in _on_same_target(old, new).items()}
    links.bulk_create(
        links.model(element_id=link.element_id, recordedaction_id=successors[link.recordedaction_id])
        for link in links.filter(recordedaction__test=row)
        if link.recordedaction_id in successors
    )


def _on_same_target(old: list[RecordedAction], new: list[RecordedAction]) -> dict[int, int]:
    """Map old positions to new ones: in order where it can, and then for actions that have moved."""
    fields = ("action", "tab", "target")
    before, after = ([key_of(action.data, fields) for action in side] for side in (old, new))
    aligned = align([action.data for action in old], [action.data for action in new])
    pairs = {was: now for was, now in aligned.items() if old[was].data.get("target") == new[now].data.get("target")}
    unpaired, paired = dict[str, list[int]](), set(pairs.values())
    for was in reversed(range(len(old))):
        if was not in pairs:
            unpaired.setdefault(before[was], []).append(was)
    return pairs | {
        unpaired[key].pop(): now for now, key in enumerate(after) if now not in paired and unpaired.get(key)
    }


def _keep_waivers(waived: list[Problem], problems: list[Problem]) -> None:
    """Carry waivers over to the problems of the same lines, whose messages may have been reworded.

    Uploading a changed file clears its waivers, so any that remain are of this very file.
    """
    for old in waived:
        on_line = [new for new in problems if new.blocking and (new.test_id, new.line) == (old.test_id, old.line)]
        same = [new for new in on_line if new.message == old.message]
        for new in same or (on_line if len(on_line) == 1 else []):
            new.waived_by = old.waived_by


def start_of(steps: Iterable[Step]) -> str:
    """Return the origin that a test starts on: that of its first page or, if it opens none, its first request."""
    steps = list(steps)
    pages = [step.values[0] for step in steps if step.action == "goto"]
    first = next(iter(pages or [step.values[1] for step in steps if step.action == "send_request"]), "")
    if isinstance(first, Template):
        # Where a variable gives the origin, only the run can know it.
        return "" if isinstance(first.pieces[0], Variable) else origin(first.pieces[0])[:300]
    return origin(first)[:300] if isinstance(first, str) else ""


def _problems(
    recording: Recording, test: RecordedTest | None, problems: list[Note], warnings: list[Note]
) -> list[Problem]:
    """Return unsaved rows for the notes of a test or, with no test, of the whole file."""
    common = {"project": recording.project, "recording": recording, "test": test}
    return [
        Problem(**common, line=note.line, message=note.message, blocking=notes is problems)
        for notes in (problems, warnings)
        for note in notes
    ]
