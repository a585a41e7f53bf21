"""Mends what recorders get wrong, without recording again. Each fix is a person's edit, so no upload undoes it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Case, QuerySet, When

from bdd.conversion import store_steps
from bdd.flows import arrange
from bdd.models import Step
from bdd.sequences import is_focus_click
from components.deduplication import ElementResolver
from components.editing import clean_name, typed_route
from components.models import Element, Selector
from engine.model import steps
from engine.model.locators import ByText, Locator, chain
from projects.audit import audit
from projects.errors import Refused
from recordings.formats.advice import NO_ANSWER
from recordings.problems import waive

MOST_OFFERED = 300


class Switch(NamedTuple):
    """Makes a step another action, with the same element and values."""

    old: str
    new: str
    label: str
    outcome: str


SWITCHES = {
    switch.new: switch
    for switch in (
        Switch("fill", "set_value", "Type it key by key", "The step now types its text key by key."),
        Switch("set_value", "fill", "Enter it all at once", "The step now enters its text all at once."),
        Switch("dismiss_dialog", "accept_dialog", "Accept the dialog", "The dialog will now be accepted."),
        Switch("accept_dialog", "dismiss_dialog", "Dismiss the dialog", "The dialog will now be dismissed."),
    )
}


def switch_for(step: Step) -> Switch | None:
    # Some recorders say `set_value` of a list too, which cannot be filled.
    if step.data["action"] == "set_value" and not step.by_hand and step.element and step.element.noun != "field":
        return None
    return next((switch for switch in SWITCHES.values() if switch.old == step.data["action"]), None)


@transaction.atomic
def switch_action(step: Step, action: str, actor: str) -> Switch:
    step = _current(step)[1]
    switch = switch_for(step)
    if switch is None or switch.new != action:
        raise Refused("That step has changed since, so the fix no longer applies to it.")
    # It is no longer what a flow gave, so the flow's line must not stand for it.
    step.data = {key: value for key, value in step.data.items() if key != "flow"} | {"action": action}
    step.by_hand = not _is_as_recorded(step)
    step.save(update_fields=["data", "by_hand"])
    arrange(step.project, [step.scenario])
    if step.action and action == "accept_dialog":
        for problem in step.action.test.problems.filter(line=step.action.line, message=NO_ANSWER):
            waive(problem, actor)
    audit(step.project, actor, "step.switched", _place(step), switch.old, switch.new)
    return switch


def hover_choices(step: Step) -> QuerySet[Element]:
    """Return the elements that a hover might be over, with those of the step's own page first."""
    near = Case(When(page=step.element.page_id if step.element else 0, then=0), default=1)
    elements = Element.objects.of(step.project).exclude(pk=step.element_id or 0).select_related("page")
    return elements.order_by(near, "page__name", "name")[:MOST_OFFERED]


def hover_target(element: Element | None, text: str, locator: str) -> Element | Locator:
    if sum(map(bool, (element, text.strip(), locator.strip()))) != 1:
        raise Refused("Say what to hover over in just one way: by its text, from the library, or by a locator.")
    if text.strip():
        return chain(ByText(kind="text", text=clean_name(text)))
    return element or typed_route(locator).locator


@transaction.atomic
def add_hover(step: Step, over: Element | Locator, actor: str) -> Step:
    """Hover before the step, and before the click that only puts the caret in its field."""
    rows, step = _current(step)
    at = rows.index(step)
    at -= bool(at and is_focus_click(rows[at - 1], step))
    hover = steps.Step(action="hover", tab=step.step.tab)
    element = over if isinstance(over, Element) else _element_after(rows[:at], step, over)
    new = Step(project=step.project, data=hover.dump(), element=element, by_hand=True)
    store_steps(step.scenario, [*rows[:at], new, *rows[at:]])
    arrange(step.project, [step.scenario])
    audit(step.project, actor, "step.added", _place(new), after=str(new))
    return new


def _current(step: Step) -> tuple[list[Step], Step]:
    """Return the steps of its scenario and the step among them, as they are once nothing else can change them."""
    step.scenario.feature.require_ours()
    step.project.lock()
    rows = list(step.scenario.steps.select_related("element__page"))
    if step not in rows:
        raise Refused("That step is no longer in its scenario.")
    return rows, rows[rows.index(step)]


def _element_after(earlier: Sequence[Step], step: Step, locator: Locator) -> Element:
    """Return the element with this locator on the page that the earlier steps lead to, adding it if it is new."""
    resolver = ElementResolver(step.project, step.scenario.origin)
    for row in earlier:
        resolver.resolve(row.step, row.element)
    element = resolver.resolve(steps.Step(action="hover", target=steps.Target(locators=(locator,)), tab=step.step.tab))
    assert element is not None
    if not element.actions.exists():
        element.selectors.filter(source=Selector.Source.RECORDED).update(source=Selector.Source.TYPED)
    return element


def _is_as_recorded(step: Step) -> bool:
    if step.action is None:
        return False
    data = {key: value for key, value in step.action.data.items() if key != "target"}
    return (step.data, step.element) == (data, step.action.elements.first())


def _place(step: Step) -> str:
    return f"{step.scenario}, step {step.position + 1}"
