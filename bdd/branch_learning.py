"""What a run of a branch other than the main one learns. It is kept apart, so the library never depends on it."""

from typing import Any

from bdd.learning import reassign
from bdd.models import BranchFingerprint, Step
from components.library import find_twin
from components.models import PageObject
from engine.model import snapshots
from engine.model.plans import Route
from engine.network.addresses import origin, url_pattern


def fingerprints_on(step: Step, branch: str) -> list[BranchFingerprint]:
    """Return what the branch has seen of the step, the latest first."""
    return [row for row in step.branch_fingerprints.all() if row.branch == branch] if branch else []


def remember_on_branch(
    step: Step,
    branch: str,
    route: Route,
    fingerprint: snapshots.Fingerprint,
    photo: dict[str, Any],
    *,
    is_discovered: bool = False,
) -> None:
    """Keep the fingerprint. A route that was just discovered takes the place of the one that was before."""
    rows = list(step.branch_fingerprints.filter(branch=branch))
    row = next((each for each in rows if each.route.key == route.key), None)
    row = row or BranchFingerprint(project_id=step.project_id, step=step, branch=branch)
    looks_the_same = row.pk is not None and row.fingerprint.snapshot.picture_key == fingerprint.snapshot.picture_key
    row.route_data, row.data, row.photo = (
        route.dump(),
        fingerprint.dump(),
        photo or (row.photo if looks_the_same else {}),
    )
    row.is_discovered |= is_discovered
    row.save()
    if is_discovered:
        step.branch_fingerprints.filter(branch=branch, is_discovered=True).exclude(pk=row.pk).delete()


def forget_route(element_id: int, branch: str, route: Route) -> None:
    rows = BranchFingerprint.unscoped.filter(step__element=element_id, branch=branch)
    rows.filter(pk__in=[row.pk for row in rows.only("route_data") if row.route.key == route.key]).delete()


def share_element(step: Step, url: str, seen: snapshots.Fingerprint | None, found: Route | None) -> None:
    """Let a step of a branch's own test use the library's element for its control, and so that element's heals.

    Only the step changes. Moving, merging and naming elements is left to runs of the main branch.
    """
    old = step.element
    if old is None or not step.scenario.feature.branch or old.heals.exists() or old.selectors_by_hand:
        return
    pages = PageObject.objects.of(step.project).filter(origin=origin(url), pattern=url_pattern(url)).exclude(pattern="")
    twin = next((find_twin(old, page, seen, found) for page in pages), None)
    if twin and twin != old:
        reassign(old.steps.filter(pk=step.pk), old, twin)
        step.element = twin
