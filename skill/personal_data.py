"""A player's skill rating, and the games that it rests on."""

from typing import Any

from django.db.models import F

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from skill.models import Performance, Skill
from skill.scale import Choices
from skill.services import ratings

STORED = {
    "skill.Performance.user": Stored("skill.games", OnDeletion.DELETED),
    "skill.Skill.user": Stored("skill.now", OnDeletion.DELETED),
}


def export(user: User) -> dict[str, Any]:
    rows = Performance.objects.filter(user=user).order_by("played_at", "seat_id")
    games = rows.values("played_at", "rules", *Choices._fields, game=F("seat__game"))
    now = Skill.objects.filter(user=user).values("rating", "deviation", "games").first()
    return {"skill": {"now": now, "games": list(games)}}


def merge(guest: User, account: User) -> None:
    """Of a game in which both sat, the account keeps only its own seat."""
    shared = account.seats.values("game")
    if Performance.objects.filter(user=guest).exclude(seat__game__in=shared).update(user=account):
        ratings.refresh(account)


def standing_changed(user: User) -> None:
    if user.is_bot:
        ratings.refresh(user)
