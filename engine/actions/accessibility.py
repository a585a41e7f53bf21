"""axe-core's check of the page, or of one element."""

from engine.actions.base import Action, ActionContext, Needs
from engine.actions.exporting import calls
from engine.portable.accessibility import check_accessibility


async def _check(ctx: ActionContext) -> None:
    await check_accessibility(ctx, ctx.found, negated=ctx.step.negated, **ctx.options)


def _accessible(name: str, subject: str, needs: Needs, *arguments: str) -> Action:
    return Action(
        name,
        f"{subject} should pass the accessibility check",
        _check,
        needs,
        export=calls("check_accessibility", "{tab}", *arguments, timed=False),
        options=("impact", "tags", "skip"),
        negative=f"{subject} should fail the accessibility check",
        module=check_accessibility.__module__,
    )


ACCESSIBILITY_ACTIONS = [
    _accessible("page_is_accessible", "the page", Needs.NOTHING),
    _accessible("to_be_accessible", "{target}", Needs.SIGHT, "find_one({element}, visible=True)"),
]
