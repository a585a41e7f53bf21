"""Compact facts, written when a run is digested. They outlive the run, so pages read these and never its steps."""

from django.db import models
from django.dispatch import receiver
from django.urls import reverse

from bdd.models import Scenario
from components.models import Element
from execution.models import CAUSE_LABELS, Run, ScenarioResult
from execution.models.lanes import Lane, lane_renamed
from insights.alerts import models as alerts  # noqa: F401  Django looks for an app's models only here.
from insights.flakes.outcomes import ENVIRONMENT, FAILED
from insights.golden import models as golden  # noqa: F401
from projects.models import ProjectModel


class Standing(models.TextChoices):
    EARLY = "early", "Too early"
    STABLE = "stable"
    FLAKY = "flaky"
    FAILING = "failing", "Failed once"
    BROKEN = "broken"
    FIXED = "fixed"


class Pattern(models.TextChoices):
    CONSISTENT = "consistent"
    INTERMITTENT = "intermittent"
    RANDOM = "random"


class History(ProjectModel):
    """A scenario, or a test case of another suite, and how it stands after its latest results."""

    key = models.CharField(max_length=64)
    scenario = models.OneToOneField(Scenario, models.SET_NULL, null=True, blank=True, related_name="history")
    suite = models.TextField(blank=True, help_text="Empty for a scenario.")
    name = models.TextField()
    group = models.TextField(blank=True, help_text="Its feature, or its class.")
    tags = models.JSONField(default=list, help_text="Its own and its feature's, when it last ran.")
    results = models.PositiveIntegerField(default=0, help_text="The ordinal of its latest fact.")
    streak = models.IntegerField(default=0, help_text="Its passes in a row or, below zero, its failures.")
    last_run_at = models.DateTimeField(null=True, blank=True)
    sample = models.BooleanField(default=False, help_text="Its standing rests on sample data.")

    standing = models.CharField(max_length=10, choices=Standing, default=Standing.EARLY)
    pattern = models.CharField(max_length=12, choices=Pattern, blank=True)
    runs = models.PositiveIntegerField(default=0, help_text="How many of its latest results count.")
    failures = models.PositiveIntegerField(default=0, help_text="In how many of those an attempt failed.")
    rate = models.FloatField(default=0, help_text="The share of its runs with a flaky failure, from 0 to 1.")
    signs = models.JSONField(default=dict, help_text="How often each sign of flakiness was seen.")
    mean_ms = models.PositiveIntegerField(null=True, blank=True, help_text="Of its latest passes.")
    since = models.ForeignKey(
        "ResultFact", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Where its standing began."
    )
    culprit = models.ForeignKey(
        "ResultFact", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Its typical failure."
    )

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "histories"
        indexes = [models.Index(fields=["project", "standing"])]
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_history_each")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("history", args=[self.project.slug, self.pk])


CURRENT = models.Q(scenario__isnull=False) | ~models.Q(suite="")
"""Leaves out the histories of deleted scenarios."""


class Fact(ProjectModel):
    """Every fact carries what pages filter by, so that a filter needs no join."""

    DIMENSIONS = ("day", "environment", "branch", "browser", "lane", "suite", "sample")

    day = models.DateField(help_text="When its run started, in the installation's time zone.")
    environment = models.TextField(blank=True)
    branch = models.TextField(blank=True)
    browser = models.TextField(blank=True)
    lane = models.TextField(blank=True)
    suite = models.TextField(blank=True, help_text="Empty for a run of PACTS's own.")
    sample = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def dimensions(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.DIMENSIONS}


class RunFact(Fact):
    run = models.OneToOneField(Run, models.SET_NULL, null=True, blank=True, related_name="fact")
    req_id = models.TextField()
    at = models.DateTimeField(help_text="When it started.")
    trigger = models.TextField()
    base_url = models.TextField(blank=True, help_text="Only where it was not its environment's.")
    commit = models.TextField(blank=True)
    pull_request = models.PositiveIntegerField(null=True, blank=True)
    cycle = models.PositiveSmallIntegerField(default=0)
    verdict = models.TextField()
    state = models.TextField()
    duration_ms = models.PositiveBigIntegerField(default=0)
    test_ms = models.PositiveBigIntegerField(default=0, help_text="The sum of its tests' last attempts.")
    passed = models.PositiveIntegerField(default=0, help_text="Tests, including the flaky and the healed.")
    failed = models.PositiveIntegerField(default=0, help_text="Tests, including the quarantined.")
    faults = models.PositiveIntegerField(default=0, help_text="Those of them that met only a fault in PACTS.")
    skipped = models.PositiveIntegerField(default=0)
    flaky = models.PositiveIntegerField(default=0)
    healed = models.PositiveIntegerField(default=0, help_text="Tests that passed on a heal.")
    reruns = models.PositiveIntegerField(default=0, help_text="Tests that had more than one attempt.")
    excused = models.PositiveIntegerField(default=0, help_text="Tests that failed in quarantine.")
    heals = models.PositiveIntegerField(default=0, help_text="Steps that ran on a heal.")
    step_p95_ms = models.PositiveIntegerField(null=True, blank=True, help_text="Of the steps that passed.")
    objectives = models.JSONField(default=list, help_text="Each is a `lanes.objectives.Objective`.")
    objectives_met = models.BooleanField(null=True, blank=True, help_text="Null where it had none.")
    outage = models.BooleanField(default=False, help_text="Most of it failed together, so no test is to blame.")
    crowded = models.BooleanField(default=False, help_text="Many steady tests failed together, though not most.")
    retired = models.BooleanField(default=False, help_text="A reviewer has said that its target is out of use.")
    rolled_up_to = models.BigIntegerField(default=0, help_text="The last result whose steps the roll-ups include.")

    class Meta:
        ordering = ["at", "id"]
        indexes = [models.Index(fields=["project", "day"]), models.Index(fields=["project", "at"])]

    def __str__(self) -> str:
        return self.req_id


