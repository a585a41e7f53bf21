"""Opens and closes a scenario's result."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from bdd.lines import step_keywords
from bdd.models import Step
from bdd.sentences import places_in_flows, sentences_of
from execution.causes.gathering import cause_fields
from execution.models import Question, ScenarioResult, StepResult, Verdict
from execution.scenarios.scripts import former_steps
from projects.shared.changes import publish_change

CUT_OFF = "It was cut off, and may have taken effect."


def steps_of(result: ScenarioResult) -> list[Step]:
    """Return the steps to run. A repeat takes those of the run that it repeats, and a retest takes today's."""
    if result.scenario_id is None:
        return []
    today = list(Step.objects.of(result.project).filter(scenario_id=result.scenario_id).select_related("element"))
    repeated = None if result.cycle else result.run.repeats
    earlier = repeated.outcomes.filter(scenario=result.scenario_id).first() if repeated else None
    return (former_steps(earlier, today) if earlier else None) or today


def add_step_results(result: ScenarioResult, steps: list[Step]) -> list[StepResult]:
    sentences = sentences_of(steps, result.scenario.recording if result.scenario else None)
    places = places_in_flows(result.project, steps)
    return StepResult.objects.of(result.project).bulk_create(
        StepResult(
            project_id=result.project_id,
            result=result,
            position=position,
            step=None if step.former else step,
            element=step.element,
            keyword="" if sentence else keyword,
            text=str(step),
            sentence=sentence,
            action=step.data["action"],
            element_name=f"{target.name} {target.noun}" if (target := step.step.target) else "",
            source_line=step.line,
            in_flow=places.get(position, ""),
        )
        for position, (keyword, sentence, step) in enumerate(zip(step_keywords(steps), sentences, steps, strict=True))
    )


def update_result(result: ScenarioResult, **fields: object) -> bool:
    """Change a result that is still open, and let live pages know. Return False if it is closed."""
    still_open = ScenarioResult.objects.of(result.project).filter(pk=result.pk, verdict=Verdict.RUNNING)
    is_open = bool(still_open.update(revision=F("revision") + 1, **fields))
    publish_change(result.project_id)
    return is_open


@transaction.atomic
def close_result(
    result: ScenarioResult,
    verdict: Verdict,
    *,
    rca_class: str = "",
    error: str = "",
    is_fault: bool = False,
    cut_off: bool = False,
) -> None:
    """Give the verdict. A failure's class comes from its step's evidence, or from `rca_class` if there is none.

    With `cut_off`, a step was under way, and nobody knows how far it got.
    """
    fields: dict[str, object] = {"error": error, "is_fault": is_fault}
    if verdict == Verdict.FAIL:
        fields = cause_fields(result, rca_class, error, is_fault=is_fault)
    if not update_result(
        result,
        status=ScenarioResult.Status.CANCELLED if verdict == Verdict.PARTIAL else ScenarioResult.Status.COMPLETED,
        verdict=verdict,
        heals=result.steps.filter(healed=True).count(),
        changes=result.steps.filter(changed=True).count(),
        finished_at=timezone.now(),
        **fields,
    ):
        return
    Question.objects.of(result.project).filter(result=result).delete()
    if not result.steps.exists() and not result.run.suite:
        add_step_results(result, steps_of(result))
    skip_unfinished(result.steps.all(), cut_off=cut_off)


def skip_unfinished(steps: QuerySet[StepResult], *, cut_off: bool) -> None:
    if cut_off:
        steps.filter(status=StepResult.Status.RUNNING).update(status=StepResult.Status.SKIPPED, note=CUT_OFF)
    unfinished = [StepResult.Status.PENDING, StepResult.Status.RUNNING]
    steps.filter(status__in=unfinished).update(status=StepResult.Status.SKIPPED, note="")
