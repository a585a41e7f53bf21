"""Keeps a card for each flow repair, and makes or undoes its edit of the scenario.

A scenario's rows hold all its steps, so a repair edits only the scenario that proved it. Flows, Backgrounds and
outlines are worked out again from the steps. Whatever writes here must be called under the project's lock.
"""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q

from bdd.branch_learning import remember_on_branch
from bdd.conversion import delete_unused, store_steps
from bdd.flows import arrange
from bdd.learning import remember
from bdd.lines import step_keywords
from bdd.models import Scenario, Step
from components.deduplication import ElementResolver
from components.models import Element
from components.naming import name_from_locators
from components.selectors import promote
from engine.model import steps
from engine.model.effects import Effect
from engine.model.plans import FlowRepair, Route
from engine.model.snapshots import Fingerprint
from engine.model.values import Frozen
from healing.changes import remember_effect, withdraw
from healing.models import AddedClick, Heal
from projects.errors import Refused
from projects.storage.artifacts import store_photo

Status = Heal.Status
CONTEXT = 2
"""How many unchanged steps a diff shows on each side."""


class DroppedStep(Frozen):
    """All that it takes to put a dropped step back."""

    step: steps.Step
    """Its target has the element's name and locators."""
    position: int
    scenario_digest: str
    """Of the steps that were left. While they are the same, `position` is still the right place."""
    recorded_key: str = ""
    by_hand: bool = False
    keyword: str = ""
    comment: str = ""
    fingerprint: Fingerprint | None = None
    effect: Effect | None = None


class DiffLine(NamedTuple):
    sign: str
    """A plus, a minus or a space."""
    text: str

    def __str__(self) -> str:
        return f"{self.sign} {self.text}"


def repair_key(clicked: Sequence[Route]) -> str:
    return hashlib.sha256(repr([route.key for route in clicked]).encode()).hexdigest()[:32]


def note_repair(step: Step, environment_id: int | None, repair: FlowRepair, since: datetime, branch: str = "") -> Heal:
    """Return the card for the repair, adding one if it has none. `since` is when its scenario was planned."""
    key = repair_key([found.route for found in repair.added])
    cards = step.heals.filter(kind=Heal.Kind.REPAIR, branch=branch)
    same = cards.filter(key=key)
    if branch:
        waits_on_main = Q(branch="", status=Status.PENDING)
        standing = step.heals.filter(waits_on_main | Q(branch=branch, status=Status.APPROVED))
        if card := standing.filter(kind=Heal.Kind.REPAIR, key=key).order_by("branch").last():
            return card
    decided_meanwhile = same.filter(status__in=[Status.APPROVED, Status.REJECTED], decided_at__gte=since)
    if card := decided_meanwhile.last() or same.filter(status=Status.PENDING).first():
        return card
    withdraw(cards, "A later run found another repair.")
    card = same.filter(status=Status.WITHDRAWN).last() or Heal(project=step.project, kind=Heal.Kind.REPAIR, key=key)
    card.step, card.scenario_id, card.environment_id = step, step.scenario_id, environment_id
    card.proof, card.confidence, card.branch = repair.proof, 1, branch
    card.added = [
        {"route": found.route.dump(), "fingerprint": found.fingerprint.dump()}
        | {"photo": store_photo(step.project, found.photo)}
        for found in repair.added
    ]
    card.status, card.decided_by, card.decided_at, card.comment = Status.PENDING, "", None, ""
    card.save()
    return card


def diff_of(card: Heal) -> list[DiffLine]:
    """Return the repair as a diff of the scenario's steps. Once the edit is made, only the changed lines are known."""
    added = [_as_row(_click_on(each, card.step)) for each in card.added_clicks]
    if card.step is None or (added and card.status == Status.APPROVED and edits_its_scenario(card)):
        dropped = [_as_row(DroppedStep.model_validate(card.dropped).step)] if card.dropped else []
        return [DiffLine(sign, f"When {row}") for sign, rows in (("+", added), ("-", dropped)) for row in rows]
    rows = _rows_of(card.step.scenario)
    at = rows.index(card.step)
    rows[at:at] = added
    signs = [" "] * len(rows)
    changed = ["+"] * len(added) or ["-"]
    signs[at : at + len(changed)] = changed
    lines = [DiffLine(sign, f"{word} {row}") for sign, word, row in zip(signs, step_keywords(rows), rows, strict=True)]
    return lines[max(at - CONTEXT, 0) : at + len(changed) + CONTEXT]


