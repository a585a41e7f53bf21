from django.db import models
from django.utils import timezone

from agents.exchange import Outcome
from projects.models import ProjectModel


class Task(ProjectModel):
    """One stage of the pipeline, for one recording, run or scenario."""

    class Kind(models.TextChoices):
        INGESTION = "ingestion"
        DEDUPLICATION = "deduplication"
        BDD = "bdd", "BDD conversion"
        NAMING = "naming"
        PLANNING = "planning"
        EXECUTION = "execution"
        DIGEST = "digest"
        PUBLISHING = "publishing"
        ALERT = "alert"
        CHORE = "chore"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        COMPLETED = "completed"
        FAILED = "failed"

    CONVERSION = (Kind.INGESTION, Kind.DEDUPLICATION, Kind.BDD)
    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    kind = models.CharField(max_length=20, choices=Kind)
    subject_id = models.BigIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    priority = models.SmallIntegerField(default=0)
    group = models.BigIntegerField(null=True, blank=True, help_text="Tasks with the same one share `limit`.")
    limit = models.PositiveSmallIntegerField(default=0, help_text="How many of its group may run at once.")
    inline = models.BooleanField(default=False, help_text="Kept for the command that queued it, not for the workers.")
    owner = models.CharField(max_length=300, blank=True, help_text="The host and process that answers for it.")
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["status", "-priority", "id"]), models.Index(fields=["subject_id", "kind"])]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} of {self.subject_id}"


class ModelCall(ProjectModel):
    """One request to a language model. Neither the question nor the answer is kept."""

    req_id = models.CharField(max_length=100, blank=True, help_text="The run that it served.")
    result_id = models.BigIntegerField(null=True, blank=True, help_text="The attempt at a scenario that it served.")
    purpose = models.CharField(max_length=40)
    model = models.CharField(max_length=200)
    outcome = models.CharField(max_length=20, choices=[(o.value, o.replace("_", " ").capitalize()) for o in Outcome])
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    duration_ms = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["project", "req_id"])]

    def __str__(self) -> str:
        return f"{self.model} for {self.purpose}"
