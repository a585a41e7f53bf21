"""Collects the steps and problems of one test while the interpreter reads it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from itertools import chain

from pydantic import JsonValue

from engine.actions import ACTIONS
from engine.model.locators import Locator, Part
from engine.model.steps import MAIN_TAB, Step, Target
from engine.model.values import Pattern, Template, Value, Variable
from recordings.formats.limits import Budget
from recordings.formats.parsed import Note, ParsedAction
from recordings.formats.reader.defaults import Defaults, Wait
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    UNSET,
    Context,
    Dialog,
    Download,
    Draft,
    Element,
    Event,
    Finally,
    GlobalPattern,
    Milestone,
    Page,
    Reading,
    RuntimeValue,
    Scope,
    Unconvertible,
    Unknown,
    Write,
)

INFALLIBLE = ("count", "url", "title")
"""The readings that cannot fail, and so are a step only where another step uses them."""
REMEMBERED = ("inner_text", "text_content", "input_value", "get_attribute", *INFALLIBLE)
"""The readings that a step can keep in a variable."""
WAITING_STATES = ("is_checked", "is_enabled", "is_disabled", "is_editable")
"""The readings of a state that wait for their element, and fail without it."""
COMPARISONS = ("to_equal", "to_contain")
"""The checks of a value that has been remembered."""
PURE = ("unique", "fake", "random_integer", "date", "slice", "replace_text", "add", "subtract", "multiply", "round")
"""The steps that only make a value, and so are left out where no other step uses it."""
_SPACE_AT_THE_ENDS = Pattern(source=r"^\s+|\s+$")
_NAVIGATING = ("goto", "reload", "go_back", "go_forward", "wait_for_url", "wait_for_load_state", "wait_for_navigation")


class StepBuilder:
    def __init__(self, budget: Budget, line: int = 1) -> None:
        self.budget, self.line = budget, line
        self.drafts: list[Draft] = []
        self.problems: dict[Note, None] = {}
        self.warnings: dict[Note, None] = {}
        self.skipped = False
        self.context: Context | None = None
        """The one that the test starts in."""
        self.pages: dict[Page, None] = {}
        self.undeclared_pages: dict[str, Page] = {}
        self.awaited: dict[Event, None] = {}
        self.remembered: dict[str, Reading] = {}
        self.made: set[str] = set()
        """The variables that steps set."""
        self._computed_at: dict[tuple[Draft, str], Template] = {}
        self._inherited: dict[Draft, Draft] = {}
        self.site: Context | None = None
        """What the test's runner would open a page with, for a test that only sends requests."""
        self.latest_request: Draft | None = None
        self.latest_download: Draft | None = None
        self.saved_downloads: list[tuple[RuntimeValue, Download]] = []
        """Each with its path, the latest first."""
        self.cookie_jar: RuntimeValue = None
        """The request context that keeps cookies of its own."""
        self.statics: dict[int, Scope] = {}
        """The static members of each class that the test has used, by the id of its definition."""
        self.dialog: Dialog | None = None
        """The one whose listener is being read."""
        self.used: set[str] = set()
        """The variables that steps read."""
        self.comment = ""
        """For the next step."""
        self.defaults = Defaults()
        self._looked_up: dict[tuple[Page, tuple[Part, ...]], tuple[Draft, bool]] = {}
        self.moment = 0
        """Counts the steps that may change the page or wait for a change. A reading is current until it moves on."""
        self._tabs = Names([MAIN_TAB])
        self.variables = Names()
        self.teardown_names = Names(numbered="{} {}")
        self.finally_blocks: list[Finally] = []
        """Those that have yet to be given their teardown."""
        self.writes: list[Write] = []
        self.unsure_writes: dict[tuple[int, str | int], Write] = {}
        """While a teardown is read: those that a failure may have skipped, by their holder's id and their key."""

    def problem(self, message: str, line: int = 0) -> None:
        self._note(self.problems, Note(line or self.line, message))

    def warn(self, message: str, line: int = 0) -> None:
        self._note(self.warnings, Note(line or self.line, message))

    def _note(self, notes: dict[Note, None], note: Note) -> None:
        if note not in notes:
            self.budget.add_note(note.line)
            notes[note] = None

    def spend(self, operations: int = 1, characters: int = 0) -> None:
        self.budget.spend(self.line, operations, characters)

    def refusal(self, thing: RuntimeValue, otherwise: str) -> Unconvertible:
        """Say why `thing` will not do. An unknown value knows the reason better than its user does."""
        if not isinstance(thing, Unknown):
            return Unconvertible(otherwise)
        if thing.origin:
            self._note(self.problems, thing.origin)
        return Unconvertible(thing.reason)

    def add(
        self,
        action: str,
        subject: Element | Page,
        values: Iterable[Value | Page] = (),
        options: dict[str, JsonValue] | None = None,
        *,
        negated: bool = False,
        timeout_ms: int | None = None,
        wait: Wait = "action",
    ) -> Draft:
        """Add a step. `timeout_ms` is the call's own. Without one, `wait` says which default it has."""
        element = subject if isinstance(subject, Element) else Element(subject)
        if element.page not in self.pages:
            raise Unconvertible("This page was opened outside the test. Every test starts with a browser of its own.")
        if element.page.closed:
            raise Unconvertible("This step uses a page that has been closed.")
        self._note_use(action, element, negated)
        draft = Draft(action, self.line, element, list(values), options or {}, negated)
        draft.comment, self.comment = self.comment, ""
        self._charge(draft)
        wait = "navigation" if action in _NAVIGATING else wait
        draft.timeout_ms, draft.default_timeout_ms = self.defaults.timeouts(wait, timeout_ms)
        self.moment += action not in REMEMBERED
        self.latest_download = draft if action == "download" else self.latest_download
        self.drafts.append(draft)
        return draft

    def add_beside(
        self,
        action: str,
        page: Page | None,
        values: Iterable[Value | Page] = (),
        options: dict[str, JsonValue] | None = None,
        *,
        negated: bool = False,
    ) -> Draft:
        """Add a step that names a tab only for its context, so that the tab may be closed, or there may be none."""
        draft = Draft(action, self.line, Element(page or Page(MAIN_TAB)), list(values), options or {}, negated)
        draft.comment, self.comment = self.comment, ""
        self._charge(draft)
        self.drafts.append(draft)
        return draft

    def compute(
        self,
        action: str,
        values: Iterable[Value],
        name: str,
        options: dict[str, JsonValue] | None = None,
        element: Element | None = None,
    ) -> Template:
        """Add a step that keeps a value, and return its variable, which is called after `name`."""
        name = self._new_variable(name)
        if element:
            moment = self.moment
            self.add(action, element, [*values, name], options)
            self.moment = moment
        else:
            self.add_beside(action, self.current_page(), [*values, name], options)
        return Template(pieces=(Variable(name=name),))

    def anchor(self) -> Draft:
        """Mark this place, for the steps that `compute_at` may put here later."""
        anchor = self.marker("date", line=self.line)
        anchor.is_implied = True
        self.drafts.append(anchor)
        return anchor

    def compute_at(
        self, anchor: Draft, action: str, values: list[Value], name: str, options: dict[str, JsonValue] | None = None
    ) -> Template:
        """Do what `compute` does, but straight after an earlier step, and only once for the same value."""
        key = anchor, repr((action, values, options))
        if key not in self._computed_at:
            name, anchor = self._new_variable(name), self._inherited.get(anchor, anchor)
            draft = Draft(action, anchor.line, Element(anchor.subject.page), [*values, name], options or {})
            draft.is_shared = anchor.is_shared
            self._charge(draft)
            anchor.then.append(draft)
            self._computed_at[key] = Template(pieces=(Variable(name=name),))
        return self._computed_at[key]

    def _new_variable(self, name: str) -> str:
        name = self.variables.claim(_identifier(name))
        self.made.add(name)
        return name

    def inherit(self, top: "StepBuilder") -> None:
        """Start from what the top of the file has set, and from the values that it makes."""
        self.defaults = deepcopy(top.defaults)
        if top.is_script or top.pages:
            return
        self.spend(len(top.drafts) + len(top.made))
        self.made, self._computed_at, self.variables = set(top.made), dict(top._computed_at), Names(top.made)
        for draft in top.drafts:
            then = [replace(each, is_shared=True) for each in draft.then]
            self._inherited[draft] = replace(draft, then=then, is_shared=True)
        self.drafts = list(self._inherited.values())

    @property
    def is_script(self) -> bool:
        """Whether it has steps that do more than make values."""
        return not all(map(is_harmless, self.drafts))

    def marker(self, action: str, *values: Value, line: int) -> Draft:
        """Return a step that needs no page, for the caller to place."""
        self.budget.add_step(line)
        return Draft(action, line, Element(self.current_page() or Page(MAIN_TAB)), list(values))

    def milestone(self) -> Milestone:
        is_at_start = len(self.drafts) < 100 and all(
            is_harmless(one) or one.action == "set_viewport_size" for one in self.drafts
        )
        return Milestone(None if is_at_start else self.drafts[-1], self.line)

    def passed(self, milestone: Milestone) -> Draft:
        """Return a condition that holds if the test got as far as the milestone."""
        if not milestone.variable and milestone.after:
            milestone.variable = self.variables.claim(f"reached_line_{milestone.line}")
            milestone.after.then.append(self.marker("store", "yes", milestone.variable, line=milestone.line))
        flag = Template(pieces=(Variable(name=milestone.variable, default="no"),))
        condition = self.marker("to_equal", flag, "yes", line=self.line)
        condition.condition = True
        return condition

    def write(self, holder: dict[str, RuntimeValue] | list[RuntimeValue], key: str | int, value: RuntimeValue) -> None:
        """Assign to a name or a field, or replace a list's items from `key` on, in a way that can be undone."""
        if isinstance(holder, dict):
            self.writes.append(Write(holder, key, holder.get(str(key), UNSET), self.milestone()))
            holder[str(key)] = value
        else:
            assert isinstance(value, list)
            self.spend(len(holder))
            self.writes.append(Write(holder, key, holder[:], self.milestone()))
            holder[int(key) :] = value

    def undo_writes(self, start: int = 0) -> list[Write]:
        undone, self.writes[start:] = self.writes[start:], []
        for write in reversed(undone):
            if isinstance(write.holder, list):
                assert isinstance(write.old, list)
                write.holder[:] = write.old
            elif write.old is UNSET:
                del write.holder[str(write.key)]
            else:
                write.holder[str(write.key)] = write.old
        return undone

    def forget_writes(self, start: int) -> None:
        """Make what a listener or a handler assigns unknown. Only a run could tell whether it is called."""
        for write in self.undo_writes(start):
            if isinstance(write.holder, list):
                raise Unconvertible("Adding to a list cannot be converted inside a listener or a handler.")
            self.write(write.holder, write.key, Unknown("This value is set by a listener, so it cannot be converted."))

    def look_up(self, element: Element, *, for_any_use: bool) -> None:
        """Note a call such as `query_selector`, which does not wait, and gives null if the element is missing.

        It becomes a check once the result is used or, without `for_any_use`, once a step that could pass without any
        element uses it.
        """
        moment = self.moment
        draft = self.add("to_be_attached", element, wait="once")
        draft.is_implied, self.moment = True, moment
        self._looked_up[element.page, element.parts] = draft, for_any_use

    def _note_use(self, action: str, element: Element, negated: bool) -> None:
        may_need_no_element = negated or action.startswith(("to_be_hidden", "to_have_count", "count"))
        for length in range(1, len(element.parts) + 1) if self._looked_up else ():
            draft, for_any_use = self._looked_up.get((element.page, element.parts[:length]), (None, False))
            if draft and (for_any_use or may_need_no_element):
                draft.is_implied = False

    def amend(self, draft: Draft, action: str, values: Iterable[Value]) -> None:
        """Complete an earlier step with what only a later statement says."""
        draft.action, draft.values = action, [*values]
        self.spend(len(draft.values), sum(map(length, draft.values)))

    def _charge(self, draft: Draft) -> None:
        self.budget.add_step(self.line)
        self.spend(draft.subject.size, draft.subject.characters)
        for value in (*draft.values, *draft.options.values()):
            self.spend(1, length(value))

    def current_page(self, context: Context | None = None) -> Page | None:
        """Return the open page that was used last, or else the first. With a context, it is one of its pages."""
        self.spend(len(self.pages) // 10)
        last = [self.drafts[-1].subject.page] if self.drafts else []
        candidates = (page for page in chain(last, self.pages) if page in self.pages and not page.closed)
        return next((page for page in candidates if context in (None, page.context)), None)

    def name_tab(self, page: Page, name: str) -> None:
        page.tab = page.tab or self._tabs.claim(_identifier(name))

    def read(
        self,
        source: Element | Download | Dialog,
        method: str,
        attribute: Value | None = None,
        timeout_ms: int | None = None,
    ) -> Reading:
        return Reading(source, method, self.moment, len(self.drafts), attribute, timeout_ms=timeout_ms)

    def remember(self, thing: RuntimeValue, name: str = "") -> RuntimeValue:
        """Turn text that was just read from the page into a variable. Anything else is returned as it is."""
        if not isinstance(thing, Reading) or thing.method not in REMEMBERED:
            return thing
        if thing.moment != self.moment or not isinstance(thing.source, Element):
            return thing
        if thing.trimmed:
            return self.trimmed(self.remember(replace(thing, trimmed=False)), name)
        name = self._new_variable(name or (thing.method if thing.method in INFALLIBLE else "text"))
        self.add(
            thing.method,
            thing.source,
            [name] if thing.attribute is None else [thing.attribute, name],
            timeout_ms=thing.timeout_ms,
        )
        self.remembered[name] = thing
        return Template(pieces=(Variable(name=name),))

    def trimmed(self, text: RuntimeValue, name: str = "") -> Template:
        assert isinstance(text, Template)
        result = self.compute("replace_text", [text, _SPACE_AT_THE_ENDS], name or "trimmed")
        if reading := self.reading(text):
            self.remembered[str(self.drafts[-1].values[-1])] = replace(reading, trimmed=True)
        return result

    def keep_unused_reading(self, thing: RuntimeValue) -> bool:
        """Keep a reading that nothing uses, if it could fail. Return whether a step now remembers it."""
        if isinstance(thing, Reading) and thing.method in WAITING_STATES and isinstance(thing.source, Element):
            self.add("to_be_attached", thing.source, timeout_ms=thing.timeout_ms)
            return False
        return isinstance(thing, Reading) and thing.method not in INFALLIBLE and self.remember(thing) is not thing

    def reading(self, thing: RuntimeValue) -> Reading | None:
        """Return what was read from the page, if `thing` is that and nothing more."""
        match thing:
            case Template(pieces=[Variable(name=name)]):
                return self.remembered.get(name)
        return thing if isinstance(thing, Reading) else None

    def is_remembered(self, thing: RuntimeValue) -> bool:
        """Whether this is text with a value in it that a step gives, as opposed to a variable of the project's."""
        pieces = thing.pieces if isinstance(thing, Template) else ()
        return any(isinstance(piece, Variable) and piece.name in self.made for piece in pieces)

    def is_count(self, thing: RuntimeValue) -> bool:
        reading = self.reading(thing)
        return reading is not None and reading.method == "count"

    @contextmanager
    def softly(self, soft: bool = True) -> Iterator[None]:
        """Let the test go on after any check that is added meanwhile has failed."""
        start = len(self.drafts)
        yield
        for draft in self.drafts[start:]:
            draft.soft |= soft and ACTIONS[draft.action].is_check and not draft.condition

    @contextmanager
    def retrying(self, timeout_ms: int | None) -> Iterator[None]:
        """Make the checks that are added meanwhile try again, as `expect` does, instead of looking once."""
        start = len(self.drafts)
        yield
        self.drafts[start:] = [draft for draft in self.drafts[start:] if not draft.precedes_look]
        for draft in self.drafts[start:]:
            if draft.action in COMPARISONS or draft.condition:
                raise Unconvertible("Reading this value again until it is as expected cannot be converted.")
            if ACTIONS[draft.action].is_check:
                draft.timeout_ms, draft.default_timeout_ms = self.defaults.timeouts("expect", timeout_ms)
        self.moment += 1

    def finish(self) -> list[ParsedAction]:
        for event in self.awaited:
            self.problem("The test starts to wait for an event here, but never takes the result.", event.line)
        if self.context and self.context.touch_line and not any(draft.action == "tap" for draft in self.drafts):
            self.problem("The option has_touch can be converted only for a test that taps.", self.context.touch_line)
        self.drafts = list(self._needed())
        while self.drafts and self.drafts[-1].action == "close":
            self.drafts.pop()
        for page in self.pages:
            self.name_tab(page, "tab")
        return [ParsedAction(_step(draft), draft.line, draft.comment) for draft in self.drafts]

    def _needed(self) -> Iterator[Draft]:
        drafts = [each for draft in self.drafts for each in (draft, *draft.then)]
        for draft in reversed(drafts):
            draft.is_implied |= draft.action in (*INFALLIBLE, *PURE) and not self.used & {*map(str, draft.values[-1:])}
            templates = (value for value in draft.values if isinstance(value, Template) and not draft.is_implied)
            self.used.update(piece.name for each in templates for piece in each.pieces if isinstance(piece, Variable))
        comment = ""
        for draft in drafts:
            comment = draft.comment or comment
            if not draft.is_implied:
                draft.comment, comment = comment, ""
                yield draft


class PendingText:
    """A value whose text takes steps to make, which are added only once it is needed."""

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return COMPUTED


class Names:
    """Hands out distinct names, by numbering the ones that are taken."""

    def __init__(self, taken: Iterable[str] = (), numbered: str = "{}_{}") -> None:
        self._counts, self._numbered = dict.fromkeys(taken, 1), numbered

    def reserve(self, name: str) -> None:
        self._counts.setdefault(name, 1)

    def claim(self, wanted: str) -> str:
        name = wanted
        while name in self._counts:
            self._counts[wanted] += 1
            name = self._numbered.format(wanted, self._counts[wanted])
        self._counts[name] = 1
        return name


def is_harmless(draft: Draft) -> bool:
    """Whether the step neither does anything nor can fail."""
    return draft.action in PURE and all(map(is_harmless, draft.then))


def plain_value(value: Value) -> Value:
    return Pattern(source=value.source, flags=value.flags) if isinstance(value, GlobalPattern) else value


def length(thing: RuntimeValue) -> int:
    if isinstance(thing, Template):
        # A variable costs far more to store than a character does.
        return sum(len(p) if isinstance(p, str) else 50 + len(p.name) + len(p.default or "") for p in thing.pieces)
    if isinstance(thing, Pattern):
        return len(thing.source)
    return len(thing) if isinstance(thing, str) else 0


def _identifier(name: str) -> str:
    return re.sub(r"\W", "_", name[:60])


def _step(draft: Draft) -> Step:
    parts = draft.subject.parts
    return Step(
        action=draft.action,
        target=Target(locators=(Locator(parts=parts),)) if parts else None,
        values=tuple(value.tab if isinstance(value, Page) else plain_value(value) for value in draft.values),
        options=draft.options,
        negated=draft.negated,
        tab=draft.subject.page.tab,
        timeout_ms=draft.timeout_ms,
        default_timeout_ms=draft.default_timeout_ms,
        soft=draft.soft,
        condition=draft.condition,
    )
