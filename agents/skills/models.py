from django.db import models

from projects.models import ProjectModel


class SkillState(ProjectModel):
    """What a project has chosen for a skill, and how it has fared there. The skill itself is code, not a row."""

    name = models.CharField(max_length=64)
    enabled = models.BooleanField(null=True, blank=True, help_text="Until chosen, only a built-in skill is on.")
    configuration = models.JSONField(default=dict, blank=True, help_text="The values that replace its manifest's.")
    manifest = models.JSONField(
        default=dict, blank=True, help_text="As it was when turned on, so that its absence cannot go unnoticed."
    )
    usage_count = models.PositiveBigIntegerField(default=0)
    last_used = models.DateTimeField(null=True, blank=True)
    fault_count = models.PositiveBigIntegerField(default=0)
    last_fault = models.TextField(blank=True)
    last_fault_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_state_per_skill")]

    def __str__(self) -> str:
        return self.name
