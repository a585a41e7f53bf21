"""Names the page objects, elements and flows that an export uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bdd.export.contents import Contents
from bdd.export.element_code import ElementCode, element_code
from bdd.export.source import Names, snake
from bdd.export.support import names_in_use, names_of_a_tab
from bdd.layout import Document
from bdd.lines import Call, Line, Role
from bdd.models import Feature
from components.models import Element, PageObject
from components.naming import unused
from engine.actions import ACTIONS
from engine.actions.control import is_control
from engine.actions.selenium import follows_selenium, stops_at_a_dialog
from engine.locate.discovery.entries import ENTERING, FIELD_CHECKS
from engine.model.steps import Step, Target
from engine.model.values import plain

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
class PageClass:
    """A page object, a component, or all of a feature's provisional pages, which would make many tiny classes."""

    page: PageObject
    name: str
    """That of its module, and of the attribute that leads to it."""
    class_name: str
    members: Names
    elements: dict[str, ElementCode] = field(default_factory=dict)
    """By the property's name. Equal elements of different provisional pages share one."""
    methods: dict[object, Method] = field(default_factory=dict)


class Library:
    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.owners: list[PageClass] = []
        self.by_page: dict[int, PageClass] = {}
        self._provisional: dict[Feature, PageClass] = {}
        self._properties: dict[tuple[Element, str], str] = {}
        self._method_owners: dict[object, PageClass] = {}
        self._watched: set[tuple[object, int]] = set()
        self._names = Names((*names_of_a_tab(), "app"))
        self._classes = set(names_in_use())
        lines = [line for document in contents.documents for line in lines_in(document)]
        self._add_elements()
        entries = (call for line in lines for call in line.calls if self.confirms_entry(call))
        self._entered = {call.element.name.casefold() for call in entries if call.element}
        for line in lines:
            self._add_method(line)
        for document in contents.documents:
            for row in (row for block in document.blocks for row in block.rows):
                self._note_events([*document.background, *row.lines])

    def owner_of(self, line: Line) -> PageClass | None:
        first = next((self.by_page[call.element.page_id] for call in line.calls if call.element), None)
        return self._method_owners.get(_kind(line), first) if line.flow else first

    def method_of(self, line: Line) -> Method | None:
        owner = self.owner_of(line)
        return owner.methods.get(_kind(line)) if owner and line.flow else None

    def property_of(self, call: Call) -> str:
        """Return the property for the step's element. There is one for each way in which steps find it."""
        assert call.element is not None
        return self._properties[call.element, _use(call)]

    def confirms_entry(self, call: Call) -> bool:
        """Say whether the step is an entry that a person wrote in words, so that its field must take it."""
        return call.step.action in ENTERING and self.is_described(call)

    def is_described(self, call: Call) -> bool:
        selectors = self.contents.selectors[call.element.pk] if call.element else []
        return any(selector.is_described for selector in selectors)

    def excuses_entry(self, call: Call) -> bool:
        """Say whether the step checks a field that such an entry may have come just before."""
        is_check = call.step.action in FIELD_CHECKS
        return is_check and call.element is not None and call.element.name.casefold() in self._entered

    def is_watched(self, line: Line, position: int) -> bool:
        """Say whether some scenario goes on to expect a popup, download, dialog or navigation of this action."""
        return (_kind(line), position) in self._watched

    def _add_elements(self) -> None:
        features: dict[Element, Feature] = {}
        uses: dict[Element, dict[str, Call]] = defaultdict(dict)
        for document in sorted(self.contents.documents, key=lambda each: each.feature.pk):
            for call in (call for line in lines_in(document) for call in line.calls):
                if call.element:
                    features.setdefault(call.element, document.feature)
                    uses[call.element].setdefault(_use(call), call)
        names: dict[object, str] = {}
        # The oldest comes first, so that a newer namesake never takes its name.
        for element in sorted(features, key=lambda each: (each.page_id, each.pk)):
            owner = self._owner_for(element.page, features[element])
            words = element.name if snake(element.name).endswith(element.noun) else f"{element.name} {element.noun}"
            for use, call in uses[element].items():
                code = element_code(call.step, self.contents.selectors[element.pk])
                if (key := (owner.name, words, code)) not in names:
                    names[key] = owner.members.add(words, "element")
                    owner.elements[names[key]] = code
                self._properties[element, use] = names[key]

    def _owner_for(self, page: PageObject, feature: Feature) -> PageClass:
        if page.is_provisional:
            if feature not in self._provisional:
                self._provisional[feature] = self._add_owner(page, f"{snake(feature.name)} screens")
            self.by_page.setdefault(page.pk, self._provisional[feature])
        elif page.pk not in self.by_page:
            self.by_page[page.pk] = self._add_owner(page, page.name if page.region else f"{snake(page.name)} page")
        return self.by_page[page.pk]

    def _add_owner(self, page: PageObject, words: str) -> PageClass:
        name = self._names.add(words, "the")
        class_name = unused("".join(word[0].upper() + word[1:] for word in name.split("_")), self._classes, "")
        self._classes.add(class_name)
        self.owners.append(PageClass(page, name, class_name, Names(("app", "page"))))
        return self.owners[-1]

    def _add_method(self, line: Line) -> None:
        if line.flow and (owner := self.owner_of(line)) and (kind := _kind(line)) not in owner.methods:
            names = parameter_names()
            given = [name for call in line.calls for name in call.sources.values()]
            given += (slot.name for slot in line.slots if line.flow.is_defined and slot.role is not Role.ELEMENT)
            fixed = " ".join(plain(slot.value) for slot in line.slots if slot.role is Role.ELEMENT)
            name = owner.members.add(f"{line.flow.method_words} {fixed}", "steps")
            owner.methods[kind] = Method(name, line, {name: names.add(name) for name in given})
            self._method_owners[kind] = owner

    def _note_events(self, lines: Sequence[Line]) -> None:
        cause = None
        for line in lines:
            for position, call in enumerate(line.calls):
                action = ACTIONS[call.step.action]
                minds_dialogs = (action.is_check and follows_selenium(call.step)) or stops_at_a_dialog(call.step)
                if (action.takes_event or minds_dialogs) and cause:
                    self._watched.add(cause)
                if action.acts and not (action.takes_event and cause):
                    cause = (_kind(line), position)


def lines_in(document: Document) -> Iterator[Line]:
    yield from document.background
    yield from (line for block in document.blocks for row in block.rows for line in row.lines)


def parameter_names() -> Names:
    return Names((*OF_A_FUNCTION, *names_in_use()))


def _use(call: Call) -> str:
    return call.step.model_dump_json()


def _kind(line: Line) -> object:
    """Return what is equal for the lines that one method or step definition serves."""
    if not (line.flow and line.flow.is_defined):
        return line.flow or line.definition
    home = line.calls[0].step.tab
    fixed = tuple(slot.value for slot in line.slots if slot.role is Role.ELEMENT)
    return line.flow, fixed, tuple(_without_arguments(call.step, home) for call in line.calls)


def _without_arguments(step: Step, home: str) -> str:
    values = step.flow.values if step.flow and step.flow.values else step.values
    target = Target(locators=step.flow.locators) if step.flow and step.flow.locators else step.target
    tab = "" if step.tab == home or (is_control(step) and not step.condition) else step.tab
    changes = {"values": values, "target": target, "flow": None, "tab": tab}
    return step.model_copy(update=changes).model_dump_json()
