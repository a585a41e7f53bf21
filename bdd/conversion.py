"""Turns a recording into a feature, updating the scenarios and steps that it already has."""

from django.db import transaction

from bdd.models import Feature, Scenario, Step
from components.library import prune
from components.naming import humanize, unused
from projects.audit import audit
from recordings.models import RecordedTest, Recording


def convert(recording: Recording) -> None:
    project = recording.project
    title = humanize(recording.file_name.partition(".")[0])[:190] or "Recording"
    feature, _ = Feature.objects.of(project).update_or_create(
        project=project, recording=recording, defaults={"name": recording.title or title}
    )
    feature.scenarios.filter(test=None).delete()
    names: set[str] = set()
    for test in recording.tests.all():
        name = unused(test.name[:190] or title, names)
        names.add(name)
        copied = {field: getattr(test, field) for field in ("position", "tags", "skipped", "origin")}
        scenario, _ = Scenario.objects.of(project).update_or_create(
            project=project, test=test, defaults={"feature": feature, "name": name, **copied}
        )
        _write_steps(scenario, test)
    prune(project)


@transaction.atomic
def delete_recording(recording: Recording, actor: str) -> None:
    """Delete it with its scenarios and the elements that only they used. Past runs stay."""
    recording.project.lock()
    audit(recording.project, actor, "recording.deleted", recording)
    recording.delete()
    prune(recording.project)


def _write_steps(scenario: Scenario, test: RecordedTest) -> None:
    scenario.steps.filter(action=None).delete()
    old = {step.action_id: step for step in scenario.steps.all()}
    steps = []
    for action in test.actions.prefetch_related("elements"):
        step = old.get(action.pk) or Step(project=scenario.project, scenario=scenario, action=action)
        step.position, step.line = action.position, action.line
        step.data = {key: value for key, value in action.data.items() if key != "target"}
        step.element = next(iter(action.elements.all()), None)
        steps.append(step)
    rows = Step.objects.of(scenario.project)
    rows.bulk_update([step for step in steps if step.pk], ["position", "line", "data", "element"], batch_size=200)
    rows.bulk_create([step for step in steps if not step.pk])
