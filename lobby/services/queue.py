"""The public queue. It moves only when someone joins or asks, so nobody who has gone is given a game."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Game
from lobby.models import Ticket
from lobby.services import pairing

FALLBACK_AFTER = timedelta(seconds=10)
# A silent ticket matches nobody, but for this long its owner can come back to it.
KEPT_FOR = timedelta(seconds=60)
# A join this soon after one's own computer game began was sent before the news of it arrived.
REJOIN_GRACE = timedelta(seconds=2)


@dataclass(frozen=True, slots=True)
class Wait:
    """Where a person stands: `status` is idle, waiting or matched."""

    status: str
    game: Game | None = None
    waited: float = 0
    keep_waiting: bool = False


IDLE = Wait("idle")


def join(user: User, keep_waiting: bool | None = None) -> Wait:
    """Joining again keeps one's place. Someone whose duel is still running is given that duel."""
    with pairing.one_at_a_time():
        now = timezone.now()
        ticket = _ticket(user, now)
        if ticket is None or not _is_the_same_wait(ticket, now):
            ticket = Ticket(user=user, joined_at=now)
        ticket.game = pairing.running_duel(user) or ticket.game
        ticket.seen_at = now
        if keep_waiting is not None:
            ticket.keep_waiting = keep_waiting
        ticket.save()
        return _match(ticket, now)


def ask(user: User) -> Wait:
    """Keeps a waiting ticket alive, and matches it if a person is there or the wait is over."""
    now = timezone.now()
    ticket = _ticket(user, now)
    if ticket is None or ticket.game:
        return _place(ticket, now)
    Ticket.objects.filter(user=user).update(seen_at=now)
    if not _has_waited_enough(ticket, now) and not _others(user, now).exists():
        return _place(ticket, now)
    with pairing.one_at_a_time():
        now = timezone.now()
        return _match(_ticket(user, now), now)


def keep_waiting(user: User) -> None:
    """Decline the computer, if it has not been brought in already."""
    with pairing.one_at_a_time():
        Ticket.objects.filter(user=user).update(keep_waiting=True)


def stop_waiting(user: User) -> Wait:
    """Take a person if one is there, and otherwise the computer, now."""
    with pairing.one_at_a_time():
        now = timezone.now()
        return _match(_ticket(user, now), now, impatient=True)


def step_away(user: User) -> None:
    """A page has closed. Unlike leaving, this is undone by the next `ask`, from a reload or another tab."""
    away = timezone.now() - pairing.PRESENCE
    Ticket.objects.filter(user=user, seen_at__gt=away).update(seen_at=away)


def leave(user: User) -> Game | None:
    """Give up the ticket. Returns its duel if a person had been found first, since their clock is running."""
    with pairing.one_at_a_time():
        ticket = _ticket(user, timezone.now())
        Ticket.objects.filter(user=user).delete()
    return ticket.game if ticket and ticket.game and ticket.game.has_clock else None


def _ticket(user: User, now: datetime) -> Ticket | None:
    """The person's ticket, unless it is spent: its game is over, or it was silent for too long."""
    ticket = Ticket.objects.select_related("game", "user").filter(user=user).first()
    if ticket is None or (ticket.game.ending if ticket.game else now - ticket.seen_at > KEPT_FOR):
        return None
    return ticket


def _is_the_same_wait(ticket: Ticket, now: datetime) -> bool:
    if ticket.game:
        return now - ticket.game.created_at < REJOIN_GRACE
    return now - ticket.seen_at < pairing.PRESENCE


def _others(user: User, now: datetime) -> QuerySet[Ticket]:
    present = Ticket.objects.filter(game=None, seen_at__gt=now - pairing.PRESENCE, user__is_active=True)
    return present.exclude(user=user)


def _has_waited_enough(ticket: Ticket, now: datetime) -> bool:
    return not ticket.keep_waiting and now - ticket.joined_at >= FALLBACK_AFTER


def _match(ticket: Ticket | None, now: datetime, impatient: bool = False) -> Wait:
    if ticket and not ticket.game:
        other = _others(ticket.user, now).select_related("user").order_by("joined_at").first()
        if other or impatient or _has_waited_enough(ticket, now):
            ticket.game = pairing.start_drawing_red(ticket.user, other.user if other else None)
    return _place(ticket, now)


def _place(ticket: Ticket | None, now: datetime) -> Wait:
    if ticket is None:
        return IDLE
    if ticket.game:
        return Wait("matched", ticket.game)
    return Wait("waiting", None, (now - ticket.joined_at).total_seconds(), ticket.keep_waiting)
