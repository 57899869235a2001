from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from core.refusals import Malformed
from rooms.models import RankedBy


class RankingForm(forms.Form):
    ranked_by = forms.ChoiceField(choices=RankedBy)


def page_number(query: QueryDict) -> int:
    """Raises Malformed."""
    try:
        return int(forms.IntegerField(min_value=1).clean(query.get("page", "1")))
    except forms.ValidationError:
        raise Malformed(_("A page is a whole number, from 1.")) from None
