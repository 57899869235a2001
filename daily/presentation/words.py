"""A result in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from daily.models import Attempt, AttemptResult
from daily.services.boards import Row


def result(of: Row | Attempt) -> str:
    rolls, distance = of.rolls or 0, of.distance or 0
    if of.outcome == AttemptResult.WON:
        return ngettext("Won in %(count)d roll", "Won in %(count)d rolls", rolls) % {"count": rolls}
    if of.outcome == AttemptResult.LOST:
        text = ngettext("Lost, %(count)d square to go", "Lost, %(count)d squares to go", distance)
        return text % {"count": distance}
    return str(AttemptResult(of.outcome).label) if of.outcome else _("Still playing")


def struck(attempt: Attempt) -> str:
    values = {"number": attempt.day.number, "reason": attempt.strike_reason}
    return _("A moderator struck your result in Daily #%(number)s: %(reason)s") % values
