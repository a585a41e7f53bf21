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
from recordings.formats.parsed import SKIPPING

MOST_TAGS = 50
TAG = re.compile(r"@[^@#()\\]{1,100}")


class Details(NamedTuple):
    name: str
    tags: list[str]
    skipped: bool

    def over(self, current: "Details", shown: "Details | None") -> "Details":
        """Apply just what the person changed from what their page showed, which may be older than another save."""
        if shown is None:
            return self
        merged = merge_tags(current.tags, shown.tags, self.tags)
        return Details(
            current.name if self.name == shown.name else self.name,
            self.tags if current.tags == shown.tags else merged,
            current.skipped if self.skipped == shown.skipped else self.skipped,
        )


def merge_tags(current: list[str], before: list[str], after: list[str]) -> list[str]:
    """Make to the `current` tags the change from `before` to `after`."""
    kept = [tag for tag in current if tag in after or tag not in before]
    return list(dict.fromkeys([*kept, *(tag for tag in after if tag not in before)]))


def read_details(name: str, tags: str, *, skipped: bool) -> Details:
    """Tags may be typed without their @, and @skip means what it does in Gherkin."""
    typed = list(dict.fromkeys("@" + tag.removeprefix("@") for tag in tags.replace(",", " ").split()))
    if len(typed) > MOST_TAGS or not all(TAG.fullmatch(tag) and tag.isprintable() for tag in typed):
        raise Refused(f"Give up to {MOST_TAGS} tags such as @smoke, with no #, brackets, backslash or second @.")
    kept = [tag for tag in typed if tag.lower() not in SKIPPING]
    return Details(clean_name(name), kept, skipped or kept != typed)


@transaction.atomic
def change_scenario(scenario: Scenario, details: Details, actor: str, shown: Details | None = None) -> None:
    scenario.feature.require_ours()
    scenario.project.lock()
    scenario.refresh_from_db(fields=Details._fields)
    before = Details(scenario.name, scenario.tags, scenario.skipped)
    details = details.over(before, shown)
    others = scenario.feature.scenarios.exclude(pk=scenario.pk)
    if details.name != scenario.name and others.filter(name__iexact=details.name).exists():
        raise Refused(f'{scenario.feature} already has a scenario called "{details.name}".')
    scenario.name, scenario.tags, scenario.skipped = details
    scenario.save(update_fields=Details._fields)
    audit(scenario.project, actor, "scenario.changed", scenario, before._asdict(), details._asdict())


@transaction.atomic
def change_feature(feature: Feature, details: Details, actor: str, shown: Details | None = None) -> None:
    """A feature counts as skipped when all its scenarios are."""
    feature.require_ours()
    feature.project.lock()
    feature.refresh_from_db(fields=["name", "tags"])
    before = Details(feature.name, feature.tags, not feature.scenarios.filter(skipped=False).exists())
    details = details.over(before, shown)
    others = Feature.objects.of(feature.project).filter(branch=feature.branch).exclude(pk=feature.pk)
    if details.name != feature.name and others.filter(name__iexact=details.name).exists():
        raise Refused(f'There is already a feature called "{details.name}".')
    feature.name, feature.tags = details.name, details.tags
    feature.save(update_fields=["name", "tags"])
    if details.skipped != before.skipped:
        feature.scenarios.update(skipped=details.skipped)
    audit(feature.project, actor, "feature.changed", feature, before._asdict(), details._asdict())


def tags_by_scenario(project: Project) -> dict[int, list[str]]:
    """Each scenario also has the tags of its feature."""
    rows = Scenario.objects.of(project).filter(feature__branch="").values_list("pk", "feature__tags", "tags")
    return {pk: list(dict.fromkeys([*inherited, *own])) for pk, inherited, own in rows}


def tag_counts(tags: dict[int, list[str]]) -> list[tuple[str, int]]:
    return Counter(tag for each in tags.values() for tag in each).most_common()


def matching(tags: dict[int, list[str]], expression: str) -> list[int]:
    accepts = tag_filter(expression)
    return [pk for pk, each in tags.items() if accepts(each)]
