"""Gathers a project's uses of locators, each with the heal that it should follow."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from django.db.models import Q

from components.models import LocatorSource
from engine.model.sources import LocatorUse
from healing.models import Heal
from healing.patches.planning import HealedUse, PatchPlan
from projects.models import Project

PLAIN_PATH = re.compile(r"[\w ./-]+", re.ASCII)
"""It stands in JSON as it is, so that a query can look for it."""

Heals = Mapping[int, list[Heal]]
"""The heals of each element, in the order in which they took effect."""


def approved_heals(project: Project, branch: str = "") -> Heals:
    """Return the approved locator heals that hold on the branch. One whose selector was since removed does not."""
    holding = Q(branch="", selector__isnull=False) | (Q(branch=branch) & ~Q(branch=""))
    heals = Heal.objects.of(project).filter(holding, kind=Heal.Kind.LOCATOR, status=Heal.Status.APPROVED)
    by_element = defaultdict(list)
    for heal in heals.order_by("branch", "decided_at", "pk").only("element", "old_data", "new_data"):
        by_element[heal.element_id or 0].append(heal)
    return by_element


def with_heal(use: LocatorUse, test: str, heals: list[Heal]) -> HealedUse:
    """Give the use its element's latest heal, if its locator is one that a heal replaced.

    Tests may reach one element by different locators, and the others may well work.
    """
    if use.locator.as_written not in (heal.old_route.locator.as_written for heal in heals):
        return HealedUse(use=use, test=test)
    return HealedUse(use=use, test=test, heal=heals[-1].pk, route=heals[-1].new_route)


def suite_uses(project: Project, branch: str = "") -> list[HealedUse]:
    """Return what `pacts heals patch` works from. It is empty if no approved heal is of a suite's element."""
    heals = approved_heals(project, branch)
    if not LocatorSource.objects.of(project).filter(element__in=heals).exists():
        return []
    return [with_heal(row.use, row.test, heals.get(row.element_id, [])) for row in _sources(project, branch)]


def plan_for(heal: Heal) -> PatchPlan | None:
    """Plan the patch of one heal, as if it and the others that wait with it on the same lines were approved."""
    if not heal.element or not heal.element.sources.exists():
        return None
    own = [row.use for row in heal.element.sources.filter(branch__in=("", heal.branch))]
    paths = {site.path for use in own for site in (*use.built, use.used) if site}
    in_those_files = Q(*(("data__icontains", path.rpartition("/")[2]) for path in paths), _connector=Q.OR)
    rows = _sources(heal.project, heal.branch, in_those_files if all(map(PLAIN_PATH.fullmatch, paths)) else Q())
    heals = {**approved_heals(heal.project, heal.branch)}
    waiting = Heal.objects.of(heal.project).filter(status=Heal.Status.PENDING, is_proposal=False, branch=heal.branch)
    for each in (*waiting.exclude(element=None).only("element", "old_data", "new_data"), heal):
        heals[each.element_id or 0] = [*heals.get(each.element_id or 0, []), each]
    return PatchPlan([with_heal(row.use, row.test, heals.get(row.element_id, [])) for row in rows], about=heal.pk)


def _sources(project: Project, branch: str, *conditions: Q) -> Iterable[LocatorSource]:
    """Return the branch's own rows, and the main branch's for the tests that it has not run."""
    rows = LocatorSource.objects.of(project)
    own = rows.filter(branch=branch)
    return rows.filter(*conditions, Q(branch=branch) | (Q(branch="") & ~Q(test__in=own.values("test"))))
