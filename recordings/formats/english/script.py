"""Puts a test's steps in order as its lines are read: where it starts, its browsers and tabs, and its dialogs."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions import ACTIONS
from engine.actions.api import API_ACTIONS
from engine.actions.control import TEARDOWNS, is_control
from engine.model.steps import MAIN_TAB, Step
from recordings.formats.dialog_checks import ANSWERS, DIALOG_CHECKS
from recordings.formats.english.browsers import NOT_OPEN, Browser, Browsers, is_password_entry
from recordings.formats.english.browsing import ANY_MESSAGE, NEW_TAB, PREVIOUS_TAB, START
from recordings.formats.english.rules import Context
from recordings.formats.english.users import ANOTHER, Turn, turn_of
from recordings.formats.english.wording import Unclear, key
from recordings.formats.parsed import ParsedAction
from recordings.formats.text_values import Text

BEFORE_THE_START = ("set_viewport_size", "wait_for_timeout")


class Script:
    def __init__(self, start: Text) -> None:
        self.actions: list[ParsedAction] = []
        self.context = Context()
        self._start = START.model_copy(update={"values": (start,)})
        self._browsers = Browsers()
        self._turned_to: Browser | None = None
        """The browser that a sentence last named. Gherkin's own phrases follow it, unless they name a tab."""
        self._tabs_at_conditions: list[str] = []

    @property
    def _browser(self) -> Browser:
        return self._browsers.current

    @property
    def _tab(self) -> str:
        return self._browser.used[-1]

    def add(self, steps: list[Step], line: int, comment: str = "") -> None:
        for position, (given, following) in enumerate(zip(steps, [*steps[1:], None], strict=True)):
            step = given.model_copy(update={"flow": None}) if given.flow else given
            action = ParsedAction(self._start if step == START else step, line, comment, flow=given.flow)
            if turn := turn_of(step):
                self._take_turn(action, turn, steps[position + 1 :])
                self._turned_to = self._browser
                continue
            if is_control(step) and not step.condition:
                self._mark(action)
                continue
            self._tabs_at_conditions += [self._tab] * step.condition
            if not self._browser.has_started and step.action not in BEFORE_THE_START and _needs_page(step):
                self._browser.has_started = True
                if step.action != "goto":
                    self._append(ParsedAction(self._start, line))
            if step.action in ANSWERS and following and following.action in DIALOG_CHECKS:
                self._answer(action)
            elif step.action in DIALOG_CHECKS:
                self._check_dialog(action)
            else:
                self._place(action)
            comment = ""
        self.context = self.context.after(steps)

    def keep(self, steps: Sequence[Step], line: int) -> None:
        """Add steps that are already in order and name their tabs, as those of Gherkin's own phrases do."""
        for given in steps:
            step = self._in_named_browser(given, line)
            self.actions.append(ParsedAction(step, line))
            if is_control(step):
                continue
            self.use_tab(step.tab)
            is_on_a_page = step.action not in (*BEFORE_THE_START, "new_context") and _needs_page(step)
            self._browser.has_started |= is_on_a_page
            if step.action in ("popup", "new_page", "find_tab"):
                self._browser.opened.append(str(step.values[0]))
            elif step.action == "new_context":
                self._browsers.open(str(step.values[0]))
            elif step.action == "close" and len(self._browser.used) > 1:
                self._browser.used.pop()
            elif step.action == "close":
                self._browsers.close(self._browser)
        self.context = self.context.after(steps)

    def _in_named_browser(self, step: Step, line: int) -> Step:
        if self._turned_to is None or step.tab != MAIN_TAB or (is_control(step) and not step.condition):
            return step
        tab = self._turned_to.used[-1]
        if not self._turned_to.has_started and step.action not in ("goto", *BEFORE_THE_START) and _needs_page(step):
            self.actions.append(ParsedAction(self._start.model_copy(update={"tab": tab}), line))
        return step.model_copy(update={"tab": tab})

    def use_tab(self, tab: str) -> None:
        """Make it the tab of the steps that name none."""
        self._browsers.use(next((each for each in self._browsers.recent if tab in each.opened), self._browser))
        self._browser.used = [*(each for each in self._browser.used if each != tab), tab]

    def _mark(self, action: ParsedAction) -> None:
        """Add a marker. Which tab a step is in is settled as it is read, so that must not depend on what ran."""
        kind, opened = action.step.action, self._tabs_at_conditions
        if kind in ("otherwise", "end_if") and opened:
            tab = opened.pop() if kind == "end_if" else opened[-1]
            if tab != self._tab:
                raise Unclear("The steps under a condition must end in the tab that they began in.")
        if kind in TEARDOWNS:
            self._browser.used = [tab for tab in self._browser.used if tab == self._browser.opened[0]] or [self._tab]
        self.actions.append(action)

    def _take_turn(self, action: ParsedAction, turn: Turn, rest: list[Step]) -> None:
        """Go to the browser that a sentence names. It is opened if the sentence says so, or plainly starts afresh."""
        browsers, name = self._browsers, str(action.step.values[0])
        browser = None if name == ANOTHER else browsers.named(name) if turn is Turn.OPEN else browsers.find(name)
        logs_in = any(map(is_password_entry, rest))
        opens_page = turn is Turn.SWITCH and bool(rest) and rest[0].action == "goto"
        if browser and turn is Turn.CLOSE:
            self._close_browser(action, browser)
        elif browser and turn is Turn.OPEN:
            raise Unclear("This user has a browser already. Write: Switch to Max's browser.")
        elif browser:
            self._use(action, browser)
        elif turn is Turn.CLOSE:
            raise Unclear(NOT_OPEN)
        elif browsers.is_untouched and (turn is Turn.ACT or name == ANOTHER):
            self._browser.names.add(key(name))
        elif turn is Turn.OPEN or browsers.is_untouched or browsers.is_next(name) or logs_in or opens_page:
            tab = self._tab
            step = Step(action="new_context", values=(browsers.open(name).opened[0],), tab=tab)
            self.actions.append(replace(action, step=step))
        else:
            raise Unclear(NOT_OPEN)

    def _use(self, action: ParsedAction, browser: Browser) -> None:
        if browser is not self._browser:
            self._browsers.use(browser)
            self._append(replace(action, step=Step(action="bring_to_front")))

    def _close_browser(self, action: ParsedAction, browser: Browser) -> None:
        self.actions += [replace(action, step=Step(action="close", tab=tab)) for tab in reversed(browser.used)]
        self._browsers.close(browser)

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
        self._browser.note(step)
        if step.action == "close" and step.tab == MAIN_TAB and len(self._browser.used) > 1:
            self._browser.used.pop()
        elif step.action == "close" and step.tab == MAIN_TAB:
            self._browsers.close(self._browser)

    def _append(self, action: ParsedAction) -> None:
        tab = action.step.tab if action.step.tab != MAIN_TAB else self._tab
        self.actions.append(replace(action, step=action.step.model_copy(update={"tab": tab})))

    def _open(self, action: ParsedAction, how: str) -> None:
        name = self._browsers.new_tab_name()
        self._append(replace(action, step=action.step.model_copy(update={"action": how, "values": (name,)})))
        self._browser.opened.append(name)
        self._browser.used.append(name)

    def _switch(self, action: ParsedAction, tab: str) -> None:
        opened, used, browsers = self._browser.opened, self._browser.used, self._browsers
        # Where a user has only one tab, "the first window" or "back" can only mean another user's.
        if len(opened) == 1 and len(browsers.in_use) > 1 and tab != NEW_TAB:
            return self._use(action, browsers.find("first" if tab == MAIN_TAB else "previous") or self._browser)
        if tab == MAIN_TAB:
            tab = opened[0]
        elif tab == NEW_TAB:
            since = self.actions[self._last_action() :]
            is_known = len(opened) > 1 and opened[-1] in used
            was_left = is_known and used[-1] != opened[-1] and since[0].step.action != "click"
            if not was_left and not any(each.step.action in ("popup", "new_page") for each in since):
                return self._open(action, "popup")
            tab = opened[-1]
        elif tab == PREVIOUS_TAB:
            has_closed = self.actions[-1].step.action == "close"
            tab = used[-1 if has_closed or len(used) == 1 else -2]
        self._browser.used = [*(each for each in used if each != tab), tab]
        return self._append(replace(action, step=Step(action="bring_to_front")))

    def _last_action(self) -> int:
        """Return the position of the last step that did something to the page."""
        for position in reversed(range(len(self.actions))):
            action = ACTIONS[self.actions[position].step.action]
            if action.acts:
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
    action = ACTIONS[step.action]
    return step.action not in ANSWERS and not action.computes and action not in API_ACTIONS
