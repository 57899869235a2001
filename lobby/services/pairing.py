"""What the queue, invitations and rematches share: a person is in one timed duel at a time."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection, transaction

from accounts.models import User
from games.engine.rules import DUEL
from games.models import Game, Seat
from games.services import starting
from games.services.setups import Computer, Person, Setup
from lobby import origins
from lobby.models import Ticket

# Someone not heard from for this long is away, and no duel starts with them.
PRESENCE = timedelta(seconds=6)

TURN_SECONDS = 30

_LOCK_KEY = int.from_bytes(b"pairing")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction that no other pairing overlaps, in any process.

    Row locks would not do: two people who join an empty queue have no row in common.
    """
    with transaction.atomic():
        # On SQLite, every transaction holds the one write lock already.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_KEY])
        yield


def running_duel(user: User) -> Game | None:
    """The duel in which this person's clock is running, if any."""
    seats = Seat.objects.filter(user=user, game__has_clock=True, game__ending="")
    seat = seats.select_related("game").order_by("-id").first()
    return seat.game if seat else None


def duel(red: User | None, violet: User | None) -> Setup:
    """None is the queue's computer."""
    seats = [Person(user) if user else Computer() for user in (red, violet)]
    if red and violet:
        return Setup(origins.ONLINE_DUEL, DUEL, seats, turn_seconds=TURN_SECONDS, rated=True)
    return Setup(origins.QUEUE_COMPUTER, DUEL, seats)


def start(red: User | None, violet: User | None) -> Game:
    """Start a duel, which also ends its players' wait in the queue. Call it within `one_at_a_time`."""
    game = starting.start(duel(red, violet)).game
    Ticket.objects.filter(user__in=[user for user in (red, violet) if user], game=None).update(game=game)
    return game


def start_drawing_red(one: User, another: User | None) -> Game:
    return start(one, another) if secrets.randbelow(2) else start(another, one)
