"""Stores a test's record as a scenario's result, and passes what it has shown on to the library."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from bdd.lines import step_keywords
from bdd.models import Fingerprint, Step
from components.naming import name_from_locator
from components.sources import remember_sources
from engine.actions.phrases import phrase
from engine.model.effects import ScenarioEffects
from engine.model.errors import StepFailed
from engine.model.locators import Locator
from engine.model.plans import Outcome, Plan, PlannedStep
from engine.model.steps import Step as EngineStep
from engine.model.steps import Target
from engine.model.symptoms import Symptoms
from engine.suites.records import Failure, Owner, Progress, ShownStep, StepRecord, TestRecord
from execution.models import ScenarioResult, StepResult, Verdict
from execution.scenarios.effects import store_effects
from execution.scenarios.evidence import columns_of, store_outcome
from execution.scenarios.learning import Learning
from execution.scenarios.results import close_result, update_result
from execution.suites.scenarios import steps_for
from healing.models import Heal
from healing.review import auto_apply

Status = StepResult.Status

OWN_CODE = "the test's own code runs"
CAUGHT = "It failed, and the test went on."
INTERRUPTED = "The command was stopped during this test."
LIVE_STATUSES = {"running": Status.RUNNING, "failed": Status.FAILED}


@transaction.atomic
def show_progress(result: ScenarioResult, progress: Progress) -> None:
    """Bring the rows up to date from the first that was not final. `keep_record` replaces them all."""
    if not update_result(result):
        return
    result.steps.filter(status=Status.RUNNING).delete()
    first = result.steps.count()
    steps = [Step(data=each.step.dump()) for each in progress.steps]
    rows = [_row(result, *each) for each in zip(range(len(steps)), step_keywords(steps), progress.steps, strict=True)]
    for row, state in zip(rows, progress.states, strict=True):
        row.status, row.healed = LIVE_STATUSES.get(state, Status.SUCCESS), state == "healed"
    StepResult.objects.of(result.project).bulk_create(rows[first:])


def target_named(locator: Locator, action: str) -> Target:
    name = name_from_locator(locator, action)
    return Target(name=name.name, noun=name.noun)


def _row(result: ScenarioResult, position: int, keyword: str, shown: ShownStep, step: Step | None = None) -> StepResult:
    target, element = None, step.element if step else None
    if shown.locator:
        name = name_from_locator(shown.locator, shown.step.action)
        is_as_stored = element is not None and (name.is_guess or element.recorded_key == shown.locator.key)
        named = element if element and is_as_stored else name
        target = Target(name=named.name, noun=named.noun)
    return StepResult(
        project_id=result.project_id,
        result=result,
        position=position,
        step=step,
        element=element,
        keyword=keyword,
        text=phrase(shown.step.model_copy(update={"target": target})),
        action=shown.step.action,
        element_name=f"{target.name} {target.noun}" if target else "",
        source_line=shown.line,
        note=shown.place and f"In {shown.place}.",
    )


def keep_record(result: ScenarioResult, record: TestRecord, branch: str) -> None:
    with transaction.atomic():
        result.project.lock()
        if not update_result(result):
            return
        rows = _store_steps(result, record, branch)
    learning = Learning(result)
    for row, each in zip(rows, record.steps, strict=True):
        outcome = _outcome(each.outcome, each.failure)
        if row.status == Status.PENDING:
            store_outcome(result, row, each.planned, outcome)
        learning.add(row, each.planned, outcome)
        for proved in each.proofs:
            learning.add_proof(row, each.planned, proved)
    learning.store()
    if record.status == "passed":
        _keep_effects(result, rows, record.steps)
    if record.failure:
        _store_own_failure(result, record, record.failure)
    _close(result, record, branch)


def _store_steps(result: ScenarioResult, record: TestRecord, branch: str) -> list[StepResult]:
    by_owner: dict[Owner, list[StepRecord]] = defaultdict(list)
    for each in record.steps:
        by_owner[each.owner].append(each)
    is_complete, steps = record.status == "passed", dict[int, Step]()
    for owner, own in by_owner.items():
        stored = steps_for(result.project, owner, own, branch, is_complete=is_complete)
        steps |= zip(map(id, own), stored, strict=True)
        uses = [(step.element, each.use) for step, each in zip(stored, own, strict=True) if step.element and each.use]
        remember_sources(result.project, f"{owner.file} › {owner.name}", uses, branch=branch, is_complete=is_complete)

    in_order, rows = [steps[id(each)] for each in record.steps], []
    for position, (keyword, step, each) in enumerate(zip(step_keywords(in_order), in_order, record.steps, strict=True)):
        rows.append(row := _row(result, position, keyword, each.shown, step))
        if each.is_caught or not (each.outcome.photo or each.outcome.candidates):
            for name, value in columns_of(each.planned, _outcome(each.outcome, each.failure)).items():
                setattr(row, name, value)
        if each.is_caught:
            row.status, row.note, row.error = Status.SKIPPED, f"{CAUGHT} {row.note}".strip(), ""
    if not branch:
        _note_described(result, list(zip(in_order, record.steps, strict=True)))
    result.steps.all().delete()
    return StepResult.objects.of(result.project).bulk_create(rows)


def _note_described(result: ScenarioResult, steps: list[tuple[Step, StepRecord]]) -> None:
    """Note that these elements were just seen, though most look as they did and so are not stored again."""
    for step, each in steps:
        found = each.outcome.found_element
        if found and each.was_described and each.step_id and not (each.outcome.healed or each.failure):
            own = Fingerprint.objects.of(result.project).filter(step=step, selector__key=found.route.key)
            own.update(seen_at=timezone.now())


def _outcome(outcome: Outcome, failure: Failure | None) -> Outcome:
    if failure is None:
        return outcome
    failed = StepFailed(failure.cause, failure.message, expected=failure.expected, found=failure.found)
    return replace(outcome, failure=failed)


def _keep_effects(result: ScenarioResult, rows: list[StepResult], steps: Sequence[StepRecord]) -> None:
    updates = tuple(replace(each.effect, index=index) for index, each in enumerate(steps) if each.effect)
    if updates:
        store_effects(result, Plan(steps=tuple(each.planned for each in steps)), rows, ScenarioEffects(updates))


def _store_own_failure(result: ScenarioResult, record: TestRecord, failure: Failure) -> None:
    """Add a step for a failure that no Playwright call raised, such as that of an `assert`."""
    row = StepResult.objects.create(
        project_id=result.project_id,
        result=result,
        position=len(record.steps),
        keyword="Then",
        text=OWN_CODE,
        source_line=failure.line,
    )
    outcome = record.last_look or Outcome(row.position, started_at=record.finished_at)
    outcome = replace(outcome, symptoms=(outcome.symptoms or Symptoms()).model_copy(update={"cause": failure.cause}))
    store_outcome(result, row, PlannedStep(EngineStep(action="")), _outcome(outcome, failure))


@transaction.atomic
def _close(result: ScenarioResult, record: TestRecord, branch: str) -> None:
    if record.status == "passed" and any(each.outcome.healed for each in record.steps):
        used = Heal.objects.of(result.project).filter(results__result=result, results__changed=False)
        auto_apply(result.run.settings, used.filter(status=Heal.Status.PENDING, branch=branch).distinct())
    verdict = {"passed": Verdict.PASS, "failed": Verdict.FAIL}.get(record.status, Verdict.PARTIAL)
    close_result(result, verdict, error=record.reason or (INTERRUPTED if record.status == "interrupted" else ""))
    is_skipped = {"status": ScenarioResult.Status.COMPLETED} if record.status == "skipped" else {}
    ScenarioResult.objects.of(result.project).filter(pk=result.pk).update(finished_at=record.finished_at, **is_skipped)
