"""Works out what identifies each flow, from the steps that use it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from bdd.flows import Parameter
from bdd.models import Flow, Scenario, Step
from bdd.sequences import key_of
from components.models import Element
from engine.actions import data_positions
from operations.state.entries import Loaded, Row


def complete_flows(state: Loaded) -> None:
    """A use that an edit has changed is no longer the flow, so its steps are said one by one."""
    uses: dict[Row, list[list[Row]]] = defaultdict(list)
    for scenario in state.rows(Scenario):
        for flow, run in groupby(scenario.children["steps"], lambda step: step["flow_id"]):
            if flow and (size := flow["length"]):
                steps = list(run)
                uses[flow] += [steps[at : at + size] for at in range(0, len(steps), size)]
    taken = set()
    for flow in state.rows(Flow):
        if not flow["length"]:
            flow.drop("it does not say which steps it stands for. Runs find shared flows by themselves.")
            continue
        shapes = [(_key(use, lambda element: element.index + 1), use) for use in uses[flow] if _fits(flow, use)]
        unedited = [key for key, use in shapes if not any(step.facts.get("is_edited") for step in use)]
        common = Counter(unedited or [key for key, _ in shapes]).most_common(1)
        key = common[0][0] if common and common[0][0] not in taken else None
        whole = [use for own, use in shapes if own == key]
        taken.add(key)
        flow.values["key"] = partial(_key, whole[0], lambda element: element.pk) if whole else f"unused {flow.index}"
        kept = {step for use in whole for step in use}
        for step in (step for use in uses[flow] for step in use if step not in kept):
            step.values["flow_id"] = None


def _fits(flow: Row, use: Sequence[Row]) -> bool:
    parameters = map(Parameter.model_validate, flow["parameters"])
    return len(use) == flow["length"] and all(
        0 <= each.step < len(use) and each.position in data_positions(use[each.step].facts["step"])
        for each in parameters
    )


def _key(use: Sequence[Row], number: Callable[[Row], int]) -> str:
    def step(row: Row) -> Step:
        return Step(data=row["data"], element=row["element_id"] and Element(pk=number(row["element_id"])))

    return key_of([step(row) for row in use])
