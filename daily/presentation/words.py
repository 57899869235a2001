"""A result in words, and the text that a player shares."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from daily.models import PLAYED_OUT, Attempt, AttemptResult
from daily.services.boards import Row
from games.engine.board import HOME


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


def share_text(attempt: Attempt, streak: int, address: str) -> str:
    """It gives away no die and no move."""
    home = attempt.game.state.tokens[0].count(HOME)
    lines = [
        _("Ludo Daily #%(number)d") % {"number": attempt.day.number},
        f"{'🔵' * home}{'⚪' * (4 - home)} {result(attempt)}",
    ]
    if attempt.accuracy is not None and attempt.outcome in PLAYED_OUT:
        lines.append("🎯 " + _("Accuracy %(accuracy).1f") % {"accuracy": attempt.accuracy})
    if streak > 1:
        lines.append(
            "🔥 " + ngettext("%(count)d-day streak", "%(count)d-day streak", streak) % {"count": streak}
        )
    return "\n".join([*lines, address])
