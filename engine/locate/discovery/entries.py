"""Fails a step of English whose field did not take the entry. Playwright types, and leaves it at that."""

from engine.actions.phrases import mention
from engine.actions.values import ELEMENT_VALUE_CHECKS
from engine.browser.session import Session
from engine.model.locators import Locator
from engine.model.steps import Step
from engine.model.values import resolve
from engine.portable.inputs import took_entry
from engine.portable.texts import mismatch

ENTERING = ("fill", "set_value", "press_sequentially", "select_option", "clear")
FIELD_CHECKS = (
    "to_have_selected",
    "to_have_value",
    "to_be_empty",
    "to_have_text",
    "to_contain_text",
    "input_value",
    *ELEMENT_VALUE_CHECKS,
)


def needs_confirming(step: Step, following: Step | None) -> bool:
    """Say whether the step is an entry, and the next step does not check its field for itself."""
    if step.action not in ENTERING or not step.target or step.options.get("by"):
        return False
    if not step.values and step.action != "clear":
        return False
    checked = following.target if following and following.action in FIELD_CHECKS else None
    return not checked or checked.name.casefold() != step.target.name.casefold()


async def confirm_entry(session: Session, step: Step, locator: Locator) -> None:
    """Fail unless the field took the entry. The failure does not quote it, as part of a secret is not masked."""
    assert step.target is not None
    text = str(resolve(step.values[0], session.variables)) if step.values else ""
    if not await took_entry(session.locate(step.tab, locator), text, step.action):
        raise mismatch(
            f"T{mention(step.target)[1:]} did not take the entry. "
            "If it is meant to refuse or change it, check the field's value in the next step.",
            expected="all of the entry" if text else "an empty field",
            found="less, or something else" if text else "a field that is not empty",
        )
