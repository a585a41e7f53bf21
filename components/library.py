"""Moves, merges and splits elements, so that each control of each page is in the library once."""

import hashlib
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from components.models import Element, PageObject, Selector
from components.naming import name_from_snapshot, unused
from engine.model.fragility import quoted_text
from engine.model.plans import Route
from engine.model.snapshots import ElementSnapshot, Fingerprint
from projects.models import Project
from recordings.models import RecordedTest


class Use(NamedTuple):
    """Whether other steps use an element that a step is about to move, and whether it has heals."""

    shared: bool
    has_history: bool


def elements_on(page: PageObject) -> QuerySet[Element]:
    """Return the page's own elements, and those of its shared components."""
    if page.is_provisional:
        return page.elements.all()
    hosted = PageObject.hosts.through.objects.filter(to_pageobject=page.pk).values_list("from_pageobject", flat=True)
    return Element.objects.of(page.project).filter(page__in=[page.pk, *hosted])


def elements_by_action(test: RecordedTest) -> dict[int, Element]:
    """Return the element of each of the test's actions that has one, with its page."""
    used = Element.objects.of(test.project).filter(actions__test=test).annotate(action_id=F("actions"))
    elements: dict[int, Element] = {}
    return {each.action_id: elements.setdefault(each.pk, each) for each in used.select_related("page").reverse()}


def settle(
    element: Element, page: PageObject, seen: Fingerprint | None, action: str, *, use: Use, found: Route | None = None
) -> Element:
    """Return the element that a step belongs to from now on, after a run saw its `action` use `element` on `page`.

    That is an element already there (a merge), this one moved, or a copy if other steps may mean another (a split).
    An element with heals of its own is never merged away, because they would go with it, nor is a person's edit.
    One description is two elements where discovery has `found` it by two routes.
    """
    if element.page.region and (seen is None or seen.snapshot.region == element.page.region):
        element.page.hosts.add(page)
        return element
    identity = found.key if found else _identity(element, seen.snapshot if seen else None)
    twins = _twins(element, page, identity)
    settled = next((twin for twin in twins if twin == element), None)
    if settled is None and not use.has_history:
        settled = next((twin for twin in twins if _keeps_edits(twin, element)), None)
    stored = _placement(settled) if settled else None
    is_leaving = not use.shared or element.page.is_provisional
    _pass_on_name(element.page, page)
    if settled is None:
        settled = element if is_leaving else _copy(element)
        settled.page, settled.identity, settled.likeness = page, "", ""
    elif is_leaving:
        take_given_name(settled, element)
    settled.identity = settled.identity or identity
    name = settled.name
    is_vague = settled.name_is_guess or settled.noun in ("element", "text")
    if seen and is_vague and not settled.named_by_hand and not is_described(settled):
        better = name_from_snapshot(seen, action)
        if settled.name_is_guess and not better.is_guess:
            name, settled.noun, settled.name_is_guess = better
        elif settled.noun in ("element", "text") and seen.snapshot.can:
            settled.noun = better.noun
    if name != settled.name or _placement(settled) != stored:
        save_as(settled, name)
    return settled


def find_twin(element: Element, page: PageObject, seen: Fingerprint | None, found: Route | None) -> Element | None:
    """Return the element of `page` that `settle` would merge this one into, without changing either."""
    identity = found.key if found else _identity(element, seen.snapshot if seen else None)
    return next((twin for twin in _twins(element, page, identity) if _keeps_edits(twin, element)), None)


def _twins(element: Element, page: PageObject, identity: str) -> list[Element]:
    same_locator = page.elements.filter(recorded_key=element.recorded_key, merged=element.merged)
    return [twin for twin in same_locator if not identity or twin.identity in (identity, "")]


def _placement(element: Element) -> tuple[object, ...]:
    """Return what `settle` may change of an element that is already on its page."""
    return element.name, element.noun, element.name_is_guess, element.named_by_hand, element.identity


