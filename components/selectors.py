"""An element's ordered selectors."""

from collections.abc import Iterable

from django.db.models import F

from components.models import Element, Selector
from engine.model.fragility import fragility, kind_of
from engine.model.locators import ByRole, ByText, Locator, Part
from engine.model.plans import Route

FALLBACKS_START = 1000
FIELD_ROLES = ("textbox", "searchbox", "spinbutton", "combobox", "checkbox", "radio", "slider", "switch", "listbox")


def build_selector(element: Element, route: Route, source: Selector.Source, position: int) -> Selector:
    return Selector(
        project_id=element.project_id,
        element=element,
        position=position,
        source=source,
        key=route.key,
        data=route.dump(),
        kind=kind_of(route.locator),
        fragility=fragility(route.locator),
    )


def add_first(element: Element, locators: Iterable[Locator]) -> None:
    Selector.objects.of(element.project).bulk_create(first_selectors(element, locators))


def first_selectors(element: Element, locators: Iterable[Locator]) -> list[Selector]:
    recorded = list(dict.fromkeys(locators))
    origin = Selector.Source.DESCRIBED if recorded[0].is_described else Selector.Source.RECORDED
    derived = [locator for locator in _rephrasings(recorded[0]) if locator not in recorded]
    return [
        build_selector(element, Route(locator=locator), source, start + offset)
        for locators, source, start in (
            (recorded, origin, 0),
            (derived, Selector.Source.DERIVED, FALLBACKS_START),
        )
        for offset, locator in enumerate(locators)
    ]


def next_position(element: Element) -> int:
    """Return the position after that of its last trusted selector."""
    last = element.selectors.filter(source__in=Selector.TRUSTED).last()
    return last.position + 1 if last else 0


def make_room_for(element: Element, key: str) -> Selector | None:
    """Delete the element's fallback with this key. Return its trusted selector with that key, if it has one."""
    element.selectors.filter(key=key).exclude(source__in=Selector.TRUSTED).delete()
    return element.selectors.filter(key=key).first()


def add_last(element: Element, route: Route, source: Selector.Source) -> Selector:
    """Trust `route` too, after the selectors that the element already has."""
    selector = make_room_for(element, route.key) or build_selector(element, route, source, next_position(element))
    selector.save()
    return selector


def replace_fallbacks(element: Element, locators: Iterable[Locator]) -> None:
    """Put locators that were just seen to match the element in place of its older fallbacks."""
    element.selectors.exclude(source__in=Selector.TRUSTED).delete()
    trusted = set(element.selectors.values_list("key", flat=True))
    routes = [route for locator in dict.fromkeys(locators) if (route := Route(locator=locator)).key not in trusted]
    Selector.objects.of(element.project).bulk_create(
        build_selector(element, route, Selector.Source.OBSERVED, FALLBACKS_START + offset)
        for offset, route in enumerate(routes)
    )


def promote(element: Element, route: Route) -> Selector:
    """Make `route` the first choice. Earlier ones stay, for environments that still run the older version."""
    first = element.selectors.values_list("position", flat=True)[0]
    selector = make_room_for(element, route.key) or build_selector(element, route, Selector.Source.APPROVED, 0)
    selector.position = first - 1
    selector.save()
    return selector


def keep_discovered(element: Element, route: Route) -> None:
    """Trust what discovery found, before the description that it was found by."""
    if element.selectors.filter(key=route.key, source__in=Selector.TRUSTED).exists():
        return
    element.selectors.filter(key=route.key).delete()
    if not element.merged and not element.page.region:
        element.selectors.filter(source=Selector.Source.DISCOVERED).delete()
    descriptions = element.selectors.filter(source=Selector.Source.DESCRIBED)
    position = descriptions.values_list("position", flat=True).first() or 0
    element.selectors.filter(source__in=Selector.TRUSTED, position__gte=position).update(position=F("position") + 1)
    build_selector(element, route, Selector.Source.DISCOVERED, position).save()


def _rephrasings(locator: Locator) -> list[Locator]:
    """Return other ways to ask for the same words, which is all that can be known before a run."""
    *scope, last = locator.parts
    others: list[Part] = []
    if isinstance(last, ByRole) and last.name is not None:
        if last.role in FIELD_ROLES:
            others.append(ByText(kind="label", text=last.name))
        if last.role in FIELD_ROLES[:2]:
            others.append(ByText(kind="placeholder", text=last.name))
        if last.role not in FIELD_ROLES:
            others += [
                ByText(kind="label", text=last.name, exact=True),
                ByText(kind="text", text=last.name, exact=True),
            ]
    elif isinstance(last, ByText) and last.kind in ("label", "placeholder"):
        others.append(ByText(kind="placeholder" if last.kind == "label" else "label", text=last.text))
    return [Locator(parts=(*scope, other)) for other in others]
