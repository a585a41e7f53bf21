"""Finds, for each part of a locator that ran, the call in the source that built it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.model.locators import FIRST_MATCH, BySelector, ByText, Call, Filter, Frame, Nth, Part
from engine.model.sources import LocatorUse
from engine.model.values import Pattern, Template
from healing.patches.statements import Statement
from healing.patches.syntax import Argument, SourceCall, Unknown

FRAME = Frame(kind="frame")
TEST_ID = re.compile(r'\[(?P<attribute>[\w-]+)="(?P<value>[^"\\]*)"\]')
"""How a test id is stored where the suite has its own attribute for them."""
LOCATOR_METHODS = {
    *("click", "dblclick", "tap", "hover", "focus", "fill", "type", "press", "check", "uncheck", "set_checked"),
    *("select_option", "set_input_files", "dispatch_event", "get_attribute", "input_value", "inner_text"),
    *("inner_html", "text_content", "is_visible", "is_hidden", "is_enabled", "is_disabled", "is_checked"),
    "is_editable",
}
"""A page has each of these too, with a selector before the same arguments."""
SELECTOR_METHODS = {*LOCATOR_METHODS, "wait_for_selector", "query_selector", "$"}


@dataclass(frozen=True)
class Link:
    """One call of a chain. `source` is None if it cannot be told which call of the statement that is."""

    parts: tuple[Part, ...]
    ran: Call
    """The call with the values that it had in the run."""
    statement: Statement | None
    source: SourceCall | None = None

    @property
    def takes_selector(self) -> bool:
        """Whether it acts as well as finds, as `page.click("#save")` does."""
        return self.source is not None and self.source.name in SELECTOR_METHODS

    def arguments(self) -> list[tuple[object, Argument]]:
        """Return the arguments that make up the locator, each with the value that it had."""
        if self.source is None:
            return []
        options = dict(self.ran.options)
        return [
            *zip(self.ran.args or (), self.source.arguments, strict=False),
            *((options.get(name), each) for name, each in self.source.options.items() if not self.takes_selector),
        ]


def links_of(use: LocatorUse) -> list[Link]:
    parts, links = use.locator.parts, list[Link]()
    while (at := sum(len(link.parts) for link in links)) < len(parts):
        site = use.built[at] if at < len(use.built) else None
        statement = Statement(site) if site else None
        found = find_link(statement, parts[at:], links[-1] if links else None) if statement else None
        links.append(found or Link(parts[at : at + 1], parts[at].call(), statement))
    return links


def find_link(statement: Statement, parts: Sequence[Part], previous: Link | None) -> Link | None:
    """Return the one call that can have built the first of these parts."""
    fitting = {call: link for call in statement.calls if (link := _fit(statement, call, parts))}
    calls = list(fitting)
    if previous and previous.statement == statement:
        calls = [call for call in calls if call.receiver is previous.source] or calls
    else:
        calls = [call for call in calls if call.receiver not in fitting]
    calls = statement.nearest(calls)
    if len(calls) > 1:
        calls = [call for call in calls if _is_continued(statement, call, parts[len(fitting[call].parts) :])]
    return fitting[calls[0]] if len(calls) == 1 else None


def _is_continued(statement: Statement, call: SourceCall, rest: Sequence[Part]) -> bool:
    return bool(rest) and any(each.receiver is call and _fit(statement, each, rest) for each in statement.calls)


def _fit(statement: Statement, source: SourceCall, parts: Sequence[Part]) -> Link | None:
    """Return the link that the call is, if it can have built the first of these parts, or the first two."""
    first, second = parts[0], parts[1] if len(parts) > 1 else None
    count, ran = 1, first.call()
    if isinstance(first, BySelector):
        if source.name in SELECTOR_METHODS and source.arguments:
            fits = _agrees(source.arguments[0], first.selector)
            return Link(tuple(parts[: 2 if second == FIRST_MATCH else 1]), ran, statement, source) if fits else None
        if source.name == "get_by_test_id" and (found := TEST_ID.fullmatch(str(first.selector))):
            ran = ByText(kind="test_id", text=found["value"]).call()
        elif (source.name == "frame_locator" and second == FRAME) or (source.options and isinstance(second, Filter)):
            count, ran = 2, joined(first, second)
    elif isinstance(first, Nth) and source.name == "nth":
        ran = Call("nth", (first.index,))
    return Link(tuple(parts[:count]), ran, statement, source) if _is_call(source, ran) else None


def joined(selector: BySelector, following: Part) -> Call:
    """Return the one call that builds a selector and the frame or the filter after it."""
    name = "frame_locator" if following == FRAME else "locator"
    return Call(name, (selector.selector,), following.call().options)


def _is_call(source: SourceCall, ran: Call) -> bool:
    if source.name != ran.name:
        return False
    values, options = ran.args or (), dict(ran.options)
    hides_options = source.is_opaque or len(source.arguments) > len(values)
    return (
        all(map(_agrees, source.arguments, values))
        and all(_agrees(argument, options.get(name)) for name, argument in source.options.items())
        and (hides_options or options.keys() <= source.options.keys())
    )


def _agrees(argument: Argument, value: object) -> bool:
    if argument.is_computed or isinstance(value, Template):
        return True
    if argument.value is Unknown.PATTERN:
        return isinstance(value, Pattern)
    return argument.value == value or (value is None and argument.value is False)
