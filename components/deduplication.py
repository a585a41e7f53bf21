"""Gives each step of a test an element of the library, sharing those that other tests already use."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.template.defaultfilters import pluralize

from components.descriptions import element_called
from components.library import elements_by_action
from components.logins import LONGEST, login_page
from components.lookup import PageElements, Unnamed, as_a_field, save_selectors
from components.models import Element, PageObject, Selector
from components.naming import noun_by_use
from components.pages import page_after, page_at
from engine.actions import ACTIONS, may_navigate
from engine.model.steps import Step
from engine.network.addresses import origin
from projects.models import Project
from recordings.models import RecordedAction, Recording
from recordings.pipeline import log

FIELDS = ("field", "list", "checkbox", "switch")


@dataclass
class TabLocation:
    """Where a tab is: on a known page, at an address, or wherever using an element led."""

    page: PageObject | None = None
    address: str = ""
    after: Element | None = None
    last: Element | None = None


class ElementResolver:
    """Finds the element of each step of one test, keeping track of the page that each tab is on."""

    def __init__(self, project: Project, start: str, unnamed: Unnamed | None = None) -> None:
        self.project, self.start = project, start
        self._unnamed = {} if unnamed is None else unnamed
        self._by_page: dict[PageObject, PageElements] = {}
        self._current_page: PageElements | None = None
        self._unsaved: list[Selector] = []
        self._previous: Step | None = None
        self._used: Element | None = None
        """The previous step's element."""
        self._tabs: dict[str, TabLocation] = {}

    def resolve(self, step: Step, element: Element | None = None) -> Element | None:
        """Return the step's element, which is `element` if it already has one."""
        return self.resolve_all([step], [element])[0]

    def resolve_all(self, steps: Sequence[Step], known: Sequence[Element | None]) -> list[Element | None]:
        """Return each step's element, which is the `known` one where there is one."""
        found = [self._resolve(step, known[n], steps[n + 1 : n + LONGEST]) for n, step in enumerate(steps)]
        save_selectors(self._unsaved)
        return found

    def _resolve(self, step: Step, element: Element | None, coming: Sequence[Step]) -> Element | None:
        """Return the step's element, and note where the step leaves its tab."""
        here = self._tabs.setdefault(step.tab, TabLocation())
        previous, self._previous = self._previous, step
        if previous and self._used and _goes_on_with(previous, step):
            element = element or as_a_field(self._used, step.action)
            here.page = here.page if self._used.page.region else self._used.page
        if step.target and element is None:
            if step.target.locators:
                if here.address and here.page is None:
                    here.page = login_page(self.project, here.address, self.start, [step, *coming])
                element = self._elements_of(self._page(here)).element_for(step, _before_leaving(step, coming))
            else:
                element = element_called(step.target, self._page(here))
        self._used, here.last = element, element or here.last
        if element and here.page and here.page.pk == element.page_id:
            element.page, element.project = here.page, self.project
        elif element and not element.page.region:
            here.page = element.page
        if address := _stated_address(step):
            self._tabs[step.tab] = TabLocation(address=address)
        elif may_navigate(step) and not _is_click_on_field(step, element):
            has_source = element is not None or step.action == "keyboard_press"
            self._tabs[step.tab] = TabLocation(after=here.last if has_source else None)
        return element

    def _elements_of(self, page: PageObject) -> PageElements:
        if page not in self._by_page:
            self._by_page[page] = PageElements(page, self._unsaved, self._unnamed)
        if self._current_page and self._current_page.page != page:
            self._current_page.leave()
        self._current_page = self._by_page[page]
        return self._current_page

    def _page(self, here: TabLocation) -> PageObject:
        """Return the page that the tab is on, adding it if it is new."""
        if here.page is None:
            at = here.address
            here.page = page_at(self.project, at, self.start) if at else page_after(self.project, here.after)
        here.page.project = self.project
        return here.page


def deduplicate(recording: Recording) -> None:
    """Link each of the recording's actions to an element, adding those that the library lacks."""
    project = recording.project
    newest = Element.objects.of(project).order_by("-pk").values_list("pk", flat=True).first() or 0
    used: dict[RecordedAction, Element] = {}
    unnamed: Unnamed = {}
    links = []
    for test in recording.tests.all():
        test.project = project
        actions, known = list(test.actions.filter(superseded=False)), elements_by_action(test)
        found = ElementResolver(project, test.origin, unnamed).resolve_all(
            [each.step for each in actions], [known.get(a.pk) for a in actions]
        )
        for action, element in zip(actions, found, strict=True):
            if element:
                used[action] = element
            if element and action.pk not in known:
                links.append(Element.actions.through(element_id=element.pk, recordedaction_id=action.pk))
    Element.actions.through.objects.bulk_create(links)
    elements = set(used.values())
    old = sum(element.pk <= newest for element in elements)
    log(recording, f"Found {len(elements)} element{pluralize(elements)}. The library already had {old} of them.")


def _is_click_on_field(step: Step, element: Element | None) -> bool:
    """Such a click is not expected to leave the page."""
    return step.action == "click" and element is not None and element.noun in FIELDS


def _before_leaving(step: Step, coming: Sequence[Step]) -> Sequence[Step]:
    """Return those of the coming steps that are likely to be on the same page."""
    for index, (each, following) in enumerate(pairwise([step, *coming])):
        if may_navigate(each) and each.target != following.target:
            return coming[:index]
    return coming


def _goes_on_with(click: Step, step: Step) -> bool:
    """Whether the step gives input to the element that was just clicked, so that the click only focused it."""
    same = (click.target, click.tab) == (step.target, step.tab)
    return click.action == "click" and same and bool(noun_by_use(step.action)) and not ACTIONS[step.action].is_check


def _stated_address(step: Step) -> str:
    """Return the address that the step opens or expects, if it states it in full."""
    if step.action not in ("goto", "wait_for_url", "to_have_url") or step.negated:
        return ""
    address = step.values[0]
    if not isinstance(address, str) or "*" in address or address.startswith("//"):
        return ""
    return address if origin(address) or address.startswith("/") else ""
