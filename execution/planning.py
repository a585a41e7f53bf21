"""Gathers everything that the browser thread needs for a scenario, since it may not touch the database."""

import os
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Max, prefetch_related_objects

from bdd.models import Fingerprint, Scenario, Step
from components.models import Selector
from engine.plans import Known, Plan, PlannedStep
from engine.redaction import SECRET_NAME
from execution.models import Run, StepResult
from healing.memory import track_record
from healing.models import Heal
from projects import artifacts
from projects.models import SuccessToken, Variable
from projects.variables import value_of

RECENT_RUNS = 10


def build_plan(run: Run, scenario: Scenario, steps: list[Step], *, inline: bool) -> Plan:
    """Only an inline run, which is the user's own command, may read variables from the process's environment."""
    project, recording = run.project, scenario.surroundings
    settings = project.settings
    prefetch_related_objects(steps, "element__selectors", "element__heals")
    fingerprints: dict[int | None, list[Fingerprint]] = defaultdict(list)
    for row in Fingerprint.objects.of(project).filter(step__scenario=scenario):
        fingerprints[row.step_id].append(row)

    stored = list(Variable.objects.of(project))
    variables = {variable.name: value_of(variable) for variable in stored}
    secrets = [variables[variable.name] for variable in stored if variable.is_secret]
    if inline:
        read = {name for step in steps for name in _names([step.data, step.element and step.element.primary.data])}
        given = {name: os.environ[name] for name in read if name in os.environ}
        variables |= given
        secrets += [value for name, value in given.items() if SECRET_NAME.search(name)]

    usual = _usual_durations(scenario)
    attachments = recording.attachments.all() if recording else ()
    return Plan(
        steps=tuple(
            _planned(step, fingerprints[step.pk], usual.get(step.pk, 0), may_heal=settings.healing_enabled)
            for step in steps
        ),
        recorded_origin=scenario.origin,
        base_url=run.base_url,
        default_base_url=recording.base_url if recording else "",
        timeout_ms=round(run.timeout_seconds * 1000),
        variables=variables,
        secrets=tuple(secrets),
        attachments={file.name: artifacts.read(project, file.artifact) for file in attachments},
        success_tokens=tuple(token.planned for token in SuccessToken.objects.of(project)),
        max_heals=settings.max_heals_per_scenario,
        fallback_order=settings.fallback_order,
        track_record=track_record(project, scenario.origin),
    )


def _usual_durations(scenario: Scenario) -> dict[int | None, int]:
    recent = list(scenario.results.order_by("-id").values_list("pk", flat=True)[:RECENT_RUNS])
    passes = StepResult.objects.of(scenario.project).filter(
        result__in=recent, status=StepResult.Status.SUCCESS, healed=False
    )
    return dict(passes.order_by().values_list("step").annotate(Max("waited_ms")))


def _planned(step: Step, own: list[Fingerprint], usual_ms: int, *, may_heal: bool) -> PlannedStep:
    if not (element := step.element):
        return PlannedStep(step.step)
    of_element = Fingerprint.objects.of(step.project).filter(selector__element=element)
    latest = own[0] if own else of_element.first()
    by_selector = {row.selector_id: row.fingerprint for row in own}
    selectors, heals = element.selectors.all(), element.heals.all()
    healed = element.primary.source == Selector.Source.APPROVED
    return PlannedStep(
        step.step,
        known=tuple(
            Known(each.route, by_selector.get(each.pk), superseded=healed and each != element.primary)
            for each in selectors
            if each.is_trusted
        ),
        fingerprint=latest.fingerprint if latest else None,
        fallbacks=tuple(each.route.locator for each in selectors if not each.is_trusted),
        pending=tuple(heal.new_route for heal in heals if heal.status == Heal.Status.PENDING and not heal.is_proposal),
        rejected=tuple(heal.new_route for heal in heals if heal.status == Heal.Status.REJECTED),
        photographed=frozenset(of_element.exclude(photo={}).order_by().values_list("digest", flat=True).distinct()),
        may_heal=may_heal and element.healing_enabled,
        usual_ms=usual_ms,
    )


def _names(data: object) -> Iterator[str]:
    """Yield the variables that stored steps or locators read."""
    if isinstance(data, dict):
        for piece in data.get("pieces", ()):
            if isinstance(piece, dict):
                yield from filter(None, (piece["name"], piece.get("fallback")))
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from _names(item)
