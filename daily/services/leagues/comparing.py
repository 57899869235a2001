"""Who may open a fellow member's daily game."""

import datetime as dt

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from daily.models import Attempt, close_of
from daily.services import days
from daily.services.leagues import tables
from daily.services.leagues.points import Row
from rooms.models import Room


def why_shut(own: Attempt | None, date: dt.date) -> str | None:
    """None once the day's dice can no longer help the player whose attempt at it is `own`."""
    if (own and own.outcome) or close_of(date) <= timezone.now():
        return None
    if date == days.today():
        return _("Finish your own daily first. Then you can open the other members’ games.")
    if own:
        return _("Finish your game of this day by 01:00 UTC. Then you can open the other members’ games.")
    return _("This day can no longer be started. You can open its games when it closes, at 01:00 UTC.")


def attempts_of(room: Room, viewer: User, date: dt.date, name: str) -> tuple[Attempt | None, Attempt, Row]:
    """The viewer's finished attempt, if any, and the named member's, with their row. Raises a Refusal.

    The viewer must be a member. Staff get no more than any other member.
    """
    own = Attempt.objects.filter(user=viewer, day=date).first()
    if detail := why_shut(own, date):
        raise Forbidden(detail, "private")
    rows = tables.of_day([room], date)[room.id]
    row = next((row for row in rows if row.username.lower() == name.lower()), None)
    theirs = row and Attempt.objects.filter(user=row.user_id, day=date).first()
    if not (row and theirs):
        raise NotFound(_("That member has no result for that day."))
    return own if own and own.outcome else None, theirs, row
