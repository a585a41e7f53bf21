"""Turns a recording into scenarios, updating those that it already has. What a person changed stays as they left it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.template.defaultfilters import pluralize
from django.utils import timezone

from bdd import topics
from bdd.branches import abandoned_copies
from bdd.details import merge_tags
from bdd.flow_callers import delete_abandoned, queue_callers
from bdd.flows import arrange
from bdd.models import Feature, Flow, Scenario, Step
from bdd.updating import Update
from components.library import prune
from components.naming import unused
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from recordings.attachments import uploads_of
from recordings.formats.english.flow_titles import title_of
from recordings.models import RecordedTest, Recording
from recordings.pipeline import log

MOST_JOINED = 100
"""How many recordings about one topic share a feature."""


def convert(recording: Recording, *, is_same_file: bool = False) -> None:
    """Give each test of the recording a scenario. With `is_same_file`, only the way that it is read has changed."""
    project, earlier = recording.project, list(recording.scenarios.prefetch_related("feature"))
    all_tests = list(recording.tests.all())
    tests = [test for test in all_tests if not test.discarded]
    feature = earlier[0].feature if earlier else None
    _remove_dropped(recording, [scenario for scenario in earlier if scenario.test_id is None])
    by_test = {scenario.test_id: scenario for scenario in earlier}
    scenarios = []
    for test in tests:
        test.project = project
        scenario = by_test.get(test.pk) or Scenario(project=project, recording=recording, test=test)
        update = Update(scenario, test, is_same_file=is_same_file)
        steps = update.rows if update.conflicts else update.steps()
        topic = topics.topic_of(steps, test.origin)
        feature = feature or _feature_for(recording, topic, topics.own_name(test), alone=len(tests) == 1)
        _save_scenario(scenario, test, steps, scenario.feature if scenario.pk else feature, topic)
        if update.conflicts:
            for problem in update.block():
                log(recording, problem.message, problem.line)
        else:
            update.finish()
        scenarios.append(scenario)
    for test in all_tests:
        if test.discarded:
            test.actions.filter(superseded=True).delete()
    if feature and feature.recording_id == recording.pk and scenarios:
        _name_feature(feature, recording, scenarios)
    for flow in arrange(project, scenarios):
        log(recording, f"Made one step of a {flow.get_kind_display().lower()}: {flow}.")
    if feature:
        log(recording, f'Wrote {len(scenarios)} scenario{pluralize(scenarios)} in the feature "{feature}".')
    if earlier or not tests:
        delete_unused(project)
    if recording.is_branch_copy:
        for copy in abandoned_copies(project, timezone.now()):
            delete_recording(copy, "PACTS")


@transaction.atomic
def delete_recording(recording: Recording, actor: str) -> None:
    """Delete it with its scenarios and the elements that only they used. Past runs stay.

    A holder of attachments leaves its scenario, and raises `Refused` while a test still needs its files.
    """
    recording.project.lock()
    if recording.is_holder:
        if uploads := uploads_of(recording):
            raise Refused(f"A test uploads {uploads[0].name} from here. Delete that step or that test first.")
        recording.scenarios.update(recording=None, test=None)
    audit(recording.project, actor, "recording.deleted", recording)
    recording.scenarios.all().delete()
    titles = [title_of(flow.words) for flow in recording.flows.all()]
    recording.delete()
    if titles:  # Another file may define them too.
        queue_callers(recording.project, titles)
    delete_unused(recording.project)


def delete_unused(project: Project) -> None:
    """Drop the features, flows, elements and pages that no scenario needs any more."""
    Feature.objects.of(project).filter(scenarios=None).delete()
    Flow.objects.of(project).filter(steps=None, is_defined=False).delete()
    delete_abandoned(project)
    prune(project)


def set_unless_edited(row: Feature | Scenario, **values: Any) -> None:
    """Give the row these values, except where someone has changed the one that it was last given."""
    for name, value in values.items():
        current, last = getattr(row, name), row.given.get(name)
        if name not in row.given or current == last:
            setattr(row, name, value)
        elif name == "tags":
            row.tags = merge_tags(current, last, value)
    row.given = row.given | values


def _remove_dropped(recording: Recording, gone: list[Scenario]) -> None:
    """Delete the scenarios whose tests the file no longer has. One that a person has edited stays, without a file."""
    for scenario in gone:
        if scenario.is_edited:
            log(recording, f'The file no longer has "{scenario}". Someone has edited that scenario, so it stays.')
            scenario.recording = None
            scenario.save(update_fields=["recording"])
        else:
            log(recording, f'The file no longer has "{scenario}", so that scenario was deleted.')
            scenario.delete()


def _feature_for(recording: Recording, topic: topics.Topic, name: str, *, alone: bool) -> Feature:
    """Return the feature for a new recording, adding one if need be.

    A file with a title or several tests is a feature of its own. Any other joins those about the same topic,
    unless one of them has the `name` that its author gave it.
    """
    project = recording.project
    is_named = bool(recording.title or recording.given_name or recording.is_gherkin)
    joins = alone and not is_named and not recording.is_branch_copy
    feature = Feature.objects.of(project).filter(topic=topic.key).order_by("-pk").first() if joins else None
    if feature and feature.scenarios.count() < MOST_JOINED and not (name and feature.scenarios.filter(name=name)):
        before = feature.recording_id, feature.name, feature.given
        feature.recording = None
        set_unless_edited(feature, name=topic.name)
        if before != (None, feature.name, feature.given):
            feature.save()
        return feature
    branch = recording.branch if recording.is_branch_copy else ""
    return Feature.objects.create(project=project, recording=recording, branch=branch, topic=topic.key if joins else "")


def _name_feature(feature: Feature, recording: Recording, scenarios: list[Scenario]) -> None:
    """Give the feature the title, description and tags of the file that it is named after."""
    name = recording.title or topics.name_of_file(recording) or scenarios[0].name
    set_unless_edited(feature, name=name, description=recording.description, tags=recording.tags)
    if len(scenarios) > 1 or recording.title:
        feature.topic = ""
    feature.save()


def _save_scenario(
    scenario: Scenario, test: RecordedTest, steps: list[Step], feature: Feature, topic: topics.Topic
) -> None:
    """Name the scenario after its test, its file or its steps, and store it with those steps."""
    recording, is_new = test.recording, scenario.pk is None
    own_name = topics.own_name(test)
    name = own_name or topics.name_of_file(recording) or topics.name_from(steps, topic)[:190]
    if feature.recording_id == recording.pk:
        set_unless_edited(scenario, position=test.position)
    else:
        others = list(feature.scenarios.exclude(pk=scenario.pk).order_by().values_list("name", "position"))
        name = own_name or unused(name, {taken for taken, _ in others})
        if is_new:
            scenario.position = max((position for _, position in others), default=0) + 1
    description = test.description or ("" if own_name else topics.description_of(steps))
    set_unless_edited(
        scenario, name=name, description=description, tags=test.tags, skipped=test.skipped, origin=test.origin
    )
    scenario.feature = feature
    scenario.save()
    store_steps(scenario, steps, is_new=is_new)


def store_steps(scenario: Scenario, steps: Sequence[Step], *, is_new: bool = False) -> None:
    """Make these the scenario's steps. Those that it already had keep their rows, and so their history."""
    for position, step in enumerate(steps):
        step.scenario, step.position = scenario, position
    if not is_new:
        old = [step for step in steps if step.pk]
        scenario.steps.exclude(pk__in=[step.pk for step in old]).delete()
        fields = ["position", "line", "data", "element", "action", "placed", "by_hand", "keyword", "comment", "flow"]
        Step.objects.of(scenario.project).bulk_update(old, fields, batch_size=100)
    Step.unscoped.bulk_create([step for step in steps if not step.pk])
