"""The format's rules across fields. The types, enums and links of single fields are held as they are read."""

from collections import defaultdict
from typing import Any

from django.db.models import Model, Q, UniqueConstraint

from agents.models import Task
from bdd.models import Scenario, Step
from components.models import Element, Selector
from execution.models import Run
from operations.state.entries import Loaded, Row
from operations.state.findings import brief
from operations.state.layout import carried_models
from operations.state.shapes import COUNT, NUMBER, TEXT, TEXTS
from recordings.models import Recording


def apply_rules(state: Loaded) -> None:
    for rule in (_scenarios_exist, _steps_are_defined, _selectors_are_catalogued, _timelines, _pass_rates, _fragility):
        rule(state)


def _scenarios_exist(state: Loaded) -> None:
    for recording in state.rows(Recording):
        for index, label in enumerate(recording.peek("converted_scenarios", TEXTS, [])):
            state.find(Scenario, label, recording, f"converted_scenarios[{index}]")


def _steps_are_defined(state: Loaded) -> None:
    known = {each.peek("step_def_id", TEXT) for each in state.root.entries("bdd_registry.step_definitions")}
    for step in state.rows(Step):
        if (label := step.peek("step_definition_id", TEXT)) is not None and label not in known:
            step.fail("step_definition_id", f"Orphan step: step_definition_id {brief(label)} not found")


def _selectors_are_catalogued(state: Loaded) -> None:
    catalogued = {row.facts.get("selector") for row in state.rows(Selector)}
    for element in state.rows(Element):
        text = element.facts["selectors"][0]
        if text is not None and text not in catalogued and not element["page_id"]["region"]:
            element.fail("selector", f"Uncataloged selector: {brief(text)}")


def _timelines(state: Loaded) -> None:
    """Work may take less time than a file's timestamps can show, so the two may be equal."""
    for row in (*state.rows(Task), *state.rows(Run)):
        if row["started_at"] and row["finished_at"] and row["finished_at"] < row["started_at"]:
            row.fail("completed_at", "Invalid timeline: completed_at before started_at")


def _pass_rates(state: Loaded) -> None:
    for run in state.rows(Run):
        rate = run.peek("results.pass_rate", NUMBER)
        passed, total = (run.peek(f"results.{key}", COUNT) for key in ("passed", "total_scenarios"))
        if rate is not None:
            rate = run.source["results"]["pass_rate"] = _clamped(rate, run, "results.pass_rate")
        if None not in (rate, passed, total) and (passed > total or abs(rate - passed / max(total, 1)) >= 0.01):
            run.fail("results.pass_rate", f"Pass rate mismatch: {passed} of {total} passed, which is not {rate:g}")


def _fragility(state: Loaded) -> None:
    for selector in state.rows(Selector):
        if selector["fragility"] is not None:
            selector.values["fragility"] = _clamped(selector["fragility"], selector, "fragility_score")


def _clamped(share: float, row: Row, key: str) -> float:
    if not 0 <= share <= 1:
        row.note(key, "Clamped to the range from 0 to 1.")
    return min(max(share, 0), 1)


def refuse_twins(state: Loaded) -> None:
    """Hold the database's unique constraints, which could not say where in the file one is broken."""
    for model in carried_models():
        for columns, condition in _unique_in(model):
            first: dict[object, list[Row]] = defaultdict(list)
            for row in state.rows(model):
                values = tuple(row[name] for name in columns)
                if None not in values and (condition is None or _holds(condition, row)):
                    if twins := first[values]:
                        same = f" the same {' and '.join(name.removesuffix('_id') for name in columns)} as"
                        row.fail("", f"It has{same if columns else ' a twin in'} {twins[0].path}.")
                    twins.append(row)


def _unique_in(model: type[Model]) -> list[tuple[list[str], Q | None]]:
    def column(name: str) -> str:
        return str(getattr(model._meta.get_field(name), "attname", name))

    own = [each for each in model._meta.constraints if isinstance(each, UniqueConstraint)]
    unique = [([column(name) for name in each.fields if name != "project"], each.condition) for each in own]
    return unique + [([field.attname], None) for field in model._meta.fields if field.one_to_one]


def _holds(condition: Q, row: Row) -> bool:
    """Our constraints' conditions only compare columns with values."""
    terms: list[Any] = condition.children
    return all(row[row.table.field(name).attname] == value for name, value in terms) != condition.negated
