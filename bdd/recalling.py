"""Reads again the calls of a flow that no file holds, such as those written in the editor."""

import json
from collections.abc import Collection, Hashable, Sequence

from bdd.calls import called_title, calls_in
from bdd.conversion import store_steps
from bdd.flow_callers import with_uploads
from bdd.flow_reader import FlowReader
from bdd.flows import arrange
from bdd.models import Scenario, Step
from components.deduplication import ElementResolver
from engine.model import steps
from engine.model.literals import written
from projects.models import Project
from recordings.alignment import pair_steps
from recordings.formats.english.flow_calls import FlowCalls
from recordings.formats.english.flow_titles import Title, title_of
from recordings.formats.english.in_gherkin import ScenarioReader
from recordings.formats.english.wording import Unclear
from recordings.formats.limits import Budget
from recordings.formats.parsed import Unreadable
from recordings.models import Recording

NOT_ONE_LINE = "Its steps no longer stand together, since one of them answers a dialog that an earlier line opens."


def update_calls(project: Project, titles: Collection[Title]) -> list[str]:
    """Return why any call can no longer be read. Such a call keeps its steps, and blocks its scenario."""
    words = [title.text for title in titles]
    callers = Step.objects.of(project).filter(data__flow__call__title__in=words).values("scenario")
    scenarios = list(Scenario.objects.of(project).filter(pk__in=callers))
    files = set(
        with_uploads(
            Recording.objects.of(project).filter(pk__in=[each.recording_id for each in scenarios if each.recording_id])
        )
    )
    calls, problems = FlowCalls.of(FlowReader(project).definitions([])), []
    for scenario in scenarios:
        scenario.project = project
        rows = list(scenario.steps.select_related("element__page"))
        stale = [
            (start, used)
            for start, used in calls_in(rows)
            if called_title(used[0]) in words
            and (scenario.recording_id not in files or any(row.by_hand for row in used))
        ]
        for start, used in reversed(stale):
            try:
                new = _read_again(FlowCalls(calls.flows, Budget()), rows[:start], used[0].step)
            except (Unclear, Unreadable) as error:
                used[0].data = used[0].data | {"flow": used[0].data["flow"] | {"problem": str(error)}}
                problems.append(f'The scenario "{scenario}" calls it. {error}')
            else:
                rows[start : start + len(used)] = _rows_for(scenario, rows[:start], used, new)
        if stale:
            store_steps(scenario, rows)
    arrange(project, scenarios)
    return problems


def _read_again(calls: FlowCalls, before: Sequence[Step], first: steps.Step) -> list[steps.Step]:
    assert first.flow is not None
    call, reader = first.flow.call, ScenarioReader(calls)
    reader.keep([row.step.model_copy(update={"flow": None}) for row in before], 0)
    line = title_of(call.title).said_with({name: written(value) for name, value in call.arguments.items()})
    if not reader.call(f"{line} in the tab {written(first.tab)}", 1):
        raise Unclear(f'No flow has the words "{call.title}" and as many parameters any more.')
    actions = reader.actions()
    positions = [position for position, action in enumerate(actions) if action.step.flow]
    if not positions or positions[-1] - positions[0] >= len(positions):
        raise Unclear(NOT_ONE_LINE)
    return [actions[position].step for position in positions]


def _rows_for(scenario: Scenario, before: Sequence[Step], old: Sequence[Step], new: list[steps.Step]) -> list[Step]:
    """Return the rows for a call's new steps. One that stays on its element keeps its row, and so its history."""
    pairs = pair_steps([_identity(row.step) for row in old], list(map(_identity, new)))
    resolver, rows = ElementResolver(scenario.project, scenario.origin), []
    for row in before:
        resolver.resolve(row.step, row.element)
    keyword, comment = old[0].keyword, old[0].comment
    for position, step in enumerate(new):
        row = old[pairs[position]] if position in pairs else Step(project=scenario.project, line=old[0].line)
        # A flow's text does not show this, so it must not be lost.
        waits = {key: value for key, value in (row.data or {}).items() if key == "default_timeout_ms"}
        row.element = resolver.resolve(step, row.element)
        row.data, row.by_hand = step.model_copy(update={"target": None}).dump() | waits, True
        row.keyword, row.comment = ("", "") if position else (keyword, comment)
        rows.append(row)
    taken_out = (row.action_id for row in old if row.action_id and row not in rows)
    scenario.omitted = [*scenario.omitted, *taken_out]
    scenario.save(update_fields=["omitted"])
    return rows


def _identity(step: steps.Step) -> tuple[Hashable, Hashable]:
    subject = (step.target.name.casefold(), step.target.noun) if step.target else step.action
    shown = step.model_copy(update={"target": None, "flow": None, "default_timeout_ms": None})
    return subject, json.dumps(shown.dump(), sort_keys=True)
