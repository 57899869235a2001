"""The two public queues: duels, and Blitz for four.

A queue moves only when someone joins or asks, so nobody who has gone is given a game.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden
from games.engine.house import house_rules
from games.models import Game
from games.services.setups import Computer, Setup
from lobby import origins
from lobby.models import Ticket
from lobby.services import pairing

BLITZ = "blitz"
BLITZ_SEATS = 4
# Someone not heard from for this long is away, and no game starts with them.
PRESENCE = timedelta(seconds=6)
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
    preset: str = ""
    # In the queue for Blitz: how many are waiting, and for how long the first of them has been.
    people: int = 1
    longest_wait: float = 0


IDLE = Wait("idle")


def join(user: User, keep_waiting: bool | None = None, preset: str = "") -> Wait:
    """Joining again keeps one's place. Someone whose clock runs is given that game. Raises Forbidden."""
    if user.is_bot:
        raise Forbidden(_("A bot cannot join the public queues. It meets its opponents at a table."), "bot")
    with pairing.one_at_a_time(user):
        now = timezone.now()
        ticket = _ticket(user, now)
        if ticket is None or ticket.preset != preset or not _is_the_same_wait(ticket, now):
            ticket = Ticket(user=user, joined_at=now, preset=preset)
        ticket.game = pairing.timed_game(user) or ticket.game
        ticket.seen_at = now
        if keep_waiting is not None:
            ticket.keep_waiting = keep_waiting
        ticket.save()
        return _match(ticket, now)


def look(user: User) -> Wait:
    """Changes nothing."""
    now = timezone.now()
    return _wait(_ticket(user, now), now)


def ask(user: User) -> Wait:
    """Keeps a waiting ticket alive, and matches it if a person is there or the wait is over."""
    now = timezone.now()
    ticket = _ticket(user, now)
    if ticket is None or ticket.game:
        return _wait(ticket, now)
    Ticket.objects.filter(user=user).update(seen_at=now)
    others = _others(ticket, now)
    if not _can_start(ticket, others, now):
        return _wait(ticket, now, others)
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
    away = timezone.now() - PRESENCE
    Ticket.objects.filter(user=user, seen_at__gt=away).update(seen_at=away)


def leave(user: User) -> Game | None:
    """Give up the ticket. Returns its game if a person had been found first, since their clock is running."""
    with pairing.one_at_a_time():
        ticket = _ticket(user, timezone.now())
        Ticket.objects.filter(user=user).delete()
    return ticket.game if ticket and ticket.game and ticket.game.has_clock else None


def _ticket(user: User, now: datetime) -> Ticket | None:
    """The person's ticket, unless its game is over for them, or it was silent for too long."""
    ticket = Ticket.objects.select_related("game", "user").filter(user=user).first()
    if ticket and ticket.game:
        is_over = ticket.game.ending or ticket.game.seats.filter(user=user, left=True).exists()
        return None if is_over else ticket
    return ticket if ticket and now - ticket.seen_at <= KEPT_FOR else None


def _is_the_same_wait(ticket: Ticket, now: datetime) -> bool:
    if ticket.game:
        return now - ticket.game.created_at < REJOIN_GRACE
    return now - ticket.seen_at < PRESENCE


def _seat_count(ticket: Ticket) -> int:
    return BLITZ_SEATS if ticket.preset else 2


def _others(ticket: Ticket, now: datetime) -> list[Ticket]:
    """The longest-waiting people who are present, as many as the game has room for."""
    present = Ticket.objects.filter(game=None, seen_at__gt=now - PRESENCE, preset=ticket.preset)
    others = present.filter(user__is_active=True).exclude(user=ticket.user).select_related("user")
    return list(others.order_by("joined_at")[: _seat_count(ticket) - 1])


def _can_start(ticket: Ticket, others: list[Ticket], now: datetime) -> bool:
    first_joined = min(each.joined_at for each in [ticket, *others])
    takes_computers = bool(ticket.preset) or not ticket.keep_waiting
    is_full = len(others) == _seat_count(ticket) - 1
    return is_full or (takes_computers and now - first_joined >= FALLBACK_AFTER)


def _match(ticket: Ticket | None, now: datetime, impatient: bool = False) -> Wait:
    others = _others(ticket, now) if ticket and not ticket.game else []
    if ticket and not ticket.game and (_can_start(ticket, others, now) or (impatient and not ticket.preset)):
        players: list[User | None] = [each.user for each in [ticket, *others]]
        players += [None] * (_seat_count(ticket) - len(players))
        secrets.SystemRandom().shuffle(players)
        ticket.game = pairing.start(_blitz(players) if ticket.preset else pairing.duel(*players))
    return _wait(ticket, now, others)


def _blitz(players: list[User | None]) -> Setup:
    """Strangers see no name that a guest has typed. One person alone needs no clock."""
    seats = [pairing.person(user) if user else Computer() for user in players]
    turn_seconds = pairing.TURN_SECONDS if players.count(None) < BLITZ_SEATS - 1 else None
    return Setup(origins.BLITZ, house_rules(BLITZ, seats=BLITZ_SEATS), seats, turn_seconds=turn_seconds)


def _wait(ticket: Ticket | None, now: datetime, others: Sequence[Ticket] = ()) -> Wait:
    if ticket is None:
        return IDLE
    if ticket.game:
        return Wait("matched", ticket.game)
    waits = [(now - each.joined_at).total_seconds() for each in [ticket, *others]]
    return Wait("waiting", None, waits[0], ticket.keep_waiting, ticket.preset, len(waits), max(waits))
