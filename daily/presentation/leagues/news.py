"""What has changed in a league since a member last opened it."""

from django.utils.translation import gettext as _

from daily.models import Membership, RankedBy
from daily.services.leagues import access


def take(own: Membership) -> list[str]:
    """Each piece of news is given once."""
    told = []
    if own.ranking_is_news and own.league.ranked_by == RankedBy.ACCURACY:
        told.append(_("The owner changed the ranking. This league’s days are now ranked by accuracy."))
    elif own.ranking_is_news:
        told.append(_("The owner changed the ranking. This league’s days are now ranked by result."))
    if own.owner_is_news and own.is_owner:
        told.append(_("You are now the owner of this league."))
    elif own.owner_is_news:
        owners = access.members_of(own.league).filter(is_owner=True).values_list("user__username", flat=True)
        told += [_("The owner of this league is now %(name)s.") % {"name": name} for name in owners]
    if told:
        Membership.objects.filter(id=own.id).update(ranking_is_news=False, owner_is_news=False)
    return told
