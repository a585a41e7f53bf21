from django.db.models import Q

from agents.models import Task
from bdd.branches import copy_tests
from bdd.defined_flows import spread, store_flows
from bdd.flow_reader import FlowReader
from bdd.parsing import parse_file
from projects.encryption import decrypt
from recordings import ingestion
from recordings.formats.parsed import ParsedFile, Unreadable
from recordings.models import Recording
from recordings.pipeline import fail, log, run_stage
from recordings.problems import blocking


def ingest(task: Task) -> None:
    waiting = Recording.objects.of(task.project).filter(pk=task.subject_id, stage=Recording.Stage.INGESTION)
    waiting.update(status=Recording.Status.PROCESSING)
    if not (upload := waiting.only("name", "digest", "encrypted").first()):
        return
    file, flows = decrypt(upload.encrypted), FlowReader(task.project, upload.name)

    def parse(flows: FlowReader, *, may_ask: bool) -> tuple[ParsedFile, bytes] | Unreadable:
        try:
            return parse_file(task.project, upload.name, file, may_ask=may_ask, flows=flows)
        except Unreadable as error:
            return error

    def store(recording: Recording) -> None:
        # Another worker may have stored a flow meanwhile.
        outcome = parse(FlowReader(task.project, upload.name), may_ask=False) if flows.is_outdated else first
        if isinstance(outcome, Unreadable):
            _fail(recording, outcome.line, outcome.message)
        else:
            _store(recording, *outcome)

    # Parsing may take seconds, so it happens before the transaction.
    first = parse(flows, may_ask=True)
    run_stage(task, store, upload.digest)


def _store(recording: Recording, parsed: ParsedFile, data: bytes) -> None:
    _start_from_original(recording)
    is_update = recording.scenarios.exists()
    edited = recording.scenarios.filter(Q(steps__by_hand=True) | ~Q(omitted=[])).distinct() if is_update else []
    blocked = [scenario.pk for scenario in edited if scenario.test and blocking(scenario.test)]
    changed_flows = store_flows(recording, parsed)
    ingestion.store(recording, parsed, data)
    spread(recording.project, changed_flows, but=recording)
    # An edited scenario outlives its test, but its problems do not, and without them it could pass.
    if blocked and recording.scenarios.filter(pk__in=blocked, test=None).update(skipped=True):
        log(recording, "A blocked scenario that the file no longer has is skipped from now on.")


def _fail(recording: Recording, line: int, message: str) -> None:
    _start_from_original(recording)
    fail(recording, line, message)


def _start_from_original(recording: Recording) -> None:
    if recording.original and not recording.tests.exists():
        copy_tests(recording.original, recording)


def abandon(task: Task, reason: str) -> None:
    run_stage(task, lambda recording: fail(recording, 1, f"{reason} Upload the file again."))
