from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.refusals import Malformed
from daily.models import RankedBy
from games import typed_names


class LeagueForm(forms.Form):
    # `typed_names` says what is wrong with a name, in the same words on a page and in the API.
    name = forms.Field(required=False)
    ranked_by = forms.ChoiceField(choices=RankedBy, initial=RankedBy.ACCURACY, required=False)

    def clean_name(self) -> str:
        try:
            return typed_names.title(self.cleaned_data["name"])
        except Malformed as refusal:
            raise forms.ValidationError(refusal.detail) from None

    def clean_ranked_by(self) -> str:
        return str(self.cleaned_data["ranked_by"] or RankedBy.ACCURACY)


def page_number(query: QueryDict) -> int:
    """Raises Malformed."""
    try:
        return int(forms.IntegerField(min_value=1).clean(query.get("page", "1")))
    except forms.ValidationError:
        raise Malformed(_("A page is a whole number, from 1.")) from None
