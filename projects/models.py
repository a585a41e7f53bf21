import hmac
import secrets
from importlib.metadata import version
from typing import Any, ClassVar, NoReturn, Self, TypeVar
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from engine.model import plans
from engine.network.addresses import origin
from projects.config.settings import Settings, layered
from projects.encryption import EncryptedField, decrypt, encrypt
from projects.errors import Refused

M = TypeVar("M", bound=models.Model)


def new_digest_key() -> str:
    return encrypt(secrets.token_bytes(32))


def pacts_version() -> str:
    return version("pacts")


class Project(models.Model):
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    overrides = models.JSONField(default=dict, blank=True, help_text="The settings that differ from their defaults.")
    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    sample = models.BooleanField(default=False, help_text="Everything in it is made up, to show what the pages do.")
    created_at = models.DateTimeField(auto_now_add=True)
    created_by = models.TextField(default="PACTS", editable=False)
    created_with = models.TextField(default=pacts_version, editable=False, help_text="PACTS's version.")
    archived_at = models.DateTimeField(null=True, blank=True, editable=False)
    digest_key = EncryptedField(default=new_digest_key, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("overview", args=[self.slug])

    @property
    def settings(self) -> Settings:
        return Settings.model_validate(self.overrides)

    def settings_in(self, environment: "Environment | None") -> Settings:
        return layered(self.overrides, environment.overrides if environment else {})

    def digest(self, data: bytes) -> str:
        """Identify `data` without letting anyone who reads the database test guesses of a password inside it.

        The key is the project's own, so that digests outlast a rotation of the installation's.
        """
        try:
            key = decrypt(self.digest_key)
        except Refused:
            # With the installation's key lost, uploading everything again must still be possible.
            key = settings.SECRET_KEY.encode()
        return hmac.digest(key, data, "sha256").hex()

    def require_active(self) -> None:
        """Refuse a change to an archived project. It asks the database, since this object may be old."""
        if Project.objects.filter(pk=self.pk).exclude(archived_at=None).exists():
            raise Refused(self.why_read_only)

    @property
    def why_read_only(self) -> str:
        return f"The project {self} is archived, so it is read-only. An admin can unarchive it."

    def lock(self) -> None:
        """Inside a transaction, wait for any other that is reshaping this project's library."""
        list(Project.objects.filter(pk=self.pk).select_for_update(no_key=True).values_list("pk"))


class ScopedManager(models.Manager[M]):
    """Fails closed: the only query that it allows starts with `of(project)`."""

    def of(self, project: Project) -> models.QuerySet[M]:
        return super().get_queryset().filter(project=project)

    def get_queryset(self) -> NoReturn:
        raise RuntimeError(f"Scope this query: {self.model.__name__}.objects.of(project).")

    def create(self, **fields: Any) -> M:
        return super().get_queryset().create(**fields)


class ProjectModel(models.Model):
    """A row that belongs to one project. `unscoped` is for Django itself and for workers, which serve them all."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")

    unscoped: ClassVar[models.Manager[Self]] = models.Manager()
    objects: ClassVar[ScopedManager[Self]] = ScopedManager()

    class Meta:
        abstract = True


class Role(models.IntegerChoices):
    """Each role may do all that those before it may."""

    VIEWER = 1
    TESTER = 2
    REVIEWER = 3
    ADMIN = 4

    @property
    def word(self) -> str:
        return self.name.lower()


class Membership(ProjectModel):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.VIEWER)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class Invitation(ProjectModel):
    email = models.EmailField(blank=True)
    role = models.PositiveSmallIntegerField(choices=Role)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.email or f"Link {self.pk}"


class Token(ProjectModel):
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.TESTER)
    created_by = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at <= timezone.now()


def validate_base_url(url: str) -> None:
    if not origin(url) or len(url) > 2000:
        raise ValidationError("A base URL starts with http:// or https:// and names a host.")
    if "@" in url.split("/")[2]:
        raise ValidationError("A base URL is shown on every run, so it cannot hold a user name or password.")


class Environment(ProjectModel):
    """A place where the application under test runs."""

    name = models.CharField(max_length=100)
    base_url = models.CharField("base URL", max_length=2000, validators=[validate_base_url])
    overrides = models.JSONField(default=dict, editable=False, help_text="Settings that replace the project's.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_environment_each")]

    def __str__(self) -> str:
        return self.name


def validate_url_pattern(pattern: str) -> None:
    if not pattern.startswith(("/", "**", "http://", "https://")) or len(pattern.split()) > 1:
        raise ValidationError("A URL pattern starts with /, **, http:// or https://, and has no spaces.")


class SuccessToken(ProjectModel):
    """Something that must hold on a page of the application, whichever scenario gets there."""

    class Kind(models.TextChoices):
        TEXT = "text", "This text is visible"
        URL = "url", "The address fits this pattern"
        VISIBLE = "visible", "This selector is visible"
        ABSENT = "absent", "This selector is absent"
        ENABLED = "enabled", "This selector is enabled"

    app = models.CharField(max_length=100)
    page = models.CharField(max_length=100)
    url_pattern = models.CharField(
        "URL pattern",
        max_length=500,
        validators=[validate_url_pattern],
        help_text="* is any text without a slash, and ** any text.",
    )
    after = models.CharField(
        "only after clicking", max_length=200, blank=True, help_text="Optional: the name of an element on that page."
    )
    kind = models.CharField("what must hold", max_length=10, choices=Kind, default=Kind.TEXT)
    value = models.CharField("text, pattern or selector", max_length=500)

    class Meta:
        ordering = ["app", "page", "id"]

    def __str__(self) -> str:
        return f"{self.app}: {self.page}"

    def clean(self) -> None:
        if self.kind == self.Kind.URL and self.value:
            try:
                validate_url_pattern(self.value)
            except ValidationError as error:
                raise ValidationError({"value": error}) from None

    @property
    def planned(self) -> plans.SuccessToken:
        return plans.SuccessToken(str(self), self.url_pattern, self.kind, self.value, self.after)


class Variable(ProjectModel):
    """A value that tests read by name. Every one is stored encrypted, and a secret one is never shown."""

    name = models.CharField(
        max_length=100, validators=[RegexValidator(r"^[A-Za-z_]\w*\Z", "Use letters, digits and underscores.")]
    )
    environment = models.ForeignKey(
        Environment, models.CASCADE, null=True, blank=True, related_name="variables", help_text="With none, all."
    )
    encrypted = EncryptedField(editable=False)
    is_secret = models.BooleanField(default=True)
    is_recorded = models.BooleanField(default=False, help_text="PACTS took it from a test, and no admin entered it.")
    is_user_name = models.BooleanField(default=False, help_text="A test also types it as its user's name.")
    hosts = models.JSONField(default=list, blank=True, help_text="Where it may go besides its environments' hosts.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"], condition=models.Q(environment=None), name="one_variable_each"
            ),
            models.UniqueConstraint(fields=["environment", "name"], name="one_variable_per_environment"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_restricted(self) -> bool:
        """Whether a server sends it only to its environments' hosts and its own."""
        return self.is_secret and (bool(self.hosts) or not self.is_recorded)


class UnusedFile(ProjectModel):
    """An artifact that retention is about to delete. Storing the same content again takes this mark away."""

    name = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_mark_per_file")]


class Submission(models.Model):
    """A form that was just sent, so that sending it again does nothing more."""

    key = models.CharField(max_length=64, primary_key=True)
    answer = models.JSONField(default=dict, help_text="Where it led. It is empty while the form is being handled.")
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Event(models.Model):
    actor = models.TextField(help_text="Kept as text, so that the record outlives the account.")
    action = models.TextField()
    subject = models.TextField()
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    reason = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.actor}: {self.action} {self.subject}"


class AuditEvent(ProjectModel, Event):
    class Meta(Event.Meta):
        pass


class InstallationEvent(Event):
    """A sign-in, or a change to an account, a key or a switch. It also outlives a project that was deleted."""
