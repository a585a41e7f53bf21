"""Works out the edits that make one use of a locator follow its heal."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from engine.match.missing import PRESENCE_CHECKS
from engine.model.locators import ByRole, BySelector, ByText, Call, Filter, Locator, Part, selector
from engine.model.plans import Move
from engine.model.sources import LocatorUse
from engine.model.values import plain
from healing.patches.chains import FRAME, LOCATOR_METHODS, TEST_ID, Link, joined, links_of
from healing.patches.statements import Statement
from healing.patches.syntax import Edit, SourceCall, Span, Unknown, Unpatchable
from healing.patches.writing import RUN_TIME, Writer

PAGE_NAME = re.compile(r"(?:(?:self|this)\.)?[#_]?page")
ACTING_METHODS = (*LOCATOR_METHODS, "press_sequentially", "clear", "wait_for", "drag_to", "select_text")
CONTROL_ROLES = (
    *("button", "link", "menuitem", "tab", "option", "checkbox", "radio", "switch"),
    *("textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"),
)
"""Their words are a name. Other words that a test expects to see are its expected value."""


class Place(NamedTuple):
    """A call that edits are made to. Each use of a locator that the call builds is affected by them."""

    statement: Statement
    call: SourceCall | None
    """None stands for any call of the statement."""


Edits = dict[Place, tuple[Edit, ...]]


class Rewriter:
    def __init__(self, use: LocatorUse, test_id_attribute: str | None) -> None:
        self.use, self._test_id_attribute = use, test_id_attribute
        self.links = links_of(use)
        self.acting = Statement(use.used) if use.used else None

    @property
    def places(self) -> set[Place]:
        """The calls that build this locator."""
        own = {Place(link.statement, link.source) for link in self.links if link.statement}
        return own | {Place(Statement(site), None) for site in self.use.nested}

    @property
    def check(self) -> str:
        """The matcher of the check that uses the locator, such as `not_to_be_visible`, or nothing for an action."""
        names = [call.name for call in self.acting.calls] if self.acting else []
        matcher = next((name for name in names if re.match(r"(?:not_)?to_(?:be|have|contain|match)_", name)), "")
        return f"not_{matcher}" if matcher and "not" in names else matcher

    @property
    def checks_absence(self) -> bool:
        if self.check == "to_have_count" and self.acting:
            counts = (each for call in self.acting.calls if call.name == self.check for each in call.arguments)
            return any(count.value == 0 for count in counts)
        return self.check in ("to_be_hidden", "not_to_be_visible", "not_to_be_attached", "not_to_be_in_viewport")

    def in_place(self, new: Locator) -> Edits:
        """Change each call where it stands."""
        self._keep_expected_words(new)
        if self.links[0].takes_selector:
            return self._for_selector_method(new)
        calls, edits = self._calls(new.parts), defaultdict[Place, list[Edit]](list)
        ran = [link.ran for link in self.links]
        for kind, start, end, new_start, new_end in SequenceMatcher(None, ran, calls, autojunk=False).get_opcodes():
            if kind != "equal":
                for link, made in self._replace(start, end, calls[new_start:new_end], calls):
                    edits[_place(link)] += made
        return {place: tuple(made) for place, made in edits.items() if made}

    def from_the_page(self, new: Locator) -> Edits:
        """Write the whole locator in the statement of its last part, which leaves the earlier statements alone."""
        self._keep_expected_words(new)
        own = self._last_links()
        if len(own) == len(self.links):
            raise Unpatchable("The locator is built in one statement.")
        statement, first = _place(own[0])
        assert first and own[-1].source
        calls, writer = self._calls(new.parts), self._writer(statement)
        self._keep_variables(self.links, calls)
        code = f"{self._page_in(statement, first.receiver_span)}.{writer.chain(calls)}"
        return {_place(link): (Edit(first.receiver_span.start, own[-1].source.end, code),) for link in own}

    def opening(self, moves: Sequence[Move]) -> Edits:
        """Add a line for each move before the statement that acts."""
        if any(move.kind == "dismiss" for move in moves):
            raise Unpatchable("The heal closes a notice, which may not be there each time that the line runs.")
        statement, call, locator = self._acting_call()
        text, span = statement.site.text, call.statement
        indent = text[: span.start] if span else ""
        if span is None or indent.strip() or not (statement.is_python or statement.site.is_async):
            raise Unpatchable("A menu must be opened first, and no line can be added before this one.")
        prefix = "await " if statement.site.is_async else ""
        needs_semicolon = statement.text(span).endswith(";") or text[span.start] in "([`"
        ending = ";" if needs_semicolon and not statement.is_python else ""
        lines = (
            f"{indent}{prefix}{self._code_for(move.locator, statement, locator)}"
            f".{'hover' if move.kind == 'hover' else 'click'}(){ending}\n"
            for move in moves
        )
        return {Place(statement, None): (Edit(0, 0, "".join(lines)),)}

    def _replace(self, start: int, end: int, new: list[Call], whole: list[Call]) -> Iterator[tuple[Link, list[Edit]]]:
        """Put calls in the place of those links. They are paired from the end, where the element itself is named."""
        old = self.links[start:end]
        self._keep_variables(old, whole)
        paired = min(len(old), len(new))
        if added := new[: len(new) - paired]:
            follows = start == len(self.links)
            link = self.links[-1 if follows else start]
            statement, call = _place(link)
            assert call
            separator = _separator(statement, call)
            code = self._writer(statement).chain(added, separator)
            at = call.end if follows else call.name_span.start
            yield link, [Edit(at, at, separator + code if follows else code + separator)]
        for link in old[: len(old) - paired]:
            yield link, [self._removal(link, old[: len(old) - paired])]
        for link, replacement in zip(old[len(old) - paired :], new[len(new) - paired :], strict=True):
            statement, call = _place(link)
            assert call
            yield link, self._writer(statement).rewrite(call, link.ran, replacement)

    def _removal(self, link: Link, removed: Collection[Link]) -> Edit:
        statement, call = _place(link)
        assert call
        is_last_one = all(each in removed for each in self.links if each.statement == statement)
        if is_last_one and link is not self.links[-1]:
            raise Unpatchable("The heal drops a part that another statement builds.")
        before = statement.text(Span(call.receiver_span.end, call.name_span.start))
        is_plain = before.strip(" \t\n\\?") == "."
        return Edit(call.receiver_span.end + (0 if is_plain else before.rindex(".")), call.end, "")

    def _for_selector_method(self, new: Locator) -> Edits:
        """In `page.click("#save")`, change the selector or, if the heal is no selector, act on a locator instead."""
        (link,), parts = self.links[:1], new.as_written.parts
        statement, call = _place(link)
        assert call
        argument, writer = call.arguments[0], self._writer(statement)
        if parts == link.parts[:1]:
            return {}
        if argument.is_computed or len(self.links) > 1:
            raise Unpatchable(RUN_TIME)
        if len(parts) == 1 and isinstance(parts[0], BySelector):
            code = writer.value(parts[0].selector, statement.text(argument.value_span))
            return {_place(link): (Edit(*argument.value_span, code),)}
        if call.name not in LOCATOR_METHODS or "strict" in call.options or call.is_opaque:
            raise Unpatchable("The call takes only a selector, and the new locator is none.")
        rest = [each.span for each in call.arguments[1:]] + ([call.options_span] if call.options_span else [])
        dropped = Span(argument.span.start, rest[0].start) if rest else Span(call.name_span.end, call.end)
        at = call.name_span.start
        chain = Edit(at, at, f"{writer.chain(self._calls(parts))}.")
        return {_place(link): (chain, Edit(*dropped, "" if rest else "()"))}

    def _calls(self, parts: Sequence[Part]) -> list[Call]:
        """Return the calls that build the parts, grouped as this chain groups its own."""
        takes_filters = any(link.ran.name == "locator" and link.ran.options for link in self.links)
        as_written = {link.parts[0]: link.ran for link in self.links if len(link.parts) == 1}
        calls: list[Call] = []
        for before, part in zip((None, *parts), parts, strict=False):
            is_joined = part == FRAME or (takes_filters and isinstance(part, Filter) and part.visible is None)
            if isinstance(before, BySelector) and is_joined and calls[-1].name == "locator":
                calls[-1] = joined(before, part)
            else:
                calls.append(as_written.get(part) or self._with_own_test_id(part).call())
        return calls

    def _with_own_test_id(self, part: Part) -> Part:
        """Where a suite has its own attribute for test ids, `get_by_test_id` means that one."""
        found = TEST_ID.fullmatch(str(part.selector)) if isinstance(part, BySelector) else None
        if found and found["attribute"] == self._test_id_attribute:
            return ByText(kind="test_id", text=found["value"])
        if self._test_id_attribute and isinstance(part, ByText) and part.kind == "test_id":
            escaped = re.sub(r'["\\]', r"\\\g<0>", plain(part.text)).replace("\n", "\\a ")
            return selector(f'[data-testid="{escaped}"]')
        return part

    def _keep_variables(self, changed: Sequence[Link], new: Sequence[Call]) -> None:
        """Refuse a heal that loses a value which these calls compute."""
        kept = [value for call in new for value in (*(call.args or ()), *dict(call.options).values())]
        for link in changed:
            computed = [value for value, argument in link.arguments() if argument.is_computed]
            is_hidden = link.source is not None and link.source.is_opaque
            if is_hidden or any(isinstance(value, int) or value not in kept for value in computed):
                raise Unpatchable(RUN_TIME)

    def _keep_expected_words(self, new: Locator) -> None:
        """Refuse other words in a check that something is shown, or is not, since they are what it expects."""
        if self.check.removeprefix("not_") not in (*PRESENCE_CHECKS, "to_have_count"):
            return
        now = [words.casefold() for part in new.parts for words in _words(part, of_controls=True)]
        lost = (words for part in self.use.locator.parts for words in _words(part, of_controls=False))
        if not all(any(words.casefold() in each for each in now) for words in lost):
            raise Unpatchable("The words of its locator are what the check expects.")

    def _writer(self, statement: Statement) -> Writer:
        arguments = [(link, *each) for link in self.links for each in link.arguments()]
        expressions = {
            value: statement.text(argument.value_span)
            for link, value, argument in arguments
            if link.statement == statement and (argument.is_computed or argument.value is Unknown.PATTERN)
        }
        texts = (value for _, value, argument in arguments if argument.is_computed and isinstance(value, str))
        first = self.links[0]
        root = statement.text(first.source.receiver_span) if first.source and first.statement == statement else ""
        return Writer(statement, expressions, texts, root or self._named_page(statement))

    def _named_page(self, statement: Statement) -> str:
        """Return the statement's name for the page, if the chain is known to start from that one."""
        first = self.links[0]
        if not (first.statement and first.source and first.statement.site.path == statement.site.path):
            return ""
        return statement.site.page if PAGE_NAME.fullmatch(first.statement.text(first.source.receiver_span)) else ""

    def _page_in(self, statement: Statement, locator: Span) -> str:
        """Return code for the page, which any locator can give if it has no name here."""
        code = statement.text(locator)
        if name := self._named_page(statement):
            return name
        if not re.fullmatch(r"[\w$#]+(?:\.[\w$#]+|\([^()]*\))*", code):
            raise Unpatchable("The page has no name on this line.")
        return f"{code}.page" if statement.is_python else f"{code}.page()"

    def _last_links(self) -> list[Link]:
        """Return the calls that are chained to the last one in its statement."""
        own = self.links[-1:]
        for link in reversed(self.links[:-1]):
            if own[0].source is None or link.source is None or own[0].source.receiver is not link.source:
                break
            own.insert(0, link)
        return own

    def _acting_call(self) -> tuple[Statement, SourceCall, Span]:
        """Return the statement and the call that use the locator, and where the code for the locator is."""
        if self.acting is None:
            raise Unpatchable("A menu must be opened first, and the line that acts is not in the suite's folder.")
        calls = [call for call in self.acting.calls if not call.is_attribute]
        names = (self.check, self.check.removeprefix("not_")) if self.check else ACTING_METHODS
        if len(calls := self.acting.nearest([call for call in calls if call.name in names])) != 1:
            raise Unpatchable("A menu must be opened first, and it is not clear which call acts.")
        span = calls[0].receiver_span
        checked = re.fullmatch(r"(expect(?:\.soft)?\()([^,]*)\)(?:\.not)?", self.acting.text(span))
        return self.acting, calls[0], Span(*(span.start + at for at in checked.span(2))) if checked else span

    def _code_for(self, other: Locator, statement: Statement, own: Span) -> str:
        """Return code for another locator. It starts from as much of this chain as the two share, such as a row."""
        for at, link in reversed(list(enumerate(self.links))):
            shared = tuple(part for each in self.links[:at] for part in each.parts)
            is_shared = other.parts[: len(shared)] == shared and len(other.parts) > len(shared)
            if link.statement == statement and link.source and is_shared:
                start, rest = statement.text(link.source.receiver_span), other.parts[len(shared) :]
                break
        else:
            here = next((each.source for each in self.links if each.statement == statement and each.source), None)
            start, rest = self._page_in(statement, here.receiver_span if here else own), other.parts
        start = re.sub(r"[ \t\\]*\n\s*(?=\.)", "", start)  # A chain that was broken over lines.
        parts = (self._with_own_test_id(part) for part in rest)
        return f"{start}.{self._writer(statement).chain(part.call() for part in parts)}"


def _place(link: Link) -> Place:
    if link.statement is None:
        raise Unpatchable("The part that changed is not built in a source file of the suite's folder.")
    if link.source is None:
        raise Unpatchable("It is not clear which call on this line builds the locator.")
    return Place(link.statement, link.source)


def _separator(statement: Statement, call: SourceCall) -> str:
    """Return what stands before the call's name: a dot, on a new line if the chain is broken there."""
    before = statement.text(Span(call.receiver_span.end, call.name_span.start))
    return before if before.strip(" \t\n\\") == "." else "."


def _words(part: Part, *, of_controls: bool) -> list[str]:
    if isinstance(part, ByText) and (of_controls or part.kind in ("text", "alt_text", "title")):
        return [plain(part.text)]
    if isinstance(part, ByRole) and part.name and (of_controls or part.role not in CONTROL_ROLES):
        return [plain(part.name)]
    if isinstance(part, BySelector):
        quoted = re.findall(r"""text(?:-is)?(?:\(\))?[=(,]\s*["']?([^"')]+)""", plain(part.selector))
        return [*quoted, *([plain(part.selector)] if of_controls else [])]
    return [plain(part.has_text)] if isinstance(part, Filter) and part.has_text else []
