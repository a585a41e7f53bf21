"""Features, their scenarios and steps, the flows that scenarios share, and what runs remember of each step."""

import re
from typing import Any

from django.db import models
from django.urls import reverse

from bdd.export.frameworks import Framework
from components.models import Element, Selector
from engine.actions.phrases import phrase
from engine.model import snapshots, steps
from engine.model.effects import Effect
from engine.model.plans import Route
from projects.encryption import EncryptedField
from projects.errors import Refused
from projects.models import Environment, ProjectModel
from recordings.formats.parsed import FlowDefinition
from recordings.models import RecordedAction, RecordedTest, Recording


class Feature(ProjectModel):
    """A group of scenarios, which is shown and edited as one Gherkin file."""

    name = models.TextField()
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    recording = models.OneToOneField(
        Recording, models.SET_NULL, null=True, blank=True, related_name="+", help_text="The file that names it."
    )
    branch = models.TextField(blank=True, help_text="Only runs of this branch use it.")
    runner = models.TextField(
        blank=True, help_text="Set for a file of a team's own suite, which only that runner runs."
    )
    topic = models.CharField(max_length=32, blank=True, db_index=True, help_text="Recordings about this join it.")
    given = models.JSONField(default=dict, editable=False, help_text="What conversion last gave its fields.")
    background = models.PositiveIntegerField(null=True, blank=True, help_text="Its length in steps, if a person chose.")
    typed = models.TextField(blank=True, editable=False, help_text="Its Gherkin as a person last saved it.")
    typed_digest = models.CharField(max_length=64, blank=True, editable=False, help_text="What that text stood for.")

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("feature", args=[self.project.slug, self.pk])

    @property
    def command(self) -> str:
        """What runs it, if it is a suite's file."""
        return f"pacts exec -- {'pytest' if self.runner == 'pytest' else 'npx playwright test'}" if self.runner else ""

    def require_ours(self) -> None:
        """Refuse to run, edit or export a suite's file, of which PACTS has only a record."""
        if self.runner:
            raise Refused(
                f"{self} belongs to a suite of your own. Change it in its source, and run it with: {self.command}"
            )


