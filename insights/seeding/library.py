"""Plain scenarios for a made-up history to be about. They lead nowhere, so they are not for running."""

from bdd.models import Feature, Scenario, Step
from components.models import Element, PageObject
from components.selectors import add_first
from engine.locators import chain, selector
from projects.models import Project

AREAS = ("Account", "Basket", "Catalogue", "Checkout", "Search")
BUTTONS = 12


def make_scenarios(project: Project, count: int, steps: int = 3) -> list[Scenario]:
    """Every third is tagged @smoke. Those of one feature share its elements."""
    areas = [_area(project, name) for name in AREAS[:count]]
    scenarios = Scenario.objects.of(project).bulk_create(
        Scenario(
            project=project,
            feature=areas[number % len(areas)][0],
            position=number,
            name=f"{AREAS[number % len(areas)]} {number + 1}",
            tags=[] if number % 3 else ["@smoke"],
        )
        for number in range(count)
    )
    Step.objects.of(project).bulk_create(
        Step(
            project=project,
            scenario=scenario,
            position=position,
            data={"action": "click"},
            element=areas[number % len(areas)][1][(number + position) % BUTTONS],
        )
        for number, scenario in enumerate(scenarios)
        for position in range(steps)
    )
    return scenarios


def _area(project: Project, name: str) -> tuple[Feature, list[Element]]:
    page = PageObject.objects.create(project=project, name=name)
    elements = Element.objects.of(project).bulk_create(
        Element(project=project, page=page, name=f"{name} {number + 1}", noun="button") for number in range(BUTTONS)
    )
    for element in elements:
        add_first(element, [chain(selector(f"#{element.name.lower().replace(' ', '-')}"))])
    return Feature.objects.create(project=project, name=name), elements
