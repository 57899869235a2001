"""A player's rating, now and after each of their games."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from games.services.loading import Viewer
from skill import scale
from skill.models import Performance, Skill

# Earlier games than these have next to no weight.
MOST_GAMES = 1000
# A bot is listed once its games tell as much as so many classic ones for two.
LISTED_FROM = 5
LISTED = 100


class Moment(NamedTuple):
    at: datetime
    estimate: scale.Estimate


def of(user: Viewer) -> Skill | None:
    """None before the first game that counts."""
    return Skill.objects.filter(user=user.pk).first() if user.pk else None


def rating_of(user: Viewer) -> float | None:
    found = of(user)
    return found.rating if found else None


def history(user_id: int, until: Performance | None = None) -> list[Moment]:
    """After each game, oldest first."""
    rows = Performance.objects.filter(user=user_id)
    if until:
        rows = rows.filter(
            Q(played_at__lt=until.played_at) | Q(played_at=until.played_at, seat__lte=until.seat_id)
        )
    newest = rows.order_by("-played_at", "-seat_id").values_list("played_at", "rules", *scale.Choices._fields)
    games = list(newest[:MOST_GAMES])[::-1]
    estimates = scale.shipped().estimates((game[1], scale.Choices(*game[2:])) for game in games)
    return [Moment(game[0], each) for game, each in zip(games, estimates, strict=True) if game[0]]


def refresh(user: User) -> None:
    """Call it after any change to their performances, with the user locked."""
    if not (moments := history(user.pk)):
        Skill.objects.filter(user=user).delete()
        return
    now = moments[-1].estimate
    figures = {
        "rating": now.rating,
        "deviation": now.deviation,
        "games": Performance.objects.filter(user=user).count(),
        "is_listed": user.is_bot and now.evidence >= LISTED_FROM,
    }
    Skill.objects.update_or_create(user=user, defaults=figures)


def bots() -> QuerySet[Skill]:
    """The best first."""
    listed = Skill.objects.filter(is_listed=True, user__is_active=True, user__is_barred=False)
    return listed.select_related("user").order_by("-rating", "user_id")[:LISTED]
