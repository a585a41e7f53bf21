"""What the project's admins have set up, and the audit log. The standard sections have no place for these."""

from typing import Annotated, Any

from django.core.exceptions import ValidationError
from pydantic import Field

from bdd.export.forms import PublicationForm
from bdd.models import Publication
from engine.portable.browser_settings import BROWSER_SECRETS
from execution.lanes.cron import in_words, time_zones
from execution.models import Lane
from operations.state.document import Document
from operations.state.entries import Entry, Json, Row
from operations.state.fields import Overrides, validator
from operations.state.writer import Writer
from projects.config.configuration import SELECTIONS
from projects.config.variables import checked_hosts, value_of
from projects.encryption import encrypt
from projects.models import AuditEvent, Environment, SuccessToken, Variable


class EnvironmentEntry(Entry, model=Environment, prefix="env"):
    KEYS = "environment_id=label name base_url settings=overrides"
    overrides: Overrides


class VariableEntry(Entry, model=Variable):
    """A secret's value is written as null, as is a value with a secret in it. It comes in as a secret yet to be set."""

    KEYS = "name secret=is_secret updated_at environment_id value hosts"
    CONVERTED = ("encrypted",)
    value: Annotated[str, Field(max_length=10_000)] = ""
    hosts: Annotated[list[str], validator(checked_hosts)]
    has_value = False

    @classmethod
    def export(cls, row: Row, out: Writer) -> Json:
        value = None if row["is_secret"] else value_of(Variable(encrypted=row["encrypted"]))
        return {"value": None if out.masker.finds_in(value) else value}

    def clean(self, document: Document) -> None:
        self.encrypted, self.has_value = encrypt(self.value.encode()), bool(self.value)
        if not self.value or self.name in BROWSER_SECRETS:
            self.is_secret = True


class SuccessTokenEntry(Entry, model=SuccessToken):
    KEYS = "app page url_pattern after kind value"

    def clean(self, document: Document) -> None:
        try:
            SuccessToken(**{name: getattr(self, name) for name in self.KEYS.split()}).clean()
        except ValidationError as error:
            self.add_error("value", " ".join(error.messages))


def _check_time_zone(name: str) -> None:
    if time_zones().get(name.lower()) != name:
        raise ValueError("There is no such time zone.")


class LaneEntry(Entry, model=Lane, prefix="lane"):
    KEYS = """lane_id=label name budget_seconds heal_allowance next_run_at schedule_note pass_rate_percent=pass_rate
        fails_on_change features environment_id settings=overrides schedule time_zone"""
    pass_rate: Annotated[float, Field(ge=0, le=100)]
    features: list[str]
    overrides: Overrides
    schedule: Annotated[str, Field(max_length=100), validator(in_words, allow_blank=True)]
    time_zone: Annotated[str, validator(_check_time_zone)]

    def clean(self, document: Document) -> None:
        if self.next_run_at and not self.schedule:
            self.add_error("next_run_at", "The lane has no schedule.")
        elif self.next_run_at:
            self.add_note("schedule", "This schedule is on, so the lane will start runs by itself.")

    def take_tags(self, selections: dict[str, str]) -> None:
        """Take the lane's tags from the configuration. Without them it would select everything."""
        if self.name not in selections:
            self.add_error("name", f"List this lane's tags in configuration.{SELECTIONS}. An empty list selects all.")
        self.tags = selections.get(self.name, "")


class PublicationEntry(Entry, model=Publication):
    KEYS = "remote branch folder framework username commit error finished_at reasons"
    reasons: list[str]

    def check_remote(self, *, may_use_the_server: bool) -> None:
        """Check it as the Export page would, and drop it if that refuses it."""
        given = {name: getattr(self, name) for name in PublicationForm.Meta.fields}
        form = PublicationForm(given, Publication(), may_use_the_server=may_use_the_server)
        if form.is_valid():
            vars(self).update({name: form.cleaned_data[name] for name in given})
            self.add_note(
                "remote", "Approved heals will be pushed there. If it needs a token, set it on the Export page."
            )
        else:
            self.drop(" ".join(str(message) for messages in form.errors.values() for message in messages))


class AuditEntry(Entry, model=AuditEvent):
    KEYS = "at actor action subject reason before after"
    before: Any
    after: Any
