"""A run, each attempt at one of its scenarios, and each step of that."""

import hashlib
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from bdd.models import Scenario, Step
from components.models import Element
from engine.model.errors import Cause
from engine.model.journal import ConsoleLine, Exchange
from engine.network.addresses import Site, origin
from execution.models.lanes import Lane
from healing.models import Heal
from projects.config.settings import Settings
from projects.encryption import EncryptedField
from projects.models import Environment, ProjectModel, Role

FAULT_LABEL = "Fault in PACTS"
CAUSE_LABELS: dict[str, str] = {
    Cause.SELECTOR_DRIFT: "Selector drift",
    Cause.TIMING_INSTABILITY: "Timing",
    Cause.ASSERTION_MISMATCH: "Assertion mismatch",
    Cause.DATA_ISSUE: "Test data",
    Cause.ENV_FAULT: "Environment",
    Cause.UNKNOWN: "Unknown cause",
}
ERROR_CATEGORIES: dict[str, str] = {
    Cause.SELECTOR_DRIFT: "UI_CHANGE",
    Cause.ASSERTION_MISMATCH: "UI_CHANGE",
    Cause.TIMING_INSTABILITY: "TIMING_ISSUE",
    Cause.DATA_ISSUE: "DATA_ISSUE",
    Cause.ENV_FAULT: "ENVIRONMENT",
}


class Verdict(models.TextChoices):
    RUNNING = "running"
    PASS = "pass"
    FAIL = "fail"
    PARTIAL = "partial"


