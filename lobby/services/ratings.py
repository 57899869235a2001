"""Ratings of duels between two accounts. Each duel is rated as it ends, as a rating period of its own."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.services.loading import LoadedGame
from lobby.models import Rating, RatingChange
from lobby.services import glicko

IDLE_PERIOD = timedelta(days=1)
PROVISIONAL_ABOVE = 110
TABLE_ROWS = 100
PROVISIONAL_ROWS = 20


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    rating: int
    deviation: int
    provisional: bool
    games: int
    wins: int
    # Null for anyone who is not ranked: provisional, barred, suspended or a bot.
    rank: int | None = None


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
    skills = [_skill(row, now) for row in rows]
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
        row.provisional_from = now + IDLE_PERIOD * glicko.periods_until(skill, PROVISIONAL_ABOVE)
        row.played_at, row.games, row.wins = now, row.games + 1, row.wins + won
        row.save()


def standing(user: User) -> Standing | None:
    """None for someone who has played no rated duel."""
    row = Rating.objects.select_related("user").filter(user=user).first()
    if row is None:
        return None
    now = timezone.now()
    ranked = _ranked(now)
    rank = ranked.filter(rating__gt=row.rating).count() + 1 if ranked.filter(user=user).exists() else None
    return _standing(row, now, rank)


def top_players() -> list[Standing]:
    now = timezone.now()
    rows = _ranked(now)[:TABLE_ROWS]
    ratings = [row.rating for row in rows]
    return [_standing(row, now, ratings.index(row.rating) + 1) for row in rows]


def top_provisional() -> list[Standing]:
    """The best of the provisional ratings whose players have duelled within the last month."""
    now = timezone.now()
    rows = _listed().filter(provisional_from__lte=now, played_at__gt=now - timedelta(days=30))
    return [_standing(row, now) for row in rows[:PROVISIONAL_ROWS]]


def changes(game_id: str) -> list[RatingChange]:
    """In the order of the seats; empty for a game that was not rated."""
    return list(RatingChange.objects.filter(game_id=game_id).order_by("seat"))


def _locked(user_id: int, now: datetime) -> Rating:
    new = glicko.NEWCOMER
    figures = {"rating": new.rating, "deviation": new.deviation, "volatility": new.volatility}
    defaults = {**figures, "played_at": now, "provisional_from": now}
    return Rating.objects.select_for_update().get_or_create(user_id=user_id, defaults=defaults)[0]


def _skill(row: Rating, now: datetime) -> glicko.Skill:
    idle = max(0, (now - row.played_at) / IDLE_PERIOD)
    return glicko.after_idling(glicko.Skill(row.rating, row.deviation, row.volatility), idle)


def _listed() -> QuerySet[Rating]:
    rows = Rating.objects.select_related("user").filter(
        user__is_active=True, user__is_barred=False, user__is_bot=False
    )
    return rows.order_by("-rating", "user_id")


def _ranked(now: datetime) -> QuerySet[Rating]:
    return _listed().filter(provisional_from__gt=now)


def _standing(row: Rating, now: datetime, rank: int | None = None) -> Standing:
    deviation, provisional = round(_skill(row, now).deviation), row.provisional_from <= now
    return Standing(row.user.username, round(row.rating), deviation, provisional, row.games, row.wins, rank)
