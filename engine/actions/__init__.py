"""Every action, each declared once with its phrase, how it runs and how it is exported."""

from engine.actions.accessibility import ACCESSIBILITY_ACTIONS
from engine.actions.api import API_ACTIONS
from engine.actions.base import Action
from engine.actions.checks import CHECKS
from engine.actions.chrome import CHROME_ACTIONS
from engine.actions.code_values import CODE_VALUE_ACTIONS
from engine.actions.control import CONTROL_ACTIONS
from engine.actions.devices import DEVICE_ACTIONS
from engine.actions.downloads import DOWNLOAD_ACTIONS
from engine.actions.elements import ELEMENT_ACTIONS
from engine.actions.mail import MAIL_ACTIONS
from engine.actions.memory import MEMORY_ACTIONS
from engine.actions.pages import PAGE_ACTIONS
from engine.actions.second_factor import SECOND_FACTOR_ACTIONS
from engine.actions.selenium import with_selenium_rules
from engine.actions.values import VALUE_ACTIONS
from engine.model.steps import Step
from engine.model.values import Pattern

ACTIONS: dict[str, Action] = {
    action.name: with_selenium_rules(action)
    for action in (
        *ELEMENT_ACTIONS,
        *DEVICE_ACTIONS,
        *PAGE_ACTIONS,
        *MEMORY_ACTIONS,
        *VALUE_ACTIONS,
        *CODE_VALUE_ACTIONS,
        *SECOND_FACTOR_ACTIONS,
        *MAIL_ACTIONS,
        *CHECKS,
        *CHROME_ACTIONS,
        *API_ACTIONS,
        *DOWNLOAD_ACTIONS,
        *ACCESSIBILITY_ACTIONS,
        *CONTROL_ACTIONS,
    )
}


def may_navigate(step: Step) -> bool:
    if step.action in ("press", "keyboard_press"):
        return str(step.values[0]).endswith("Enter")
    return ACTIONS[step.action].navigates


def data_positions(step: Step) -> list[int]:
    """Return which of the step's values are test data, which another example of the same test might change."""
    fixed = ACTIONS[step.action].fixed
    return [index for index, value in enumerate(step.values) if index not in fixed and not isinstance(value, Pattern)]
