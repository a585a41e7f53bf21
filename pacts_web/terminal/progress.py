"""Prints each step of a run as it ends, by watching the rows that the workers write."""

from itertools import groupby

from django.db.models import Prefetch
from pydantic import BaseModel

from execution.models import Run, ScenarioResult, StepResult, Verdict
from pacts_web.terminal.output import Output, say
from projects.storage import artifacts

COLOURS = {
    "passed": "green",
    "healed": "yellow",
    "changed": "yellow",
    "flaky": "yellow",
    "quarantined": "yellow",
    "failed": "red",
    "error": "red",
}
DETAIL = 11
AT_ONCE = 100


class Position(BaseModel):
    """How far a reader has got. It stays short however long the run is, since a remote reader sends it each time."""

    ended: list[tuple[int, int]] = []
    """The first and last id of each stretch of results that have been printed to their end."""
    begun: dict[int, tuple[int, int]] = {}
    """For each other result that has been named, its revision and the position of its next step."""
    heading: int | None = None


class Progress:
    def __init__(self, run: Run, to: Output, told: Position | None = None) -> None:
        self.run, self.to, self.told = run, to, told or Position()

    def update(self) -> None:
        while not self.advance():
            pass

    def advance(self) -> bool:
        """Print some of what is new, and return whether that was all."""
        told = self.told
        rows = list(self.run.results.filter(cycle=self.run.cycle).values_list("pk", "status", "revision"))
        ended = {pk for pk, *_ in rows if any(first <= pk <= last for first, last in told.ended)}
        changed = [
            pk
            for pk, status, revision in rows
            if status != ScenarioResult.Status.QUEUED and pk not in ended and told.begun.get(pk, (None,))[0] != revision
        ]
        steps = Prefetch("steps", StepResult.unscoped.defer("console", "network", "symptoms", "gate"))
        for result in self.run.results.filter(pk__in=changed[:AT_ONCE]).defer("script").prefetch_related(steps):
            if result.started_at or result.verdict != Verdict.PARTIAL:
                self._catch_up(result)
            if result.verdict != Verdict.RUNNING:
                ended.add(result.pk)
                told.begun.pop(result.pk, None)
        stretches = [list(ids) for is_over, ids in groupby((pk for pk, *_ in rows), ended.__contains__) if is_over]
        told.ended = [(ids[0], ids[-1]) for ids in stretches]
        return len(changed) <= AT_ONCE

    def locate(self, artifact: str) -> str:
        """Say where the reader finds a file of the run."""
        return artifacts.address(self.run.project, artifact)

    def _catch_up(self, result: ScenarioResult) -> None:
        if result.pk not in self.told.begun:
            self._introduce(result)
        _, position = self.told.begun.get(result.pk, (0, 0))
        for step in result.steps.all():
            if step.position >= position and step.status not in (StepResult.Status.PENDING, StepResult.Status.RUNNING):
                self._introduce(result)
                self._show(step)
                position = step.position + 1
        self.told.begun[result.pk] = (result.revision, position)
        if result.verdict != Verdict.RUNNING:
            self._show_changes(result)
        if result.error:
            self._introduce(result)
            self._say(result.error, 2, "red")

    def _show_changes(self, result: ScenarioResult) -> None:
        """Name an ended scenario's changed steps. Only its end shows which they are."""
        for step in result.steps.all():
            if step.changed:
                self._introduce(result)
                self._say(f"changed  step {step.position + 1}: {step.shown}", 2, COLOURS["changed"])
                for difference in step.differences:
                    self._say(difference)

    def _introduce(self, result: ScenarioResult) -> None:
        """Name the scenario, and again whenever another worker's has come in between."""
        if self.told.heading != result.pk:
            self.told.heading = result.pk
            retry = f", retry {result.retries}" if result.retries else ""
            retry += ", in quarantine" if result.quarantined else ""
            self._say(f"\n{result.name}" + (f" ({result.source})" if result.source else "") + retry, 0)

    def _show(self, step: StepResult) -> None:
        took = "" if step.status == StepResult.Status.SKIPPED else f" ({step.duration_ms} ms)"
        words = f"{step.keyword} {step.shown}".lstrip()
        state = "passed" if step.state == "changed" else step.state  # A change is named at the scenario's end.
        self._say(f"{state:<8} {words}{took}", 2, COLOURS.get(state, ""))
        if step.note:
            self._say(step.note)
        for each in step.variables:
            if each.get("is_set") or step.status == StepResult.Status.FAILED:
                self._say(f"{each['name']} = {each['value']}")
        if step.retries:
            self._say(f"tried {step.retries + 1} times, after a network fault")
        if step.repair:
            self._say(f"the flow was repaired. {step.repair.proof}")
        if step.has_new_locator:
            self._say(f"now found by {step.selector}")
        if step.status == StepResult.Status.FAILED:
            self._say(step.error)
            photo = step.photo and self.locate(step.photo["name"])
            for label, value in (("expected:", step.expected), ("found:", step.found), ("screenshot:", photo)):
                if value:
                    self._say(f"{label:<11} {value}")

    def _say(self, text: str, indent: int = DETAIL, colour: str = "") -> None:
        say(text, to=self.to, indent=indent, colour=colour)
