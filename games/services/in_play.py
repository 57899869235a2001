"""The one answer to "which game must I be in?"."""

from datetime import timedelta

from django.utils import timezone

from core import notices
from games.models import Game, Seat, TakeBack
from games.services.loading import LoadedGame, Viewer, load_many

# A game with no clock may wait for days, so it calls its players only as it begins.
NEW_FOR = timedelta(minutes=10)


def games_of(viewer: Viewer) -> list[LoadedGame]:
    """The running games that may count, and in which the viewer has moves to make. The oldest is first.

    Slow games are left out, since nobody must be in one.
    """
    return _running(viewer, slow=False)


def slow_games_of(viewer: Viewer) -> list[LoadedGame]:
    return _running(viewer, slow=True)


def timed_game(viewer: Viewer) -> Game | None:
    """The game in which this person's clock can run. Nobody is put into a second."""
    return next((each.game for each in reversed(games_of(viewer)) if each.game.has_clock), None)


def game_to_call_to(viewer: Viewer) -> Game | None:
    """That game, or else one with other people that has just begun."""
    since = timezone.now() - NEW_FOR
    online = [each.game for each in games_of(viewer) if each.is_online or each.game.has_clock]
    calling = [game for game in online if game.has_clock or game.created_at > since]
    return max(calling, key=lambda game: (game.has_clock, game.created_at), default=None)


def announce(loaded: LoadedGame, user_ids: frozenset[int]) -> None:
    """Tell these people's pages that a game with others, or with a clock, has begun, or ended, for them."""
    for user_id in sorted(user_ids) if loaded.is_online or loaded.game.has_clock else ():
        notices.announce(f"user:{user_id}")


def _running(viewer: Viewer, slow: bool) -> list[LoadedGame]:
    if viewer.pk is None:
        return []
    seats = Seat.objects.filter(user=viewer.pk, left=False, game__ending="", game__dice__isnull=False)
    # Most abandoned games are those with Undo, which are all against computers.
    seats = seats.filter(game__turn_hours__isnull=not slow).exclude(game__take_back=TakeBack.UNDO)
    games = load_many(list(seats.order_by("id").values_list("game_id", flat=True)))
    return [each for each in games if viewer.pk in each.waits_for]
