"""Gives each scenario a fresh browser context, as `context.app`."""

from contextlib import ExitStack
from typing import Any

from bdd.export.runtime.app import App
from bdd.export.runtime.browser import launch
from bdd.export.runtime.gherkin_steps import Definition, run_remaining_teardowns
from bdd.export.runtime.session import Session
from bdd.export.runtime.variables import masked


def before_all(context: Any) -> None:
    resources = ExitStack()
    context.add_cleanup(resources.close)
    context.browser = resources.enter_context(launch())


def before_scenario(context: Any, scenario: Any) -> None:
    if "skip" in scenario.effective_tags:
        scenario.skip("It is tagged @skip.")
        return
    session = Session(context.browser, list(scenario.effective_tags))
    context.add_cleanup(session.close)
    context.app = App(session)
    session.start()


def after_scenario(context: Any, scenario: Any) -> None:
    if "app" in context and not scenario.hook_failed:
        steps = list(scenario.all_steps)

        def call(position: int, definition: Definition, values: dict[str, Any]) -> None:
            context.table = steps[position].table
            definition(context, **values)

        run_remaining_teardowns(context.app.session, [step.name for step in steps], call)
        try:
            context.app.session.finish()
        except AssertionError as error:
            raise AssertionError(masked(str(error))) from None
