"""What the queues and tables share: a person is under one clock at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import NotSignedIn
from games.engine.rules import DUEL
from games.models import Game, Seat
from games.services import starting
from games.services.setups import Computer, Person, Setup
from lobby import origins
from lobby.models import Ticket

# The clock of the public queues, and the only one under which a duel is rated.
TURN_SECONDS = 30

_LOCK_KEY = int.from_bytes(b"pairing")


@contextmanager
def one_at_a_time(joining: User | None = None) -> Iterator[None]:
    """A transaction that no other pairing overlaps, in any process.

    Row locks would not do: two people who join an empty queue have no row in common.
    Someone `joining` a queue or a table is locked first, and raises NotSignedIn if they have just gone.
    """
    with transaction.atomic():
        if joining and not User.objects.select_for_update(no_key=True).filter(pk=joining.pk, is_active=True):
            raise NotSignedIn(_("You have been signed out. Please try again."))
        # On SQLite, every transaction holds the one write lock already.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK_KEY])
        yield


def timed_game(user: User) -> Game | None:
    """The game in which this person's clock can run, if any."""
    seats = Seat.objects.filter(user=user, left=False, game__has_clock=True, game__ending="")
    found = seats.select_related("game").order_by("-id")
    return next((seat.game for seat in found if seat.index not in seat.game.state.finish_order), None)


def person(user: User, name: str = "") -> Person:
    """Only a guest goes by a name that they typed."""
    return Person(user, name if user.is_guest else "")


def duel(red: User | None, violet: User | None) -> Setup:
    """The queue's duel. None is its computer."""
    seats = [Person(user) if user else Computer() for user in (red, violet)]
    if red and violet:
        return Setup(origins.ONLINE_DUEL, DUEL, seats, turn_seconds=TURN_SECONDS, rated=True)
    return Setup(origins.QUEUE_COMPUTER, DUEL, seats)


def start(setup: Setup) -> Game:
    """Start a game, which also ends its players' wait in the queue. Call it within `one_at_a_time`."""
    game = starting.start(setup).game
    people = [seat.user for seat in setup.seats if isinstance(seat, Person)]
    Ticket.objects.filter(user__in=people, game=None).update(game=game)
    return game
