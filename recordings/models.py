"""Uploaded files, and the tests, actions and problems that were read from them."""

import re
from typing import Any

from django.db import models
from django.urls import reverse

from engine.model.steps import Step
from projects.encryption import EncryptedField
from projects.models import ProjectModel

CONVERSION_VERSION = 2
"""Raise it when a parser reads the same file differently. Stored recordings are then read again before they run."""
HOLDER_NAME = r"^files-of-test-[0-9]+\.feature$"
"""Matches the name of a recording that only holds the attachments of a test recorded in the page."""


class Recording(ProjectModel):
    """A file, known by its path. Uploading that file again updates it."""

    class Status(models.TextChoices):
        UPLOADED = "uploaded"
        PROCESSING = "processing"
        CONVERTED = "converted"
        FAILED = "failed"

    class Stage(models.TextChoices):
        INGESTION = "ingestion"
        DEDUPLICATION = "deduplication"
        BDD = "bdd", "BDD conversion"
        COMPLETED = "completed"

    name = models.TextField()
    path = models.TextField(blank=True, help_text="As much of it as is known, if more than its name.")
    root = models.TextField(blank=True, help_text="The disk or the repository that its path starts at.")
    branch = models.TextField(blank=True, help_text="Where this version is from, unless the main one.")
    is_branch_copy = models.BooleanField(default=False, help_text="Only that branch's runs use it.")
    original = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies", help_text="What such a copy stands for."
    )
    conversion_version = models.PositiveIntegerField(default=0)
    digest = models.CharField(max_length=64, editable=False)
    encrypted = EncryptedField(editable=False, help_text="The file as it was uploaded, passwords and all.")
    listing = models.TextField(blank=True, help_text="The last version that could be read, with its secrets masked.")
    status = models.CharField(max_length=12, choices=Status, default=Status.UPLOADED)
    stage = models.CharField(max_length=15, choices=Stage, default=Stage.INGESTION)
    given_name = models.TextField(blank=True, help_text="The name that a person typed for it.")
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    base_url = models.TextField(blank=True)
    base_url_variable = models.TextField(blank=True, help_text="If set, its value is the base URL.")
    uploaded_by = models.TextField()
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["-uploaded_at", "-id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_recording_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("recording", args=[self.project.slug, self.pk])

    @property
    def file_name(self) -> str:
        """Its name without folders, which `name` has only where two files would otherwise clash."""
        return self.name.rpartition("/")[2]

    @property
    def known_path(self) -> str:
        return self.path or self.name

    @property
    def feature(self) -> Any:
        """The feature that its scenarios are in, which it may share with other recordings."""
        return next((scenario.feature for scenario in self.scenarios.all()), None)

    @property
    def has_deleted_tests(self) -> bool:
        return not self.is_holder and any(test.discarded for test in self.tests.all())

    @property
    def is_holder(self) -> bool:
        """Whether it only holds attachments. It has no steps, so reading it as a file would empty or block its test."""
        return bool(re.match(HOLDER_NAME, self.name))

    @property
    def is_text(self) -> bool:
        """Whether it is English that can be edited on the page for writing tests."""
        return self.name.lower().endswith((".txt", ".md"))

    @property
    def is_gherkin(self) -> bool:
        return self.name.lower().endswith(".feature")


class RecordingVersion(ProjectModel):
    """A file that a later upload replaced."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="versions")
    name = models.TextField()
    digest = models.CharField(max_length=64, editable=False)
    encrypted = EncryptedField(editable=False)
    uploaded_by = models.TextField()
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]


class RecordedTest(ProjectModel):
    """One test of a recording, from which a scenario is made."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="tests")
    position = models.PositiveIntegerField()
    name = models.TextField(blank=True)
    line = models.PositiveIntegerField()
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list)
    skipped = models.BooleanField(default=False)
    discarded = models.BooleanField(default=False, help_text="A person deleted its scenario, so none is made again.")
    origin = models.TextField(blank=True, help_text="Where it starts, which a base URL replaces.")

    class Meta:
        ordering = ["position"]


class RecordedAction(ProjectModel):
    """One step as the file has it, with its own locators. A scenario's step is made from it."""

    test = models.ForeignKey(RecordedTest, models.CASCADE, related_name="actions")
    position = models.PositiveIntegerField()
    line = models.PositiveIntegerField()
    data = models.JSONField()
    comment = models.TextField(blank=True)
    superseded = models.BooleanField(
        default=False, help_text="It is of an earlier version of the file, and stays until the new one is merged."
    )

    class Meta:
        ordering = ["position"]

    @property
    def step(self) -> Step:
        return Step.model_validate(self.data)


class Problem(ProjectModel):
    """Something at a line of a recording. A blocking one keeps its test, or with no test all of them, from passing."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="problems")
    test = models.ForeignKey(RecordedTest, models.CASCADE, null=True, blank=True, related_name="problems")
    line = models.PositiveIntegerField()
    message = models.TextField()
    blocking = models.BooleanField(default=True)
    fatal = models.BooleanField(default=False, help_text="It is why the latest upload failed.")
    is_conflict = models.BooleanField(default=False, help_text="The file and an edit disagree. It cannot be waived.")
    waived_by = models.TextField(blank=True)

    class Meta:
        ordering = [models.F("line").asc(nulls_first=True), "id"]

    @property
    def is_waivable(self) -> bool:
        return self.blocking and not (self.fatal or self.is_conflict or self.waived_by)

    @property
    def remedy(self) -> str:
        return "Resolve it on the scenario's page." if self.is_conflict else "Fix the recording, or waive the problem."


class LogEntry(ProjectModel):
    """Something that a stage of the pipeline did to a recording."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="log")
    stage = models.CharField(max_length=15, choices=Recording.Stage)
    message = models.TextField()
    line = models.PositiveIntegerField(null=True, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "log entries"


class Attachment(ProjectModel):
    """A file that a recording's steps upload to the site under test."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="attachments")
    name = models.TextField()
    artifact = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recording", "name"], name="one_attachment_per_name")]


class Rewording(ProjectModel):
    """What Claude made of a line of English that the grammar cannot read. Tokens stand for the line's secrets."""

    digest = models.CharField(max_length=64, editable=False)
    sentences = models.JSONField(default=list, blank=True, help_text="With none, Claude could not read it either.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_rewording_per_line")]
