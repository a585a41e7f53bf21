"""What a person may change in the library. Every row keeps its identity, and so its history."""

from django.db import transaction

from components.models import Element, PageObject, Selector
from components.naming import NOUNS
from components.selectors import add_last, replace_fallbacks
from engine.model.plans import Route
from projects.audit import audit
from projects.errors import Refused
from recordings.formats.parsed import Unreadable
from recordings.formats.typed_locator import read_locator

MAX_NAME = 180
FROM_A_HEAL = "An approved heal gave this locator. To take it away, roll that heal back."


def clean_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME or not name.isprintable():
        raise Refused(f"A name has 1 to {MAX_NAME} characters, all of them printable.")
    return name


def nouns_for(element: Element) -> list[str]:
    return sorted({*NOUNS.values(), "element", "text", element.noun})


@transaction.atomic
def rename_element(element: Element, name: str, noun: str, actor: str) -> None:
    element.project.lock()
    name, before, page = clean_name(name), str(element), element.page
    if noun not in nouns_for(element):
        raise Refused(f"An element is one of these kinds: {', '.join(nouns_for(element))}.")
    seen_together = [page, *page.components.all(), *page.hosts.all()]
    others = Element.objects.of(element.project).filter(page__in=seen_together, noun=noun).exclude(pk=element.pk)
    if (name, noun) != (element.name, element.noun) and (clash := others.filter(name__iexact=name).first()):
        raise Refused(f'{clash.page} already has the "{clash.name}" {noun}. Choose another name.')
    element.name, element.noun, element.name_is_guess, element.named_by_hand = name, noun, False, True
    element.save(update_fields=["name", "noun", "name_is_guess", "named_by_hand"])
    audit(element.project, actor, "element.renamed", element, before, str(element))


@transaction.atomic
def rename_page(page: PageObject, name: str, actor: str) -> None:
    page.project.lock()
    name, before = clean_name(name), page.name
    if not any(character.isalnum() for character in name):
        raise Refused("A page's name needs a letter or a digit, because its class is named after it.")
    if PageObject.objects.of(page.project).filter(name__iexact=name).exclude(pk=page.pk).exists():
        raise Refused(f'There is already a page called "{name}". Steps tell elements apart by their pages’ names.')
    page.name, page.named_by_hand = name, True
    page.save(update_fields=["name", "named_by_hand"])
    audit(page.project, actor, "page.renamed", page, before, name)


def typed_route(text: str) -> Route:
    try:
        return Route(locator=read_locator(text))
    except Unreadable as error:
        raise Refused(error.message) from None


@transaction.atomic
def add_selector(element: Element, route: Route, actor: str) -> None:
    """Trust the route, which may have been a fallback, after those that the element has."""
    element.project.lock()
    _refuse_twin(element, route)
    add_last(element, route, Selector.Source.TYPED)
    _record(element, actor, "selector.added", None, str(route))


@transaction.atomic
def replace_selector(selector: Selector, route: Route, actor: str) -> None:
    """What runs saw by the old route goes with it, since the person may mean another control."""
    element, trusted = selector.element, _trusted_with(selector)
    if route.key == selector.key:
        return
    if selector.source == Selector.Source.APPROVED:
        raise Refused(FROM_A_HEAL)
    _refuse_twin(element, route)
    if selector == trusted[0]:
        replace_fallbacks(element, [])
    new = add_last(element, route, Selector.Source.TYPED)
    new.position = selector.position
    new.save(update_fields=["position"])
    _record(element, actor, "selector.edited", str(selector), str(route))
    selector.delete()


@transaction.atomic
def remove_selector(selector: Selector, actor: str) -> None:
    if selector.source == Selector.Source.APPROVED:
        raise Refused(FROM_A_HEAL)
    if selector.is_trusted and is_last_resort(selector, _trusted_with(selector)):
        raise Refused("An element needs a trusted locator that no rollback can take away. Add another one first.")
    _record(selector.element, actor, "selector.removed", str(selector), None)
    selector.delete()


def is_last_resort(selector: Selector, selectors: list[Selector]) -> bool:
    return [each for each in selectors if each.is_trusted and each.source != Selector.Source.APPROVED] == [selector]


@transaction.atomic
def move_selector(selector: Selector, places: int, actor: str) -> None:
    trusted = _trusted_with(selector)
    before, old = [str(each) for each in trusted], trusted.index(selector)
    if not 0 <= old + places < len(trusted):
        raise Refused(f"That locator is already the {'first' if places < 0 else 'last'} that a run tries.")
    trusted.insert(old + places, trusted.pop(old))
    for position, each in enumerate(trusted):
        each.position = position
    Selector.objects.of(selector.project).bulk_update(trusted, ["position"])
    _record(selector.element, actor, "selector.moved", before, [str(each) for each in trusted])


def _record(element: Element, actor: str, action: str, before: object, after: object) -> None:
    """Log a change to the element's selectors, which from then on no run merges away."""
    Element.objects.of(element.project).filter(pk=element.pk).update(selectors_by_hand=True)
    audit(element.project, actor, action, element, before, after)


def _trusted_with(selector: Selector) -> list[Selector]:
    selector.project.lock()
    trusted = list(selector.element.selectors.filter(source__in=Selector.TRUSTED))
    if selector not in trusted:
        raise Refused("That is not one of the element’s trusted locators.")
    return trusted


def _refuse_twin(element: Element, route: Route) -> None:
    if element.selectors.filter(key=route.key, source__in=Selector.TRUSTED).exists():
        raise Refused(f"The {element} already has that locator.")
