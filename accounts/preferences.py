"""Preferences, which are kept on the user and so follow an account from device to device."""

from django import forms

from accounts.models import User

FIELDS = ["auto_roll", "auto_move", "speed", "pause", "sound", "reactions", "theme", "look"]


class PreferencesForm(forms.ModelForm):
    class Meta:
        model = User
        fields = FIELDS
        widgets = dict.fromkeys(["speed", "pause", "theme", "look"], forms.RadioSelect)
