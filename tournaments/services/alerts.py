"""Alerting a tournament's entrants to its start. Call these within `changing`."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts.alerts import queueing
from tournaments.models import Entrant, Status, Tournament

BEFORE_START = timedelta(minutes=5)
# Someone who comes later than this has missed the first round.
USEFUL_AFTER_START = timedelta(minutes=2)


def page_of(code: str) -> presence.Place:
    """Where those are present who have the tournament's own page in view."""
    return presence.Place(f"tournament-page:{code}")


def is_due() -> Q:
    """For filtering tournaments: whether `warn` has yet to be called."""
    now = timezone.now()
    return Q(status=Status.OPEN, alerted_at=None, starts_at__gt=now, starts_at__lte=now + BEFORE_START)


def warn(tournament: Tournament) -> None:
    """Its time is near. Someone who is looking at it is told only if they go elsewhere."""
    tournament.alerted_at = timezone.now()
    _queue(tournament, tournament.entered, lambda: _("The tournament is about to begin."))


def tell_of_start(tournament: Tournament, is_on_time: bool) -> None:
    """For those who were not warned of this start. Those who are looking are taken to their seats."""
    looking = list(presence.here(page_of(tournament.code)).values_list("user", flat=True))
    if tournament.host_id and not is_on_time:
        # Their page stopped saying so as they pressed its button.
        looking.append(tournament.host_id)
    untold = tournament.entered.exclude(user__in=looking)
    if is_on_time and tournament.alerted_at:
        untold = untold.filter(joined_at__gt=tournament.alerted_at)
    withdraw(tournament, looking)
    _queue(tournament, untold, lambda: _("The tournament has begun. Come now to keep your seat."))


def forget(tournament: Tournament) -> None:
    """It will not start at the time that they were told of. They are warned again before a new one."""
    tournament.alerted_at = None
    withdraw(tournament)


def withdraw(tournament: Tournament, user_ids: list[int] | None = None) -> None:
    queueing.withdraw(f"tournament:{tournament.code}", user_ids)


def _queue(tournament: Tournament, entrants: QuerySet[Entrant], body: Callable[[], str]) -> None:
    begins = tournament.starts_at if tournament.status == Status.OPEN else None
    queueing.queue(
        list(entrants.exclude(user=None).values_list("user", flat=True)),
        queueing.Kind.TOURNAMENT,
        lambda: queueing.Text(tournament.name, body()),
        page=tournament.get_absolute_url(),
        place=page_of(tournament.code),
        tag=f"tournament:{tournament.code}",
        until=(begins or timezone.now()) + USEFUL_AFTER_START,
    )
