"""Keeps a scenario for each test of a suite, whose steps are the calls that the test last made on the main branch.

Another branch uses those steps as they are. The calls that only it makes are the steps of a scenario of its own.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import Max, prefetch_related_objects
from django.utils import timezone

from bdd.models import BranchFingerprint, Feature, Fingerprint, Scenario, Step
from components.library import Use, save_as, settle
from components.models import Element
from components.naming import name_from_locator
from components.pages import page_at
from components.selectors import add_first
from engine.actions.checks import checks_absence
from engine.model.locators import Locator
from engine.model.plans import KnownRoute, PlannedStep, Route
from engine.network.addresses import Site, origin
from engine.suites.records import Memory, Owner, RememberedStep, StepRecord
from execution.models import Run
from execution.scenarios.branches import branch_of
from execution.scenarios.effects import with_effects
from execution.scenarios.planning import capture_by, planned_steps
from healing.memory import track_record
from projects.models import Project

DESCRIBED_EVERY = timedelta(days=1)
"""How often a step that keeps passing has its element described again."""


def find_scenario(project: Project, owner: Owner, branch: str) -> Scenario | None:
    own = Scenario.objects.of(project).filter(feature__runner=owner.runner, feature__name=owner.file, name=owner.name)
    if scenario := own.filter(feature__branch=branch).first():
        scenario.project = project
    return scenario


def scenario_for(project: Project, owner: Owner, branch: str) -> Scenario:
    """Return the owner's scenario, adding it to the branch if it is new. Call it under the project's lock."""
    return find_scenario(project, owner, "") or _own_scenario(project, owner, branch)


def _own_scenario(project: Project, owner: Owner, branch: str) -> Scenario:
    if scenario := find_scenario(project, owner, branch):
        return scenario
    features = Feature.objects.of(project)
    feature = features.filter(runner=owner.runner, name=owner.file, branch=branch).first()
    feature = feature or features.create(project=project, runner=owner.runner, name=owner.file, branch=branch)
    last = feature.scenarios.aggregate(last=Max("position"))["last"]
    position = 0 if last is None else last + 1
    return Scenario.objects.create(project=project, feature=feature, position=position, name=owner.name)


def recall(run: Run, owner: Owner) -> Memory:
    settings, branch = run.settings, branch_of(run, None)
    scenarios = filter(None, (find_scenario(run.project, owner, each) for each in dict.fromkeys((branch, ""))))
    return Memory(
        tuple(step for scenario in scenarios for step in _remembered_steps(run, scenario, branch)),
        timeout_ms=round(settings.timeout_seconds * 1000),
        capture=capture_by(settings, owner.name),
        max_heals=settings.max_heals_per_scenario,
        heal_rounds=settings.heal_attempts,
        proposes_only=not settings.use_heals_unreviewed,
        fallback_order=settings.fallback_order,
        track_record=track_record(run.project, "", branch),
    )


def _remembered_steps(run: Run, scenario: Scenario, branch: str) -> tuple[RememberedStep, ...]:
    steps = list(scenario.steps.filter(call__has_key="key").select_related("element"))
    prefetch_related_objects(steps, "element__selectors", "element__heals")
    planned = with_effects(run, scenario, steps, planned_steps(scenario, steps, run.settings, branch))
    seen = Fingerprint.objects.of(run.project).filter(step__scenario=scenario).order_by("seen_at")
    latest = {step: (key, at) for step, key, at in seen.values_list("step", "selector__key", "seen_at")}
    if branch:
        learnt = BranchFingerprint.objects.of(run.project).filter(step__scenario=scenario, branch=branch)
        latest |= {row.step_id: (row.route.key, row.seen_at) for row in learnt.defer("data").order_by("seen_at")}
    lately = timezone.now() - DESCRIBED_EVERY

    def remembered(step: Step, plan: PlannedStep) -> RememberedStep:
        if "locator" not in step.call:
            return RememberedStep(step.pk, step.call["key"], None, plan)
        locator, (key, at) = Locator.model_validate(step.call["locator"]), latest.get(step.pk, ("", lately))
        plan = _by_own_locator(plan, Route(locator=locator), has_passed=step.pk in latest)
        return RememberedStep(step.pk, step.call["key"], locator, plan, is_recent=key == locator.key and at > lately)

    return tuple(map(remembered, steps, planned))


def _by_own_locator(plan: PlannedStep, own: Route, *, has_passed: bool) -> PlannedStep:
    """Put the suite's locator first, with only approved ones after it. A step that has never passed is not healed.

    A negative check keeps the approved ones, though it never finds an element to be remembered by.
    """
    first = replace(plan.known_by(own) or KnownRoute(own), source="own", superseded=False)
    uses_approved = has_passed or plan.step.negated or checks_absence(plan.step)
    added = [each for each in plan.known if each.source == "added" and each.route != own] if uses_approved else []
    return replace(plan, known=(first, *added), may_heal=plan.may_heal and has_passed, readings=(), descriptions=())


def steps_for(
    project: Project, owner: Owner, records: Sequence[StepRecord], branch: str, *, is_complete: bool
) -> list[Step]:
    """Return a stored step for each record. Call it under the project's lock."""
    if not branch:
        return update_steps(_own_scenario(project, owner, ""), records, is_complete=is_complete)
    of_main = find_scenario(project, owner, "")
    shared = {step.pk: step for step in of_main.steps.select_related("element")} if of_main else {}
    others = [record for record in records if record.step_id not in shared]
    own = _own_scenario(project, owner, branch) if others else find_scenario(project, owner, branch)
    added = iter(update_steps(own, others, is_complete=is_complete) if own else ())
    return [shared.get(record.step_id or 0) or next(added) for record in records]


