"""Makes, changes and deletes a flow as a person asks on a page. Editing a detected flow makes it a defined one."""

from dataclasses import dataclass, replace

from django.db import transaction

from bdd.calls import flow_key
from bdd.conversion import delete_unused
from bdd.defined_flows import set_text, spread
from bdd.flow_callers import defined, flows_calling, scenarios_using
from bdd.flow_reader import FlowReader
from bdd.flow_texts import parameter_in_title, text_of, uses_of
from bdd.gherkin import digest_of
from bdd.lines import Line
from bdd.models import Flow, Step
from engine.model.steps import FlowCall, InFlow
from engine.redact.redaction import MASK
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from projects.web.wording import counted
from recordings.formats.english.flow_calls import FlowCalls
from recordings.formats.english.flow_titles import title_of
from recordings.formats.parsed import FlowDefinition, Note, Unreadable
from recordings.passwords import passwords_in
from recordings.writing import MAX_TEXT, Reading, ReadLine, shown_step

STALE = "The flow has changed since you opened it."
TAKEN = "Another flow already has these words."


@dataclass
class FlowReview:
    definition: FlowDefinition
    """With its problems and its passwords."""
    reading: Reading
    title_problem: str = ""


def version_of(flow: Flow) -> str:
    definition = text_of(flow) if flow.pk else None
    return digest_of(f"{definition.title}\n{definition.text}") if definition else ""


def review_flow(flow: Flow, title: str, text: str) -> FlowReview:
    """Say how each line of the text would be read. The flow may be new."""
    text = text.replace("\r\n", "\n").replace("\0", "").rstrip()
    new = FlowDefinition(title.replace("\0", ""), text, former_titles=(flow.words,) if flow.is_defined else ())
    others = [each.definition for each in defined(flow.project).exclude(pk=flow.pk)]
    try:
        if len(text) > MAX_TEXT:
            raise Unreadable(1, f"The text is too long: the limit is {MAX_TEXT:,} characters.")
        steps, problems = FlowCalls.of([new, *others]).check(new)
    except Unreadable as error:
        steps, problems = {}, [Note(1, error.message)]
    passwords = passwords_in(step for each in steps.values() for step in each)
    masks = dict.fromkeys(passwords, MASK)
    lines = {number: ReadLine(number, [shown_step(step, masks) for step in each]) for number, each in steps.items()}
    for note in problems:
        lines.setdefault(note.line, ReadLine(note.line)).problems.append(note.message)
    title_problem = next((note.message for note in problems if not note.line), "")
    if not title_problem and defined(flow.project).filter(key=flow_key(title)).exclude(pk=flow.pk).exists():
        title_problem = TAKEN
    reading = Reading([lines[number] for number in sorted(lines) if number and text], tests=1)
    return FlowReview(replace(new, problems=tuple(problems), passwords=tuple(passwords)), reading, title_problem)


@transaction.atomic
def save_flow(flow: Flow, title: str, text: str, actor: str, version: str = "") -> Flow:
    """Save it, and bring the change to its callers. `version` is the one that was edited. Raises `Refused`."""
    project = flow.project
    project.lock()
    stored = Flow.objects.of(project).filter(pk=flow.pk).first() if flow.pk else Flow(project=project, shared=True)
    if stored is None or (version and version != version_of(stored)):
        raise Refused(STALE)
    flow, is_new = stored, stored.pk is None
    review = review_flow(flow, title, text)
    if review.title_problem:
        raise Refused(review.title_problem)
    if problems := review.definition.problems:
        raise Refused(f"Line {problems[0].line} is not understood. {problems[0].message}")
    if not is_new and not flow.is_defined:
        _take(flow)
    before, old_text = title_of(flow.words), flow.text
    if not is_new and len(before.parameters) != len(title_of(title).parameters) and (users := used_by(flow)):
        total = counted(len(before.parameters), "parameter")
        raise Refused(f"It is used by {users}, so it must keep {total}. For other parameters, make another flow.")
    flow.is_defined, flow.named_by_hand = True, True
    set_text(flow, review.definition)
    flow.save()
    if broken := spread(project, [title_of(flow.words), *([] if is_new else [before])]):
        raise Refused(broken[0])
    delete_unused(project)
    if not is_new and before.text != flow.words:
        audit(project, actor, "flow.renamed", flow, before.text, flow.words)
    if flow.text != old_text:
        # Not the text: a run may yet find that one of its values is a password.
        audit(project, actor, "flow.created" if is_new else "flow.edited", flow)
    return flow


@transaction.atomic
def delete_flow(flow: Flow, actor: str) -> None:
    """Raises `Refused` while anything uses it."""
    flow.project.lock()
    if users := used_by(flow):
        raise Refused(f"The flow is used by {users}. Take it out of them first.")
    audit(flow.project, actor, "flow.deleted", flow)
    flow.delete()
    spread(flow.project, [title_of(flow.words)])


def add_pasted_flows(project: Project, definitions: list[FlowDefinition], actor: str) -> None:
    """Make the flows that came, as comments, with a feature's text, unless the project has them."""
    reader, added = FlowReader(project), []
    for definition in definitions:
        if not reader.original_of(definition):
            flow = defined(project).filter(key=flow_key(definition.title)).first() or Flow(project=project)
            flow.shared = flow.is_defined = flow.named_by_hand = True
            set_text(flow, definition)
            flow.save()
            audit(project, actor, "flow.created", flow)
            added.append(title_of(flow.words))
    spread(project, added)


def used_by(flow: Flow) -> str:
    """Count the scenarios and flows that use it, in words, which are none if nothing does."""
    callers = flows_calling(flow)
    totals = {"scenario": scenarios_using([flow, *callers]).distinct().count(), "flow": len(callers)}
    return " and ".join(counted(total, noun) for noun, total in totals.items() if total)


def _take(flow: Flow) -> None:
    """Make each use of a detected flow a call of it."""
    if not (definition := text_of(flow)):
        raise Refused(STALE)
    title, uses = title_of(definition.title).text, uses_of(flow)
    flow.steps.exclude(pk__in=[row.pk for line in uses for row in line.steps]).update(flow=None)
    for line in uses:
        _mark_as_call(line, title)
    rows = [row for line in uses for row in line.steps]
    Step.objects.of(flow.project).bulk_update(rows, ["data", "by_hand"], batch_size=100)
    flow.words, flow.length, flow.parameters = title, 0, []


def _mark_as_call(line: Line, title: str) -> None:
    call = FlowCall(title=title, arguments={parameter_in_title(slot.name): slot.value for slot in line.slots})
    for position, row in enumerate(line.steps):
        row.data = row.data | {"flow": InFlow(call=call, position=position, length=len(line.steps)).dump()}
        row.by_hand = True