def edits_its_scenario(card: Heal) -> bool:
    """A branch may edit only its own copy of a test. In one of the project's, its runs go on making the repair."""
    return not card.branch or (card.scenario is not None and card.scenario.feature.branch == card.branch)


def apply(card: Heal) -> None:
    """Edit the scenario as a person would, so that an upload of its file keeps the edit."""
    if not edits_its_scenario(card):
        return
    assert card.step is not None
    scenario = card.step.scenario
    rows = _rows_of(scenario)
    at = rows.index(card.step)
    if card.added:
        _add_clicks(card, scenario, rows, at)
    else:
        _drop(card, scenario, rows, at)


def undo(card: Heal) -> None:
    """Take the edit back. It is refused if later edits leave a doubt about which steps are meant."""
    if not edits_its_scenario(card):
        return
    assert card.scenario is not None
    rows = _rows_of(card.scenario)
    if card.added:
        _remove_clicks(card, card.scenario, rows)
    else:
        _put_back(card, card.scenario, rows)


def _add_clicks(card: Heal, scenario: Scenario, rows: list[Step], at: int) -> None:
    clicks = card.added_clicks
    added = _new_rows(scenario, rows[:at], [_click_on(each, card.step) for each in clicks])
    _store(scenario, [*rows[:at], *added, *rows[at:]], edited_at=at)
    for row, click in zip(added, clicks, strict=True):
        assert row.element is not None
        trusted = (each for each in row.element.selectors.all() if each.is_trusted and each.key == click.route.key)
        if card.branch:
            remember_on_branch(row, card.branch, click.route, click.fingerprint, click.photo)
        else:
            remember(row, next(trusted, None) or promote(row.element, click.route), click.fingerprint, click.photo)


def _remove_clicks(card: Heal, scenario: Scenario, rows: list[Step]) -> None:
    clicks = card.added_clicks
    end = rows.index(card.step) if card.step else 0
    start = max(end - len(clicks), 0)
    if end - start < len(clicks) or not all(map(_is_added_click, rows[start:end], clicks)):
        raise _edited_since(card)
    _store(scenario, [*rows[:start], *rows[end:]], edited_at=start)


def _is_added_click(row: Step, click: AddedClick) -> bool:
    has_its_element = row.element is not None and row.element.selectors.filter(key=click.route.key).exists()
    return row.action_id is None and row.data["action"] == "click" and has_its_element


def _drop(card: Heal, scenario: Scenario, rows: list[Step], at: int) -> None:
    row = rows.pop(at)
    if not rows:
        raise Refused(f"Repair {card.pk} would leave its scenario with no steps.")
    step, seen, effect = row.step, row.fingerprints.first(), row.effects.filter(branch__in=("", card.branch)).first()
    if row.element and step.target:
        locators = tuple(each.route.locator for each in row.element.selectors.all() if each.is_trusted)
        step = step.model_copy(update={"target": step.target.model_copy(update={"locators": locators})})
    dropped = DroppedStep(
        step=step,
        position=at,
        scenario_digest=_digest(rows),
        recorded_key=row.element.recorded_key if row.element else "",
        by_hand=row.by_hand,
        keyword=row.keyword,
        comment=row.comment,
        fingerprint=seen.fingerprint if seen else None,
        effect=effect.effect if effect else None,
    )
    card.dropped, card.step = dropped.dump(), None
    card.save(update_fields=["dropped", "step"])
    if row.action_id:
        scenario.omitted = [*scenario.omitted, row.action_id]
    _store(scenario, rows, edited_at=at)


