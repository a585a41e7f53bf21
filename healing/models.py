from typing import Any

from django.db import models
from django.db.models.deletion import Collector
from django.dispatch import Signal
from django.urls import reverse

from bdd.models import Scenario, Step
from components.models import Element, Selector
from engine.model.effects import Effect
from engine.model.plans import LIKELY, Route
from engine.model.snapshots import Fingerprint
from engine.model.values import Frozen
from projects.models import Environment, ProjectModel

BY_REVIEWER = "reviewer"
"""The strategy of a heal that a person chose or typed."""
SHARED_FIELDS = ("project_id", "branch", "element_id", "step_id", "old_data", "old_look", "old_photo")
"""What a heal has in common with one that a reviewer puts in its place."""
CANDIDATE_FIELDS = ("key", "confidence", "reasons", "new_data", "new_fingerprint", "new_photo")
"""What each of a heal's `alternatives` holds."""

decided = Signal()
"""Sent with `heal` in the transaction that decides it, for the apps that know which failures it mends."""


class AddedClick(Frozen):
    """An element that a flow repair clicks."""

    route: Route
    fingerprint: Fingerprint
    photo: dict[str, Any] = {}


def keep_locator_heals(collector: Collector, field: Any, heals: Any, using: str) -> None:
    """Delete a step's changes and repairs with it. A locator heal stays with its element.

    So does an approved repair with its scenario, as the record of an edit.
    """
    stays = models.Q(kind="locator") | models.Q(kind="repair", status="approved")
    models.CASCADE(collector, field, heals.exclude(stays), using)
    models.SET_NULL(collector, field, heals.filter(stays), using)


def keep_repairs(collector: Collector, field: Any, heals: Any, using: str) -> None:
    """Delete an environment's changes with it. A repair is of its scenario, wherever it was found."""
    models.CASCADE(collector, field, heals.exclude(kind="repair"), using)
    models.SET_NULL(collector, field, heals.filter(kind="repair"), using)