class Scenario(ProjectModel):
    """One test, with every step written out. A row of a Scenario Outline is a scenario, and has its own history."""

    feature = models.ForeignKey(Feature, models.CASCADE, related_name="scenarios")
    position = models.PositiveIntegerField()
    name = models.TextField()
    description = models.TextField(blank=True)
    tags = models.JSONField(default=list, blank=True)
    skipped = models.BooleanField(default=False, help_text="It is marked to be skipped, so no run selects it.")
    quarantined = models.BooleanField(default=False, help_text="It runs, but its failure fails no run.")
    quarantine_owner = models.TextField(blank=True, help_text="Who is to mend it.")
    quarantine_reason = models.TextField(blank=True)
    quarantine_is_automatic = models.BooleanField(default=False)
    quarantine_changed_at = models.DateTimeField(null=True, blank=True, help_text="When it last went in or came out.")
    origin = models.TextField(blank=True, help_text="Where it starts, which a base URL replaces.")
    test = models.OneToOneField(RecordedTest, models.SET_NULL, null=True, blank=True, related_name="scenario")
    recording = models.ForeignKey(Recording, models.SET_NULL, null=True, blank=True, related_name="scenarios")
    given = models.JSONField(default=dict, editable=False, help_text="What conversion last gave its fields.")
    omitted = models.JSONField(default=list, editable=False, help_text="Recorded actions that a person took out.")
    arranged_by_hand = models.BooleanField(default=False, help_text="A person chose its flows and its outline.")
    outline = models.TextField(blank=True, help_text="The title of the outline that they put it in.")

    class Meta:
        ordering = ["feature_id", "position"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("scenario", args=[self.project.slug, self.pk])

    @property
    def has_file(self) -> bool:
        """Whether its steps come from a file. One that was recorded in the page has at most a holder of attachments."""
        return self.recording is not None and not self.recording.is_holder

    @property
    def is_edited(self) -> bool:
        """Whether a person has added, changed or removed one of its steps."""
        return bool(self.omitted) or self.steps.filter(by_hand=True).exists()

    @property
    def source_recording(self) -> Recording | None:
        """The recording that gives its base URL and the files that it uploads: its own, or else its feature's."""
        return self.recording or Recording.objects.of(self.project).filter(scenarios__feature=self.feature_id).last()


class Flow(ProjectModel):
    """A sequence of steps. Once it is `shared`, as when several scenarios have it, Gherkin says it in one line.

    PACTS detects some by itself. A person defines others, in sentences, or takes a detected one by editing it.
    """

    class Kind(models.TextChoices):
        LOGIN = "login"
        SEARCH = "search"
        CHECKOUT = "checkout"
        FORM = "form"
        PATH = "path"

    key = models.CharField(max_length=32, help_text="Equal for sequences that differ only in data.")
    length = models.PositiveIntegerField(default=0, help_text="How many steps it has.")
    shared = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind, blank=True)
    words = models.TextField(blank=True, help_text="How its line starts, as in: I log in as")
    named_by_hand = models.BooleanField(default=False)
    parameters = models.JSONField(default=list, help_text="Each is a `bdd.flows.Parameter`.")
    is_defined = models.BooleanField(default=False, help_text="A person wrote it. Its words are then its title.")
    text = models.TextField(blank=True, help_text="A defined flow's sentences.")
    former_titles = models.JSONField(default=list, blank=True, help_text="Files may still call it by these.")
    replaced_edits = models.JSONField(
        default=list, blank=True, help_text="Edits that its file replaced, newest first. Each starts with its title."
    )
    recording = models.ForeignKey(Recording, models.SET_NULL, null=True, blank=True, related_name="flows")
    line = models.PositiveIntegerField(null=True, blank=True)
    file_key = models.CharField(max_length=32, blank=True, editable=False, help_text="Its key as its file has it.")
    file_digest = models.CharField(max_length=64, blank=True, editable=False, help_text="Of its text in that file.")

    class Meta:
        ordering = ["words", "id"]
        indexes = [models.Index(fields=["project", "words"])]
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_flow_per_sequence")]

    def __str__(self) -> str:
        return self.words

    def get_absolute_url(self) -> str:
        return reverse("flow", args=[self.project.slug, self.pk])

    @property
    def method_words(self) -> str:
        """What an export names its method after."""
        return re.sub(r"^I | <[^<>]+>", "", self.words)

    @property
    def definition(self) -> FlowDefinition:
        return FlowDefinition(self.words, self.text, former_titles=tuple(self.former_titles))

    @property
    def whole_text(self) -> str:
        """Its title on one line and then its steps, as `replaced_edits` holds them."""
        return f"{self.words}\n{self.text}"


