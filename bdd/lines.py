"""Says a scenario's steps as lines of Gherkin. A line is one step, a click with its input, or a shared flow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from bdd.calls import call_at
from bdd.flows import has_lead, parameters_of
from bdd.models import Flow, Step
from bdd.patterns import parameter_name
from bdd.sequences import is_focus_click, key_of
from components.descriptions import Namesakes
from components.models import Element
from components.naming import unused
from engine.actions import ACTIONS, data_positions, phrases
from engine.model import steps
from engine.model.literals import read_name, written
from engine.model.values import Pattern, Template
from recordings.formats.english.flow_titles import title_of
from recordings.formats.english.in_gherkin import WITH_A_TABLE

MOST_IN_A_LINE = 3
SETTING_UP = ("goto", "set_viewport_size", "wait_for_load_state")
OUTCOMES = ("popup", "download", "download_named")
PAGE_VALUES = {"goto": "address", "to_have_url": "address", "wait_for_url": "address", "to_have_title": "title"}


class Role(Enum):
    INPUT = auto()
    EXPECTED = auto()
    ELEMENT = auto()
    """The name of an element that is only seen or picked. It is part of the step definition, not a parameter."""


@dataclass(frozen=True)
class Slot:
    """A place in a line that an outline may fill from its examples."""

    name: str
    """In lower-case words, and unique in its line."""
    value: str | Template
    role: Role = Role.INPUT
    numeric: bool = False
    """It is written without quotes."""

    def __str__(self) -> str:
        return str(self.value) if self.numeric else written(self.value)


class Call(NamedTuple):
    """One action of a line."""

    step: steps.Step
    element: Element | None
    sources: dict[int, str]
    """For each of its values that is data, by position, the name of the slot or default that gives it."""


@dataclass(frozen=True)
class Line:
    steps: Sequence[Step]
    parts: tuple[str | Slot, ...]
    calls: tuple[Call, ...]
    table: tuple[Slot, ...] = ()
    flow: Flow | None = None
    defaults: dict[str, Template] = field(default_factory=dict)
    """The flow's parameters that the line leaves unsaid."""
    keyword: str = ""

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    @property
    def slots(self) -> list[Slot]:
        return [part for part in (*self.parts, *self.table) if isinstance(part, Slot)]

    @cached_property
    def definition(self) -> str:
        """Equal for the lines that one step definition serves."""
        return "".join(
            f"{{{p.name}}}" if isinstance(p, Slot) and p.role is not Role.ELEMENT else str(p) for p in self.parts
        )

    @property
    def comment(self) -> str:
        return "\n".join(step.comment for step in self.steps if step.comment)

    @property
    def is_outcome(self) -> bool:
        return is_outcome(self.main_step)

    @property
    def main_step(self) -> Step:
        """The step that gives it its keyword. A flow that acts and then checks how that went is an action."""
        deeds = (step for step in reversed(self.steps) if not is_outcome(step))
        return next(deeds, self.steps[-1]) if self.flow and self.flow.is_defined else self.steps[-1]


def lines_of(rows: Sequence[Step], namesakes: Namesakes, *, spelled_out: bool = False) -> list[Line]:
    """Group the steps into lines. They need their elements' pages and their flows.

    With `spelled_out`, no parameter is left to its default.
    """
    return list(_lines(rows, namesakes, spelled_out))


def with_keywords(lines: Sequence[Line], *, background: bool = False) -> list[Line]:
    """Give each line the keyword that a person chose, or else Given, When, Then or And."""
    last_steps, flows = [line.main_step for line in lines], [line.flow for line in lines]
    meant = ["Given"] * len(lines) if background else _default_keywords(last_steps, flows)
    result, previous = [], ""
    for line, default in zip(lines, meant, strict=True):
        chosen = line.steps[0].keyword
        keyword = chosen if chosen and (previous or chosen in ("Given", "When", "Then")) else default
        result.append(replace(line, keyword="And" if keyword == previous and not chosen else keyword))
        previous = keyword if keyword in ("Given", "When", "Then") else previous
    return result


@lru_cache(maxsize=20_000)
def quoted_name(element_name: str) -> str:
    return written(read_name(element_name))


def step_keywords(rows: Sequence[Step]) -> list[str]:
    """Return keywords for steps that are shown one by one, as in a run."""
    defaults = _default_keywords(rows, [None] * len(rows))
    return [
        "And" if default == previous else default for previous, default in zip(["", *defaults], defaults, strict=False)
    ]


def is_outcome(step: Step) -> bool:
    return ACTIONS[step.data["action"]].is_check or step.data["action"] in OUTCOMES


def _default_keywords(rows: Sequence[Step], flows: Sequence[Flow | None]) -> list[str]:
    """Return Given, When or Then for each step. A login that is not checked at once counts as setting up."""
    defaults: list[str] = []
    for index, (step, flow) in enumerate(zip(rows, flows, strict=True)):
        may_set_up = flow is not None and (flow.kind == Flow.Kind.LOGIN or flow.is_defined)
        goes_on_to_act = index + 1 < len(rows) and not is_outcome(rows[index + 1])
        sets_up = step.data["action"] in SETTING_UP or (may_set_up and goes_on_to_act)
        is_opening = not defaults or defaults[-1] == "Given"
        defaults.append("Given" if is_opening and sets_up else "Then" if is_outcome(step) else "When")
    return defaults


