from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.refusals import Refusal


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, widget=forms.TextInput({"size": 60}))


def page_number(query: QueryDict) -> int:
    """Raises a 400 Refusal."""
    try:
        return int(forms.IntegerField(min_value=1).clean(query.get("page", "1")))
    except forms.ValidationError:
        raise Refusal(400, "malformed", _("A page is a whole number, from 1.")) from None
