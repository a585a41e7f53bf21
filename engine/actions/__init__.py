"""Every action, each declared once with its phrase and how it runs."""

import json

from engine.actions.base import Action
from engine.actions.checks import CHECKS
from engine.actions.devices import DEVICE_ACTIONS
from engine.actions.elements import ELEMENT_ACTIONS
from engine.actions.memory import MEMORY_ACTIONS
from engine.actions.pages import PAGE_ACTIONS
from engine.steps import MAIN_TAB, Step, Target
from engine.values import written

ACTIONS: dict[str, Action] = {
    action.name: action for action in (*ELEMENT_ACTIONS, *DEVICE_ACTIONS, *PAGE_ACTIONS, *MEMORY_ACTIONS, *CHECKS)
}


def phrase(step: Step) -> str:
    """Write the step as Gherkin, without its keyword."""
    action = ACTIONS[step.action]
    values = [value if _is_number(step, value) else written(value) for value in step.values]
    text = (action.negative if step.negated else action.phrase).format(
        *values, all=", ".join(map(str, values)) or "nothing", target=mention(step.target) if step.target else ""
    )
    if step.tab != MAIN_TAB:
        text += f" in the tab {written(step.tab)}"
    options = [f"{name.replace('_', ' ')}: {json.dumps(v, ensure_ascii=False)}" for name, v in step.options.items()]
    return f"{text} ({', '.join(options)})" if options else text


def mention(target: Target) -> str:
    return f"the {written(target.name)} {target.noun}"


def may_navigate(step: Step) -> bool:
    if step.action in ("press", "keyboard_press"):
        return str(step.values[0]).endswith("Enter")
    return ACTIONS[step.action].navigates


def _is_number(step: Step, value: object) -> bool:
    return ACTIONS[step.action].numeric and isinstance(value, str) and value.isdecimal()
