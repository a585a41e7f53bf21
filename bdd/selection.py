"""Picks the scenarios of a run."""

from collections.abc import Callable, Sequence

from cucumber_tag_expressions import TagExpressionError, parse

from bdd.models import Scenario
from projects.errors import Refused
from projects.models import Project

MAX_EXPRESSION = 500
HEAVY = ("feature__typed", "recording__encrypted", "recording__listing")


def tag_filter(expression: str) -> Callable[[list[str]], bool]:
    if len(expression) > MAX_EXPRESSION or not expression.isprintable():
        raise Refused(f"A tag expression is one line of at most {MAX_EXPRESSION} characters.")
    try:
        parsed = parse(expression)
    except TagExpressionError:
        raise Refused("The tag expression cannot be read. Write one such as: @smoke and not (@slow or @wip)") from None
    # People write both "smoke" and "@smoke".
    return lambda tags: bool(parsed.evaluate([*tags, *(tag.removeprefix("@") for tag in tags)]))


def select(project: Project, ids: Sequence[int] | None, tags: str) -> list[Scenario]:
    """Return the scenarios with these ids, in that order, or else all, that the tag expression accepts."""
    scenarios = Scenario.objects.of(project).filter(skipped=False).select_related("feature", "recording").defer(*HEAVY)
    if ids is None:
        chosen = list(scenarios)
    else:
        found = scenarios.in_bulk(ids)
        chosen = [found[pk] for pk in dict.fromkeys(ids) if pk in found]
    accepts = tag_filter(tags)
    return [scenario for scenario in chosen if accepts(scenario.feature.tags + scenario.tags)]
