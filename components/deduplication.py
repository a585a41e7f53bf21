"""Gives each recorded action an element of the library, sharing those that other recordings already use."""

from dataclasses import dataclass

from components.library import element_on
from components.models import Element, PageObject
from components.pages import page_after, page_at
from engine.actions import may_navigate
from engine.addresses import origin
from engine.steps import Step
from recordings.models import RecordedTest, Recording


@dataclass
class Whereabouts:
    """Where a tab is: on a known page, or wherever using an element led."""

    page: PageObject | None = None
    after: Element | None = None


def deduplicate(recording: Recording) -> None:
    for test in recording.tests.all():
        _follow(test)


def _follow(test: RecordedTest) -> None:
    tabs: dict[str, Whereabouts] = {}
    last: Element | None = None
    for action in test.actions.prefetch_related("elements__page"):
        step = action.step
        here = tabs.setdefault(step.tab, Whereabouts())
        if step.target:
            last = next(iter(action.elements.all()), None)
            if last is None:
                last = element_on(here.page or page_after(test.project, here.after), step.target.locators, step.action)
                action.elements.add(last)
            here.page = last.page
        if address := _stated_address(step):
            here.page = page_at(test.project, address, test.origin)
        elif may_navigate(step):
            tabs[step.tab] = Whereabouts(after=last if step.target else None)


def _stated_address(step: Step) -> str:
    if step.action not in ("goto", "wait_for_url", "to_have_url") or step.negated:
        return ""
    address = step.values[0]
    literal = isinstance(address, str) and "*" not in address and (origin(address) or address.startswith("/"))
    return str(address) if literal and not str(address).startswith("//") else ""
