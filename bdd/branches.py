"""A branch's copy of a recording. It starts as the project's, with its edits, and takes the branch's file."""

from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db.models import Model, Q

from bdd.models import Feature, Scenario, Step
from components.models import Element
from projects.models import Project
from recordings.models import RecordedAction, Recording

Row = TypeVar("Row", bound=Model)


def copy_tests(original: Recording, copy: Recording) -> None:
    """Give a new copy the original's tests, scenarios and attachments. Elements are shared with it."""
    for attachment in original.attachments.exclude(name__in=copy.attachments.values("name")):
        _clone(attachment, recording=copy)
    features: dict[int, Feature] = {}
    scenarios = {scenario.test_id: scenario for scenario in original.scenarios.select_related("feature")}
    for test in original.tests.all():
        new_test, actions = _clone(test, recording=copy), dict[int | None, RecordedAction]()
        for action in test.actions.all():
            actions[action.pk] = _clone(action, test=new_test)
        links = Element.actions.through.objects
        links.bulk_create(
            links.model(element_id=link.element_id, recordedaction_id=actions[link.recordedaction_id].pk)
            for link in links.filter(recordedaction__test=test)
        )
        if not (scenario := scenarios.get(test.pk)):
            continue
        if scenario.feature_id not in features:
            named_by = copy if scenario.feature.recording_id == original.pk else None
            changes = {"branch": copy.branch, "recording": named_by, "topic": "", "typed": "", "typed_digest": ""}
            features[scenario.feature_id] = _clone(scenario.feature, **changes)
        omitted = [actions[pk].pk for pk in scenario.omitted if pk in actions]
        new = _clone(scenario, feature=features[scenario.feature_id], recording=copy, test=new_test, omitted=omitted)
        for step in scenario.steps.prefetch_related("fingerprints", "branch_fingerprints", "effects"):
            new_step = _clone(step, scenario=new, action=actions.get(step.action_id))
            effects = [each for each in step.effects.all() if each.branch in ("", copy.branch)]
            seen = [each for each in step.branch_fingerprints.all() if each.branch == copy.branch]
            for remembered in (*step.fingerprints.all(), *reversed(seen), *reversed(effects)):
                _clone(remembered, step=new_step)
    if original.digest == copy.digest:
        for problem in original.problems.exclude(waived_by=""):
            own = copy.tests.filter(position=problem.test.position).first() if problem.test else None
            _clone(problem, recording=copy, test=own)


def on_branch(branch: str) -> Q:
    """Select the scenarios of a run of this branch: the project's, with the branch's copies in their place."""
    if not branch:
        return Q(feature__branch="")
    replaced = Recording.unscoped.filter(copies__branch=branch).values("pk")
    return Q(feature__branch=branch) | (Q(feature__branch="") & ~Q(recording__in=replaced))


def abandoned_copies(project: Project, now: datetime) -> list[Recording]:
    """Return the copies that have been neither uploaded nor run for a while, and that hold nobody's edits."""
    if not (days := project.settings.branches_retention_days):
        return []
    since = now - timedelta(days=days)
    copies = Recording.objects.of(project).filter(is_branch_copy=True, uploaded_at__lt=since)
    copies = copies.exclude(scenarios__results__started_at__gte=since).defer("encrypted", "listing")
    edited = Step.objects.of(project).filter(by_hand=True).values("scenario")
    keeping = Scenario.objects.of(project).filter(Q(pk__in=edited) | ~Q(omitted=[]) | ~Q(feature__typed_digest=""))
    return list(copies.exclude(scenarios__in=keeping))


def _clone(row: Row, **changes: Any) -> Row:
    values = {
        field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields if not field.primary_key
    }
    clone = type(row)(**values)
    for name, value in changes.items():
        setattr(clone, name, value)
    clone.save()
    return clone
