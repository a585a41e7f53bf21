"""Gathers everything that the browser thread needs for a scenario, since it may not touch the database."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from django.db.models import Max, prefetch_related_objects

from bdd.models import BranchFingerprint, Fingerprint, Scenario, Step
from components.library import is_described
from engine.actions.api import with_status_rules
from engine.locate.discovery.entries import needs_confirming
from engine.model.plans import Capture, Launch, Plan, PlannedStep
from engine.redact.redaction import SECRET_NAME
from execution.models import Run, StepResult
from execution.runs.variables import values_for, values_to_repeat
from execution.scenarios.branches import branch_of
from execution.scenarios.effects import with_effects
from execution.scenarios.element_plans import plan_element
from execution.scenarios.scripts import planned_as_before
from healing.memory import track_record
from projects.config.setting_types import sides_of
from projects.config.settings import Settings
from projects.config.variables import secret_hosts_in
from projects.models import SuccessToken
from projects.reach import reach_with
from projects.storage import artifacts
from recordings.branches import Origin

RECENT_RUNS = 10


def build_plan(run: Run, scenario: Scenario, steps: list[Step], *, inline: bool) -> Plan:
    """Plan the scenario. Only an inline run, which is the user's own command, reads the process's environment."""
    project, recording = run.project, scenario.source_recording
    settings = run.settings
    branch = branch_of(run, scenario)
    prefetch_related_objects(steps, "element__selectors", "element__heals")

    plan = plan_without_steps(run)
    variables, secrets = dict(plan.variables), list(plan.secrets)
    if inline:
        read = set(_names([[step.data, step.former, step.element and step.element.primary.data] for step in steps]))
        given = {name: os.environ[name] for name in read if name in os.environ and name not in run.variables}
        variables |= given
        secrets += [value for name, value in given.items() if SECRET_NAME.search(name)]

    attachments = recording.attachments.all() if recording else ()
    return replace(
        plan,
        steps=with_effects(run, scenario, steps, planned_steps(scenario, steps, settings, branch)),
        recorded_origin=scenario.origin,
        default_base_url=recording.base_url if recording else "",
        capture=capture_by(settings, scenario.name),
        variables=variables,
        repeated_values=values_to_repeat(run, scenario.pk),
        secrets=tuple(secrets),
        secret_hosts={} if inline else plan.secret_hosts,
        attachments={file.name: artifacts.read(project, file.artifact) for file in attachments},
        track_record=track_record(project, scenario.origin, branch),
    )


def plan_without_steps(run: Run) -> Plan:
    """Return what the plans of all the run's scenarios have in common."""
    project, settings = run.project, run.settings
    variables, secrets = values_for(run)
    return Plan(
        steps=(),
        base_url=run.base_url,
        timeout_ms=round(run.timeout_seconds * 1000),
        launch=Launch(settings.browser, settings.headed),
        # Today's, so that neither a retest nor a repeat reaches a host that has since been ruled out.
        reach=reach_with(project.settings_in(run.environment)),
        viewport=settings.viewport_size,
        slow_mo_ms=settings.slow_mo_ms,
        capture=capture_by(settings, ""),
        variables=variables,
        secrets=tuple(secrets),
        secret_hosts=secret_hosts_in(project, run.environment),
        success_tokens=tuple(token.planned for token in SuccessToken.objects.of(project)),
        teardown_seconds=settings.teardown_timeout_seconds,
        max_heals=settings.max_heals_per_scenario,
        heal_rounds=settings.heal_attempts,
        proposes_only=not settings.use_heals_unreviewed,
        fallback_order=settings.fallback_order,
    )


def capture_by(settings: Settings, title: str) -> Capture:
    return Capture(
        screenshots=settings.screenshots,
        picture_format=settings.screenshot_format,
        full_page=settings.full_page,
        video=settings.video,
        video_size=sides_of(settings.video_size),
        trace=settings.trace,
        selector=settings.redact_selectors.strip(", \t\r\n"),
        hides_emails=settings.redact_emails,
        title=title,
    )


def _usual_durations(scenario: Scenario, branch: str) -> dict[int | None, int]:
    results = scenario.results.order_by("-id").values_list("pk", "run__branch", "run__pull_request")[: 10 * RECENT_RUNS]
    learner = cache(lambda name, number: Origin(branch=name, pull_request=number).learning_branch(scenario.project))
    recent = [pk for pk, *origin in results if learner(*origin) in ("", branch)][:RECENT_RUNS]
    passes = StepResult.objects.of(scenario.project).filter(
        result__in=recent, status=StepResult.Status.SUCCESS, healed=False
    )
    return dict(passes.order_by().values_list("step").annotate(Max("waited_ms")))


def planned_steps(scenario: Scenario, steps: list[Step], settings: Settings, branch: str) -> tuple[PlannedStep, ...]:
    project, usual = scenario.project, _usual_durations(scenario, branch)
    prints = Fingerprint.objects.of(project)
    own: dict[int | None, list[Fingerprint]] = defaultdict(list)
    for row in prints.filter(step__scenario=scenario):
        own[row.step_id].append(row)
    of_elements = prints.filter(selector__element__in={step.element_id for step in steps}).order_by()
    if settings.screenshots != "never":  # Otherwise a snapshot that has no picture would be new in every run.
        of_elements = of_elements.exclude(photo={})
    photographed = defaultdict(set)
    for element, digest in of_elements.values_list("selector__element", "digest").distinct():
        photographed[element].add(digest)
    if branch:
        seen = BranchFingerprint.objects.of(project).filter(step__scenario=scenario, branch=branch)
        for learnt in seen.select_related("step"):
            if learnt.photo or settings.screenshots == "never":
                photographed[learnt.step.element_id or 0].add(learnt.fingerprint.snapshot.picture_key)

    return tuple(
        replace(
            plan_element(step, own[step.pk], branch),
            photographed=frozenset(photographed[step.element.pk]),
            usual_ms=usual.get(step.pk, 0),
            may_heal=settings.healing_enabled and step.element.healing_enabled,
            is_described=is_described(step.element),
            confirms_entry=is_described(step.element)
            and needs_confirming(step.step, following.step if following else None),
        )
        if step.element
        else planned_as_before(step)
        if step.former
        else PlannedStep(ruled)
        for step, ruled, following in zip_longest(steps, with_status_rules([step.step for step in steps]), steps[1:])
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
