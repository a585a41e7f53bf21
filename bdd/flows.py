"""Finds the sequences that scenarios share, and gives each its words and parameters."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from django.db import transaction

from bdd import patterns
from bdd.calls import called_title, calls_in, flow_key
from bdd.models import Flow, Scenario, Step
from bdd.sequences import key_of, sequences
from components.naming import unused
from engine.actions import ACTIONS, data_positions
from engine.actions.phrases import BadPhrase, forms, read_phrase
from engine.model.values import Frozen, Template
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from recordings.formats.english.flow_titles import title_of

LEADS = re.compile(r" (?:as|for)$")
WORDS = re.compile(r"[^\W_][\w ,'’-]{2,149}")


class Parameter(Frozen):
    """A value that the line of a flow gives to one of its steps."""

    name: str
    step: int
    position: int
    """Which value of which of the flow's steps it gives."""
    default: Template | None = None
    """A login's secret, which its line need not mention."""


def parameters_of(flow: Flow) -> list[Parameter]:
    return [Parameter.model_validate(each) for each in flow.parameters]


def has_lead(flow: Flow) -> bool:
    """Whether its first value follows its words directly, as in: I search for "tea"."""
    return bool(flow.parameters and LEADS.search(flow.words))


def steps_of(flow: Flow) -> list[Step]:
    """Return one use of the flow, or nothing if no scenario has it whole any more."""
    first = flow.steps.order_by("scenario_id", "position").first()
    steps = list(flow.steps.filter(scenario=first.scenario_id).select_related("element__page")) if first else []
    return steps[: flow.length] if key_of(steps[: flow.length]) == flow.key else []


def is_whole(flow: Flow) -> bool:
    """Whether every use of the flow still has the elements that it was made with."""
    if flow.is_defined:
        return True
    elements = {step.element_id for step in steps_of(flow)}
    return bool(elements) and set(flow.steps.order_by().values_list("element", flat=True).distinct()) == elements


def arrange(project: Project, scenarios: Iterable[Scenario]) -> list[Flow]:
    """Link the scenarios' steps to flows, after any change to them. Return the flows that have become shared."""
    steps_by_scenario: dict[Scenario, list[Step]] = {scenario: [] for scenario in scenarios}
    by_id = {scenario.pk: scenario for scenario in steps_by_scenario}
    steps = list(Step.objects.of(project).filter(scenario__in=by_id).select_related("element__page", "flow"))
    for step in steps:
        step.scenario = by_id[step.scenario_id]
        steps_by_scenario[step.scenario].append(step)
    found = [
        sequence
        for scenario, own in steps_by_scenario.items()
        for sequence in (_written_as_flows(own) if scenario.arranged_by_hand else sequences(own))
    ]
    called = _called_flows(project, steps_by_scenario.values())
    uses = list(zip(_flows_for(project, found), found, strict=True))
    _link(project, steps, {step.pk: flow.pk for flow, sequence in uses for step in sequence} | called)
    shared: list[Flow] = []
    for flow, sequence in uses:
        if not flow.shared and _share(flow, sequence, sequence[0].flow):
            shared.append(flow)
    return shared


@transaction.atomic
def rename_flow(flow: Flow, words: str, actor: str) -> None:
    """Give the flow the phrase that a person typed. Raises `Refused`."""
    flow.project.lock()
    words = " ".join(words.split())
    check_words(flow, words)
    audit(flow.project, actor, "flow.renamed", flow, flow.words, words)
    flow.words, flow.named_by_hand = words, True
    flow.save(update_fields=["words", "named_by_hand"])


def check_words(flow: Flow, words: str) -> None:
    """Raise `Refused` if the flow cannot have these words as its phrase."""
    if not WORDS.fullmatch(words) or re.search(r"\bwith\b", words, re.IGNORECASE):
        raise Refused('A phrase has 3 to 150 letters, digits and spaces, and leaves the word "with" for its values.')
    if _is_built_in(words):
        raise Refused("A built-in step already has that phrase.")
    if Flow.objects.of(flow.project).filter(words=words).exclude(pk=flow.pk).exists() or words.lower() in _stems(
        flow.project
    ):
        raise Refused("Another flow already has that phrase.")


def _stems(project: Project) -> set[str]:
    """Return how the lines of the defined flows start."""
    return {
        title_of(words).stem
        for words in Flow.objects.of(project).filter(is_defined=True).values_list("words", flat=True)
    }


def give_up_words(project: Project, words: str, *, but: Flow) -> None:
    """Give other words to a detected flow that has these, since a person's flow is taking them."""
    for flow in Flow.objects.of(project).filter(is_defined=False, words__iexact=words).exclude(pk=but.pk):
        flow.words = _free_words(flow, steps_of(flow), but=words)
        flow.shared = bool(flow.words)
        flow.save(update_fields=["words", "shared"])


def can_have_words(flow: Flow, words: str) -> bool:
    try:
        check_words(flow, words)
    except Refused:
        return False
    return True


