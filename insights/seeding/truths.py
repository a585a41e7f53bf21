"""What is really the matter with each test, and the runs that follow from it. It touches no database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

FLAKE_RATES = (0.05, 0.4)


@dataclass(frozen=True)
class Truth:
    """With its defaults, a stable test. A range is of the numbers of runs, from 0."""

    flake_rate: float = 0
    """The chance that any one attempt fails."""
    broken: tuple[range, ...] = ()
    is_lost: bool = False
    """What breaks it is a locator that no heal mends."""
    healed: range = range(0)
    """There, one of its steps passes on a heal."""
    slower: range = range(0)
    """There, it takes twice as long."""


@dataclass(frozen=True)
class Setting:
    """Where a run takes place."""

    environment: str = "Staging"
    browser: str = "chromium"
    lane: str = ""


@dataclass(frozen=True)
class Recipe:
    runs: int = 50
    days: float = 30
    """The runs are spread evenly over so many days, up to now."""
    retries: int = 0
    commits: bool = True
    repeat_share: float = 0
    """The chance that a run has the commit of the one before it."""
    pull_share: float = 0
    """The chance that a run is of a pull request. One in three of those really breaks a test."""
    outages: tuple[int, ...] = ()
    outage_share: float = 0.9
    """The chance that a test fails in an outage."""
    settings: tuple[Setting, ...] = (Setting(),)
    """Runs take them in turn."""
    sample: bool = False


@dataclass(frozen=True)
class MadeRun:
    number: int
    at: datetime
    setting: Setting
    commit: str
    branch: str
    pull_request: int | None
    attempts: list[list[str]]
    """For each test, why each attempt failed: flake, break, lost or outage. That of a pass is empty."""


def mixed_truths(count: int, runs: int, random: Random) -> list[Truth]:
    """Half are stable, a quarter flaky, and the rest broken for a while, twice, or to the end."""
    truths = []
    for number in range(count):
        start = random.randrange(2, max(runs - 3, 3))
        spell = range(start, start + random.randint(1, 15))
        if number % 4 == 1:
            truths.append(Truth(flake_rate=random.uniform(*FLAKE_RATES)))
        elif number % 16 in (3, 11):
            truths.append(Truth(broken=(spell,)))
        elif number % 16 == 7:
            truths.append(Truth(broken=(range(start, runs),)))
        elif number % 16 == 15:
            again = random.randrange(runs)
            truths.append(Truth(broken=(spell, range(again, again + random.randint(2, 10)))))
        else:
            truths.append(Truth())
    return truths


def make_runs(truths: Sequence[Truth], recipe: Recipe, random: Random) -> Iterator[MadeRun]:
    """Only a new commit breaks or mends a test."""
    gap, end, commit = timedelta(days=recipe.days) / recipe.runs, timezone.now(), ""
    edges = {edge for truth in truths for spell in truth.broken for edge in (spell.start, spell.stop)}
    on_main = -1
    for number in range(recipe.runs):
        fresh, is_pull = f"{random.getrandbits(160):040x}", random.random() < recipe.pull_share
        if not is_pull:
            changed = not edges.isdisjoint(range(on_main + 1, number + 1))
            commit = fresh if changed or not commit or random.random() >= recipe.repeat_share else commit
            on_main = number
        victim = random.randrange(3 * len(truths)) if is_pull else None
        yield MadeRun(
            number,
            at=end - gap * (recipe.runs - number),
            setting=recipe.settings[number % len(recipe.settings)],
            commit=(fresh if is_pull else commit) if recipe.commits else "",
            branch=f"change-{number // 8 + 1}" if is_pull else "main",
            pull_request=number // 8 + 1 if is_pull else None,
            attempts=[_attempts(truth, number, recipe, random, hit=n == victim) for n, truth in enumerate(truths)],
        )


def _attempts(truth: Truth, number: int, recipe: Recipe, random: Random, *, hit: bool) -> list[str]:
    if number in recipe.outages and random.random() < recipe.outage_share:
        return ["outage"] * (recipe.retries + 1)
    if hit or any(number in spell for spell in truth.broken):
        return ["lost" if truth.is_lost and not hit else "break"] * (recipe.retries + 1)
    attempts: list[str] = []
    while len(attempts) <= recipe.retries and "" not in attempts:
        attempts.append("flake" if random.random() < truth.flake_rate else "")
    return attempts
