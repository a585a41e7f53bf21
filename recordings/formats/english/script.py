"""Puts a test's steps in order as its lines are read: where it starts, which tab it is in, and its dialogs."""

from dataclasses import replace

from engine.actions import ACTIONS
from engine.actions.control import TEARDOWNS, is_control
from engine.model.steps import MAIN_TAB, Step
from recordings.formats.dialog_checks import ANSWERS, DIALOG_CHECKS
from recordings.formats.english.browsing import ANY_MESSAGE, NEW_TAB, PREVIOUS_TAB, START
from recordings.formats.english.rules import Context
from recordings.formats.english.wording import Unclear
from recordings.formats.parsed import ParsedAction
from recordings.formats.text_values import Text

BEFORE_THE_START = ("set_viewport_size", "wait_for_timeout")


class Script:
    def __init__(self, start: Text) -> None:
        self.actions: list[ParsedAction] = []
        self.context = Context()
        self._start = START.model_copy(update={"values": (start,)})
        self._tabs, self._opened, self._has_started = [MAIN_TAB], [MAIN_TAB], False
        """The tabs in the order in which they were last used, and opened."""
        self._tabs_at_conditions: list[str] = []

    def add(self, steps: list[Step], line: int, comment: str = "") -> None:
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            action = ParsedAction(self._start if step == START else step, line, comment)
            if is_control(step) and not step.condition:
                self._mark(action)
                continue
            self._tabs_at_conditions += [self._tabs[-1]] * step.condition
            if not self._has_started and step.action not in BEFORE_THE_START and _needs_page(step):
                self._has_started = True
                if step.action != "goto":
                    self.actions.append(ParsedAction(self._start, line))
            if step.action in ANSWERS and following and following.action in DIALOG_CHECKS:
                self._answer(action)
            elif step.action in DIALOG_CHECKS:
                self._check_dialog(action)
            else:
                self._place(action)
            comment = ""
        self.context = self.context.after(steps)

    def _mark(self, action: ParsedAction) -> None:
        """Add a marker. Which tab a step is in is settled as it is read, so that must not depend on what ran."""
        kind, opened = action.step.action, self._tabs_at_conditions
        if kind in ("otherwise", "end_if") and opened:
            tab = opened.pop() if kind == "end_if" else opened[-1]
            if tab != self._tabs[-1]:
                raise Unclear("The steps under a condition must end in the tab that they began in.")
        if kind in TEARDOWNS:
            self._tabs = [tab for tab in self._tabs if tab == MAIN_TAB or tab not in self._opened] or self._tabs
        self.actions.append(action)

    def _place(self, action: ParsedAction) -> None:
        step = action.step
        if step.action == "bring_to_front" and step.values:
            self._switch(action, str(step.values[0]))
        elif step.action in ("popup", "new_page") and step.values == (NEW_TAB,):
            self._open(action, step.action)
        elif step.action == "goto" and self.actions and self.actions[-1].step == self._start and len(self.actions) == 1:
            # "Open the browser" and then "Go to /login" open one page.
            self.actions[-1] = action
        else:
            self._append(action)
        if step.action == "close" and step.tab == MAIN_TAB and len(self._tabs) > 1:
            self._tabs.pop()

    def _append(self, action: ParsedAction) -> None:
        tab = action.step.tab if action.step.tab != MAIN_TAB else self._tabs[-1]
        self.actions.append(replace(action, step=action.step.model_copy(update={"tab": tab})))

    def _open(self, action: ParsedAction, how: str) -> None:
        name = f"tab {len(self._opened) + 1}"
        self._append(replace(action, step=action.step.model_copy(update={"action": how, "values": (name,)})))
        self._opened.append(name)
        self._tabs.append(name)

    def _switch(self, action: ParsedAction, tab: str) -> None:
        if tab == NEW_TAB:
            since = self.actions[self._last_action() :]
            is_known = len(self._opened) > 1 and self._opened[-1] in self._tabs
            was_left = is_known and self._tabs[-1] != self._opened[-1] and since[0].step.action != "click"
            if not was_left and not any(each.step.action in ("popup", "new_page") for each in since):
                return self._open(action, "popup")
            tab = self._opened[-1]
        elif tab == PREVIOUS_TAB:
            has_closed = self.actions[-1].step.action == "close"
            tab = self._tabs[-1 if has_closed or len(self._tabs) == 1 else -2]
        self._tabs = [*(each for each in self._tabs if each != tab), tab]
        return self._append(replace(action, step=Step(action="bring_to_front")))

    def _last_action(self) -> int:
        """Return the position of the last step that did something to the page."""
        for position in reversed(range(len(self.actions))):
            action = ACTIONS[self.actions[position].step.action]
            if not action.is_check and not action.awaits:
                return position
        raise Unclear("Nothing has happened yet that could open this. Put the step that does before it.")

    def _answer(self, action: ParsedAction) -> None:
        """People answer a dialog after it opens, but the browser must be told before."""
        position = self._last_action()
        earlier = self.actions[position - 1].step.action if position else ""
        if earlier == "answer_dialog" and action.step.action == "accept_dialog":
            return
        if earlier in ANSWERS:
            raise Unclear("The dialog that the last step opened has been answered already.")
        step = action.step.model_copy(update={"tab": self.actions[position].step.tab})
        self.actions.insert(position, replace(action, step=step))

    def _check_dialog(self, action: ParsedAction) -> None:
        """A dialog's message can be checked once, so a check of its words replaces one that it opened at all."""
        for position in range(self._last_action(), len(self.actions)):
            heard = self.actions[position].step
            if heard.action in DIALOG_CHECKS and action.step == ANY_MESSAGE:
                return
            if heard.action == ANY_MESSAGE.action:
                del self.actions[position]
                break
        self._append(action)


def _needs_page(step: Step) -> bool:
    return step.action not in ("store", *ANSWERS)
