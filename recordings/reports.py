"""How an import turned out, as `pacts import --json` and the API tell it."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q
from pydantic import BaseModel, Field

from projects.models import Project
from recordings.attachments import uploads_in
from recordings.formats.parsed import Unreadable
from recordings.models import RecordedTest, Recording
from recordings.problems import open_problems


class LineNote(BaseModel):
    line: int
    message: str


class RecordingReport(BaseModel):
    id: int | None = None
    source: str
    status: str
    stage: str = Recording.Stage.INGESTION
    branch: str | None = Field(
        default=None, description="It is this branch's copy, and not one of the project's tests."
    )
    scenarios: int = 0
    actions: int = 0
    flows: int = Field(default=0, description="How many flows the file defines.")
    problems: list[LineNote] = []
    warnings: list[LineNote] = []

    def storable(self) -> dict[str, Any]:
        """Return it as a failed import. Its name, or a line quoted from it, may hold what a database cannot."""
        problems = [{"line": each.line, "message": _storable(each.message)} for each in self.problems]
        return {"id": self.id, "source": _storable(self.source), "status": "failed", "problems": problems}


class Stored(RecordingReport):
    changed: bool = True
    version: str = Field(default="", description="It changes with the file's content.")


def _storable(text: str) -> str:
    return text.replace("\0", "\\x00").encode(errors="backslashreplace").decode()


def not_imported(names: Sequence[str]) -> str:
    return f"Not imported, and so not tested: {', '.join(names)}." if names else ""


def report(recording: Recording) -> RecordingReport:
    return reports(recording.project, [recording])[recording.pk]


def reports(project: Project, recordings: Sequence[Recording]) -> dict[int, RecordingReport]:
    """Report on each recording, by its id, with the same few queries for any number of them."""
    found = {each.pk: _bare_report(each) for each in recordings}
    readable = [each.pk for each in recordings if each.status != Recording.Status.FAILED]
    tests = RecordedTest.objects.of(project).filter(recording__in=readable).order_by().values_list("recording", "pk")
    for pk, _, actions in tests.annotate(total=Count("actions", filter=Q(actions__superseded=False))):
        found[pk].scenarios += 1
        found[pk].actions += actions
    with_flows = Recording.objects.of(project).filter(pk__in=readable, flows__isnull=False).order_by()
    for pk, flows in with_flows.values_list("pk").annotate(total=Count("flows")):
        found[pk].flows = flows
    problems = open_problems(project, list(found)).filter(waived_by="").order_by("line", "message")
    for row in problems.values_list("recording", "line", "message", "blocking", "fatal", named=True).distinct():
        outcome = found[row.recording]
        if row.fatal == (outcome.status == Recording.Status.FAILED):
            notes = outcome.problems if row.blocking else outcome.warnings
            notes.append(LineNote(line=row.line, message=row.message))
    for pk, uploads in uploads_in(project, readable).items():
        found[pk].warnings += (
            LineNote(line=each.line, message=each.warning) for each in uploads if not each.is_attached
        )
        found[pk].warnings.sort(key=lambda note: note.line)
    return found


def _bare_report(recording: Recording) -> RecordingReport:
    return RecordingReport(
        id=recording.pk,
        source=recording.file_name,
        status=recording.status,
        stage=recording.stage,
        branch=recording.branch if recording.is_branch_copy else None,
    )


def refusal(name: str, error: Unreadable) -> RecordingReport:
    problem = LineNote(line=error.line, message=error.message)
    return RecordingReport(source=name, status=Recording.Status.FAILED, problems=[problem])
