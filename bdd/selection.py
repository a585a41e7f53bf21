"""Picks the scenarios of a run."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from cucumber_tag_expressions import TagExpressionError, parse

from bdd.branches import on_branch
from bdd.models import Feature, Scenario
from projects.errors import Refused
from projects.models import Project
from recordings.branches import Origin

MAX_EXPRESSION = 500
MOST_LOOKED_UP = 500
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


def select(
    project: Project,
    ids: Sequence[int] | None,
    tags: str,
    features: Sequence[str] = (),
    names: Sequence[str] = (),
    origin: Origin | None = None,
) -> list[Scenario]:
    """Return the scenarios with these ids, in that order, or else all on the branch, that fit the other criteria.

    A name that fits nothing is refused, or a misspelling would leave part of a run out unnoticed.
    """
    scenarios = (
        Scenario.objects.of(project)
        .filter(skipped=False, feature__runner="")
        .select_related("feature", "recording")
        .defer(*HEAVY)
    )
    if ids is None:
        branch = (origin.side_branch(project) or origin.branch) if origin else ""
        chosen = list(scenarios.filter(on_branch(branch)))
    else:
        found = scenarios.in_bulk(ids)
        if left_out := [pk for pk in ids if pk not in found][:MOST_LOOKED_UP]:
            for feature in Feature.objects.of(project).exclude(runner="").filter(scenarios__in=left_out)[:1]:
                feature.require_ours()
        chosen = [found[pk] for pk in dict.fromkeys(ids) if pk in found]
    chosen = _named(chosen, features, "feature", lambda scenario: scenario.feature.name)
    chosen = _named(chosen, names, "scenario", lambda scenario: scenario.name)
    accepts = tag_filter(tags)
    return [scenario for scenario in chosen if accepts(scenario.feature.tags + scenario.tags)]


def scenarios_of(project: Project, recordings: Sequence[int]) -> list[int]:
    """Return the ids of these recordings' scenarios, in the recordings' order."""
    held: dict[int | None, list[int]] = defaultdict(list)
    for pk, recording in Scenario.objects.of(project).filter(recording__in=recordings).values_list("pk", "recording"):
        held[recording].append(pk)
    return [pk for recording in recordings for pk in held[recording]]


def folded(name: str) -> str:
    return " ".join(name.split()).casefold()


def _named(among: list[Scenario], wanted: Sequence[str], kind: str, name: Callable[[Scenario], str]) -> list[Scenario]:
    if not wanted:
        return among
    known = {folded(name(scenario)): name(scenario) for scenario in among}
    for each in wanted:
        if folded(each) not in known:
            hints = [f" Did you mean {known[near]!r}?" for near in get_close_matches(folded(each), known, 1)]
            raise Refused(f"There is no {kind} {each!r} to run.{''.join(hints)}")
    keys = set(map(folded, wanted))
    return [scenario for scenario in among if folded(name(scenario)) in keys]
