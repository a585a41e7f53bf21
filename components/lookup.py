"""Looks up a page's elements by the locators of a recording, and adds those that the page lacks."""

from collections.abc import Sequence
from functools import lru_cache

from django.db.models import Q

from components.library import elements_on, save_as
from components.models import Element, PageObject, Selector
from components.naming import UNNAMED, name_from_locators, noun_by_use, unused
from components.selectors import FIELD_ROLES, add_last, first_selectors
from engine.actions.checks import claims_by_locator
from engine.model.locators import ByRole, ByText, Locator, Part, chain
from engine.model.plans import Route
from engine.model.steps import Step

Unnamed = dict[str, dict[str, str]]
"""What a recording's elements without a name are called, by noun and locator key.

They are numbered through the recording, so that no step needs a page to tell them apart.
"""


class PageElements:
    """One page's elements, as far as a test has asked for them. A page may have thousands of others."""

    def __init__(self, page: PageObject, unsaved: list[Selector], unnamed: Unnamed) -> None:
        """The selectors of new elements wait in `unsaved`, so that `save_selectors` can insert many at once."""
        self.page, self._is_new, self._unsaved, self._unnamed = page, page.is_new, unsaved, unnamed
        self._stored = None if self._is_new else elements_on(page)
        self._elements: list[Element] = []
        self._fetched: set[Locator] = set()

    def leave(self) -> None:
        """Forget what was fetched, since an element of a shared component may change on another page."""
        self._fetched = set()

    def element_for(self, step: Step, coming: Sequence[Step] = ()) -> Element:
        """Return the step's element, adding it if it is new. Those of the `coming` steps are fetched along with it."""
        assert step.target is not None
        locator = step.target.locators[0]
        key = key_of(locator)
        if self._stored is not None and locator not in self._fetched:
            self._fetched = {
                each.target.locators[0] for each in (step, *coming) if each.target and each.target.locators
            }
            keys = [key for each in self._fetched for key in (key_of(each), *other_keys(each))]
            self._elements = list(self._stored.filter(Q(recorded_key__in=keys) | Q(merged=True)))
        element = next((each for each in self._elements if each.recorded_key == key and not each.merged), None)
        if element is None and not claims_by_locator(step):
            element = self._merged_with(key) or self._same_field(locator)
        return element or self._add(step.target.locators, key, step.action)

    def _merged_with(self, key: str) -> Element | None:
        merged = (element for element in self._elements if element.merged)
        return next((each for each in merged if each.selectors.filter(key=key, source__in=Selector.TRUSTED)), None)

    def _same_field(self, locator: Locator) -> Element | None:
        keys = other_keys(locator) if self._elements else ()
        element = next((each for each in self._elements if each.recorded_key in keys), None)
        if element is None or any(claims_by_locator(action.step) for action in element.actions.all()):
            return None
        save_selectors(self._unsaved)
        add_last(element, Route(locator=locator), Selector.Source.RECORDED)
        element.merged = True
        element.save(update_fields=["merged"])
        return element

    def _add(self, locators: tuple[Locator, ...], key: str, action: str) -> Element:
        name, noun, is_guess = name_from_locators(locators, action)
        if name == UNNAMED and is_guess:
            given = self._unnamed.setdefault(noun, {})
            name = given.setdefault(key, f"{UNNAMED} {len(given) + 1}" if given else UNNAMED)
        element = Element(
            project=self.page.project, page=self.page, noun=noun, name_is_guess=is_guess, recorded_key=key
        )
        if self._is_new:
            element.name = unused(name, [each.name for each in self._elements if each.noun == noun])
            element.save()
        else:
            save_as(element, name)
        self._unsaved += first_selectors(element, locators)
        self._elements.append(element)
        return element


def save_selectors(unsaved: list[Selector]) -> None:
    Selector.unscoped.bulk_create(unsaved)
    unsaved.clear()


@lru_cache(maxsize=4096)
def key_of(locator: Locator) -> str:
    return locator.key


@lru_cache(maxsize=4096)
def other_keys(locator: Locator) -> list[str]:
    """Return the keys of the other ways to ask for the same field: by its label instead of its role, or the reverse."""
    *scope, last = locator.parts
    ways: list[Part] = []
    if isinstance(last, ByRole) and last.role in FIELD_ROLES and last.name is not None:
        ways = [ByText(kind="label", text=last.name, exact=last.exact)]
    elif isinstance(last, ByText) and last.kind == "label":
        ways = [ByRole(kind="role", role=role, name=last.text, exact=last.exact) for role in FIELD_ROLES]
    return [chain(*scope, way).key for way in ways]


def as_a_field(element: Element, action: str) -> Element:
    """Give an element that was named for a click the noun that this action implies."""
    if element.noun in ("text", "element") and not element.named_by_hand:
        element.noun = noun_by_use(action)
        save_as(element, element.name)
    return element
