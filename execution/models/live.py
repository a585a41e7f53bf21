"""A person's live browser. The web process and the worker that has the browser share nothing but these rows."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from bdd.models import Scenario
from execution.models.runs import Run
from projects.encryption import EncryptedField
from projects.models import Environment, ProjectModel, Role


class LiveSession(ProjectModel):
    class Purpose(models.TextChoices):
        RECORD = "record"
        DEBUG = "debug"
        LOGIN = "login"

    class Status(models.TextChoices):
        WAITING = "waiting"
        OPEN = "open"
        CLOSED = "closed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    purpose = models.CharField(max_length=10, choices=Purpose)
    environment = models.ForeignKey(Environment, models.CASCADE, null=True, blank=True, related_name="+")
    url = models.TextField(blank=True, help_text="Where it starts or, for a test that is debugged, the base URL.")
    scenario = models.ForeignKey(Scenario, models.CASCADE, null=True, blank=True, related_name="+")
    run = models.ForeignKey(
        Run, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Whose settings and variables it has."
    )
    run_to = models.PositiveIntegerField(default=0, help_text="The position of the step that it first pauses before.")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    why_closed = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    frame = EncryptedField(blank=True, editable=False, help_text="The newest picture, while it is open.")
    frame_number = models.PositiveIntegerField(default=0)
    state = EncryptedField(blank=True, editable=False, help_text="What the page shows beside the picture.")
    state_number = models.PositiveIntegerField(default=0)
    draft = EncryptedField(blank=True, editable=False, help_text="The steps or the login that can be saved.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "owner"], name="one_live_session_per_person")]

    def __str__(self) -> str:
        return f"the live browser of {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("live-browser", args=[self.project.slug])

    @property
    def least_role(self) -> Role:
        """A kept login is a secret of the environment's, which only an admin may set."""
        return Role.ADMIN if self.purpose == self.Purpose.LOGIN else Role.TESTER


class LiveInput(ProjectModel):
    """Commands on their way to a live browser, which deletes them as it takes them."""

    session = models.ForeignKey(LiveSession, models.CASCADE, related_name="+")
    encrypted = EncryptedField(editable=False, help_text="Each line is a command, and may be part of a password.")
