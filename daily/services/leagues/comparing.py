"""Who may open a fellow member's daily game."""

import datetime as dt

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from daily.models import Attempt, League, close_of
from daily.services import days
from daily.services.leagues import tables


def why_shut(own: Attempt | None, date: dt.date) -> str | None:
    """None once the day's dice can no longer help the player whose attempt at it is `own`."""
    if (own and own.outcome) or close_of(date) <= timezone.now():
        return None
    if date == days.today():
        return _("Finish your own daily first. Then you can open the other members’ games.")
    if own:
        return _("Finish your game of this day by 01:00 UTC. Then you can open the other members’ games.")
    return _("This day can no longer be started. You can open its games when it closes, at 01:00 UTC.")


def attempts_of(league: League, viewer: User, date: dt.date, name: str) -> tuple[Attempt | None, Attempt]:
    """The viewer's finished attempt, if any, and the named member's. Raises Forbidden or NotFound.

    The viewer must be a member. Staff get no more than any other member.
    """
    own = Attempt.objects.filter(user=viewer, day=date).first()
    if detail := why_shut(own, date):
        raise Forbidden(detail, "private")
    rows = tables.of_day([league], date)[league.id]
    players = [row.user_id for row in rows if row.name.lower() == name.lower()]
    theirs = Attempt.objects.filter(user__in=players, day=date).first()
    if not theirs:
        raise NotFound(_("That member has no result for that day."))
    return own if own and own.outcome else None, theirs
