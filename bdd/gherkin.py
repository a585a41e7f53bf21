"""Writes features as Gherkin."""

from collections.abc import Iterable

from bdd.models import Feature, Scenario, Step
from engine.actions import ACTIONS

SETTING_UP = ("goto", "set_viewport_size", "wait_for_load_state")
OUTCOMES = ("popup", "download", "download_named")


def with_keywords(steps: Iterable[Step]) -> list[tuple[str, Step]]:
    """Pair each step with Given, When, Then or And."""
    lines, previous = [], ""
    for step in steps:
        action = step.data["action"]
        if action in SETTING_UP and previous in ("", "Given"):
            keyword = "Given"
        else:
            keyword = "Then" if ACTIONS[action].is_check or action in OUTCOMES else "When"
        lines.append(("And" if keyword == previous else keyword, step))
        previous = keyword
    return lines


def feature_text(feature: Feature) -> str:
    lines = [*_tag_line(feature.tags), f"Feature: {_one_line(feature.name)}"]
    for scenario in feature.scenarios.prefetch_related("steps__element"):
        lines += ["", *(f"  {line}" for line in _scenario_lines(scenario))]
    return "\n".join(lines) + "\n"


def _scenario_lines(scenario: Scenario) -> list[str]:
    tags = dict.fromkeys([*scenario.tags, *(["@skip"] if scenario.skipped else [])])
    steps = [f"  {keyword} {step}" for keyword, step in with_keywords(scenario.steps.all())]
    return [*_tag_line(tags), f"Scenario: {_one_line(scenario.name)}", *steps]


def _tag_line(tags: Iterable[str]) -> list[str]:
    line = " ".join("-".join(tag.split()) for tag in tags)
    return [line] if line else []


def _one_line(name: str) -> str:
    return " ".join(name.split())
