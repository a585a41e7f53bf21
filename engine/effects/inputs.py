"""Which of a scenario's steps give the page something to answer, and how they follow one another."""

from collections.abc import Sequence

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.control import is_control
from engine.actions.mail import EMAIL_LOADS
from engine.model.plans import PlannedStep
from engine.model.steps import Step

LOADS = ("goto", "reload", "go_back", "go_forward", *EMAIL_LOADS, "new_page", "new_context")
ENTRIES = (Needs.TEXT_ENTRY, Needs.CHOICE)
OTHER_INPUTS = ("hover", "drag", "drop", "blur", "close")
TYPING = ("press_sequentially", "set_value", "keyboard_type", "keyboard_insert_text")


def is_input(step: Step) -> bool:
    """Whether the step gives the page something to answer, unlike one that checks, reads or waits."""
    action = ACTIONS[step.action]
    operates = action.needs not in (Needs.NOTHING, Needs.PRESENCE, Needs.SIGHT) or action.navigates
    is_device = step.action.startswith(("keyboard_", "mouse_")) or step.action in (*LOADS, *OTHER_INPUTS)
    return not action.is_check and not action.awaits and (operates or is_device)


def enters_text(step: Step) -> bool:
    return bool(step.values) and (ACTIONS[step.action].needs in ENTRIES or step.action in TYPING)


def control_of(planned: PlannedStep) -> str:
    """Return what identifies the step's element in the test as it was written, whatever heals it has had since."""
    if planned.descriptions:
        return planned.descriptions[0].key
    own = [known for known in planned.known if known.source == "own"] or planned.known[-1:]
    return own[0].route.key if own else ""


def index_of(steps: Sequence[PlannedStep], planned: PlannedStep) -> int | None:
    """Return the step's place, or None for one that is only looked for ahead of its turn."""
    return next((index for index, each in enumerate(steps) if each is planned), None)


def next_with_element(steps: Sequence[PlannedStep], index: int) -> int | None:
    """Return the index of the next step that has an element, unless a page is loaded or a marker comes before it."""
    for later in range(index + 1, len(steps)):
        if steps[later].step.action in LOADS or is_control(steps[later].step):
            break
        if steps[later].step.target and not steps[later].step.negated:
            return later
    return None
