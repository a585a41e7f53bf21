"""Defines a step for pytest-bdd."""

from collections.abc import Callable
from typing import Any

import pytest
import pytest_bdd

from bdd.export.runtime.gherkin_steps import Definition, controlled, run_remaining_teardowns
from bdd.export.runtime.phrases import TYPES


def step(phrase: str, role: str = "") -> Callable[[Definition], Definition]:
    """Define a step. Letter case counts, since "Save" and "SAVE" may be different elements."""
    parser = pytest_bdd.parsers.parse(phrase, extra_types=TYPES, case_sensitive=True)

    def register(definition: Definition) -> Definition:
        pytest_bdd.step(parser, stacklevel=2)(controlled(phrase, definition, role))
        return definition

    return register


def pytest_bdd_after_scenario(request: pytest.FixtureRequest, scenario: Any) -> None:
    app = request.getfixturevalue("app")

    def call(position: int, definition: Definition, values: dict[str, Any]) -> None:
        table = scenario.steps[position].datatable
        definition(app, **values, **({"datatable": table.raw()} if table else {}))

    run_remaining_teardowns(app.session, [each.name for each in scenario.steps], call)
