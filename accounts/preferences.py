"""Preferences, which are kept on the user and so follow an account from device to device."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from core.refusals import Malformed

FIELDS = ["auto_move", "speed", "pause", "sound", "reactions", "theme"]


class PreferencesForm(forms.ModelForm):
    class Meta:
        model = User
        fields = FIELDS
        widgets = dict.fromkeys(["speed", "pause", "theme"], forms.RadioSelect)


@require_POST
def change_one(request: HttpRequest) -> HttpResponse:
    """Set the preference `name` to `value`, as the board's own controls do."""
    name = request.POST.get("name", "")
    try:
        value = PreferencesForm.base_fields[name].clean(request.POST.get("value"))
    except (KeyError, forms.ValidationError):
        raise Malformed(_("There is no such preference.")) from None
    User.objects.filter(pk=guests.player(request).pk).update(**{name: value})
    return HttpResponse(status=204)
