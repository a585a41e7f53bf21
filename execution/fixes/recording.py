"""Records a fix. The page, the API, the terminal, MCP and an approved heal all do it here."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from django.db import transaction
from django.db.models import F

from engine.redact.redaction import mask_secrets
from execution.models import Fix, Run, ScenarioResult, Verdict
from execution.runs.revisions import Revision
from execution.runs.variables import values_for
from healing.models import Heal
from projects.audit import audit
from projects.errors import Refused

MAX_TEXT = 2000
MAX_FILES = 200
MAX_PATH = 500


@dataclass(frozen=True)
class FixDetails:
    root_cause: str
    change: str
    files: Sequence[str] = ()
    lint_passed: bool | None = None
    tests_passed: bool | None = None
    commit: str = ""

    def checked(self) -> "FixDetails":
        cause, change = (text.replace("\r\n", "\n").strip() for text in (self.root_cause, self.change))
        for what, text in (("the root cause", cause), ("what was changed", change)):
            if not 0 < len(text) <= MAX_TEXT or not "".join(text.split()).isprintable():
                raise Refused(f"Say {what}, in 1 to {MAX_TEXT} characters of plain text.")
        files = list(dict.fromkeys(filter(None, map(str.strip, self.files))))
        if len(files) > MAX_FILES or not all(len(name) <= MAX_PATH and name.isprintable() for name in files):
            raise Refused(f"Name at most {MAX_FILES} files, each in one line of at most {MAX_PATH} characters.")
        Revision(commit := self.commit.strip()).check()
        return replace(self, root_cause=cause, change=change, files=files, commit=commit)

    def without(self, secrets: Sequence[str]) -> "FixDetails":
        cause, change, commit, *files = (
            mask_secrets(text, secrets) for text in (self.root_cause, self.change, self.commit, *self.files)
        )
        return replace(self, root_cause=cause, change=change, files=files, commit=commit[:64])


@transaction.atomic
def record_fix(
    run: Run, failures: Sequence[ScenarioResult], details: FixDetails, actor: str, heal: Heal | None = None
) -> list[Fix]:
    """Record a fix of failures whose retest has not started, so that no lucky pass is explained afterwards."""
    if run.why_not_ours:
        raise Refused(run.why_not_ours)
    project = run.project
    project.require_active()
    details = details.checked().without(values_for(run)[1])
    Run.objects.of(project).select_for_update(no_key=True).get(pk=run.pk)
    standing = run.outcomes.filter(verdict=Verdict.FAIL, pk__in=[each.pk for each in failures])
    if standing.update(revision=F("revision") + 1) != len(failures):
        raise Refused("That attempt does not stand as failed: it has passed, or is being retested.")
    said = asdict(details)
    audit(project, actor, "fix.recorded", f"Run {run}", after=said | {"scenarios": [each.name for each in failures]})
    return Fix.objects.of(project).bulk_create(
        Fix(project=project, result=each, heal=heal, recorded_by=actor, **said) for each in failures
    )