class Timed(ProjectModel):
    """What a run and each of its scenarios have in common."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        COMPLETED = "completed"
        CANCELLED = "cancelled"

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    verdict = models.CharField(max_length=10, choices=Verdict, default=Verdict.RUNNING)
    heals = models.PositiveIntegerField(default=0, help_text="How many steps ran on a heal.")
    changes = models.PositiveIntegerField(default=0, help_text="How many steps passed, but sent other writes.")
    error = models.TextField(blank=True, help_text="Why it failed, where no step is to blame.")
    is_fault = models.BooleanField(default=False, help_text="PACTS itself broke, so this says nothing of the test.")
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def state(self) -> str:
        """The one word that pages and reports show. A flaky pass and a healed one are states of their own."""
        if self.verdict == Verdict.RUNNING:
            return self.status
        if self.is_excused:
            return "quarantined"
        if self.verdict == Verdict.FAIL:
            return "error" if self.is_fault else "failed"
        if self.verdict == Verdict.PARTIAL:
            return "cancelled" if self.status == self.Status.CANCELLED else "partial"
        if self.is_flaky:
            return "flaky"
        return "healed" if self.heals else "passed"

    @property
    def is_flaky(self) -> bool:
        raise NotImplementedError

    @property
    def is_excused(self) -> bool:
        """Something failed, and only its quarantine keeps that from counting."""
        raise NotImplementedError

    @property
    def duration_ms(self) -> int:
        if not self.started_at:
            return 0
        return round(((self.finished_at or timezone.now()) - self.started_at).total_seconds() * 1000)


class Run(Timed):
    class Trigger(models.TextChoices):
        WEB = "web"
        CLI = "cli", "Terminal"
        API = "api", "API"
        CI = "ci", "CI"
        SCHEDULE = "schedule"
        MCP = "mcp", "MCP"

    req_id = models.TextField()
    trigger = models.CharField(max_length=10, choices=Trigger)
    started_by = models.TextField()
    environment = models.ForeignKey(Environment, models.SET_NULL, null=True, blank=True, related_name="runs")
    base_url = models.TextField(blank=True)
    timeout_seconds = models.FloatField()
    scenario_ids = models.JSONField(null=True, blank=True, help_text="With none, the whole project.")
    recording_id = models.BigIntegerField(
        null=True, blank=True, help_text="Selects the scenarios that this recording has once it is converted."
    )
    tags = models.TextField(blank=True)
    features = models.JSONField(default=list, blank=True, help_text="Only the features with these names.")
    scenario_names = models.JSONField(default=list, blank=True, help_text="Only the scenarios with these names.")
    asked = models.JSONField(default=dict, blank=True, help_text="Its own tags, features and base URL, as given.")
    options = models.JSONField(default=dict, blank=True, help_text="The settings that were given for this run alone.")
    variables = models.JSONField(default=dict, blank=True, help_text="Given for this run alone. A secret is a mask.")
    encrypted_variables = EncryptedField(blank=True, editable=False, help_text="The values of those secrets.")
    overrides = models.JSONField(default=dict, help_text="Its settings, fixed as it starts.")
    environment_name = models.TextField(blank=True, help_text="It outlives the environment.")
    lane = models.ForeignKey(Lane, models.SET_NULL, null=True, blank=True, related_name="runs")
    lane_name = models.TextField(blank=True, help_text="It outlives the lane.")
    objectives = models.JSONField(default=list, blank=True, help_text="Each is a `lanes.objectives.Objective`.")
    repeats = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    differences = models.JSONField(default=list, blank=True, help_text="What has changed since the run it repeats.")
    failed_imports = models.JSONField(default=list, blank=True, help_text="Files meant for it that were unreadable.")
    versions = models.JSONField(default=dict, blank=True, help_text="The digests of the recordings that it is for.")
    stop_reason = models.TextField(blank=True, help_text="Why some of its scenarios were not started.")
    flaky = models.PositiveIntegerField(default=0, help_text="How many scenarios passed only on a retry.")
    excused = models.PositiveIntegerField(default=0, help_text="How many scenarios failed in quarantine.")
    browser = models.TextField(default="chromium")
    browser_version = models.TextField(blank=True)
    commit = models.TextField(blank=True)
    branch = models.TextField(blank=True)
    pull_request = models.PositiveIntegerField(null=True, blank=True)
    cycle = models.PositiveSmallIntegerField(default=0, help_text="How often its failures have been retested.")
    paused_ms = models.PositiveBigIntegerField(default=0, help_text="How long it lay ended before its retests.")
    spans = models.TextField(blank=True, help_text="An artifact's name.")
    suite = models.TextField(blank=True, help_text="The other suite whose results it holds, if any.")
    sample = models.BooleanField(default=False, help_text="It is made up, to show what the pages do.")
    cancel_requested = models.BooleanField(default=False)
    unattended = models.BooleanField(default=False, help_text="A question went unanswered, so no more are asked.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["project", "verdict"])]
        constraints = [models.UniqueConstraint(fields=["project", "req_id"], name="one_run_per_req_id")]

    def __str__(self) -> str:
        return self.req_id

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.project.slug, self.pk])

    @property
    def trace_id(self) -> str:
        """Every process arrives at the same one, and no other installation does."""
        return hashlib.sha256(f"{self.pk} {self.req_id} {self.created_at.timestamp()}".encode()).hexdigest()[:32]

    @cached_property
    def settings(self) -> Settings:
        return Settings.model_validate(self.overrides)

    @property
    def is_flaky(self) -> bool:
        return self.verdict == Verdict.PASS and self.flaky > 0

    @property
    def is_excused(self) -> bool:
        return self.verdict == Verdict.PASS and self.excused > 0

    @property
    def is_followed(self) -> bool:
        """Whether `pacts exec` followed its suite step by step. A run from JUnit XML has no settings."""
        return bool(self.suite and self.overrides)

    @property
    def why_not_ours(self) -> str:
        """Say why PACTS cannot run it again, if it cannot."""
        return f"This run holds the results of the suite {self.suite}, which PACTS cannot run." if self.suite else ""

    @property
    def duration_ms(self) -> int:
        """The wait for a fix, before a retest, is not the run's time."""
        return max(super().duration_ms - self.paused_ms, 0)

    @property
    def not_imported(self) -> list[str]:
        return [each["source"] for each in self.failed_imports]

    @property
    def outcomes(self) -> "models.QuerySet[ScenarioResult]":
        """The latest attempt at each scenario, in the run's order. `results` has every attempt."""
        return self.results.filter(superseded=False).order_by("position", "id")


