from typing import Any

from django import forms

from insights.alerts.models import Channel, Event
from insights.alerts.sending import target_of
from projects.config.merging_forms import MergingForm
from projects.errors import Refused

EVENT_WORDS = {
    Event.LANE: "A test plan fails or misses a goal",
    Event.QUARANTINE: "A test is quarantined automatically",
    Event.DRIFT: "An element changes while its test still passes",
}


class ChannelForm(MergingForm, forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"placeholder": "Team chat"}))
    # A password input is never filled in again, even when the form comes back with an error.
    address = forms.CharField(
        max_length=2000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="It is stored encrypted, and never shown again.",
    )
    events = forms.MultipleChoiceField(
        label="Send when",
        choices=[(event.value, EVENT_WORDS.get(event, event.label)) for event in Event],
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "ticks"}),
        help_text="With none, the channel is paused.",
    )

    def __init__(self, channel: Channel, data: Any = None) -> None:
        super().__init__(data, initial={"name": channel.name, "events": channel.events if channel.pk else Event.values})
        if channel.pk:
            self.fields["address"].required = False
            self.fields["address"].help_text = "Leave it empty to keep the one that is stored."

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            if address:
                target_of(address)
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
        return address
