"""Finds, merges and splits elements, so that each control of each page is in the library once."""

import hashlib

from django.db.models import Q

from components.models import Element, PageObject, Selector
from components.naming import name_from_locator, name_from_look, unused
from components.selectors import add_recorded
from engine.fragility import quoted_text
from engine.locators import Locator
from engine.looks import Fingerprint, Look
from projects.models import Project
from recordings.models import RecordedAction


def element_on(page: PageObject, locators: tuple[Locator, ...], action: str) -> Element:
    """Return the page's element that was recorded with this locator, adding it if there is none."""
    if element := page.elements.filter(recorded_key=locators[0].key).first():
        return element
    name, noun, is_guess = name_from_locator(locators[0], action)
    element = Element(project=page.project, page=page, noun=noun, name_is_guess=is_guess, recorded_key=locators[0].key)
    _save_as(element, name)
    add_recorded(element, locators)
    return element


def settle(
    element: Element, action: RecordedAction, page: PageObject, seen: Fingerprint | None, *, has_history: bool
) -> Element:
    """A run saw `action` use `element` on `page`. Return the element that the action belongs to from now on.

    That is an element already there (a merge), this one moved, or a copy if other actions may mean another (a split).
    An element with heals of its own is never merged away, because they would go with it.
    """
    identity = _identity(element, seen.look if seen else None)
    twins = page.elements.filter(recorded_key=element.recorded_key)
    if identity:
        twins = twins.filter(Q(identity=identity) | Q(identity=""))
    settled = twins.filter(pk=element.pk).first() or (None if has_history else twins.first())
    if settled is None:
        shared = element.actions.exclude(pk=action.pk).exists()
        stays = not shared or (has_history and element.page.is_provisional)
        settled = element if stays else _copy(element)
        settled.page, settled.identity = page, ""
    settled.identity = settled.identity or identity
    name = settled.name
    if seen:
        better = name_from_look(seen, action.data["action"])
        if settled.name_is_guess and not better.is_guess:
            name, settled.noun, settled.name_is_guess = better
        elif settled.noun in ("element", "text") and seen.look.can:
            settled.noun = better.noun
    _save_as(settled, name)
    action.elements.set([settled])
    return settled


def prune(project: Project) -> None:
    """Drop elements that nothing uses, and pages with neither elements nor a way in."""
    Element.objects.of(project).filter(actions=None, steps=None).delete()
    empty = PageObject.objects.of(project).filter(elements=None)
    empty.filter(Q(pattern="") | Q(entrances=None)).delete()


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


def _save_as(element: Element, name: str) -> None:
    namesakes = element.page.elements.filter(name__startswith=name, noun=element.noun).exclude(pk=element.pk)
    element.name = unused(name, set(namesakes.values_list("name", flat=True)))
    element.save()