def _lines(rows: Sequence[Step], namesakes: Namesakes, spelled_out: bool) -> Iterator[Line]:
    index = 0
    while index < len(rows):
        line = _flow_line(rows, index, spelled_out) or _plain_line(rows[index : index + 2], namesakes)
        index += len(line.steps)
        yield line


def _plain_line(rows: Sequence[Step], namesakes: Namesakes) -> Line:
    folds = len(rows) == 2 and is_focus_click(*rows) and ACTIONS[rows[1].data["action"]].after_click
    rows = rows if folds and not rows[1].keyword and "flow" not in rows[1].data else rows[:1]
    step, element = rows[-1].step, rows[-1].element
    slots = _slots(step, element)
    parts: list[str | Slot] = []
    for part in phrases.parts(step, after_click=len(rows) == 2):
        if isinstance(part, steps.Target):
            parts += _mention(step, element, namesakes)
        else:
            parts.append(part if isinstance(part, str) else slots.get(part) or phrases.literal(step, part))
    calls = [Call(click.step, element, {}) for click in rows[:-1]]
    return Line(rows, tuple(parts), (*calls, Call(step, element, {at: slot.name for at, slot in slots.items()})))


def _slots(step: steps.Step, element: Element | None) -> dict[int, Slot]:
    action = ACTIONS[step.action]
    stem = parameter_name(element.name) if element else PAGE_VALUES.get(step.action, "value")
    stem, role = (f"expected {stem}", Role.EXPECTED) if action.is_check else (stem, Role.INPUT)
    slots: dict[int, Slot] = {}
    for position in data_positions(step):
        value = step.values[position]
        assert not isinstance(value, Pattern)
        name = unused(stem, [slot.name for slot in slots.values()])
        slots[position] = Slot(name, value, role, numeric=phrases.is_number(step, value))
    return slots


def _mention(step: steps.Step, element: Element | None, namesakes: Namesakes) -> list[str | Slot]:
    assert element is not None
    is_data = step.action == "to_be_visible" or (element.noun == "option" and not step.values)
    name = Slot(element.noun, read_name(element.name), Role.ELEMENT) if is_data else quoted_name(element.name)
    page = element.page.name if (element.name, element.noun) in namesakes else ""
    return ["the ", name, noun_and_page(element.noun, page)]


def noun_and_page(noun: str, page: str) -> str:
    """Return what follows an element's name in a line."""
    return f" {noun} on the {written(page)} page" if page else f" {noun}"


def _call_line(used: Sequence[Step], flow: Flow) -> Line | None:
    """Say the call of a defined flow, if these steps are a whole one."""
    calls = tuple(Call(step.step, step.element, {}) for step in used)
    if not calls or not (source := calls[0].step.flow):
        return None
    parts: list[str | Slot] = []
    for index, piece in enumerate(title_of(source.call.title).pieces()):
        role = Role.ELEMENT if piece in source.call.fixed else Role.INPUT
        parts.append(Slot(piece, source.call.arguments.get(piece, ""), role) if index % 2 else piece)
    if (tab := calls[0].step.tab) != steps.MAIN_TAB:
        parts.append(f" in the tab {written(tab)}")
    return Line(used, tuple(filter(None, parts)), calls, flow=flow)


def _flow_line(rows: Sequence[Step], start: int, spelled_out: bool) -> Line | None:
    flow = rows[start].flow
    if flow is None or not flow.shared:
        return None
    if flow.is_defined:
        return _call_line(call_at(rows, start), flow)
    # While a first run is moving elements to their pages, a sequence may not be its flow's.
    used = rows[start : start + flow.length]
    if any(step.flow_id != flow.pk for step in used) or key_of(used) != flow.key:
        return None
    calls = [Call(step.step, step.element, {}) for step in used]
    said: list[Slot] = []
    defaults = {}
    for parameter in parameters_of(flow):
        value = calls[parameter.step].step.values[parameter.position]
        assert not isinstance(value, Pattern)
        calls[parameter.step].sources[parameter.position] = parameter.name
        if parameter.default and value == parameter.default and not spelled_out and (said or not has_lead(flow)):
            defaults[parameter.name] = parameter.default
        else:
            said.append(Slot(parameter.name, value))
    parts: list[str | Slot] = [flow.words, " ", said.pop(0)] if has_lead(flow) else [flow.words]
    if len(said) > MOST_IN_A_LINE:
        return Line(used, (*parts, WITH_A_TABLE), tuple(calls), tuple(said), flow, defaults)
    for index, slot in enumerate(said):
        joint = " with" if index == 0 else " and" if index == len(said) - 1 else ","
        parts += [f"{joint} the {slot.name} ", slot]
    return Line(used, tuple(parts), tuple(calls), (), flow, defaults)