def is_described(element: Element) -> bool:
    """Whether a person named it in a step. No run may then give it other words."""
    return any(selector.source == Selector.Source.DESCRIBED for selector in element.selectors.all())


def are_named_apart(one: Element, other: Element) -> bool:
    """Whether people gave them different names, so that a merge would lose one."""
    return one.named_by_hand and other.named_by_hand and str(one) != str(other)


def take_given_name(kept: Element, gone: Element) -> None:
    """If a person named the element that is merged away, the other goes by that name."""
    if gone.named_by_hand:
        kept.name, kept.noun, kept.name_is_guess, kept.named_by_hand = gone.name, gone.noun, False, True


def prune(project: Project) -> None:
    """Drop elements that nothing uses, and pages with no elements, no way in and no name from a person."""
    Element.objects.of(project).filter(actions=None, steps=None).delete()
    empty = PageObject.objects.of(project).filter(elements=None)
    empty.filter(Q(pattern="") | Q(entrances=None, components=None, named_by_hand=False)).delete()


def _keeps_edits(twin: Element, element: Element) -> bool:
    """Whether all that people made of the element would still hold if its steps used the twin."""

    def trusted(each: Element) -> list[str]:
        return [selector.key for selector in each.selectors.all() if selector.is_trusted]

    loses_selectors = element.selectors_by_hand and trusted(element) != trusted(twin)
    starts_healing = twin.healing_enabled and not element.healing_enabled
    return not (loses_selectors or starts_healing or are_named_apart(twin, element))


def _pass_on_name(provisional: PageObject, page: PageObject) -> None:
    """Give the page the name that a person gave it before a run knew its address."""
    if page == provisional or page.named_by_hand or not (provisional.is_provisional and provisional.named_by_hand):
        return
    page.name, page.named_by_hand = provisional.name, True
    taken = PageObject.objects.of(page.project).filter(name__startswith=page.name).values_list("name", flat=True)
    provisional.name, provisional.named_by_hand = unused(page.name, set(taken)), False
    for each in (provisional, page):
        each.save(update_fields=["name", "named_by_hand"])


def _identity(element: Element, snapshot: ElementSnapshot | None) -> str:
    """Say which control a locator with no words found. `.primary` can be Next on one screen and Pay on the next."""
    if snapshot is None or not snapshot.can or any(quoted_text(part) for part in element.primary.route.locator.parts):
        return ""
    return hashlib.sha256(repr((snapshot.words, snapshot.group, snapshot.record[:1])).encode()).hexdigest()[:32]


def _copy(element: Element) -> Element:
    """Store a copy of the element with its selectors."""
    copy = Element.objects.of(element.project).get(pk=element.pk)
    selectors = list(copy.selectors.all())
    copy.pk, copy.leads_to = None, None
    copy.save()
    for selector in selectors:
        selector.pk, selector.element = None, copy
    Selector.objects.of(element.project).bulk_create(selectors)
    return copy


def save_as(element: Element, name: str) -> None:
    """Save the element under this name, with a number if its page has another of that name and noun.

    A name that a person gave wins: the other element is numbered instead.
    """
    namesakes = element.page.elements.filter(name__startswith=name.rstrip("0123456789 "), noun=element.noun).order_by()
    others = {taken: key for pk, taken, key in namesakes.values_list("pk", "name", "recorded_key") if pk != element.pk}
    # One description may be two controls, such as Next on each screen of a form. Both keep the words of their steps.
    shares_name = element.pk and others.get(name) == element.recorded_key and is_described(element)
    if element.named_by_hand and name in others and not shares_name:
        rivals = namesakes.filter(name=name, named_by_hand=False).exclude(pk=element.pk)
        if (rival := rivals.first()) and not is_described(rival):
            rival.name = unused(name, others)
            rival.save(update_fields=["name"])
            del others[name]
    element.name = name if shares_name else unused(name, others)
    element.save()
