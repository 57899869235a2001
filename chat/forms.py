from django import forms

from chat.models import KEY_LENGTH


class SendingForm(forms.Form):
    """`chat.texts` checks the text. A script gives each message a key, and a plain form has its own."""

    key = forms.CharField(required=False, max_length=KEY_LENGTH)
    form_key = forms.CharField(required=False, max_length=KEY_LENGTH)


class NumberForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=2**31 - 1)

    def number_given(self) -> int | None:
        return self.cleaned_data["number"] if self.is_valid() else None
