"""What keeps a recording's tests from passing, and how a person waives it."""

from django.db.models import Q, QuerySet

from projects.audit import audit
from recordings.models import Problem, RecordedTest


def blocking(test: RecordedTest) -> QuerySet[Problem]:
    problems = Problem.objects.of(test.project).filter(recording_id=test.recording_id, blocking=True, waived_by="")
    return problems.filter(Q(test=test) | Q(test=None))


def waive(problem: Problem, actor: str) -> None:
    """Let the test run without the statement. The next version of the file is judged afresh."""
    same = problem.recording.problems.filter(line=problem.line, message=problem.message)
    if same.filter(waived_by="").update(waived_by=actor):
        audit(problem.project, actor, "problem.waived", f"{problem.recording}:{problem.line}", reason=problem.message)
