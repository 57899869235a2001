from django import forms

from core.refusals import Malformed
from games import typed_names


class YourNameForm(forms.Form):
    # `typed_names` says what is wrong with a name, in the same words on a page and in the API.
    your_name = forms.Field(required=False)

    def clean_your_name(self) -> str:
        try:
            return typed_names.clean(self.cleaned_data["your_name"])
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None


class RoomForm(YourNameForm):
    name = forms.Field(required=False)

    def clean_name(self) -> str:
        try:
            return typed_names.title(self.cleaned_data["name"])
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None