class ScenarioResult(Timed):
    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    scenario = models.ForeignKey(Scenario, models.SET_NULL, null=True, blank=True, related_name="results")
    name = models.TextField()
    source = models.TextField(blank=True)
    position = models.PositiveIntegerField(default=0, help_text="Its scenario's place in the run.")
    attempt_key = models.TextField(blank=True, editable=False, help_text="What `pacts exec` calls it during its run.")
    cycle = models.PositiveSmallIntegerField(default=0, help_text="The retest that it belongs to, or 0.")
    retries = models.PositiveSmallIntegerField(default=0, help_text="How many attempts of its cycle failed before it.")
    superseded = models.BooleanField(default=False, help_text="A retry or a retest has taken its place.")
    unfixed = models.BooleanField(default=False, help_text="It retests a failure for which no fix was recorded.")
    edits = models.JSONField(default=list, blank=True, help_text="How its steps differ from those that had failed.")
    quarantined = models.BooleanField(default=False, help_text="Its scenario was, so its failure does not gate.")
    version = models.CharField(max_length=16, blank=True, help_text="Equal for attempts at an unchanged scenario.")
    rca_class = models.TextField(blank=True)
    rca_confidence = models.FloatField(null=True, blank=True)
    rca_summary = models.TextField(blank=True, help_text="The cause, in a sentence.")
    rca_action = models.TextField(blank=True, help_text="What to do next.")
    rca_by_claude = models.TextField(blank=True, help_text="What Claude adds.")
    signature = models.CharField(max_length=40, blank=True, help_text="Equal for failures with one cause.")
    video = models.TextField(blank=True, help_text="An artifact's name.")
    video_is_for_admins = models.BooleanField(default=True, help_text="A frame of it may show a secret.")
    video_began_at = models.DateTimeField(null=True, blank=True)
    other_videos = models.JSONField(
        default=list, blank=True, help_text="Other users': each has a tab, an artifact's name, and when it `starts`."
    )
    capture_note = models.TextField(blank=True, help_text="Why a screenshot, video or trace is missing.")
    trace = models.TextField(blank=True, help_text="An artifact's name.")
    script = models.JSONField(default=dict, editable=False, help_text="The steps that it ran, for a repeat.")
    checks = models.JSONField(default=list, blank=True, help_text="Each is a `reports.document.CheckReport`.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each change to it or its steps.")

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["project", "signature"]),
            models.Index(fields=["scenario", "id"]),
            models.Index(fields=["run", "attempt_key"]),
            models.Index(fields=["run"], condition=models.Q(superseded=True), name="superseded_results"),
            models.Index(
                fields=["project", "signature", "rca_class", "is_fault"],
                condition=models.Q(verdict="fail", superseded=False),
                name="failures",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def shows_video_to(self, role: Role) -> bool:
        """Admins alone can read secrets by other means, since they may export them."""
        return role >= Role.ADMIN or not self.video_is_for_admins

    @property
    def rca_label(self) -> str:
        return FAULT_LABEL if self.is_fault else CAUSE_LABELS.get(self.rca_class, "")

    @property
    def error_category(self) -> str:
        return "ENVIRONMENT" if self.is_fault else ERROR_CATEGORIES.get(self.rca_class, "")

    @property
    def is_flaky(self) -> bool:
        """It passed only on a retry or a retest, with nothing known to have changed."""
        return self.verdict == Verdict.PASS and (self.retries > 0 or self.unfixed)

    @property
    def is_excused(self) -> bool:
        return self.verdict == Verdict.FAIL and self.quarantined

    @property
    def state(self) -> str:
        """Only another suite's test ends in good order with no verdict."""
        is_skipped = self.verdict == Verdict.PARTIAL and self.status == self.Status.COMPLETED
        return "skipped" if is_skipped else super().state


class StepResult(ProjectModel):
    """It copies what it shows, so that a run reads the same after its scenario has changed."""

    class Status(models.TextChoices):
        PENDING = "pending"
        RUNNING = "running"
        SUCCESS = "success"
        FAILED = "failed"
        SKIPPED = "skipped"

    BY_MCP = "Performed by the Playwright MCP server."
    TEARDOWN_FAILED = "Teardown failed:"
    CONDITION_NOTES = {True: "It holds.", False: "It does not hold."}
    FLOW_NOTES = {
        "dropped": "Its element was not found, so the run left this step out and went on.",
        "added": "Something new came before this step, and the run clicked through it first.",
    }

    result = models.ForeignKey(ScenarioResult, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    step = models.ForeignKey(Step, models.SET_NULL, null=True, blank=True, related_name="results")
    element = models.ForeignKey(Element, models.SET_NULL, null=True, blank=True, related_name="results")
    heal = models.ForeignKey(Heal, models.SET_NULL, null=True, blank=True, related_name="results")
    change = models.ForeignKey(Heal, models.SET_NULL, null=True, blank=True, related_name="changed_results")
    repair = models.ForeignKey(Heal, models.SET_NULL, null=True, blank=True, related_name="repaired_results")
    keyword = models.TextField()
    text = models.TextField()
    sentence = models.TextField(blank=True, help_text="As a person wrote it, if that was in English.")
    action = models.TextField()
    element_name = models.TextField(blank=True)
    in_flow = models.TextField(blank=True, help_text="The flow that gave it, with the line of that flow.")
    source_line = models.PositiveIntegerField(null=True, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    healed = models.BooleanField(default=False)
    changed = models.BooleanField(default=False, help_text="It passed, but its writes are not the remembered ones.")
    differences = models.JSONField(default=list, help_text="How they differ, in sentences.")
    candidates = models.JSONField(default=list, help_text="The elements that a reviewer may point at, if it failed.")
    reused = models.BooleanField(default=False, help_text="It was skipped because a saved login stood in for it.")
    note = models.TextField(blank=True, help_text="Who answered it, or what became of its login.")
    variables = models.JSONField(default=list, blank=True, help_text="Each is an `engine.model.plans.StepValue`.")
    selector = models.TextField(blank=True)
    brief_selector = models.TextField(blank=True, help_text="Set where the whole is too long to show.")
    strategy = models.TextField(blank=True)
    confidence = models.FloatField(null=True, blank=True)
    gate = models.JSONField(default=dict, help_text="Each of the five points that was checked, and whether it held.")
    started_at = models.DateTimeField(null=True, blank=True)
    duration_ms = models.PositiveIntegerField(default=0)
    retries = models.PositiveSmallIntegerField(default=0, help_text="How often a network fault made it back off.")
    waited_ms = models.PositiveIntegerField(default=0, help_text="How much of that its element took to be ready.")
    discovery_ms = models.PositiveIntegerField(null=True, blank=True, help_text="Set if a description found it.")
    url = models.TextField(blank=True)
    origin = models.TextField(blank=True, help_text="The one that the browser was on.")
    error = models.TextField(blank=True)
    expected = models.TextField(blank=True)
    found = models.TextField(blank=True)
    photo = models.JSONField(default=dict)
    symptoms = models.JSONField(default=dict, help_text="If it failed, an `engine.model.symptoms.Symptoms`.")
    console = models.JSONField(default=list, help_text="Each is an `engine.model.journal.ConsoleLine`.")
    network = models.JSONField(default=list, help_text="Each is an `engine.model.journal.Exchange`.")

    class Meta:
        ordering = ["result_id", "position"]

    @property
    def page_url(self) -> str:
        """The address as the browser had it. `url` has the origin that the test was recorded on."""
        if self.origin or not self.url:
            return self.url and str(Site(origin(self.url), self.origin).address(self.url))
        result = self.result  # A step that was stored without its origin was most likely on the run's.
        scenario_origin = result.scenario.origin if result.scenario and not result.script else ""
        recorded = result.script["origin"] if result.script else scenario_origin
        return str(Site(recorded, result.run.base_url).address(self.url))

    @property
    def console_lines(self) -> list[ConsoleLine]:
        return [ConsoleLine.model_validate(line) for line in self.console]

    @property
    def requests(self) -> list[Exchange]:
        return [Exchange.model_validate(call) for call in self.network]

    @property
    def has_new_locator(self) -> bool:
        """Whether it was healed by another locator, and not only by a repair of the flow."""
        is_repaired = self.repair_id is not None or self.note in self.FLOW_NOTES.values()
        return self.healed and (self.heal_id is not None or not is_repaired)

    @property
    def shown(self) -> str:
        """What people read. `text` is always the step's Gherkin phrase, which code may take apart."""
        return self.sentence or self.text

    @property
    def state(self) -> str:
        if self.status == self.Status.SUCCESS:
            return "healed" if self.healed else "changed" if self.changed else "passed"
        return "reused" if self.reused else self.status
