"""Ratings of duels between two accounts. Each duel is rated as it ends, as a rating period of its own."""

from datetime import datetime, timedelta

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank
from django.utils import timezone

from games.services.loading import LoadedGame, Viewer
from lobby import glicko
from lobby.models import RATING_PERIOD, Rating, RatingChange

PROVISIONAL_ABOVE = 110
TABLE_ROWS = 100
PROVISIONAL_ROWS = 20


def rate(loaded: LoadedGame, **signal: object) -> None:
    """Rate a game that has just ended, if it counts. Runs inside the transaction that ends it."""
    game = loaded.game
    accounts = {
        seat.user_id for seat in loaded.seats if seat.user and not (seat.user.is_guest or seat.user.is_bot)
    }
    if not game.rated or game.winner is None or len(accounts) != len(loaded.seats):
        return
    now = timezone.now()
    # Always locking in the same order keeps two games that end at once from deadlocking.
    locked = {user_id: _locked(user_id, now) for user_id in sorted(filter(None, accounts))}
    rows = [locked[seat.user_id] for seat in loaded.seats if seat.user_id]
    skills = [row.skill for row in rows]
    for seat, row in enumerate(rows):
        won = seat == game.winner
        # The winner has beaten each of the others, and they have not played one another.
        met = [
            (skills[other], won)
            for other in range(len(rows))
            if other != seat and game.winner in (seat, other)
        ]
        skill = glicko.after_playing(skills[seat], met)
        RatingChange.objects.create(
            game=game,
            user_id=row.user_id,
            seat=seat,
            before=row.rating,
            after=skill.rating,
            provisional=skill.deviation >= PROVISIONAL_ABOVE,
        )
        row.rating, row.deviation, row.volatility = skill.rating, skill.deviation, skill.volatility
        row.provisional_from = now + RATING_PERIOD * glicko.periods_until(skill, PROVISIONAL_ABOVE)
        row.played_at, row.games, row.wins = now, row.games + 1, row.wins + won
        row.save()


def standing(user: Viewer) -> Rating | None:
    """None for someone who has played no rated duel."""
    row = Rating.objects.filter(user=user.pk).first() if user.pk else None
    if row and _ranked().filter(pk=row.pk).exists():
        row.rank = _ranked().filter(rating__gt=row.rating).count() + 1
    return row


def top_players() -> list[Rating]:
    ranked = _ranked().annotate(rank=Window(Rank(), order_by="-rating"))  # type: ignore[no-redef]
    return list(ranked[:TABLE_ROWS])


def top_provisional() -> list[Rating]:
    """The best of the provisional ratings whose players have duelled within the last month."""
    now = timezone.now()
    rows = _listed().filter(provisional_from__lte=now, played_at__gt=now - timedelta(days=30))
    return list(rows[:PROVISIONAL_ROWS])


def _locked(user_id: int, now: datetime) -> Rating:
    new = glicko.NEWCOMER
    figures = {"rating": new.rating, "deviation": new.deviation, "volatility": new.volatility}
    defaults = {**figures, "played_at": now, "provisional_from": now}
    return Rating.objects.select_for_update().get_or_create(user_id=user_id, defaults=defaults)[0]


def _listed() -> QuerySet[Rating]:
    rows = Rating.objects.select_related("user").filter(
        user__is_active=True, user__is_barred=False, user__is_bot=False
    )
    return rows.order_by("-rating", "user_id")


def _ranked() -> QuerySet[Rating]:
    return _listed().filter(provisional_from__gt=timezone.now())