def _is_built_in(words: str) -> bool:
    # Reading a phrase compiles the pattern of every action, so first see whether any has only words that these have.
    used = set(re.findall(r"\w+", words.casefold()))
    templates = (re.sub(r"\{(?!target)\w+\}", " ", form.template).casefold() for form in forms())
    if not any(used.issuperset(re.findall(r"\w+", template)) for template in templates):
        return False
    try:
        return bool(read_phrase(words) or read_phrase(f'{words} "1"'))
    except BadPhrase:
        return True


def _flows_for(project: Project, found: list[Sequence[Step]]) -> list[Flow]:
    """Return the flow of each sequence, adding those that the project lacks."""
    keys = [key_of(sequence) for sequence in found]
    flows = {flow.key: flow for sequence in found if (flow := sequence[0].flow)}
    if unknown := set(keys) - set(flows):
        flows |= {flow.key: flow for flow in Flow.objects.of(project).filter(key__in=unknown).order_by()}
    lengths = {key: len(sequence) for key, sequence in zip(keys, found, strict=True) if key not in flows}
    added = Flow.unscoped.bulk_create(Flow(project=project, key=key, length=length) for key, length in lengths.items())
    flows |= {flow.key: flow for flow in added}
    return [flows[key] for key in keys]


def _called_flows(project: Project, scenarios: Iterable[list[Step]]) -> dict[int, int]:
    """Return the id of the defined flow whose call each step is part of, by the step's id."""
    keys = {step.pk: flow_key(called_title(step)) for own in scenarios for _, used in calls_in(own) for step in used}
    flows = list(Flow.objects.of(project).filter(is_defined=True)) if keys else []
    ids = {flow_key(title): flow.pk for flow in flows for title in flow.former_titles}
    ids |= {flow.key: flow.pk for flow in flows}
    return {step: ids[key] for step, key in keys.items() if key in ids}


def _link(project: Project, steps: list[Step], flow_ids: dict[int, int]) -> None:
    """Store each step's flow, and delete the flows that lose their last step. The objects keep their former flow."""
    moved = [step for step in steps if step.flow_id != flow_ids.get(step.pk)]
    by_flow: dict[int | None, list[int]] = defaultdict(list)
    for step in moved:
        by_flow[flow_ids.get(step.pk)].append(step.pk)
    for flow_id, step_ids in by_flow.items():
        Step.objects.of(project).filter(pk__in=step_ids).update(flow=flow_id)
    if former := {step.flow_id for step in moved if step.flow_id}:
        Flow.objects.of(project).filter(pk__in=former, steps=None, is_defined=False).delete()


def _written_as_flows(steps: list[Step]) -> list[Sequence[Step]]:
    """Return the sequences that a person wrote as flows. An upload may since have cut one short."""
    found: list[Sequence[Step]] = []
    for flow, group in groupby(steps, lambda step: step.flow):
        run = list(group)
        if flow and not flow.is_defined and len(run) % flow.length == 0:
            found += (run[at : at + flow.length] for at in range(0, len(run), flow.length))
    return found


def _share(flow: Flow, sequence: Sequence[Step], earlier: Flow | None) -> bool:
    """Give the flow its words and parameters if it deserves a line of its own, and say whether it does.

    `earlier` is the flow that the sequence had before its elements were merged or one of its steps changed.
    """
    kind = patterns.kind_of(sequence)
    was_shared = earlier is not None and earlier.shared and not earlier.is_defined and earlier.kind == kind
    if earlier and was_shared and can_have_words(flow, earlier.words):
        flow.words = earlier.words
    elif kind in (Flow.Kind.LOGIN, Flow.Kind.SEARCH) or flow.steps.count() > len(sequence):
        flow.words = _free_words(flow, sequence)
    else:
        return False
    if not flow.words:
        return False
    flow.named_by_hand = bool(earlier and earlier.named_by_hand and flow.words == earlier.words)
    flow.shared, flow.kind = True, kind
    flow.parameters = [each.dump() for each in _parameters(sequence, kind)]
    flow.save()
    return True


def _free_words(flow: Flow, sequence: Sequence[Step], *, but: str = "") -> str:
    """Return the best phrase for the flow that no other has. With none, its steps are shown one by one."""
    options = patterns.wordings(patterns.kind_of(sequence), sequence)
    return next((words for words in options if words.lower() != but and can_have_words(flow, words)), "")


def _parameters(sequence: Sequence[Step], kind: Flow.Kind) -> list[Parameter]:
    """Name each value that the sequence takes. The password of a routine login gets its secret as a default."""
    found: dict[str, Parameter] = {}
    # A login that is checked at once may be meant to fail, and its password is then the point.
    following = sequence[-1].scenario.steps.filter(position=sequence[-1].position + 1).first()
    is_checked = following is not None and ACTIONS[following.data["action"]].is_check
    is_routine = kind == Flow.Kind.LOGIN and not is_checked
    for index, row in enumerate(sequence):
        step = row.step
        for position in data_positions(step):
            name = unused(patterns.parameter_name(row.element.name) if row.element else "text", found)
            value = step.values[position]
            is_secret = is_routine and patterns.is_password(row.element)
            default = value if is_secret and isinstance(value, Template) else None
            found[name] = Parameter(name=name, step=index, position=position, default=default)
    return list(found.values())