class ResultFact(Fact):
    """How one test did in one run, over all its attempts. A test that was skipped or cut short has none."""

    history = models.ForeignKey(History, models.CASCADE, related_name="facts", db_index=False)
    ordinal = models.PositiveIntegerField(help_text="Its number in that history, which finds the latest by index.")
    run_fact = models.ForeignKey(RunFact, models.CASCADE, related_name="facts")
    result = models.ForeignKey(
        ScenarioResult, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Its last failed attempt."
    )
    passed = models.BooleanField()
    state = models.TextField(help_text="passed, healed, flaky, failed or error.")
    quarantined = models.BooleanField(default=False)
    attempts = models.TextField(help_text="A letter of `insights.flakes.outcomes` for each.")
    commit = models.TextField(blank=True)
    version = models.CharField(max_length=16, blank=True)
    duration_ms = models.PositiveBigIntegerField(default=0, help_text="Of its last attempt.")
    heals = models.PositiveIntegerField(default=0)
    rca_class = models.TextField(blank=True, help_text="Of its last failed attempt, like the next two.")
    signature = models.CharField(max_length=40, blank=True)
    step = models.TextField(blank=True, help_text="Its number, action and element, but no values.")

    class Meta:
        ordering = ["id"]
        indexes = [
            # It holds all that a tag's trend reads.
            models.Index(
                fields=["project", "day", "history", "run_fact", "passed", "duration_ms", "heals", "attempts"]
            ),
            models.Index(fields=["history", "ordinal"]),
            models.Index(fields=["history", "day"]),
            models.Index(fields=["project"], condition=models.Q(passed=False), name="failed_facts"),
        ]

    @property
    def cause(self) -> str:
        return CAUSE_LABELS.get(self.rca_class, "")


REAL = models.Q(passed=True) | models.Q(attempts__contains=FAILED) | models.Q(attempts__contains=ENVIRONMENT)
"""Leaves out the results that met only a fault in PACTS, which say nothing of their test."""


def is_later() -> models.Q:
    """Return the condition, for a subquery, that a result's run began after that of the outer result."""
    at, run = models.OuterRef("run_fact__at"), models.OuterRef("run_fact")
    is_after = models.Q(run_fact__at__gt=at) | models.Q(run_fact__at=at, run_fact__gt=run)
    return is_after & models.Q(day__gte=models.OuterRef("day"))  # The day lets an index skip all before.


BROKE = models.Q(healed__gt=0) | models.Q(drifted__gt=0)
"""The days of a step on which its locator was broken."""


class StepDay(Fact):
    """A day's sums for the steps of one test that share an action, an element and a strategy. All attempts count."""

    SUMS = (
        *("passed", "failed", "passed_ms", "healed", "drifted", "retried", "retries"),
        *("rated", "confidence", "discovered", "discovery_ms"),
    )

    history = models.ForeignKey(History, models.CASCADE, related_name="step_days")
    action = models.TextField()
    element = models.ForeignKey(Element, models.SET_NULL, null=True, blank=True, related_name="step_days")
    element_name = models.TextField(blank=True)
    strategy = models.TextField(blank=True)

    passed = models.PositiveIntegerField(default=0)
    failed = models.PositiveIntegerField(default=0)
    passed_ms = models.PositiveBigIntegerField(default=0)
    healed = models.PositiveIntegerField(default=0, help_text="It passed on a heal.")
    drifted = models.PositiveIntegerField(
        default=0, help_text="It failed because its locator broke and was not healed."
    )
    retried = models.PositiveIntegerField(default=0, help_text="It backed off, or its failure led to a retry.")
    retries = models.PositiveIntegerField(default=0)
    rated = models.PositiveIntegerField(default=0, help_text="How many passes had a confidence.")
    confidence = models.FloatField(default=0, help_text="Their sum.")
    discovered = models.PositiveIntegerField(default=0)
    discovery_ms = models.PositiveBigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["project", "day"]),
            models.Index(fields=["project", "day"], condition=BROKE, name="days_of_broken_locators"),
        ]


class Chore(ProjectModel):
    """When a piece of weekly work is next due."""

    class Kind(models.TextChoices):
        BASELINES = "baselines"
        DIGEST = "digest"

    kind = models.CharField(max_length=10, choices=Kind)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind"], name="one_chore_each")]


class Badge(ProjectModel):
    """While it exists, anyone who has its address can see whether the project can ship."""

    key = models.CharField(max_length=43, unique=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project"], name="one_badge_each")]

    def get_absolute_url(self) -> str:
        return reverse("badge-image", args=[self.key])


@receiver(lane_renamed)
def _follow_renamed_lane(lane: Lane, former: str, **_: object) -> None:
    for kind in (RunFact, ResultFact, StepDay):
        kind.objects.of(lane.project).filter(lane=former).update(lane=lane.name)
