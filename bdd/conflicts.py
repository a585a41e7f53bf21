"""What a person does about a file that conflicts with their edits: choose for each conflict, or give the edits up."""

from collections.abc import Sequence

from django.db import transaction

from bdd.conversion import delete_unused, store_steps
from bdd.flows import arrange
from bdd.models import Feature, Scenario, Step
from bdd.updating import Side, Update
from projects.audit import audit
from projects.errors import Refused
from recordings.models import Recording

CHANGED = "The scenario or its file has changed since you opened this page. Nothing is saved, so choose again."
CONVERTING = (Recording.Status.UPLOADED, Recording.Status.PROCESSING)


def version_of(update: Update) -> str:
    """Identify the conflicts as they were shown, so that no choice is applied to others."""
    return update.test.project.digest(repr(update.merged).encode())


def has_conflict(scenario: Scenario) -> bool:
    return bool(scenario.test and scenario.test.problems.filter(is_conflict=True).exists())


@transaction.atomic
def resolve(scenario: Scenario, choices: Sequence[Side], version: str, actor: str) -> None:
    update = _locked(scenario)
    if version != version_of(update):
        raise Refused(CHANGED)
    if len(choices) != len(update.conflicts):
        raise Refused("Choose what to keep in each conflict.")
    _store(update, update.steps(choices))
    audit(scenario.project, actor, "conflict.resolved", scenario, after=list(choices))


@transaction.atomic
def drop_edits(scenario: Scenario, actor: str) -> None:
    """Make the scenario's steps just those of its file."""
    update = _locked(scenario)
    _store(update, update.files_steps())
    audit(scenario.project, actor, "scenario.edits_dropped", scenario)


def merge_again(feature: Feature) -> None:
    """An edit may have settled a conflict, or moved it. Call it under the project's lock."""
    waiting = feature.scenarios.filter(test__problems__is_conflict=True).exclude(recording__status__in=CONVERTING)
    for scenario in waiting.distinct():
        update = _locked(scenario)
        if update.conflicts:
            update.block()
        else:
            _store(update, update.steps())


def _locked(scenario: Scenario) -> Update:
    scenario.project.lock()
    current = Scenario.objects.of(scenario.project).filter(pk=scenario.pk).first()
    if current is None or current.test is None:
        raise Refused("The scenario no longer comes from a file.")
    if current.test.recording.is_holder:
        raise Refused("The test was recorded in the page, so it has no file to go back to.")
    if current.test.recording.status in CONVERTING:
        raise Refused("A new version of the file is being converted. Try again in a moment.")
    return Update(current, current.test)


def _store(update: Update, steps: list[Step]) -> None:
    scenario = update.scenario
    scenario.save(update_fields=["omitted"])
    store_steps(scenario, steps)
    update.finish()
    arrange(scenario.project, [scenario])
    delete_unused(scenario.project)