class Heal(ProjectModel):
    """Something that a run found and a reviewer decides. The project changes only once it is approved.

    A locator heal is a new way to an element whose locator broke. The other kinds have a scenario and no element:
    a change is a step that now sends other writes, and a repair adds steps before a step, or drops it.
    """

    class Kind(models.TextChoices):
        LOCATOR = "locator", "Locator heal"
        CHANGE = "change", "Changed step"
        REPAIR = "repair", "Flow repair"

    class Status(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        REJECTED = "rejected"
        ROLLED_BACK = "rolled_back"
        REPLACED = "replaced"
        WITHDRAWN = "withdrawn"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LOCATOR)
    branch = models.TextField(blank=True, help_text="The only branch that it holds for, unless that is the main one.")
    element = models.ForeignKey(Element, models.CASCADE, null=True, blank=True, related_name="heals")
    step = models.ForeignKey(Step, keep_locator_heals, null=True, blank=True, related_name="heals")
    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING)
    is_proposal = models.BooleanField(default=False, help_text="Too unsure to use, so its step failed untouched.")
    confidence = models.FloatField()
    strategy = models.TextField()
    reasons = models.JSONField(default=list)
    doubt = models.TextField(blank=True, help_text="Why it is only a proposal.")
    proof = models.TextField(blank=True, help_text="How it was proved, in a sentence or two.")

    old_data = models.JSONField(default=dict)
    old_look = models.JSONField(default=dict)
    old_photo = models.JSONField(default=dict)
    key = models.CharField(max_length=32)
    new_data = models.JSONField(default=dict)
    new_fingerprint = models.JSONField(default=dict)
    new_photo = models.JSONField(default=dict)
    alternatives = models.JSONField(default=list, help_text="The runners-up, which a reviewer may choose instead.")

    scenario = models.ForeignKey(Scenario, models.CASCADE, null=True, blank=True, related_name="heals")
    environment = models.ForeignKey(Environment, keep_repairs, null=True, blank=True, related_name="+")
    old_effect = models.JSONField(default=dict, help_text="What a changed step used to do.")
    new_effect = models.JSONField(default=dict, help_text="What it does now. `reasons` has the differences.")
    added = models.JSONField(default=list, help_text="The elements that a repair clicks before its step.")
    dropped = models.JSONField(default=dict, help_text="The step that an approved repair took out.")

    selector = models.ForeignKey(Selector, models.SET_NULL, null=True, blank=True, related_name="heals")
    decided_by = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)
    comment = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["project", "status"])]
        constraints = [
            models.UniqueConstraint(
                fields=["element", "key", "branch"],
                condition=models.Q(status="pending"),
                name="one_pending_heal_per_route",
            ),
            models.CheckConstraint(condition=models.Q(confidence__range=(0, 1)), name="confidence_is_a_share"),
        ]

    def __str__(self) -> str:
        if self.is_locator:
            return f"Heal {self.pk} of the {self.element}"
        return f"{self.get_kind_display()} {self.pk} in {self.scenario}"

    def get_absolute_url(self) -> str:
        return reverse("heal", args=[self.project.slug, self.pk])

    @property
    def is_locator(self) -> bool:
        return self.kind == self.Kind.LOCATOR

    @property
    def subject(self) -> str:
        """What it is about: a locator heal's element, or else its step."""
        return str(self.element or self.step or "A step that was dropped")

    @property
    def mention(self) -> str:
        """How a message names it, as in: the heal of the Save button."""
        if self.is_locator:
            return f"the heal of the {self.element}"
        return f"the {self.get_kind_display().lower()} in {self.scenario}"

    @property
    def place(self) -> str:
        """The name of its element's page, or else of its scenario."""
        return str(self.element.page if self.element else self.scenario)

    @property
    def added_clicks(self) -> list[AddedClick]:
        return [AddedClick.model_validate(each) for each in self.added]

    @property
    def old_route(self) -> Route:
        return Route.model_validate(self.old_data)

    @property
    def new_route(self) -> Route:
        return Route.model_validate(self.new_data)

    @property
    def new_element(self) -> Fingerprint | None:
        return Fingerprint.model_validate(self.new_fingerprint) if self.new_fingerprint else None

    @property
    def effect_before(self) -> Effect:
        return Effect.model_validate(self.old_effect)

    @property
    def effect_after(self) -> Effect:
        return Effect.model_validate(self.new_effect)

    @property
    def earlier_decisions(self) -> list["Heal"]:
        """The other heals of its kind, for its element or step, that were rejected or rolled back, the latest first."""
        ruled_out = (self.Status.REJECTED, self.Status.ROLLED_BACK)
        others = self.element.heals.all() if self.element else self.step.heals.all() if self.step else ()
        alike = [each for each in others if each != self and each.kind == self.kind and each.holds_on(self.branch)]
        earlier = [each for each in alike if each.status in ruled_out]
        return sorted(earlier, key=lambda each: each.decided_at or each.created_at, reverse=True)

    @property
    def awaits_match(self) -> bool:
        """Whether a reviewer typed its locator, and no run has yet found an element by it."""
        return self.status == self.Status.PENDING and self.strategy == BY_REVIEWER

    @property
    def is_unlikely(self) -> bool:
        """Whether it is a proposal that is more likely wrong than right."""
        return self.is_proposal and self.strategy != BY_REVIEWER and self.confidence < LIKELY

    @property
    def can_be_retested(self) -> bool:
        """Whether PACTS can run its tests, which it cannot if they are a suite's own."""
        return not (self.element and any(step.call for step in self.element.steps.all()))

    @property
    def runners_up(self) -> list["Heal"]:
        """The alternatives, as the unsaved heals that choosing them would make."""
        return [self.replacement(**fields) for fields in self.alternatives]

    def holds_on(self, branch: str) -> bool:
        """Whether runs of that branch go by it. Every branch falls back on the main one."""
        return self.branch in ("", branch)

    def replacement(self, **fields: object) -> "Heal":
        """Return an unsaved heal of the same broken locator."""
        return Heal(**{name: getattr(self, name) for name in SHARED_FIELDS} | fields)
