from typing import Any

from django import forms
from django.utils import timezone

from bdd.models import Feature
from bdd.selection import tag_filter
from execution.lanes.cron import next_turn, time_zones
from execution.models import Lane
from execution.runs.lifecycle import MAX_NAMES
from projects.config.merging_forms import MergingForm
from projects.errors import Refused
from projects.models import Environment

NO_LIMIT = {"placeholder": "None"}


class LaneForm(MergingForm, forms.Form):
    name = forms.CharField(
        validators=Lane._meta.get_field("name").validators, help_text="As in: pacts run --lane NAME."
    )
    tags = forms.CharField(
        required=False,
        help_text="A tag expression. With none, every test.",
        widget=forms.TextInput({"placeholder": "@smoke and not @slow"}),
    )
    budget_seconds = forms.IntegerField(
        label="Time budget",
        required=False,
        min_value=1,
        max_value=7 * 86_400,
        help_text="In seconds. A run that takes longer fails.",
        widget=forms.NumberInput(NO_LIMIT),
    )
    heal_allowance = forms.IntegerField(
        label="Heals allowed",
        required=False,
        min_value=0,
        max_value=100_000,
        help_text="A run with more healed steps fails.",
        widget=forms.NumberInput(NO_LIMIT),
    )
    fails_on_change = forms.BooleanField(
        label="Fail on a changed step",
        required=False,
        help_text="One that passes, but sends other data to the server than it did.",
    )
    pass_rate = forms.FloatField(
        label="Pass-rate goal",
        required=False,
        min_value=0,
        max_value=100,
        help_text="In percent. A failed test fails the run even when this is met.",
        widget=forms.NumberInput(NO_LIMIT),
    )
    schedule = forms.CharField(
        required=False,
        max_length=100,
        help_text="Cron: minute, hour, day of month, month and day of week.",
        widget=forms.TextInput({"placeholder": "0 3 * * *", "class": "mono"}),
    )
    time_zone = forms.CharField(required=False, help_text="Such as UTC or Europe/Lisbon.")
    scheduled = forms.BooleanField(
        label="Start by itself", required=False, help_text="The schedule is off until this is on."
    )

    SECTIONS = {
        "What it runs": "name environment tags features",
        "Goals": "budget_seconds heal_allowance fails_on_change pass_rate",
        "Schedule": "schedule time_zone scheduled",
    }

    def __init__(self, lane: Lane, data: Any = None) -> None:
        initial = vars(lane) | {"environment": lane.environment_id, "scheduled": lane.next_run_at is not None}
        super().__init__(data, initial=initial)
        self.lane = lane
        self.fields["environment"] = forms.ModelChoiceField(
            Environment.objects.of(lane.project),
            required=False,
            empty_label="As recorded",
            help_text="A run may name another.",
        )
        names = dict.fromkeys(
            [*lane.features, *Feature.objects.of(lane.project).filter(runner="").values_list("name", flat=True)]
        )
        self.fields["features"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in names],
            required=False,
            help_text="With none ticked, all of them.",
            widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        )

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names.split()]) for title, names in self.SECTIONS.items()]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Lane.objects.of(self.lane.project).filter(name=name).exclude(pk=self.lane.pk).exists():
            raise forms.ValidationError("There is already a test plan of that name.")
        return name

    def clean_features(self) -> list[str]:
        if len(features := list(self.cleaned_data["features"])) > MAX_NAMES:
            raise forms.ValidationError(f"Tick at most {MAX_NAMES}, or select by a tag.")
        return features

    def clean_time_zone(self) -> str:
        if zone := time_zones().get(self.cleaned_data["time_zone"].lower() or "utc"):
            return zone
        raise forms.ValidationError("There is no such time zone.")

    def clean(self) -> None:
        given = self.cleaned_data
        try:
            tag_filter(given.get("tags", ""))
        except Refused as error:
            self.add_error("tags", str(error))
        try:
            if given.get("schedule") or (given["scheduled"] and "schedule" in given):
                next_turn(given["schedule"], given.get("time_zone", "UTC"), timezone.now())
        except Refused as error:
            self.add_error("schedule", str(error))

    def filled(self) -> Lane:
        for name in self.cleaned_data.keys() - {"scheduled"}:
            setattr(self.lane, name, self.cleaned_data[name])
        return self.lane