class Step(ProjectModel):
    """One action or check of a scenario. Its target is an element of the library."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    data = models.JSONField(help_text="The engine's step, without its target.")
    element = models.ForeignKey(Element, models.RESTRICT, null=True, blank=True, related_name="steps")
    action = models.OneToOneField(RecordedAction, models.SET_NULL, null=True, blank=True, related_name="bdd_step")
    line = models.PositiveIntegerField(null=True, blank=True)
    placed = models.BooleanField(default=False, help_text="A run has confirmed which page its element is on.")
    flow = models.ForeignKey(Flow, models.SET_NULL, null=True, blank=True, related_name="steps")
    by_hand = models.BooleanField(default=False, help_text="A person wrote or changed it, so no upload replaces it.")
    keyword = models.TextField(blank=True, help_text="Given, When or the like, if a person chose.")
    comment = models.TextField(blank=True)
    call = models.JSONField(
        default=dict, editable=False, help_text="In a suite, what identifies the call, and its locator."
    )

    former: dict[str, Any] = {}
    """In a repeat of a run, an unsaved step replaces one that has since been edited. This holds its target."""

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return phrase(self.step)

    def get_absolute_url(self) -> str:
        return f"{reverse('scenario', args=[self.project.slug, self.scenario_id])}#step-{self.pk}"

    @property
    def step(self) -> steps.Step:
        """The engine's step, whose target has the element's name but no locators."""
        target = steps.Target(name=self.element.name, noun=self.element.noun) if self.element else None
        return steps.Step.model_validate(self.data | {"target": target or self.former.get("target")})


class Fingerprint(ProjectModel):
    """What a selector found when a step last passed by it.

    It belongs to the step, not the element, because what surrounds an element differs from one moment to the next.
    """

    step = models.ForeignKey(Step, models.CASCADE, related_name="fingerprints")
    selector = models.ForeignKey(Selector, models.CASCADE, related_name="fingerprints")
    digest = models.CharField(max_length=16)
    data = models.JSONField()
    photo = models.JSONField(default=dict)
    baseline = models.JSONField(default=dict, help_text="The element's first look, or the last that was accepted.")
    match = models.FloatField(default=1, help_text="How well its latest look matches that, from 0 to 1.")
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-seen_at"]
        constraints = [models.UniqueConstraint(fields=["step", "selector"], name="one_fingerprint_per_selector")]

    @property
    def fingerprint(self) -> snapshots.Fingerprint:
        return snapshots.Fingerprint.model_validate(self.data)


class BranchFingerprint(ProjectModel):
    """What a route found when a step last passed by it on a branch other than the main one.

    It names its route and not a selector, since a branch adds none to the library.
    """

    step = models.ForeignKey(Step, models.CASCADE, related_name="branch_fingerprints")
    branch = models.TextField()
    route_data = models.JSONField()
    is_discovered = models.BooleanField(default=False, help_text="The branch found the route by the element's name.")
    data = models.JSONField()
    photo = models.JSONField(default=dict)
    seen_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-seen_at", "-id"]

    @property
    def route(self) -> Route:
        return Route.model_validate(self.route_data)

    @property
    def fingerprint(self) -> snapshots.Fingerprint:
        return snapshots.Fingerprint.model_validate(self.data)


def fingerprints_of(element: Element) -> list[snapshots.Fingerprint]:
    """Return what runs have seen of the element, by any step and selector."""
    return [row.fingerprint for row in Fingerprint.objects.of(element.project).filter(selector__element=element)]


class StepEffect(ProjectModel):
    """What a step does when it passes. Each environment has its own, since two may run different releases."""

    step = models.ForeignKey(Step, models.CASCADE, related_name="effects")
    environment = models.ForeignKey(Environment, models.CASCADE, null=True, blank=True, related_name="+")
    branch = models.TextField(blank=True, help_text="The branch that saw it, unless that was the main one.")
    data = models.JSONField(default=dict)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at", "-id"]
        constraints = [
            models.UniqueConstraint(fields=["step", "environment", "branch"], name="one_effect_per_environment"),
            models.UniqueConstraint(
                fields=["step", "branch"], condition=models.Q(environment=None), name="one_effect_without_environment"
            ),
        ]

    @property
    def effect(self) -> Effect:
        return Effect.model_validate(self.data)


class Publication(ProjectModel):
    """Where the project commits its exported suite, and how that last went."""

    remote = models.CharField(max_length=2000, help_text="The repository's address.")
    branch = models.CharField(max_length=200, default="pacts-tests", help_text="It is created if it does not exist.")
    folder = models.CharField(max_length=200, blank=True, help_text="Leave it empty for the top of the repository.")
    framework = models.CharField(max_length=10, choices=Framework, default=Framework.PYTEST)
    username = models.CharField("user name", max_length=200, blank=True, help_text="If the token needs one.")
    encrypted_token = EncryptedField(blank=True, editable=False)
    reasons = models.JSONField(default=list, editable=False, help_text="What the next commit's message will say.")
    commit = models.TextField(blank=True, editable=False)
    error = models.TextField(blank=True, editable=False)
    finished_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project"], name="one_publication_each")]

    def __str__(self) -> str:
        return f"{self.branch} of {self.remote}"
