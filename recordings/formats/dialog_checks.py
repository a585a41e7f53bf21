"""Makes the answer to a browser's dialog depend on the test's check of what the dialog says.

A person reads a dialog before answering it. The browser is told the answer before the dialog opens, and the check comes
afterwards, so without a condition a run would confirm a question that the test does not expect.
"""

from collections import deque
from collections.abc import Container

from engine.actions import ACTIONS
from engine.model.steps import Step
from recordings.formats.parsed import ParsedAction

ANSWERS = ("accept_dialog", "dismiss_dialog", "answer_dialog")
DIALOG_CHECKS = ("dialog_opened", "dialog_said")


def with_conditional_answers(actions: list[ParsedAction], on_lines: Container[int] | None = None) -> list[ParsedAction]:
    """Add a condition after each answer that confirms a checked dialog. A soft check stops nothing, so it adds none.

    With `on_lines`, only the checks on those lines do.
    """
    conditions: dict[int, ParsedAction] = {}
    planned: list[int] = []
    unchecked: deque[int] = deque()
    for position, action in enumerate(actions):
        step = action.step
        if step.action in ANSWERS:
            planned.append(position)
        elif step.action in DIALOG_CHECKS and unchecked:
            answer = unchecked.popleft()
            confirms = actions[answer].step.action != "dismiss_dialog"
            is_wanted = on_lines is None or action.line in on_lines
            if confirms and is_wanted and step.action == "dialog_said" and not step.soft:
                name = "answer_unless" if step.negated else "answer_only_if"
                condition = Step(action=name, values=step.values, tab=actions[answer].step.tab)
                conditions[answer] = ParsedAction(condition, action.line, flow=action.flow)
        elif ACTIONS[step.action].acts:
            planned, unchecked = [], deque(planned)
    pairs = ((action, conditions.get(position)) for position, action in enumerate(actions))
    return [each for pair in pairs for each in pair if each]