def _put_back(card: Heal, scenario: Scenario, rows: list[Step]) -> None:
    dropped = DroppedStep.model_validate(card.dropped)
    if _digest(rows) != dropped.scenario_digest:
        raise _edited_since(card)
    at, target = dropped.position, dropped.step.target
    alike = Element.objects.of(card.project).filter(recorded_key=dropped.recorded_key)
    omitted = scenario.test.actions.filter(pk__in=scenario.omitted, elements__in=alike) if scenario.test else None
    action = omitted.filter(data__action=dropped.step.action).first() if omitted is not None else None
    element = action.elements.first() if action else alike.filter(name=target.name).first() if target else None
    (row,) = _new_rows(scenario, rows[:at], [dropped.step], element)
    row.keyword, row.comment = dropped.keyword, dropped.comment
    if action:
        row.action, row.line, row.by_hand = action, action.line, dropped.by_hand
        scenario.omitted = [pk for pk in scenario.omitted if pk != action.pk]
    _store(scenario, [*rows[:at], row, *rows[at:]], edited_at=at)
    if row.element and dropped.fingerprint:
        remember(row, row.element.primary, dropped.fingerprint, {})
    if dropped.effect:
        # With no `script` it proves a heal but marks no change, since it may be another environment's.
        remember_effect(row, None, dropped.effect.model_copy(update={"script": ""}), card.branch)
    card.step = row
    card.save(update_fields=["step"])


def _new_rows(
    scenario: Scenario, earlier: Sequence[Step], new: Sequence[steps.Step], element: Element | None = None
) -> list[Step]:
    """Return unsaved rows for steps that follow `earlier`. Unless it is given, each element is found or added."""
    resolver = ElementResolver(scenario.project, scenario.origin)
    resolver.resolve_all([row.step for row in earlier], [row.element for row in earlier])
    return [
        Step(project=scenario.project, by_hand=True, data=_data(step), element=resolver.resolve(step, element))
        for step in new
    ]


def _store(scenario: Scenario, rows: list[Step], *, edited_at: int) -> None:
    """Make these the scenario's steps.

    A Background whose length a person chose holds only what every scenario has. So it shrinks with the first
    scenario that loses one of its steps, and grows with the last that gains one.
    """
    feature, growth = scenario.feature, len(rows) - scenario.steps.count()
    length = feature.background or 0
    is_within = edited_at < length
    shrinks = is_within and growth < 0 and _all_open_like(scenario, length)
    scenario.save(update_fields=["omitted"])
    store_steps(scenario, rows)
    grows = is_within and growth > 0 and _all_open_like(scenario, length + growth)
    if shrinks or grows:
        feature.background = max(length + growth, edited_at)
        feature.save(update_fields=["background"])
    arrange(scenario.project, [scenario])
    delete_unused(scenario.project)


def _all_open_like(scenario: Scenario, length: int) -> bool:
    """Say whether every scenario of its feature begins with the same steps."""
    openings = [list(each.steps.values_list("data", "element")[:length]) for each in scenario.feature.scenarios.all()]
    return all(opening == openings[0] for opening in openings)


def _rows_of(scenario: Scenario) -> list[Step]:
    return list(scenario.steps.select_related("element__page"))


def _click_on(click: AddedClick, before: Step | None) -> steps.Step:
    name = name_from_locators([click.route.locator], "click")
    target = steps.Target(locators=(click.route.locator,), name=name.name, noun=name.noun)
    return steps.Step(action="click", target=target, tab=before.step.tab if before else steps.MAIN_TAB)


def _as_row(step: steps.Step) -> Step:
    """Return an unsaved row, to show a step that the scenario does not have."""
    row = Step(data=_data(step))
    row.former = {"target": step.target}
    return row


def _data(step: steps.Step) -> dict[str, Any]:
    return step.model_copy(update={"target": None}).dump()


def _digest(rows: Sequence[Step]) -> str:
    """Identify a scenario's steps by their actions. A run may rename their elements, or make a value a secret."""
    return hashlib.sha256(json.dumps([row.data["action"] for row in rows]).encode()).hexdigest()[:16]


def _edited_since(card: Heal) -> Refused:
    return Refused(
        f"{card.scenario} has been edited since repair {card.pk}. Roll back later repairs first, or edit its Gherkin."
    )
