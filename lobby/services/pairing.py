"""What the queues, tables and tournaments share."""

from datetime import timedelta

from accounts.models import User
from accounts.presence import Place
from core import notices
from games.engine.rules import DUEL
from games.models import Game
from games.services import starting
from games.services.setups import Computer, Person, Setup
from lobby import origins
from lobby.models import Ticket

# The clock of the public queues, and the only one under which a duel is rated.
TURN_SECONDS = 30

QUEUE = Place("queue", timedelta(seconds=6))


def duel(red: User | None, violet: User | None) -> Setup:
    """The queue's duel. None is its computer."""
    seats = [Person(user) if user else Computer() for user in (red, violet)]
    if red and violet:
        return Setup(origins.ONLINE_DUEL, DUEL, seats, turn_seconds=TURN_SECONDS, rated=True)
    return Setup(origins.QUEUE_COMPUTER, DUEL, seats)


def start(setup: Setup) -> Game:
    """Start a game. Unless it is slow, that ends its players' wait in the queue. Hold their users first."""
    game = starting.start(setup).game
    people = [seat.user for seat in setup.seats if isinstance(seat, Person)]
    if not game.is_slow and Ticket.objects.filter(user__in=people, game=None).update(game=game):
        notices.announce(QUEUE.name)
    return game
