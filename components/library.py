"""Finds, merges and splits elements, so that each control of each page is in the library once."""

import hashlib
from typing import NamedTuple

from django.db.models import Q, QuerySet

from components.models import Element, PageObject, Selector
from components.naming import name_from_locator, name_from_look, unused
from components.selectors import FIELD_ROLES, add_first, add_last
from engine.actions.checks import claims_by_locator
from engine.fragility import quoted_text
from engine.locators import ByRole, ByText, Locator, Part, chain
from engine.looks import Fingerprint, Look
from engine.plans import Route
from engine.steps import Step
from projects.models import Project


class Use(NamedTuple):
    """What else hangs on an element that a step is about to move."""

    shared: bool
    has_history: bool


def element_on(page: PageObject, step: Step) -> Element:
    """Return the page's element that was recorded with the step's locator, adding it if there is none."""
    assert step.target is not None
    locators, reachable = step.target.locators, within_reach(page)
    key, is_claim = locators[0].key, claims_by_locator(step)
    if element := reachable.filter(recorded_key=key, merged=False).first():
        return element
    if not is_claim and (
        element := reachable.filter(merged=True, selectors__key=key, selectors__source__in=Selector.TRUSTED).first()
    ):
        return element
    if not is_claim and (element := _same_field(reachable, locators)):
        return element
    name, noun, is_guess = name_from_locator(locators[0], step.action)
    element = Element(project=page.project, page=page, noun=noun, name_is_guess=is_guess, recorded_key=key)
    save_as(element, name)
    add_first(element, locators, Selector.Source.RECORDED)
    return element


def _same_field(elements: QuerySet[Element], locators: tuple[Locator, ...]) -> Element | None:
    """A field's label is its name, so one recording may ask for it by the label and another by its role."""
    *scope, last = locators[0].parts
    if isinstance(last, ByRole) and last.role in FIELD_ROLES and last.name is not None:
        ways: list[Part] = [ByText(kind="label", text=last.name, exact=last.exact)]
    elif isinstance(last, ByText) and last.kind == "label":
        ways = [ByRole(kind="role", role=role, name=last.text, exact=last.exact) for role in FIELD_ROLES]
    else:
        return None
    element = elements.filter(recorded_key__in=[chain(*scope, way).key for way in ways]).first()
    if element is None or any(claims_by_locator(action.step) for action in element.actions.all()):
        return None
    add_last(element, Route(locator=locators[0]), Selector.Source.RECORDED)
    element.merged = True
    element.save(update_fields=["merged"])
    return element


def within_reach(page: PageObject) -> QuerySet[Element]:
    """Return the page's own elements, and those of its shared components."""
    return Element.objects.of(page.project).filter(page__in=[page.pk, *page.components.values_list("pk", flat=True)])


def settle(element: Element, page: PageObject, seen: Fingerprint | None, action: str, *, use: Use) -> Element:
    """A run saw `action` use `element` on `page`. Return the element that the step belongs to from now on.

    That is an element already there (a merge), this one moved, or a copy if other steps may mean another (a split).
    An element with heals of its own is never merged away, because they would go with it.
    """
    if element.page.region and (seen is None or seen.look.region == element.page.region):
        element.page.hosts.add(page)
        return element
    identity = _identity(element, seen.look if seen else None)
    twins = page.elements.filter(recorded_key=element.recorded_key, merged=element.merged)
    if identity:
        twins = twins.filter(Q(identity=identity) | Q(identity=""))
    settled = twins.filter(pk=element.pk).first() or (None if use.has_history else twins.first())
    if settled is None:
        settled = element if not use.shared or element.page.is_provisional else _copy(element)
        settled.page, settled.identity, settled.likeness = page, "", ""
    settled.identity = settled.identity or identity
    name = settled.name
    if seen:
        better = name_from_look(seen, action)
        if settled.name_is_guess and not better.is_guess:
            name, settled.noun, settled.name_is_guess = better
        elif settled.noun in ("element", "text") and seen.look.can:
            settled.noun = better.noun
    save_as(settled, name)
    return settled


def prune(project: Project) -> None:
    """Drop elements that nothing uses, and pages with neither elements nor a way in."""
    Element.objects.of(project).filter(actions=None, steps=None).delete()
    empty = PageObject.objects.of(project).filter(elements=None)
    empty.filter(Q(pattern="") | Q(entrances=None, components=None)).delete()


def _identity(element: Element, look: Look | None) -> str:
    """Say which control a locator with no words found. `.primary` can be Next on one screen and Pay on the next."""
    if look is None or not look.can or any(quoted_text(part) for part in element.primary.route.locator.parts):
        return ""
    return hashlib.sha256(repr((look.words, look.group, look.record[:1])).encode()).hexdigest()[:32]


def _copy(element: Element) -> Element:
    copy = Element.objects.of(element.project).get(pk=element.pk)
    selectors = list(copy.selectors.all())
    copy.pk, copy.leads_to = None, None
    copy.save()
    for selector in selectors:
        selector.pk, selector.element = None, copy
    Selector.objects.of(element.project).bulk_create(selectors)
    return copy


def save_as(element: Element, name: str) -> None:
    namesakes = element.page.elements.filter(name__startswith=name, noun=element.noun).exclude(pk=element.pk)
    element.name = unused(name, set(namesakes.values_list("name", flat=True)))
    element.save()
