"""Converts again the recordings that an earlier release read, so that no test keeps a meaning that was corrected."""

from collections import defaultdict, deque
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet

from bdd.conversion import convert
from bdd.models import Scenario
from bdd.parsing import parse_file
from bdd.renaming import correct_names
from components.deduplication import deduplicate
from engine.model.steps import Step
from engine.redact.redaction import MASK
from projects.encryption import decrypt
from projects.models import Project
from recordings import ingestion
from recordings.facts import noise_of
from recordings.formats.parsed import ParsedFile, Unreadable
from recordings.models import CONVERSION_VERSION, HOLDER_NAME, Problem, RecordedAction, Recording
from recordings.pipeline import fail, log
from recordings.versions import file_of

NO_FILE = "An earlier release converted this file, and the state file did not bring enough of it to read it again."


def read_again(project: Project, scenarios: QuerySet[Scenario]) -> None:
    """Bring the recordings of these scenarios up to date. Edits, heals, waivers and history stay."""
    outdated = list(_outdated(project).filter(scenarios__in=scenarios).values_list("pk", flat=True).distinct())
    if outdated:
        correct_names(project)
    for pk in outdated:
        if recording := _outdated(project).filter(pk=pk).first():
            _read_again(recording)


def read_again_if_outdated(recording: Recording) -> None:
    if recording.conversion_version < CONVERSION_VERSION:
        read_again(recording.project, recording.scenarios.all())


def _outdated(project: Project) -> QuerySet[Recording]:
    converted = Recording.objects.of(project).filter(status=Recording.Status.CONVERTED)
    return converted.filter(conversion_version__lt=CONVERSION_VERSION).exclude(name__regex=HOLDER_NAME)


def _read_again(recording: Recording) -> None:
    project, upload = recording.project, decrypt(recording.encrypted)
    outcome: ParsedFile | Unreadable
    # Parsing may take seconds, so it happens before the transaction.
    try:
        outcome, data = parse_file(project, recording.name, file_of(recording), may_ask=False)
    except Unreadable as error:
        outcome = error
    with transaction.atomic():
        project.lock()
        if not _outdated(project).filter(pk=recording.pk).update(conversion_version=CONVERSION_VERSION):
            return
        recording.refresh_from_db()
        actions = RecordedAction.objects.of(project).filter(test__recording=recording, superseded=False)
        stored = list(actions.select_related("test"))
        has_problems = isinstance(outcome, Unreadable) or outcome.all_problems
        if not stored or (recording.is_gherkin and has_problems):
            # A state file gave its steps, or it names a flow that has since been renamed. Its steps are the truth.
            return
        if isinstance(outcome, ParsedFile) and (upload or _unmask(recording, outcome, stored)):
            _convert(recording, outcome, data)
        elif isinstance(outcome, Unreadable) and upload:
            fail(recording, outcome.line, outcome.message)
        else:
            Problem.objects.create(project=project, recording=recording, line=1, message=NO_FILE)


def _convert(recording: Recording, parsed: ParsedFile, data: bytes) -> None:
    recording.stage = Recording.Stage.INGESTION
    log(recording, "This release reads some statements differently, so the file is converted again.")
    ingestion.store(recording, parsed, data)
    _keep_decided_elements(recording)
    recording.stage = Recording.Stage.DEDUPLICATION
    deduplicate(recording)
    recording.stage = Recording.Stage.BDD
    convert(recording, is_same_file=True)
    recording.stage = Recording.Stage.COMPLETED
    recording.save()


def _keep_decided_elements(recording: Recording) -> None:
    """A statement may be read as another locator. An element that people or heals have worked on stays its element."""
    actions = RecordedAction.objects.of(recording.project).filter(test__recording=recording)
    decided = Q(elements__named_by_hand=True) | Q(elements__selectors_by_hand=True) | Q(elements__heals__isnull=False)
    old = actions.filter(decided, superseded=True).values_list("test", "line", "data__action", "elements").distinct()
    for test, line, name, element in old:
        alike = actions.filter(test=test, line=line, data__action=name)
        unlinked = alike.filter(superseded=False, elements=None)
        if alike.count() == 2 and (action := unlinked.first()):
            action.elements.add(element)


def _unmask(recording: Recording, parsed: ParsedFile, stored: list[RecordedAction]) -> bool:
    """Give each step that the listing masks its stored target and values. Return False if one is not known."""
    by_place: dict[tuple[int, int, str], deque[Step]] = defaultdict(deque)
    for action in stored:
        by_place[action.test.position, action.line, action.data["action"]].append(action.step)
    noise = {entry.line for entry in noise_of(recording)}
    for position, test in enumerate(parsed.tests):
        actions = []
        for read in test.actions:
            same = by_place[position, read.line, read.step.action]
            known = same.popleft() if same else None
            if MASK not in read.step.model_dump_json():
                actions.append(read)
            elif known:
                step = read.step.model_copy(update={"target": known.target, "values": known.values})
                actions.append(replace(read, step=step))
            elif read.line not in noise:
                return False
        test.actions = actions
    return True
