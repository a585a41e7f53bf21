"""Clears what belongs to branches that nothing has happened on for a while."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from bdd.branches import abandoned_copies
from bdd.conversion import delete_recording, delete_unused
from bdd.models import BranchFingerprint, Feature, StepEffect
from components.models import LocatorSource
from execution.models import Run, ScenarioResult
from healing.models import Heal
from operations.retention.batches import delete_in_batches
from projects.audit import audit
from projects.models import Project
from recordings.branches import Origin
from recordings.models import Recording


def dead_branches(project: Project, now: datetime) -> list[str]:
    """Return the branches that have something to clear, and have lately had no run, upload or decision."""
    if not (days := project.settings.branches_retention_days):
        return []
    since = now - timedelta(days=days)
    known = {branch for rows in _learnt(project) for branch in _branches(rows)}
    known |= {copy.branch for copy in abandoned_copies(project, now)}
    runs = Run.objects.of(project).filter(created_at__gte=since).order_by().values_list("branch", "pull_request")
    alive = {Origin(branch=branch, pull_request=number).side_branch(project) for branch, number in runs.distinct()}
    alive |= _branches(ScenarioResult.objects.of(project).filter(started_at__gte=since), "scenario__feature__branch")
    alive |= _branches(Recording.objects.of(project).filter(uploaded_at__gte=since))
    alive |= _branches(Heal.objects.of(project).filter(updated_at__gte=since))
    return sorted(known - alive)


def remove_branches(project: Project, branches: list[str], now: datetime) -> int:
    """Remove their cards, what they learnt, and their copies of tests that hold nobody's edits."""
    for branch in branches:
        for rows in _learnt(project):
            delete_in_batches(rows.filter(branch=branch))
        with transaction.atomic():
            for copy in abandoned_copies(project, now):
                if copy.branch == branch:
                    delete_recording(copy, "retention")
            project.lock()
            delete_unused(project)
            audit(project, "retention", "branch.cleared", branch)
    return len(branches)


def _learnt(project: Project) -> list[QuerySet[Any]]:
    models = (Heal, BranchFingerprint, StepEffect, LocatorSource)
    of_suites = Feature.objects.of(project).exclude(runner="")
    return [rows.exclude(branch="") for rows in (*(model.objects.of(project) for model in models), of_suites)]


def _branches(rows: QuerySet[Any], field: str = "branch") -> set[str]:
    return set(rows.order_by().values_list(field, flat=True).distinct())
