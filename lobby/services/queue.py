"""The two public queues: duels, and Blitz for four.

A queue moves only for someone who is there, so nobody who has gone is given a game.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from core import notices
from core.refusals import Forbidden
from games.engine.house import house_rules
from games.models import Game
from games.services import in_play
from games.services.setups import Computer, Setup
from lobby import origins
from lobby.models import Ticket
from lobby.services import pairing
from lobby.services.pairing import QUEUE

BLITZ = "blitz"
BLITZ_SEATS = 4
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
    with _changing(user):
        ticket = _ticket(user)
        if ticket is None or ticket.preset != preset or not _is_the_same_wait(ticket):
            ticket = Ticket(user=user, joined_at=timezone.now(), preset=preset)
        ticket.game = in_play.timed_game(user) or ticket.game
        if keep_waiting is not None:
            ticket.keep_waiting = keep_waiting
        ticket.save()
        presence.attend(user.pk, QUEUE)
    # Two people who join an empty queue have no row to lock in common. Each commits before looking, so one
    # of them finds the other.
    return match(user)


def look(user: User) -> Wait:
    """Changes nothing."""
    ticket = _ticket(user)
    return _wait(ticket, _others(ticket))


def ask(user: User) -> Wait:
    """Keeps a waiting ticket alive, and matches it."""
    if (ticket := _ticket(user)) and not ticket.game:
        presence.attend(user.pk, QUEUE)
    return match(user)


def match(user: User, impatient: bool = False) -> Wait:
    """Start their game if enough people are there or the wait is over. The `impatient` get a duel now."""
    held: set[int] = set()
    while True:
        with transaction.atomic() if held else nullcontext():
            User.objects.lock(*held)
            ticket = _ticket(user)
            others = _others(ticket)
            if (
                not ticket
                or ticket.game
                or not (_can_start(ticket, others) or (impatient and not ticket.preset))
            ):
                return _wait(ticket, others)
            people = [each.user for each in [ticket, *others]]
            if held >= {person.pk for person in people}:
                players: list[User | None] = [*people, *[None] * (_seat_count(ticket) - len(people))]
                secrets.SystemRandom().shuffle(players)
                return Wait(
                    "matched", pairing.start(_blitz(players) if ticket.preset else pairing.duel(*players))
                )
        # Look again with these people held, since any of them may have just been given a game.
        held = {person.pk for person in people}


def keep_waiting(user: User) -> None:
    """Decline the computer, if it has not been brought in already."""
    with _changing(user):
        Ticket.objects.filter(user=user).update(keep_waiting=True)


def leave(user: User) -> Game | None:
    """Give up the ticket. Returns its game if a person had been found first, since their clock is running."""
    with _changing(user):
        ticket = _ticket(user)
        Ticket.objects.filter(user=user).delete()
    return ticket.game if ticket and ticket.game and ticket.game.has_clock else None


def waiting() -> QuerySet[Ticket]:
    """The tickets of those who are present."""
    return Ticket.objects.filter(
        game=None, user__is_active=True, user__in=presence.here(QUEUE).values("user")
    )


@contextmanager
def _changing(user: User) -> Iterator[None]:
    with transaction.atomic():
        User.objects.lock_active(user)
        yield
        notices.announce(QUEUE.name)


def _ticket(user: User) -> Ticket | None:
    """The person's ticket, unless its game is over for them, or it was silent for too long."""
    ticket = Ticket.objects.select_related("game", "user").filter(user=user).first()
    if ticket and ticket.game:
        is_over = ticket.game.ending or ticket.game.seats.filter(user=user, left=True).exists()
        return None if is_over else ticket
    return ticket if ticket and _away_for(user) <= KEPT_FOR - QUEUE.lasts else None


def _away_for(user: User) -> timedelta:
    return timezone.now() - presence.until(QUEUE, [user.pk])[user.pk]


def _is_the_same_wait(ticket: Ticket) -> bool:
    if ticket.game:
        return timezone.now() - ticket.game.created_at < REJOIN_GRACE
    return _away_for(ticket.user) < timedelta()


def _seat_count(ticket: Ticket) -> int:
    return BLITZ_SEATS if ticket.preset else 2


def _others(ticket: Ticket | None) -> list[Ticket]:
    """The longest-waiting people who are present, as many as the game has room for."""
    if ticket is None or ticket.game:
        return []
    others = waiting().filter(preset=ticket.preset).exclude(user=ticket.user).select_related("user")
    return list(others.order_by("joined_at")[: _seat_count(ticket) - 1])


def _can_start(ticket: Ticket, others: list[Ticket]) -> bool:
    first_joined = min(each.joined_at for each in [ticket, *others])
    takes_computers = bool(ticket.preset) or not ticket.keep_waiting
    is_full = len(others) == _seat_count(ticket) - 1
    return is_full or (takes_computers and timezone.now() - first_joined >= FALLBACK_AFTER)


def _blitz(players: list[User | None]) -> Setup:
    """Strangers see no name that a guest has typed. One person alone needs no clock."""
    seats = [pairing.person(user) if user else Computer() for user in players]
    turn_seconds = pairing.TURN_SECONDS if players.count(None) < BLITZ_SEATS - 1 else None
    return Setup(origins.BLITZ, house_rules(BLITZ, seats=BLITZ_SEATS), seats, turn_seconds=turn_seconds)


def _wait(ticket: Ticket | None, others: list[Ticket]) -> Wait:
    if ticket is None:
        return IDLE
    if ticket.game:
        return Wait("matched", ticket.game)
    waits = [(timezone.now() - each.joined_at).total_seconds() for each in [ticket, *others]]
    return Wait("waiting", None, waits[0], ticket.keep_waiting, ticket.preset, len(waits), max(waits))
