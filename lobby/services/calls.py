"""Calling a person to a game that has started, whatever page they are on."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Game, Seat
from lobby.models import Member, Ticket
from lobby.services import seating

# A game with no clock may wait for days, so it calls its players only as it begins.
NEW_FOR = timedelta(minutes=10)


def look(user: User) -> tuple[Game | None, bool]:
    """The game to call the person to, and whether they could be put into one at any moment."""
    now = timezone.now()
    members = list(Member.objects.filter(user=user, seat__isnull=False).values_list("table__game", "seen_at"))
    waits = [*members, *Ticket.objects.filter(user=user).values_list("game", "seen_at")]
    seats = Seat.objects.filter(
        game__in=[game for game, _seen in waits if game], user=user, left=False, game__ending=""
    )
    for seat in seats.select_related("game").order_by("-id"):
        game = seat.game
        is_urgent = game.has_clock or (game.idle_days and now - game.created_at < NEW_FOR)
        if is_urgent and seat.index not in game.state.finish_order:
            return game, False
    return None, any(now - seen_at < 2 * seating.PRESENCE for _game, seen_at in waits)
