"""Gives a parser a project's flows, and reads the line of a detected one back into its steps."""

import re
from functools import cached_property

from bdd.flows import Parameter, has_lead, parameters_of, steps_of
from bdd.gherkin import TABLE_HEADER
from bdd.lines import WITH_A_TABLE
from bdd.models import Flow, Step
from engine.actions.phrases import BadPhrase
from engine.model import steps
from engine.model.literals import QUOTED, read_text
from engine.model.values import Value
from projects.models import Project
from recordings.formats.parsed import FlowDefinition, Table

_LINE = re.compile(rf'(?P<words>[^"]*?)(?: (?P<lead>{QUOTED}))?(?P<rest> with .*)?\.?', re.IGNORECASE)
_ARGUMENT = re.compile(rf'(?: with|,? and|,) (?:the )?(?P<name>[^"]+?) (?P<value>{QUOTED})', re.IGNORECASE)


class FlowReader:
    """A project's flows. Calling it gives the steps of a line, or None if the line is no flow's."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._uses: dict[Flow, list[Step]] = {}

    @cached_property
    def _flows(self) -> dict[str, Flow]:
        return {flow.words.lower(): flow for flow in self._shared if not flow.is_defined}

    @cached_property
    def _shared(self) -> list[Flow]:
        return list(Flow.objects.of(self._project).filter(shared=True))

    def definitions(self, own: list[FlowDefinition]) -> list[FlowDefinition]:
        """A file's own flow counts only if it has changed there, since a person may have edited it in PACTS."""
        defined = [flow for flow in self._shared if flow.is_defined]
        known = {flow.file_digest for flow in defined}
        return [*(each for each in own if self.digest_of(each) not in known), *(flow.definition for flow in defined)]

    def digest_of(self, definition: FlowDefinition) -> str:
        return self._project.digest(f"{definition.title}\n{definition.text}".encode(errors="replace"))

    def is_detected(self, definition: FlowDefinition) -> bool:
        """Whether it only spells out a flow that the project has detected, as a downloaded feature does."""
        line = _LINE.fullmatch(re.sub(r"<[^<>]+>", '""', definition.title))
        return bool(line and line["words"].lower() in self._flows)

    @property
    def is_outdated(self) -> bool:
        """Whether a defined flow has changed since this gave the definitions out."""
        return "_shared" in self.__dict__ and self.definitions([]) != FlowReader(self._project).definitions([])

    def __call__(self, text: str, table: Table) -> list[steps.Step] | None:
        spaced = re.sub(rf"({QUOTED})|\s+", lambda found: found[1] or " ", text.strip())
        line = _LINE.fullmatch(spaced)
        if not line or not (flow := self._flows.get(line["words"].lower())):
            return None
        if flow not in self._uses:
            self._uses[flow] = steps_of(flow)
        found = [_named_in_full(step) for step in self._uses[flow]]
        for parameter, value in _arguments(flow, line, table) if found else ():
            values = list(found[parameter.step].values)
            values[parameter.position] = value
            found[parameter.step] = found[parameter.step].model_copy(update={"values": tuple(values)})
        return found


def _named_in_full(row: Step) -> steps.Step:
    element = row.element
    target = steps.Target(name=element.name, noun=element.noun, page=element.page.name) if element else None
    return row.step.model_copy(update={"target": target})


def _arguments(flow: Flow, line: re.Match[str], table: Table) -> list[tuple[Parameter, Value]]:
    parameters = {parameter.name: parameter for parameter in parameters_of(flow)}
    takes = f"This flow takes: {', '.join(parameters) or 'no values'}."
    rest = line["rest"] or ""
    given = [(found["name"], found["value"][1:-1]) for found in _ARGUMENT.finditer(rest)]
    if line["lead"] and has_lead(flow):
        given.append((next(iter(parameters)), line["lead"][1:-1]))
    if any(len(row) != 2 for row in table):
        raise BadPhrase("A flow's table has two columns: field and value.")
    given += [(name, cell) for name, cell in table if (name.lower(), cell.lower()) != TABLE_HEADER]
    values = {name.lower(): read_text(text) for name, text in given}
    unread = _ARGUMENT.sub("", rest).lower().rstrip(".:") not in ("", WITH_A_TABLE)
    if unread or (line["lead"] and not has_lead(flow)) or len(values) < len(given) or values.keys() - parameters.keys():
        raise BadPhrase(f'{takes} Give each once, as in: with the {next(iter(parameters), "name")} "…"')
    if missing := [name for name, each in parameters.items() if name not in values and not each.default]:
        raise BadPhrase(f"The {missing[0]} is missing. {takes}")
    return [(each, values.get(name, each.default or "")) for name, each in parameters.items()]
