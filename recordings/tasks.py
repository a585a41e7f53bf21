from agents.models import Task
from bdd.vocabulary import Vocabulary
from projects.encryption import decrypt
from recordings import ingestion
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.pipeline import fail, run_stage
from recordings.planner import Planner
from recordings.skills import Parser


def ingest(task: Task) -> None:
    waiting = Recording.objects.of(task.project).filter(pk=task.subject_id, stage=Recording.Stage.INGESTION)
    waiting.update(status=Recording.Status.PROCESSING)
    if not (upload := waiting.first()):
        return
    # Parsing may take seconds, so it happens before the transaction.
    data = decrypt(upload.encrypted)
    try:
        parser = Parser(task.project, upload.name, data)
        name, data = parser.readable()
        parsed = parser.with_problems(Planner(task.project).read(name, data, Vocabulary(task.project), may_ask=True))
    except Unreadable as error:
        line, message = error.line, error.message
        run_stage(task, lambda recording: fail(recording, line, message), upload.digest)
    else:
        run_stage(task, lambda recording: ingestion.store(recording, parsed, data), upload.digest)


def abandon(task: Task, reason: str) -> None:
    run_stage(task, lambda recording: fail(recording, 1, f"{reason} Upload the file again."))
