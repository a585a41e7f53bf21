"""Mail belongs to the installation, as its inbox does, so only a turn has anything to do with a project."""

from django.db import models

from execution.models.runs import ScenarioResult
from projects.encryption import EncryptedField


class ReceivedEmail(models.Model):
    """A message that came to an smtp:// inbox while a scenario was reading mail."""

    encrypted = EncryptedField(blank=True, help_text="Its recipients as a line of JSON, and then the message.")
    received_at = models.DateTimeField(auto_now_add=True)


class MailListener(models.Model):
    """A process that has the port of an smtp:// inbox."""

    owner = models.TextField(unique=True)
    seen_at = models.DateTimeField(help_text="By the database's clock.")


class MailTurn(models.Model):
    """A scenario's place in the queue for its addresses. It counts for as long as the result is running."""

    result = models.OneToOneField(ScenarioResult, models.CASCADE, related_name="+")
    addresses = models.JSONField(null=True, help_text="Digests of them, or null if they are not known beforehand.")
