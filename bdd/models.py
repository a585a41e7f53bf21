from django.db import models
from django.urls import reverse

from components.models import Element, Selector
from engine import looks, steps
from engine.phrases import phrase
from projects.models import ProjectModel
from recordings.models import RecordedAction, RecordedTest, Recording


class Feature(ProjectModel):
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    recording = models.OneToOneField(Recording, models.CASCADE, null=True, blank=True, related_name="feature")

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("feature", args=[self.project.slug, self.pk])


class Scenario(ProjectModel):
    feature = models.ForeignKey(Feature, models.CASCADE, related_name="scenarios")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    tags = models.JSONField(default=list, blank=True)
    skipped = models.BooleanField(default=False, help_text="Its recording says to skip it, so no run selects it.")
    origin = models.CharField(max_length=300, blank=True, help_text="Where it starts, which a base URL replaces.")
    test = models.OneToOneField(RecordedTest, models.SET_NULL, null=True, blank=True, related_name="scenario")

    class Meta:
        ordering = ["feature_id", "position"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.project.slug, self.pk])


class Step(ProjectModel):
    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    data = models.JSONField(help_text="The engine's step, without its target.")
    element = models.ForeignKey(Element, models.RESTRICT, null=True, blank=True, related_name="steps")
    action = models.OneToOneField(RecordedAction, models.SET_NULL, null=True, blank=True, related_name="bdd_step")
    line = models.PositiveIntegerField(null=True, blank=True)
    placed = models.BooleanField(default=False, help_text="A run has confirmed which page its element is on.")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return phrase(self.step)

    def get_absolute_url(self) -> str:
        return f"{reverse('scenario', args=[self.project.slug, self.scenario_id])}#step-{self.pk}"

    @property
    def step(self) -> steps.Step:
        target = steps.Target(name=self.element.name, noun=self.element.noun) if self.element else None
        return steps.Step.model_validate(self.data | {"target": target})


class Fingerprint(ProjectModel):
    """What a selector found when a step last passed by it.

    It belongs to the step, not the element, because what surrounds an element differs from one moment to the next.
    """

    step = models.ForeignKey(Step, models.CASCADE, related_name="fingerprints")
    selector = models.ForeignKey(Selector, models.CASCADE, related_name="fingerprints")
    digest = models.CharField(max_length=16)
    data = models.JSONField()
    photo = models.JSONField(default=dict)
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-seen_at"]
        constraints = [models.UniqueConstraint(fields=["step", "selector"], name="one_fingerprint_per_selector")]

    @property
    def fingerprint(self) -> looks.Fingerprint:
        return looks.Fingerprint.model_validate(self.data)
