from typing import Any

from django import forms

from agents.skills.index import Entry
from agents.skills.manifests import BLOCKING, MAX_TEXT, Kind
from projects.config.merging_forms import MergingForm

GATES = "The test fails if this check fails or gives no answer. Otherwise its findings are only shown."


class ConfigurationForm(MergingForm, forms.Form):
    """A field for each setting in the manifest, of its default's type."""

    def __init__(self, entry: Entry, data: Any = None) -> None:
        super().__init__(data, initial=entry.configuration)
        for name, default in (entry.manifest.defaults if entry.kind else {}).items():
            field: forms.Field
            if isinstance(default, bool):
                field = forms.BooleanField(required=False)
            elif isinstance(default, str):
                field = forms.CharField(required=False, max_length=MAX_TEXT)
            else:
                field = forms.IntegerField() if isinstance(default, int) else forms.FloatField()
            field.help_text = GATES if name == BLOCKING and entry.kind is Kind.CHECK else ""
            self.fields[name] = field
