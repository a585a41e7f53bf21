"""The diff that a review card shows for a heal of a team's own suite."""

from difflib import ndiff
from textwrap import dedent
from typing import NamedTuple

from healing.models import Heal
from healing.patches.planning import Change, Skip
from healing.patches.uses import plan_for
from healing.repairs import DiffLine

MOST_UNCHANGED_LINES = 6


class Hunk(NamedTuple):
    where: str
    lines: list[DiffLine]


class CardDiff(NamedTuple):
    hunks: list[Hunk]
    skips: list[Skip]


def diff_for(heal: Heal) -> CardDiff | None:
    """It is drawn from the statements as they last ran, since a server has no copy of the suite."""
    is_open = heal.status in (Heal.Status.PENDING, Heal.Status.APPROVED)
    if not is_open or (plan := plan_for(heal)) is None:
        return None
    hunks = [_hunk(change) for change in plan.changes if heal.pk in change.heals]
    skips = [skip for skip in plan.skips if skip.heal == heal.pk]
    return CardDiff(hunks, skips) if hunks or skips else None


def _hunk(change: Change) -> Hunk:
    site = change.statement.site
    before, after = (dedent(text).split("\n") for text in (site.text, change.after))
    lines = [DiffLine(line[0], line[2:]) for line in ndiff(before, after) if line[0] != "?"]
    changed = [line for line in lines if line.sign != " "]
    is_long = len(lines) - len(changed) > MOST_UNCHANGED_LINES
    return Hunk(f"{site.path}:{site.first_line + lines.index(changed[0])}", changed if is_long else lines)
