"""Names, tags and skips features and scenarios, which leaves their steps and their history alone."""

import re
from collections import Counter
from typing import NamedTuple

from django.db import transaction

from bdd.models import Feature, Scenario
from bdd.selection import tag_filter
from components.editing import clean_name
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from recordings.formats.gherkin import SKIPPING

MOST_TAGS = 50
TAG = re.compile(r"@[^@#()\\]{1,100}")


class Details(NamedTuple):
    name: str
    tags: list[str]
    skipped: bool


def read_details(name: str, tags: str, *, skipped: bool) -> Details:
    """Tags may be typed without their @, and @skip means what it does in Gherkin."""
    typed = list(dict.fromkeys("@" + tag.removeprefix("@") for tag in tags.replace(",", " ").split()))
    if len(typed) > MOST_TAGS or not all(TAG.fullmatch(tag) and tag.isprintable() for tag in typed):
        raise Refused(f"Give up to {MOST_TAGS} tags such as @smoke, with no #, brackets, backslash or second @.")
    kept = [tag for tag in typed if tag.lower() not in SKIPPING]
    return Details(clean_name(name), kept, skipped or kept != typed)


@transaction.atomic
def change_scenario(scenario: Scenario, details: Details, actor: str) -> None:
    scenario.project.lock()
    others = scenario.feature.scenarios.exclude(pk=scenario.pk)
    if details.name != scenario.name and others.filter(name__iexact=details.name).exists():
        raise Refused(f'{scenario.feature} already has a scenario called "{details.name}".')
    before = Details(scenario.name, scenario.tags, scenario.skipped)
    scenario.name, scenario.tags, scenario.skipped = details
    scenario.save(update_fields=Details._fields)
    audit(scenario.project, actor, "scenario.changed", scenario, before._asdict(), details._asdict())


@transaction.atomic
def change_feature(feature: Feature, details: Details, actor: str) -> None:
    """A feature counts as skipped when all its scenarios are."""
    feature.project.lock()
    others = Feature.objects.of(feature.project).exclude(pk=feature.pk)
    if details.name != feature.name and others.filter(name__iexact=details.name).exists():
        raise Refused(f'There is already a feature called "{details.name}".')
    before = Details(feature.name, feature.tags, not feature.scenarios.filter(skipped=False).exists())
    feature.name, feature.tags = details.name, details.tags
    feature.save(update_fields=["name", "tags"])
    if details.skipped != before.skipped:
        feature.scenarios.update(skipped=details.skipped)
    audit(feature.project, actor, "feature.changed", feature, before._asdict(), details._asdict())


def tags_by_scenario(project: Project) -> dict[int, list[str]]:
    """Each scenario also has the tags of its feature."""
    rows = Scenario.objects.of(project).values_list("pk", "feature__tags", "tags")
    return {pk: list(dict.fromkeys([*inherited, *own])) for pk, inherited, own in rows}


def tag_counts(tags: dict[int, list[str]]) -> list[tuple[str, int]]:
    return Counter(tag for each in tags.values() for tag in each).most_common()


def matching(tags: dict[int, list[str]], expression: str) -> list[int]:
    accepts = tag_filter(expression)
    return [pk for pk, each in tags.items() if accepts(each)]