def update_steps(scenario: Scenario, records: Sequence[StepRecord], *, is_complete: bool) -> list[Step]:
    """Make the scenario's steps those of the records, and return them. Call it under the project's lock.

    A test that stopped early keeps the steps that it did not reach.
    """
    unused = {step.pk: step for step in scenario.steps.select_related("element")}
    start = next((url for each in records if origin(url := each.outcome.url)), "")
    steps, reached, added = [], -1, Counter[str]()
    for position, record in enumerate(records):
        call = {"key": record.key} | ({"locator": record.use.locator.dump()} if record.use else {})
        # Another worker may have stored the same call of a shared fixture meanwhile.
        same = record.step_id if record.step_id in unused else next((pk for pk in unused if unused[pk].call == call), 0)
        step = unused.pop(same or 0, None)
        reached = max(reached, step.position) if step else reached
        added[record.key] += step is None
        step = step or _new_step(scenario, record, start)
        data = record.shown.step.model_copy(update={"target": None}).dump()
        _save(step, position=position, call=call, data=data, line=record.shown.line)
        steps.append(step)
    later = [] if is_complete else [each for each in unused.values() if each.position > reached]
    for position, step in enumerate(later, len(steps)):
        # A call whose locator is new in every run would otherwise add a step with each failure.
        if added[step.call.get("key")] > 0:
            added[step.call.get("key")] -= 1
        else:
            _save(unused.pop(step.pk), position=position)
    if unused:
        Step.objects.of(scenario.project).filter(pk__in=unused).delete()
        elements = Element.objects.of(scenario.project).filter(
            pk__in=[each.element_id or 0 for each in unused.values()]
        )
        elements.filter(steps=None, actions=None, heals=None).delete()
    return steps


def _save(step: Step, **fields: object) -> None:
    if step.pk is None or any(getattr(step, name) != value for name, value in fields.items()):
        for name, value in fields.items():
            setattr(step, name, value)
        step.save()


def _new_step(scenario: Scenario, record: StepRecord, start: str) -> Step:
    element = _element_for(scenario.project, record, record.use.locator, start) if record.use else None
    return Step(project=scenario.project, scenario=scenario, element=element, placed=True)


def _element_for(project: Project, record: StepRecord, locator: Locator, start: str) -> Element:
    """Return the element that this locator finds on this page, whichever address the suite was pointed at.

    It is never merged with another locator's, since each must be healed and patched where it stands.
    """
    url = Site("", start).as_recorded(record.outcome.url) if origin(record.outcome.url) else "/"
    page, action = page_at(project, url), record.shown.step.action
    element = page.elements.filter(recorded_key=locator.key, merged=False).first()
    use = Use(shared=element is not None, has_history=False)
    if element is None:
        name, noun, is_guess = name_from_locator(locator, action)
        element = Element(project=project, page=page, noun=noun, name_is_guess=is_guess, recorded_key=locator.key)
        save_as(element, name)
        add_first(element, [locator])
    found = None if record.outcome.healed else record.outcome.found_element
    return settle(element, page, found.fingerprint if found else None, action, use=use)
