"""Turns a recording into scenarios, updating those that it already has. What a person changed stays as they left it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from bdd import topics
from bdd.flows import arrange
from bdd.models import Feature, Flow, Scenario, Step
from components.library import elements_by_action, prune
from components.models import Element
from components.naming import unused
from projects.audit import audit
from projects.models import Project
from recordings.models import RecordedAction, RecordedTest, Recording
from recordings.pipeline import log

MOST_JOINED = 100
"""How many recordings about one topic share a feature."""


def convert(recording: Recording) -> None:
    project, earlier = recording.project, list(recording.scenarios.select_related("feature"))
    tests = list(recording.tests.filter(discarded=False))
    feature = earlier[0].feature if earlier else None
    _retire(recording, [scenario for scenario in earlier if scenario.test_id is None])
    by_test = {scenario.test_id: scenario for scenario in earlier}
    scenarios = []
    for test in tests:
        test.project = project
        scenario = by_test.get(test.pk) or Scenario(project=project, recording=recording, test=test)
        steps = _merged_steps(scenario, test)
        topic = topics.topic_of(steps, test.origin)
        feature = feature or _feature_for(recording, topic, alone=len(tests) == 1)
        _save(scenario, test, steps, scenario.feature if scenario.pk else feature, topic)
        scenarios.append(scenario)
    if feature and feature.recording_id == recording.pk and scenarios:
        _describe(feature, recording, scenarios)
    for flow in arrange(project, scenarios):
        log(recording, f"Made one step of a {flow.get_kind_display().lower()}: {flow}.")
    if feature:
        log(recording, f'Wrote {len(scenarios)} scenario{"s" * (len(scenarios) != 1)} in the feature "{feature}".')
    if earlier:
        tidy(project)


@transaction.atomic
def delete_recording(recording: Recording, actor: str) -> None:
    """Delete it with its scenarios and the elements that only they used. Past runs stay."""
    recording.project.lock()
    audit(recording.project, actor, "recording.deleted", recording)
    recording.scenarios.all().delete()
    recording.delete()
    tidy(recording.project)


def tidy(project: Project) -> None:
    """Drop the features, flows, elements and pages that no scenario needs any more."""
    Feature.objects.of(project).filter(scenarios=None).delete()
    Flow.objects.of(project).filter(steps=None).delete()
    prune(project)


def follow(row: Feature | Scenario, **values: Any) -> None:
    """Give the row these values, except where someone has changed the one that it was last given."""
    for name, value in values.items():
        current, last = getattr(row, name), row.given.get(name)
        if name not in row.given or current == last:
            setattr(row, name, value)
        elif name == "tags":
            kept = [tag for tag in current if tag in value or tag not in last]
            row.tags = list(dict.fromkeys([*kept, *(tag for tag in value if tag not in last)]))
    row.given = row.given | values


def _retire(recording: Recording, gone: list[Scenario]) -> None:
    for scenario in gone:
        if scenario.steps.filter(by_hand=True).exists():
            log(recording, f'The file no longer has "{scenario}". Someone has edited that scenario, so it stays.')
            scenario.recording = None
            scenario.save(update_fields=["recording"])
        else:
            log(recording, f'The file no longer has "{scenario}", so that scenario was deleted.')
            scenario.delete()


def _feature_for(recording: Recording, topic: topics.Topic, *, alone: bool) -> Feature:
    """A file with a title or several tests is a feature of its own. Any other joins those about the same topic."""
    project = recording.project
    joins = alone and not recording.title and not recording.is_gherkin
    feature = Feature.objects.of(project).filter(topic=topic.key).order_by("-pk").first() if joins else None
    if feature and feature.scenarios.count() < MOST_JOINED:
        feature.recording = None
        follow(feature, name=topic.name)
        feature.save()
        return feature
    return Feature.objects.create(project=project, recording=recording, topic=topic.key if joins else "")


def _describe(feature: Feature, recording: Recording, scenarios: list[Scenario]) -> None:
    name = recording.title or topics.name_of_file(recording.file_name) or scenarios[0].name
    follow(feature, name=name, description=recording.description, tags=recording.tags)
    feature.topic = feature.topic if len(scenarios) == 1 and not recording.title else ""
    feature.save()


def _save(scenario: Scenario, test: RecordedTest, steps: list[Step], feature: Feature, topic: topics.Topic) -> None:
    recording, others = test.recording, feature.scenarios.exclude(pk=scenario.pk)
    own_name = topics.meaningful(test.name[:190]) if not recording.is_gherkin else test.name[:190]
    name = own_name or topics.name_of_file(recording.file_name) or topics.name_from(steps, topic)[:190]
    if feature.recording_id == recording.pk:
        follow(scenario, position=test.position)
    else:
        name = unused(name, set(others.filter(name__startswith=name).values_list("name", flat=True)))
        scenario.position = scenario.position if scenario.pk else (others.aggregate(n=Max("position"))["n"] or 0) + 1
    description = test.description or ("" if own_name else topics.description_of(steps))
    follow(scenario, name=name, description=description, tags=test.tags, skipped=test.skipped, origin=test.origin)
    scenario.feature = feature
    scenario.save()
    store_steps(scenario, steps)


def store_steps(scenario: Scenario, steps: Sequence[Step]) -> None:
    """Make these the scenario's steps. Those that it already had keep their rows, and so their history."""
    for position, step in enumerate(steps):
        step.scenario, step.position = scenario, position
    old, rows = [step for step in steps if step.pk], Step.objects.of(scenario.project)
    scenario.steps.exclude(pk__in=[step.pk for step in old]).delete()
    fields = ["position", "line", "data", "element", "placed", "by_hand", "keyword", "comment", "flow"]
    rows.bulk_update(old, fields, batch_size=100)
    rows.bulk_create([step for step in steps if not step.pk])


def _merged_steps(scenario: Scenario, test: RecordedTest) -> list[Step]:
    """Return the file's steps without those that a person took out, and with each of theirs where they put it."""
    current = list(scenario.steps.select_related("element__page")) if scenario.pk else []
    by_action = {step.action_id: step for step in current if step.action_id}
    added: dict[int | None, list[Step]] = {}
    anchor = None
    for step in current:
        if step.action_id:
            anchor = step.action_id
        elif step.by_hand:
            added.setdefault(anchor, []).append(step)
    steps, omitted = added.get(None, []), set(scenario.omitted)
    elements = elements_by_action(test)
    for action in test.actions.all():
        if action.pk not in omitted:
            steps += [_updated(by_action.get(action.pk), action, elements.get(action.pk)), *added.get(action.pk, [])]
    return steps


def _updated(step: Step | None, action: RecordedAction, element: Element | None) -> Step:
    data = {key: value for key, value in action.data.items() if key != "target"}
    step = step or Step(project_id=action.project_id, action=action)
    step.line, step.comment = action.line, step.comment or action.comment
    if not step.by_hand:
        step.data, step.element = data, element
    elif step.data != data:
        log(action.test.recording, "Someone has edited this step, so it stays as they left it.", action.line)
    return step
