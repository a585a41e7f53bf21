"""Works out what identifies each flow, from the steps that use it."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby

from bdd.calls import flow_key
from bdd.flows import Parameter
from bdd.models import Step
from bdd.sequences import key_of
from components.models import Element
from engine.actions import data_positions
from operations.state.document import Document
from operations.state.entries import Entry
from operations.state.sections.features import ScenarioEntry, StepEntry
from operations.state.sections.recordings import FlowEntry

Use = list[StepEntry]
"""The steps for which one scenario uses a flow once."""


def complete_flows(document: Document) -> None:
    """Give each flow the key of its commonest use. Any other use is no longer the flow, and becomes plain steps."""
    uses: dict[FlowEntry, list[Use]] = defaultdict(list)
    for scenario in document.all(ScenarioEntry):
        for flow, group in groupby(scenario.steps, lambda step: step.flow):
            if flow and flow.length and not flow.is_defined:
                steps = list(group)
                uses[flow] += [steps[at : at + flow.length] for at in range(0, len(steps), flow.length)]
    taken: set[str | None] = set()
    for flow in document.all(FlowEntry):
        if flow.is_defined:
            flow.key, flow.length = flow_key(flow.words), 0
            if flow.key in taken:
                flow.drop("another flow has the same words.")
            taken.add(flow.key)
            continue
        if not flow.length:
            flow.drop("it does not say which steps it stands for. Runs find shared flows by themselves.")
            continue
        keyed = [(_key(use, lambda element: element.number + 1), use) for use in uses[flow] if _fits(flow, use)]
        unedited = [key for key, use in keyed if not any(step.is_edited for step in use)]
        commonest = Counter(unedited or [key for key, _ in keyed]).most_common(1)
        chosen = commonest[0][0] if commonest and commonest[0][0] not in taken else None
        taken.add(chosen)
        kept = [use for key, use in keyed if key == chosen]
        flow.key = f"unused {flow.number}"
        if kept:
            flow.deferred = {"key": partial(_key, kept[0], lambda element: element.pk)}
        for step in set[StepEntry]().union(*uses[flow]).difference(*kept):
            step.flow = None


def _fits(flow: FlowEntry, use: Use) -> bool:
    parameters = map(Parameter.model_validate, flow.parameters)
    return len(use) == flow.length and all(
        0 <= each.step < len(use) and each.position in data_positions(use[each.step].parsed) for each in parameters
    )


def _key(use: Use, pk_of: Callable[[Entry], int]) -> str:
    return key_of(
        [Step(data=step.data, element=Element(pk=pk_of(step.element)) if step.element else None) for step in use]
    )
