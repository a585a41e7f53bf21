"""Names the page objects, elements and flows that an export uses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bdd.export.contents import Contents
from bdd.export.source import Names, snake
from bdd.export.support import names_in_use, names_of_a_tab
from bdd.layout import Document
from bdd.lines import Line
from bdd.models import Flow
from components.models import Element, PageObject
from components.naming import unused
from engine.actions import ACTIONS

OF_A_FUNCTION = ("self", "app", "context", "request", "datatable", "docstring", "given", "step", "browser")


@dataclass
class Method:
    """A flow, as a method of the page object that it starts on."""

    name: str
    line: Line
    """Its first use."""
    parameters: dict[str, str]
    """The identifier for each, by its name in Gherkin."""


@dataclass
class Owner:
    """A page object or a component."""

    page: PageObject
    name: str
    """That of its module, and of the attribute that leads to it."""
    class_name: str
    members: Names
    elements: dict[Element, str] = field(default_factory=dict)
    methods: dict[Flow, Method] = field(default_factory=dict)


class Library:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.owners: dict[int, Owner] = {}
        self._watched: set[tuple[object, int]] = set()
        self._names = Names((*names_of_a_tab(), "app"))
        self._classes = set(names_in_use())
        lines = [line for document in contents.documents for line in lines_in(document)]
        elements = {call.element.pk: call.element for line in lines for call in line.calls if call.element}
        # The oldest comes first, so that a newer namesake never takes its name.
        for element in sorted(elements.values(), key=lambda each: (each.page_id, each.pk)):
            owner = self._owner_for(element.page)
            owner.elements[element] = owner.members.add(f"{element.name} {element.noun}", "the")
        for line in lines:
            self._add_method(line)
        for document in contents.documents:
            for row in (row for block in document.blocks for row in block.rows):
                self._note_events([*document.background, *row.lines])

    def owner_of(self, line: Line) -> Owner | None:
        return next((self.owners[call.element.page_id] for call in line.calls if call.element), None)

    def method_of(self, line: Line) -> Method | None:
        owner = self.owner_of(line)
        return owner.methods.get(line.flow) if owner and line.flow else None

    def is_watched(self, line: Line, position: int) -> bool:
        """Whether some scenario goes on to expect a popup, download, dialog or navigation of this action."""
        return (_kind(line), position) in self._watched

    def _owner_for(self, page: PageObject) -> Owner:
        if page.pk not in self.owners:
            name = self._names.add(page.name if page.region else f"{snake(page.name)} page", "the")
            class_name = unused("".join(word[0].upper() + word[1:] for word in name.split("_")), self._classes, "")
            self._classes.add(class_name)
            self.owners[page.pk] = Owner(page, name, class_name, Names(("app", "page")))
        return self.owners[page.pk]

    def _add_method(self, line: Line) -> None:
        if line.flow and (owner := self.owner_of(line)) and line.flow not in owner.methods:
            names = parameter_names()
            parameters = {name: names.add(name) for call in line.calls for name in call.sources.values()}
            name = owner.members.add(line.flow.words.removeprefix("I "), "steps")
            owner.methods[line.flow] = Method(name, line, parameters)

    def _note_events(self, lines: Sequence[Line]) -> None:
        cause = None
        for line in lines:
            for position, call in enumerate(line.calls):
                action = ACTIONS[call.step.action]
                if action.takes_event and cause:
                    self._watched.add(cause)
                elif not action.is_check and not action.awaits:
                    cause = (_kind(line), position)


def lines_in(document: Document) -> Iterator[Line]:
    yield from document.background
    yield from (line for block in document.blocks for row in block.rows for line in row.lines)


def parameter_names() -> Names:
    return Names((*OF_A_FUNCTION, *names_in_use()))


def _kind(line: Line) -> object:
    return line.flow or line.definition
