"""Someone who keeps leaving strangers waiting must wait before they play strangers again."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from core.refusals import Forbidden
from games.models import Abandonment, Mover, Seat, Step
from games.services import uptime
from games.services.loading import LoadedGame, Viewer

# After the first game, the second, and so on. Anyone's connection can fail once.
WAITS = [timedelta(minutes=minutes) for minutes in (0, 2, 5, 15, 30, 60, 120)]
# How long a game adds to later waits.
COUNTS_FOR = timedelta(days=3)
# A game also counts once the clock has played this many of a person's turns, even if they are not in a row.
TURNS_MISSED = 5


@dataclass(frozen=True, slots=True)
class Cooldown:
    until: datetime
    # How many were abandoned.
    games: int

    @property
    def seconds_left(self) -> int:
        return max(1, math.ceil((self.until - timezone.now()).total_seconds()))

    @property
    def message(self) -> str:
        minutes = math.ceil(self.seconds_left / 60)
        why = _("You left or let the clock run in %(count)d recent games, and others had to wait.")
        how_long = ngettext(
            "You can play strangers again in %(count)d minute.",
            "You can play strangers again in %(count)d minutes.",
            minutes,
        )
        advice = _("If you have to go, resign: that never counts.")
        return f"{why % {'count': self.games}} {how_long % {'count': minutes}} {advice}"


def of(user: Viewer) -> Cooldown | None:
    """The wait that the user is serving, if any."""
    if user.pk is None:
        return None
    times = list(Abandonment.objects.filter(user=user.pk).values_list("created_at", flat=True))
    if not times:
        return None
    latest = max(times)
    games = sum(time > latest - COUNTS_FOR for time in times)
    until = latest + WAITS[min(games, len(WAITS)) - 1]
    return Cooldown(until, games) if until > timezone.now() else None


def check(user: Viewer) -> None:
    """Raises Forbidden, which says why and for how long, if the user may not play strangers yet."""
    if cooldown := of(user):
        refusal = Forbidden(cooldown.message, "cooldown", retry_after=cooldown.seconds_left)
        refusal.extra["until"] = cooldown.until
        raise refusal


def is_abandoned(loaded: LoadedGame, is_out: bool) -> bool:
    """Whether it counts against the seat in turn that its time has just run out.

    `is_out` says that the seat loses its place in the game by this.
    """
    game, seat = loaded.game, loaded.state.turn
    if not (game.origin.with_strangers and game.has_clock) or len(loaded.people_playing) < 2:
        return False
    if not is_out and turns_missed(game.id, seat) + 1 < TURNS_MISSED:
        return False
    own_steps = Step.objects.filter(game=game.id, seat=seat, mover__in=[Mover.PERSON, Mover.AUTO])
    if game.origin.is_scheduled and not own_steps.exists():
        return False
    # People give up on a site that has stopped, even if it gives their time back.
    return not uptime.was_delayed(game.created_at, game.id)


@transaction.atomic
def count(game_id: str, seat: int) -> None:
    """Count the game against the seat's person, once."""
    for user in User.objects.lock(
        *Seat.objects.filter(game=game_id, index=seat).values_list("user", flat=True)
    ):
        Abandonment.objects.get_or_create(user=user, game=game_id)


def turns_missed(game_id: str, seat: int) -> int:
    """How many of the seat's turns the clock has played."""
    return (
        Step.objects.filter(game=game_id, seat=seat, mover=Mover.CLOCK).values("version").distinct().count()
    )


def recent_games(user: User) -> int:
    return Abandonment.objects.filter(user=user, created_at__gt=timezone.now() - COUNTS_FOR).count()


def hand_over(guest: User, account: User) -> None:
    own = Abandonment.objects.filter(user=account).values("game")
    Abandonment.objects.filter(user=guest).exclude(game__in=own).update(user=account)


def forget_old() -> None:
    Abandonment.objects.filter(created_at__lt=timezone.now() - COUNTS_FOR - WAITS[-1]).delete()
