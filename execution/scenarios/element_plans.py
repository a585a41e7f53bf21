"""Works out the ways by which a step may find its element, and what reviewers have decided about it."""

from collections.abc import Sequence

from bdd.branch_learning import fingerprints_on
from bdd.models import BranchFingerprint, Fingerprint, Step
from components.models import Element, Selector
from components.selectors import build_selector
from engine.actions.checks import checks_absence
from engine.locate.discovery.usage import is_always_described, is_claim
from engine.model import snapshots
from engine.model.plans import KnownRoute, PlannedStep, Route, RouteSource
from healing.drift import WARN_BELOW
from healing.models import Heal

Source = Selector.Source


def plan_element(step: Step, own: Sequence[Fingerprint], branch: str) -> PlannedStep:
    """Plan a step that has an element. `own` are the step's fingerprints on the main branch, the latest first.

    What another branch has learnt and had approved is laid over the main branch's.
    """
    element = step.element
    assert element is not None
    heals, learnt = _heals_on(element, branch), fingerprints_on(step, branch)
    selectors = _selectors_on(element, [heal for heal in heals if heal.branch], learnt)
    primary, keys = selectors[0], {each.pk: each.key for each in element.selectors.all()}
    of_main = {keys.get(row.selector_id): row.fingerprint for row in own}
    of_branch = {row.route.key: row.fingerprint for row in learnt}
    # Drift is measured on the main branch alone, so another has no first snapshot to wait for.
    matches = dict.fromkeys((*of_main, *of_branch) if branch else (), 1.0)
    matches |= {keys.get(row.selector_id): row.match for row in own if row.baseline and step.placed}
    latest = next(iter((*of_branch.values(), *of_main.values())), None) or _seen_by_another_step(element, branch)
    # Until this step has passed by an approved locator, what the reviewer saw says what that should find.
    reviewed = {
        heal.key if heal.branch else keys.get(heal.selector_id or 0): heal.new_element
        for heal in heals
        if heal.status == Heal.Status.APPROVED
    }
    healed = primary.source == Source.APPROVED
    trusted = [each for each in selectors if each.is_trusted]
    described, stored = _ways(step, trusted, is_placed=step.placed or bool(learnt))
    own_key = _own_key(step, trusted)
    known = [
        KnownRoute(
            each.route,
            of_branch.get(each.key) or of_main.get(each.key) or reviewed.get(each.key),
            source=_source(each, own_key),
            superseded=healed and each is not primary,
            match=matches.get(each.key),
        )
        for each in (*described, *stored)
    ]
    typed = next((heal.new_route for heal in heals if heal.awaits_match and heal.branch == branch), None)
    if typed and not described:
        known = [KnownRoute(typed, source="added"), *known]
    elif latest and primary.key not in of_branch and _is_untried(primary):
        typed = primary.route
    return PlannedStep(
        step.step,
        known=tuple(known),
        fingerprint=latest,
        fallbacks=tuple(each.route.locator for each in selectors if not each.is_trusted),
        pending=tuple(heal.new_route for heal in heals if heal.status == Heal.Status.PENDING and not heal.is_proposal),
        rejected=tuple(
            KnownRoute(heal.new_route, heal.new_element) for heal in heals if heal.status == Heal.Status.REJECTED
        ),
        untried=typed,
        former_name=_former_name(own[0]) if own else "",
        readings=tuple(each.route.locator for each in described),
        descriptions=tuple(each.route.locator for each in trusted if each.source == Source.DESCRIBED),
    )


def _heals_on(element: Element, branch: str) -> list[Heal]:
    """Return the branch's own heals, and the main branch's for the routes that it has not had approved."""
    heals = [heal for heal in element.heals.all() if heal.holds_on(branch)]
    approved = {heal.key for heal in heals if heal.branch and heal.status == Heal.Status.APPROVED}
    return [heal for heal in heals if heal.branch or heal.key not in approved]


def _selectors_on(element: Element, heals: Sequence[Heal], learnt: Sequence[BranchFingerprint]) -> list[Selector]:
    """Return the element's selectors, after unsaved ones for what a branch has had approved or has discovered."""
    approved = [heal for heal in heals if heal.status == Heal.Status.APPROVED]
    approved.sort(key=lambda heal: heal.decided_at or heal.created_at, reverse=True)
    stored = list(element.selectors.all())
    trusted = {each.key: each for each in stored if each.is_trusted}
    added = [(heal.new_route, Source.APPROVED) for heal in approved]
    added += [(row.route, Source.DISCOVERED) for row in learnt if row.is_discovered and row.route.key not in trusted]
    first = [trusted.get(route.key) or build_selector(element, route, source, 0) for route, source in added]
    by_key: dict[str, Selector] = {}
    for each in (*first, *stored):
        by_key.setdefault(each.key, each)
    return list(by_key.values())


def _seen_by_another_step(element: Element, branch: str) -> snapshots.Fingerprint | None:
    on_branch = BranchFingerprint.objects.of(element.project).filter(step__element=element, branch=branch)
    on_main = Fingerprint.objects.of(element.project).filter(selector__element=element)
    row = (on_branch.first() if branch else None) or on_main.first()
    return row.fingerprint if row else None


def _former_name(row: Fingerprint) -> str:
    """Return a drifted control's first name, if it has another now. A heal to those words would build on a change."""
    first, now = row.baseline, row.data["look"]
    is_renamed = row.match < WARN_BELOW and first.get("can") and first.get("name") != now.get("name")
    return str(first.get("name", "")) if is_renamed else ""


def _is_untried(selector: Selector) -> bool:
    return selector.source == Source.TYPED and not selector.fingerprints.exists()


def _own_key(step: Step, trusted: Sequence[Selector]) -> str | None:
    """Return the key of the recorded locator that the step's own tool would try first."""
    assert step.element is not None
    keys = [each.key for each in trusted if _was_recorded(each)]
    recorded = step.action.step.target if step.element.merged and step.action else None
    if recorded and recorded.locators and (key := Route(locator=recorded.locators[0]).key) in keys:
        return key
    return next(iter(keys), None)


def _was_recorded(selector: Selector) -> bool:
    """A fix marks an element's recorded selectors as typed. A recorder's are still known by their implied position."""
    locator = selector.route.locator
    return selector.source == Source.RECORDED or (selector.source == Source.TYPED and locator != locator.as_written)


def _source(selector: Selector, own_key: str | None) -> RouteSource:
    if selector.source in (Source.APPROVED, Source.DISCOVERED):
        return "added"
    return "alternative" if _was_recorded(selector) and selector.key != own_key else "own"


def _ways(step: Step, trusted: list[Selector], *, is_placed: bool) -> tuple[list[Selector], list[Selector]]:
    """Return the descriptions and the locators that the step goes by.

    A description serves until the step has passed and its element has a locator. It always serves where it is itself
    the claim, and, unless a reviewer has approved a locator, where a stored one could come to mean something else.
    """
    described = [each for each in trusted if each.source == Source.DESCRIBED]
    stored = [each for each in trusted if each.source != Source.DESCRIBED]
    sources = {each.source for each in stored}
    if not described or sources & {Source.RECORDED, Source.TYPED}:
        return [], stored
    readings, is_approved = [each.route.locator for each in described], Source.APPROVED in sources
    if is_claim(step.step, readings) or (is_always_described(step.step, readings) and not is_approved):
        return described, []
    if not stored or checks_absence(step.step) or not (is_placed or is_approved):
        return described, stored
    return [], stored
