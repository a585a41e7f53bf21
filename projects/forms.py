from typing import Any, Literal, get_args, get_origin

import pydantic
from django import forms
from pydantic.fields import FieldInfo

from projects.models import Environment, Project, SuccessToken, Variable
from projects.settings import Settings
from projects.success_tokens import FIELDS


class EnvironmentForm(forms.Form):
    name = Environment._meta.get_field("name").formfield(widget=forms.TextInput({"placeholder": "Staging"}))
    base_url = forms.CharField(
        label="Base URL",
        validators=Environment._meta.get_field("base_url").validators,
        widget=forms.URLInput({"placeholder": "https://staging.example.com"}),
    )


class VariableForm(forms.Form):
    name = forms.CharField(
        validators=Variable._meta.get_field("name").validators, widget=forms.TextInput({"placeholder": "PASSWORD"})
    )
    # A password input is never filled in again, even when the form comes back with an error.
    value = forms.CharField(
        strip=False, max_length=10_000, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )
    is_secret = forms.BooleanField(label="Secret", required=False, initial=True)


class SuccessTokenForm(forms.ModelForm[SuccessToken]):
    class Meta:
        model = SuccessToken
        fields = FIELDS
        widgets = {
            "app": forms.TextInput({"placeholder": "Shop"}),
            "page": forms.TextInput({"placeholder": "Order placed"}),
            "url_pattern": forms.TextInput({"placeholder": "/orders/*"}),
        }


class WordsField(forms.CharField):
    """A list that is typed with commas between its words."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(super().clean(value).replace(",", " ").split())


class SettingsForm(forms.Form):
    """Has a field for each of `Settings`, which also does the validating."""

    FIELDS: dict[object, type[forms.Field]] = {
        bool: forms.BooleanField,
        int: forms.IntegerField,
        float: forms.FloatField,
        str: forms.CharField,
        tuple[str, ...]: WordsField,
    }

    def __init__(self, project: Project, data: Any = None) -> None:
        super().__init__(data, initial=dict(project.settings))
        self.fields = {name: self._field(declared) for name, declared in Settings.model_fields.items()}
        self.overrides: dict[str, Any] = {}

    def _field(self, declared: FieldInfo) -> forms.Field:
        if choices := get_args(declared.annotation) if get_origin(declared.annotation) is Literal else ():
            return forms.ChoiceField(label=declared.title, choices=[(each, each) for each in choices], required=False)
        kind = self.FIELDS[declared.annotation]
        return kind(label=declared.title, help_text=declared.description or "", required=False)

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "", ())}
        try:
            self.overrides = Settings(**given).model_dump(mode="json", exclude_defaults=True)
        except pydantic.ValidationError as invalid:
            for error in invalid.errors():
                field = str(error["loc"][0]) if error["loc"] else None
                self.add_error(field, error["msg"].removeprefix("Value error, "))
