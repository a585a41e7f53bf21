"""Makes a feature's scenarios those of an edited text, keeping the rows of the scenarios and steps that remain."""

import json
from collections.abc import Hashable
from functools import cache
from itertools import groupby

from bdd.conversion import store_steps
from bdd.implied_pages import ImpliedPages, implied_pages
from bdd.models import Feature, Flow, Scenario, Step
from bdd.sequences import key_of
from components.deduplication import ElementResolver
from components.descriptions import called, namesakes
from components.models import Element
from engine.actions import ACTIONS
from engine.model import steps
from projects.models import Project
from recordings.alignment import pair_scenarios, pair_steps
from recordings.formats.parsed import ParsedAction, ParsedTest
from recordings.ingestion import start_of
from recordings.models import RecordedTest

Identity = tuple[Hashable, Hashable]


class Identities:
    """Tells steps apart as their text does, in which two elements with the same name and selectors are alike."""

    def __init__(self, feature: Feature) -> None:
        ambiguous = namesakes(feature.project)
        self.implied = implied_pages(feature, ambiguous)
        self._ambiguous = ambiguous - self.implied.keys()
        self._first = cache(lambda target: called(feature.project, target).first())

    def stored(self, rows: list[Step]) -> list[Identity]:
        return [self._of(row.step, row.element) for row in rows]

    def written(self, test: ParsedTest) -> list[Identity]:
        each = (action.step for action in test.actions)
        return [self._of(step, self._first(step.target) if step.target else None) for step in each]

    def _of(self, step: steps.Step, element: Element | None) -> Identity:
        subject: Hashable = step.target or step.action
        if element:
            subject = element.pk if (element.name, element.noun) in self._ambiguous else (element.name, element.noun)
        return subject, json.dumps(_data(step) | {"default_timeout_ms": None}, sort_keys=True)


def rewrite(feature: Feature, tests: list[ParsedTest]) -> list[Scenario]:
    project, identities = feature.project, Identities(feature)
    old = [(each, list(each.steps.all())) for each in feature.scenarios.prefetch_related("steps__element__page")]
    before, after = [identities.stored(rows) for _, rows in old], [identities.written(test) for test in tests]
    pairs = pair_scenarios(
        [(" ".join(scenario.name.split()), each) for (scenario, _), each in zip(old, before, strict=True)],
        [(test.name[:200], each) for test, each in zip(tests, after, strict=True)],
    )
    discard(project, [scenario for position, (scenario, _) in enumerate(old) if position not in pairs.values()])
    scenarios = []
    for position, test in enumerate(tests):
        scenario, kept = Scenario(project=project, feature=feature, origin=old[0][0].origin if old else ""), {}
        if (was := pairs.get(position)) is not None:
            scenario, rows = old[was]
            for now, then in pair_steps(before[was], after[position]).items():
                kept[now] = rows[then]
                rows[then].by_hand |= before[was][then] != after[position][now]
            taken_out = set(rows) - set(kept.values())
            scenario.omitted = [*scenario.omitted, *(row.action_id for row in taken_out if row.action_id)]
        _save(scenario, position, test, kept, identities.implied)
        scenarios.append(scenario)
    return scenarios


def discard(project: Project, scenarios: list[Scenario]) -> None:
    """Delete the scenarios so that a new version of their recordings does not bring them back."""
    RecordedTest.objects.of(project).filter(scenario__in=scenarios).update(discarded=True)
    Scenario.objects.of(project).filter(pk__in=[scenario.pk for scenario in scenarios]).delete()


def _save(scenario: Scenario, position: int, test: ParsedTest, kept: dict[int, Step], implied: ImpliedPages) -> None:
    scenario.position, scenario.name, scenario.description = position, test.name[:200], test.description
    scenario.tags, scenario.skipped = test.tags, test.skipped
    scenario.origin = start_of(action.step for action in test.actions) or scenario.origin
    scenario.arranged_by_hand, scenario.outline = True, test.outline[:200]
    scenario.save()
    resolver, rows = ElementResolver(scenario.project, scenario.origin), list[Step]()
    for _, actions in groupby(test.actions, lambda action: action.line):
        line = [_row(resolver, action, kept.get(len(rows) + index), implied) for index, action in enumerate(actions)]
        # The steps of one line are a flow, unless they are a click with its input.
        is_folded = len(line) == 2 and line[0].data["action"] == "click" and ACTIONS[line[1].data["action"]].after_click
        flow = (
            Flow.objects.of(resolver.project).filter(key=key_of(line)).first() if line[1:] and not is_folded else None
        )
        for row in line:
            row.flow = flow
        rows += line
    store_steps(scenario, rows)


def _row(resolver: ElementResolver, action: ParsedAction, old: Step | None, implied: ImpliedPages) -> Step:
    row, target = old or Step(project=resolver.project, by_hand=True), action.step.target
    if row.element and target and target.page not in ("", row.element.page.name):
        row.element, row.by_hand, row.placed = None, True, False
    step = action.step
    if target and not target.page and (page := implied.get((target.name, target.noun))):
        step = step.model_copy(update={"target": target.model_copy(update={"page": page})})
    if old and ACTIONS[step.action].is_check == ACTIONS[old.step.action].is_check:
        # Gherkin does not show this, so an edit must not lose it.
        step = step.model_copy(update={"default_timeout_ms": old.step.default_timeout_ms})
    row.element, row.data = resolver.resolve(step, row.element), _data(step)
    row.keyword, row.comment = action.keyword, action.comment
    return row


def _data(step: steps.Step) -> dict[str, object]:
    return step.model_copy(update={"target": None}).dump()
