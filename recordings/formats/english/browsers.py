"""The browsers that a test has open as its lines are read, and which of them a name stands for."""

import re
from dataclasses import dataclass, field

from engine.model.steps import MAIN_TAB, Step
from engine.portable.browser_tabs import MOST_CONTEXTS
from recordings.formats.english.users import ANOTHER, PLACES
from recordings.formats.english.wording import Unclear, fits, key

NOT_OPEN = "No browser is open for this user. Put a line before it such as: Open a browser for Max."
_NUMBERED = (
    "first|original|main|browser (?:1|a|one)",
    "second|browser (?:2|b|two)",
    "third|browser (?:3|c|three)",
    "fourth|browser [4d]",
    "fifth|browser [5e]",
)


@dataclass(eq=False)
class Browser:
    opened: list[str]
    """Its tabs. The first has the browser's name."""
    used: list[str]
    """Those that are still open, in the order in which they were last used."""
    names: set[str] = field(default_factory=set)
    has_started: bool = False
    last_typed: str = ""
    login: str = ""
    """What was typed just before a password."""

    def note(self, step: Step) -> None:
        if is_password_entry(step):
            self.login = self.last_typed
        elif step.action == "fill":
            self.last_typed = str(step.values[0])

    def is_logged_in_as(self, name: str) -> bool:
        return f"_{key(name)}_" in f"_{key(re.sub('@.*', '', self.login))}_" or name == self.login


class Browsers:
    def __init__(self) -> None:
        self._all = [Browser([MAIN_TAB], [MAIN_TAB])]
        self.recent = list(self._all)
        """Those that are open, in the order in which they were last used."""

    @property
    def current(self) -> Browser:
        return self.recent[-1]

    @property
    def is_untouched(self) -> bool:
        return len(self._all) == 1 and not self.current.has_started and not self.current.names

    @property
    def in_use(self) -> list[Browser]:
        """In the order in which they were opened. A test may never use the one that it starts in."""
        return [each for each in self._all if each in self.recent and _is_used(each)]

    def new_tab_name(self) -> str:
        return f"tab {sum(len(each.opened) - 1 for each in self._all) + 2}"

    def named(self, name: str) -> Browser | None:
        return next((each for each in self.recent if key(name) in each.names), None)

    def find(self, name: str) -> Browser | None:
        """Return the browser with that name or place, or the only one in which someone of that name logged in."""
        if named := self.named(name):
            return named
        in_use = self.in_use
        for number, words in enumerate(_NUMBERED):
            if fits(words, name):
                return in_use[number] if number < len(in_use) else None
        if fits(PLACES, name):
            if name == "other" and len(in_use) > 2:
                raise Unclear("Several other browsers are open. Say whose: Switch to Max's browser.")
            earlier = [each for each in self.recent[:-1] if each in in_use]
            if name in ("other", "previous"):
                return earlier[-1] if earlier else None
            return in_use[-1] if name in ("new", "last") and len(in_use) > 1 else None
        logged_in = [each for each in in_use if each.is_logged_in_as(name)]
        return logged_in[0] if len(logged_in) == 1 else None

    def is_next(self, name: str) -> bool:
        """Whether the name is a place, such as "second", that a browser opened now would have."""
        place = len(self.in_use)
        return bool(fits("incognito|private", name) or (place < len(_NUMBERED) and fits(_NUMBERED[place], name)))

    def open(self, name: str) -> Browser:
        if len(self._all) >= MOST_CONTEXTS:
            raise Unclear(f"A test may open {MOST_CONTEXTS - 1} browsers besides its first.")
        is_unnamed = name == ANOTHER or fits("|".join(_NUMBERED), name)
        tab = f"browser {len(self.in_use) + 1}" if is_unnamed else name
        while any(tab in each.opened for each in self._all):
            tab += " again"
        self._all.append(browser := Browser([tab], [tab], set() if is_unnamed else {key(name)}))
        self.recent.append(browser)
        return browser

    def use(self, browser: Browser) -> None:
        self.recent = [*(each for each in self.recent if each is not browser), browser]

    def close(self, browser: Browser) -> None:
        if len(self.recent) > 1:
            self.recent.remove(browser)


def _is_used(browser: Browser) -> bool:
    return browser.has_started or bool(browser.names) or browser.opened[0] != MAIN_TAB


def is_password_entry(step: Step) -> bool:
    return step.action == "fill" and step.target is not None and "password" in step.target.name.lower()
