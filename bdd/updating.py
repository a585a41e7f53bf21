"""Brings a scenario's steps up to date with its file, keeping what a person made of them.

Where the two disagree, the steps stay as they are and the scenario is blocked until a person chooses.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from bdd.models import Scenario, Step
from bdd.relocating import Relocation
from bdd.three_way import Conflict, Merged, MergedStep, merge
from components.library import elements_by_action
from components.models import Element
from recordings.alignment import StepFields
from recordings.models import Problem, RecordedAction, RecordedTest

Side = Literal["mine", "file", "both"]


class Update:
    """The three-way merge of one scenario, which may be new, with its test."""

    def __init__(self, scenario: Scenario, test: RecordedTest, *, is_same_file: bool = False) -> None:
        """With `is_same_file`, only the way in which the file is read has changed."""
        self.scenario, self.test, self._is_same_file = scenario, test, is_same_file
        stored = scenario.steps.select_related("element__page") if scenario.pk else ()
        self.rows = [row for row in stored if row.action_id or row.by_hand]
        actions = list(test.actions.all())
        already_merged = {*scenario.omitted, *(row.action_id for row in self.rows)}
        self._base = [action for action in actions if action.pk in already_merged]
        self.actions = [action for action in actions if not action.superseded]
        self._by_id = {action.pk: action for action in self._base}
        self._elements = elements_by_action(test)
        self._relocations: list[Relocation] = []
        self._is_first = not scenario.pk and len(self.actions) == len(actions)

    @cached_property
    def merged(self) -> Merged:
        """The steps after the merge, with a conflict wherever the file and an edit disagree."""
        base, theirs = ([self._recorded(action) for action in side] for side in (self._base, self.actions))
        positions, kept, last = {action.pk: at for at, action in enumerate(self._base)}, {}, -1
        for position, row in enumerate(self.rows):
            if (was := positions.get(row.action_id or 0, -1)) > last:
                kept[was], last = position, was
        merged = merge(base, [self._stored(row) for row in self.rows], theirs, kept)
        return [each for part in merged for each in self._placed_by_line(part)] if self._is_same_file else merged

    @property
    def conflicts(self) -> list[Conflict]:
        return [part for part in self.merged if isinstance(part, Conflict)]

    def steps(self, choices: Sequence[Side] = ()) -> list[Step]:
        """Return the steps to store, given a choice for each conflict, and note which of the file's they leave out."""
        sides = iter(choices)
        chosen: list[MergedStep] = []
        for part in self.merged:
            chosen += _take(part, next(sides)) if isinstance(part, Conflict) else [part]
        return self._rows_for(chosen)

    def files_steps(self) -> list[Step]:
        """Return the steps to store if every edit is given up."""
        parts = (each for part in self.merged for each in (part.theirs if isinstance(part, Conflict) else [part]))
        partners = {part.theirs: part.ours for part in parts}
        recorded = enumerate(map(self._recorded, self.actions))
        return self._rows_for([MergedStep(fields, partners.get(at), at) for at, fields in recorded])

    def finish(self) -> None:
        """Make the file as it is now the base of the next merge. Call it once the steps are stored."""
        for relocation in dict.fromkeys(self._relocations):
            relocation.apply()
        if not self._is_first:
            self.test.actions.filter(superseded=True).delete()
            self.test.problems.filter(is_conflict=True).delete()

    def block(self) -> list[Problem]:
        """Keep the scenario from running, with a problem for each conflict."""
        self.test.problems.filter(is_conflict=True).delete()
        common = {"project": self.test.project, "recording_id": self.test.recording_id, "test": self.test}
        problems, line = [], self.test.line
        for part in self.merged:
            theirs = part.theirs if isinstance(part, Conflict) else [part]
            lines = [self.actions[each.theirs].line for each in theirs if each.theirs is not None]
            if isinstance(part, Conflict):
                problems.append(
                    Problem(**common, line=min(lines, default=line), message=_message_for(part), is_conflict=True)
                )
            line = max(lines, default=line)
        return Problem.objects.of(self.test.project).bulk_create(problems)

    def as_step(self, part: MergedStep) -> Step:
        """Return an unsaved step to show."""
        row = self.rows[part.ours] if part.ours is not None else None
        step = Step(data={name: value for name, value in part.fields.items() if name != "target"})
        if row and part.fields["target"] == self._stored(row)["target"]:
            step.element = row.element
        elif part.theirs is not None:
            action = self.actions[part.theirs]
            step.element = self._elements.get(action.pk)
        return step

    def _placed_by_line(self, part: MergedStep | Conflict) -> Merged:
        """Settle a conflict in which a person only added steps: each stays in front of the line that it was before."""
        if isinstance(part, MergedStep):
            return [part]
        ours = {step.ours: step for step in part.ours if step.ours is not None}
        theirs = [(self.actions[step.theirs].line, step) for step in part.theirs if step.theirs is not None]
        added = [at for at in ours if self.rows[at].action_id is None]
        removed_lines = {action.line for action in self._base if action.pk in self.scenario.omitted}
        has_changed_step = any(self.rows[at].by_hand for at in ours if at not in added)
        is_repeated = any(step.ours in added for _, step in theirs)
        if has_changed_step or is_repeated or any(line in removed_lines for line, _ in theirs):
            return [part]
        placed: Merged = []
        for at in added:
            following = next((row.line for row in self.rows[at:] if row.action_id), None)
            while theirs and (following is None or theirs[0][0] < following):
                placed.append(theirs.pop(0)[1])
            placed.append(MergedStep(ours[at].fields, at, None))
        return [*placed, *(step for _, step in theirs)]

    def _rows_for(self, chosen: list[MergedStep]) -> list[Step]:
        rows = [self._row(part) for part in chosen]
        taken = {row.action_id for row in rows}
        self.scenario.omitted = [action.pk for action in self.actions if action.pk not in taken]
        return rows

    def _row(self, part: MergedStep) -> Step:
        """Return the step to store. It keeps its row, and so its history, as long as it keeps its element."""
        old = self.rows[part.ours] if part.ours is not None else None
        action = self.actions[part.theirs] if part.theirs is not None else None
        base = self._by_id.get(old.action_id or 0) if old else None
        shown = self.as_step(part)
        if old and base and shown.element:
            self._note_relocation(old, base, shown.element)
        row = old if old and old.element_id == shown.element_id else Step(project_id=self.test.project_id)
        row.comment, row.keyword = _comment(old, base, action), old.keyword if old else ""
        # A mix of an edit and the file is no longer what a flow's line says.
        is_mixed = old and action and part.fields not in (self._stored(old), self._recorded(action))
        row.data = {name: value for name, value in shown.data.items() if name != "flow" or not is_mixed}
        row.element = shown.element
        row.action, row.line = action, action.line if action else None
        row.by_hand = action is None or part.fields != self._recorded(action)
        return row

    def _note_relocation(self, old: Step, base: RecordedAction, element: Element) -> None:
        """Where the file, and not a person, gave the step another element, keep what people decided about the first."""
        was_files_element = old.element == self._elements.get(base.pk)
        if was_files_element and old.element != element and (relocation := Relocation.of(old, element)):
            self._relocations.append(relocation)

    def _recorded(self, action: RecordedAction) -> StepFields:
        """Return the action as the merge compares it, with its element's id as its target."""
        element = self._elements.get(action.pk)
        return dict(action.data, target=element.pk if element else None)

    def _stored(self, row: Step) -> StepFields:
        """Return the step as the merge compares it. One that nobody has edited counts as its action."""
        if not row.by_hand and row.action_id in self._by_id:
            return self._recorded(self._by_id[row.action_id])
        return dict(row.data, target=row.element_id)


