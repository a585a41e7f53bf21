"""Gives a parser a project's flows, and reads the line of a detected one back into its steps."""

import re
from dataclasses import replace
from functools import cached_property

from bdd.flow_texts import is_spelled_out
from bdd.flows import Parameter, has_lead, parameters_of, steps_of
from bdd.gherkin import TABLE_HEADER
from bdd.models import Flow, Step
from engine.actions.phrases import BadPhrase
from engine.model import steps
from engine.model.literals import QUOTED, read_text
from engine.model.values import Value
from projects.models import Project
from recordings.formats.english.flow_titles import title_of
from recordings.formats.english.in_gherkin import WITH_A_TABLE
from recordings.formats.parsed import FlowDefinition, Table

_LINE = re.compile(rf'(?P<words>[^"]*?)(?: (?P<lead>{QUOTED}))?(?P<rest> with .*)?\.?', re.IGNORECASE)
_ARGUMENT = re.compile(rf'(?: with|,? and|,) (?:the )?(?P<name>[^"]+?) (?P<value>{QUOTED})', re.IGNORECASE)


class FlowReader:
    """A project's flows. Calling it gives the steps of a line, or None if the line is no flow's."""

    def __init__(self, project: Project, file: str = "") -> None:
        """`file` is the name of the recording that is being read."""
        self._project, self._file = project, file
        self._uses: dict[Flow, list[Step]] = {}
        self._replaced: set[str] = set()
        """The words of detected flows that the file being read defines for itself."""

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
        own = [each for each in own if not self.original_of(each)]
        self._replaced |= {title_of(each.title).stem for each in own}
        # A call by a former title must get the file's new steps too.
        formers = {title_of(flow.words).key: tuple(flow.former_titles) for flow in defined}
        changed = [
            replace(each, former_titles=formers.get(title_of(each.title).key, ()))
            for each in own
            if self.digest_of(each) not in known
        ]
        return [*changed, *(flow.definition for flow in defined)]

    def digest_of(self, definition: FlowDefinition) -> str:
        return self._project.digest(f"{definition.title}\n{definition.text}".encode(errors="replace"))

    def original_of(self, definition: FlowDefinition) -> Flow | None:
        """Return the project's flow that counts in the place of a copy which came with a feature, if there is one."""
        if not definition.is_copy:
            return None
        title = title_of(definition.title)
        if (detected := self._flows.get(title.stem)) and is_spelled_out(detected, definition):
            return detected
        for flow in self._shared:
            if flow.is_defined and title.key in [title_of(each).key for each in (flow.words, *flow.former_titles)]:
                is_files_own = flow.recording.name == self._file if flow.recording else not flow.named_by_hand
                return None if is_files_own else flow
        return None

    @property
    def is_outdated(self) -> bool:
        """Whether a defined flow has changed since this gave the definitions out."""
        return "_shared" in self.__dict__ and self.definitions([]) != FlowReader(self._project).definitions([])

    def __call__(self, text: str, table: Table) -> list[steps.Step] | None:
        spaced = re.sub(rf"({QUOTED})|\s+", lambda found: found[1] or " ", text.strip())
        line = _LINE.fullmatch(spaced)
        if not line or line["words"].lower() in self._replaced or not (flow := self._flows.get(line["words"].lower())):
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
