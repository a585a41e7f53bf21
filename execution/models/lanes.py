"""Lanes, and those that every project starts with."""

from functools import partial

from django.core.validators import RegexValidator
from django.db import models
from django.db.models.signals import post_save, pre_save
from django.dispatch import Signal, receiver
from django.urls import reverse

from bdd.models import Feature
from bdd.selection import folded
from projects.models import Environment, Project, ProjectModel

lane_renamed = Signal()
"""Sent with the `lane` and its `former` name, for the layers above, which know a lane by its name."""


class Lane(ProjectModel):
    """A named selection, with what a run of it must achieve and when it starts by itself."""

    name = models.CharField(
        max_length=50, validators=[RegexValidator(r"^\w[\w.-]*\Z", "Use letters, digits and the signs _ . -")]
    )
    tags = models.CharField(max_length=500, blank=True)
    features = models.JSONField(default=list, blank=True, help_text="Their names. With none, all.")
    environment = models.ForeignKey(Environment, models.RESTRICT, null=True, blank=True, related_name="+")
    overrides = models.JSONField(default=dict, blank=True, help_text="Settings that replace the environment's.")
    budget_seconds = models.PositiveIntegerField(null=True, blank=True)
    heal_allowance = models.PositiveIntegerField(null=True, blank=True)
    fails_on_change = models.BooleanField(default=False, help_text="A changed step fails its run.")
    pass_rate = models.FloatField(null=True, blank=True, help_text="In percent.")
    schedule = models.CharField(max_length=100, blank=True, help_text="A cron expression.")
    time_zone = models.CharField(max_length=64, default="UTC")
    next_run_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Set while the schedule is on.")
    schedule_note = models.TextField(blank=True, help_text="Why its last turn started no run.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_lane_each")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('lanes', args=[self.project.slug])}#lane-{self.pk}"


@receiver(pre_save, sender=Feature)
def _follow_renamed_feature(instance: Feature, raw: bool, **_: object) -> None:
    """Keep a feature in its lanes under its new name, whether a person or an upload gives it that."""
    lanes = (
        [] if raw or not instance.pk else list(Lane.unscoped.filter(project=instance.project_id).exclude(features=[]))
    )
    names = dict(Feature.unscoped.filter(project=instance.project_id).values_list("pk", "name")) if lanes else {}
    former = folded(names.pop(instance.pk, instance.name))
    if former == folded(instance.name):
        return
    has_namesake = former in map(folded, names.values())
    for lane in lanes:
        if former in map(folded, lane.features):
            kept = [name for name in lane.features if has_namesake or folded(name) != former]
            Lane.unscoped.filter(pk=lane.pk).update(features=list(dict.fromkeys([*kept, instance.name])))


@receiver(post_save, sender=Project)
def _add_first_lanes(instance: Project, created: bool, raw: bool, **_: object) -> None:
    """Give a new project its lanes. It is a signal because the layer that makes projects knows no lanes."""
    if created and not raw:
        Lane.objects.of(instance).bulk_create(first_lanes(instance))


def first_lanes(project: Project) -> list[Lane]:
    lane = partial(Lane, project=project)
    return [
        lane(name="pr", tags="@smoke", budget_seconds=300, heal_allowance=0, pass_rate=100),
        lane(
            name="nightly", budget_seconds=1800, pass_rate=95, schedule="0 3 * * *", overrides={"screenshots": "always"}
        ),
        lane(name="canary", tags="@canary", schedule="0 3 * * *"),
    ]