def _comment(old: Step | None, base: RecordedAction | None, action: RecordedAction | None) -> str:
    """Return the step's comment: a person's if they changed it, and otherwise the file's."""
    is_edited = old is not None and old.comment != (base.comment if base else "")
    if action and not is_edited:
        return action.comment
    return old.comment if old else ""


def _take(conflict: Conflict, side: Side) -> list[MergedStep]:
    """Return the steps of the side that a person chose."""
    if side != "both":
        return list(conflict.ours if side == "mine" else conflict.theirs)
    # A row and an action each belong to one step, so the two sides give up what they share.
    mine = [MergedStep(step.fields, step.ours, None) for step in conflict.ours]
    return [*mine, *(MergedStep(step.fields, None, step.theirs) for step in conflict.theirs)]


def _message_for(conflict: Conflict) -> str:
    """Say where the conflict is. It quotes no step, since a run may yet find that a value is a password."""
    numbers = [step.ours + 1 for step in conflict.ours if step.ours is not None]
    if not numbers:
        edit = "a step that someone removed in PACTS"
    elif len(numbers) == 1:
        edit = f"an edit made in PACTS, at step {numbers[0]}"
    else:
        edit = f"an edit made in PACTS, at steps {numbers[0]} to {numbers[-1]}"
    return f"The file's change here conflicts with {edit}."
