"""The library: pages, their elements, and the selectors that find each element."""

import re

from django.db import models
from django.urls import reverse

from engine.model.plans import Route
from engine.model.sources import LocatorUse
from projects.models import ProjectModel
from recordings.models import RecordedAction


class PageObject(ProjectModel):
    """A page: the addresses that share a URL pattern. With a region instead, it is a component that pages share.

    With neither it is provisional: a click led to it, and no run has seen its address yet.
    """

    name = models.TextField()
    origin = models.TextField(blank=True, help_text="As recorded, whatever base URL a run uses.")
    pattern = models.TextField(blank=True)
    region = models.TextField(blank=True, help_text="The landmark that a shared component is.")
    named_by_hand = models.BooleanField(default=False)
    hosts = models.ManyToManyField("self", symmetrical=False, related_name="components", blank=True)

    is_new = False
    """This object has just added the page, so that it is known to have no elements."""

    class Meta:
        ordering = ["name", "id"]
        indexes = [models.Index(fields=fields) for fields in (["project", "name"], ["project", "pattern"])]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "origin", "pattern"], condition=~models.Q(pattern=""), name="one_page_per_pattern"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("page", args=[self.project.slug, self.pk])

    @property
    def is_provisional(self) -> bool:
        return not self.pattern and not self.region

    @property
    def class_name(self) -> str:
        return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", self.name)) + (
            "" if self.region else "Page"
        )


class Element(ProjectModel):
    """One control or text of a page. Scenarios share it, so one approved heal mends them all."""

    page = models.ForeignKey(PageObject, models.CASCADE, related_name="elements")
    name = models.TextField()
    noun = models.TextField()
    name_is_guess = models.BooleanField(default=False, help_text="Its locator has no words, so a run will name it.")
    named_by_hand = models.BooleanField(default=False)
    selectors_by_hand = models.BooleanField(default=False, help_text="A person added, removed or ordered them.")
    recorded_key = models.CharField(max_length=32, db_index=True, help_text="Identifies the recorded locator.")
    identity = models.CharField(max_length=32, blank=True, help_text="Tells apart controls that share that locator.")
    likeness = models.CharField(max_length=32, blank=True, db_index=True, help_text="Equal for the same control.")
    merged = models.BooleanField(
        default=False, help_text="Recordings found it in different ways, so no claim rests on it."
    )
    leads_to = models.ForeignKey(PageObject, models.SET_NULL, null=True, blank=True, related_name="entrances")
    healing_enabled = models.BooleanField(default=True)
    actions = models.ManyToManyField(RecordedAction, related_name="elements", blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=fields) for fields in (["project", "name"], ["page", "name"])]

    def __str__(self) -> str:
        return f"{self.name} {self.noun}"

    def get_absolute_url(self) -> str:
        return reverse("element", args=[self.project.slug, self.pk])

    @property
    def primary(self) -> "Selector":
        """The selector that a run tries first."""
        return next(iter(self.selectors.all()))


class Selector(ProjectModel):
    """One way to an element. Trusted ones come first, and a run tries them in order without healing."""

    class Source(models.TextChoices):
        RECORDED = "recorded"
        APPROVED = "approved"
        TYPED = "typed", "Typed by a person"
        DESCRIBED = "described", "From its name"
        DISCOVERED = "discovered", "Found by its name"
        DERIVED = "derived", "Derived from the recording"
        OBSERVED = "observed", "Observed in a run"

    TRUSTED = (Source.RECORDED, Source.APPROVED, Source.TYPED, Source.DESCRIBED, Source.DISCOVERED)
    MEDIUM, HIGH = 0.35, 0.65
    """Where those bands of fragility start."""

    element = models.ForeignKey(Element, models.CASCADE, related_name="selectors")
    position = models.IntegerField()
    source = models.CharField(max_length=10, choices=Source)
    key = models.CharField(max_length=32)
    data = models.JSONField()
    kind = models.TextField()
    fragility = models.FloatField()

    class Meta:
        ordering = ["position", "id"]
        constraints = [
            models.UniqueConstraint(fields=["element", "key"], name="one_selector_per_route"),
            models.CheckConstraint(condition=models.Q(fragility__range=(0, 1)), name="fragility_is_a_share"),
        ]

    def __str__(self) -> str:
        return str(self.route)

    @property
    def route(self) -> Route:
        return Route.model_validate(self.data)

    @property
    def is_trusted(self) -> bool:
        return self.source in self.TRUSTED

    @property
    def fragility_band(self) -> str:
        return "low" if self.fragility < self.MEDIUM else "medium" if self.fragility < self.HIGH else "high"


class LocatorSource(ProjectModel):
    """Where a test of a team's own suite built an element's locator, so that a heal can be patched in there."""

    element = models.ForeignKey(Element, models.CASCADE, related_name="sources")
    test = models.TextField(help_text="Identifies the test, whose next run replaces the row.")
    branch = models.TextField(blank=True, help_text="The branch that ran it, unless that was the main one.")
    data = models.JSONField(help_text="An `engine.model.sources.LocatorUse`, with secrets masked.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["project", "test"])]

    @property
    def use(self) -> LocatorUse:
        return LocatorUse.model_validate(self.data)
