from typing import Any

from django import forms

from engine.portable.browser_settings import BROWSER_SECRETS, browser_secret_problem
from projects.config.merging_forms import MergingForm, ReplacingForm
from projects.config.success_tokens import FIELDS
from projects.config.variables import checked_hosts
from projects.errors import Refused
from projects.models import Environment, Project, Role, SuccessToken, Variable
from projects.people.tokens import MAX_DAYS


class EnvironmentForm(ReplacingForm):
    name = Environment._meta.get_field("name").formfield(widget=forms.TextInput({"placeholder": "Staging"}))
    base_url = forms.CharField(
        label="Base URL",
        validators=Environment._meta.get_field("base_url").validators,
        widget=forms.URLInput({"placeholder": "https://staging.example.com"}),
    )

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        self.rows = Environment.objects.of(project)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        names = [each.name for each in self.rows]
        if name not in names and (alike := next((each for each in names if each.casefold() == name.casefold()), None)):
            raise forms.ValidationError(f"There is already an environment {alike}. To change it, type its name so.")
        return name


class HostsField(forms.CharField):
    """Hosts with commas or spaces between them."""

    def clean(self, value: Any) -> list[str]:
        try:
            return checked_hosts(super().clean(value).replace(",", " ").split())
        except Refused as error:
            raise forms.ValidationError(str(error)) from None


class VariableForm(ReplacingForm):
    name = forms.CharField(
        validators=Variable._meta.get_field("name").validators, widget=forms.TextInput({"placeholder": "PASSWORD"})
    )
    # A password input is never filled in again, even when the form comes back with an error.
    value = forms.CharField(
        strip=False, max_length=10_000, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    hosts = HostsField(
        label="Other hosts", required=False, max_length=5000, widget=forms.TextInput({"placeholder": "id.example.com"})
    )
    is_secret = forms.BooleanField(label="Secret", required=False, initial=True)
    identifying_fields = ("name", "environment")

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data)
        self.rows = Variable.objects.of(project)
        if (environments := Environment.objects.of(project)).exists() or (data and data.get("environment")):
            self.fields["environment"] = forms.ModelChoiceField(environments, required=False, empty_label="All")
            self.order_fields(["name", "value", "environment"])

    def clean_value(self) -> str:
        name, value = self.cleaned_data.get("name"), str(self.cleaned_data["value"])
        if name in BROWSER_SECRETS and (problem := browser_secret_problem(name, value)):
            raise forms.ValidationError(problem)
        return value


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"placeholder": "Nightly build"}))
    role = forms.TypedChoiceField(
        choices=Role.choices,
        coerce=lambda value: Role(int(value)),
        initial=Role.TESTER,
        required=False,
        empty_value=Role.TESTER,  # type: ignore[arg-type]
    )
    days = forms.IntegerField(
        label="Expires after (days)",
        required=False,
        min_value=1,
        max_value=MAX_DAYS,
        widget=forms.NumberInput({"placeholder": "Never"}),
    )


class SuccessTokenForm(MergingForm, forms.ModelForm[SuccessToken]):
    class Meta:
        model = SuccessToken
        fields = FIELDS
        widgets = {
            "app": forms.TextInput({"placeholder": "Shop"}),
            "page": forms.TextInput({"placeholder": "Order placed"}),
            "url_pattern": forms.TextInput({"placeholder": "/orders/*"}),
        }
