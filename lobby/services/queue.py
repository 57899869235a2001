"""The two public queues: duels, and Blitz for four.

A queue moves only for someone who is there, so nobody who has gone is given a game.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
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
from games.services.setups import Computer, Person, Setup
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


def join(user: User, keep_waiting: bool | None = None, preset: str = "") -> Ticket | None:
    """Joining again keeps one's place. Someone whose clock runs is given that game. Raises Forbidden."""
    if user.is_bot:
        raise Forbidden(_("A bot cannot join the public queues. It meets its opponents at a table."), "bot")
    with _changing(user):
        ticket = look(user)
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


def look(user: User) -> Ticket | None:
    """The person's ticket, unless its game is over for them, or it was silent for too long."""
    ticket = Ticket.objects.select_related("game", "user").filter(user=user).first()
    if ticket and ticket.game:
        is_over = ticket.game.ending or ticket.game.seats.filter(user=user, left=True).exists()
        return None if is_over else ticket
    return ticket if ticket and _away_for(user) <= KEPT_FOR - QUEUE.lasts else None


def ask(user: User) -> Ticket | None:
    """Keeps a waiting ticket alive, and matches it."""
    if (ticket := look(user)) and not ticket.game:
        presence.attend(user.pk, QUEUE)
    return match(user)


def match(user: User, impatient: bool = False) -> Ticket | None:
    """Start their game if enough people are there or the wait is over. The `impatient` get a duel now."""
    held: set[int] = set()
    while True:
        with transaction.atomic() if held else nullcontext():
            User.objects.lock(*held)
            if (ticket := look(user)) is None or ticket.game:
                return ticket
            tickets = party_of(ticket)
            players: list[User | None] = [each.user for each in tickets]
            empty_seats = _seat_count(ticket) - len(tickets)
            left = time_left(tickets)
            takes_computers = (impatient and not ticket.preset) or (left is not None and left <= 0)
            if empty_seats and not takes_computers:
                return ticket
            if held >= {each.user_id for each in tickets}:
                players += [None] * empty_seats
                secrets.SystemRandom().shuffle(players)
                ticket.game = pairing.start(_blitz(players) if ticket.preset else pairing.duel(*players))
                return ticket
        # Look again with these people held, since any of them may have just been given a game.
        held = {each.user_id for each in tickets}


def party_of(ticket: Ticket) -> list[Ticket]:
    """This ticket, and those of the longest-waiting people who are present, as many as there is room for."""
    others = waiting().filter(preset=ticket.preset).exclude(user=ticket.user).select_related("user")
    return [ticket, *others.order_by("joined_at")[: _seat_count(ticket) - 1]]


def time_left(party: list[Ticket]) -> float | None:
    """Seconds until computers take the empty seats. None for someone who has declined them."""
    if party[0].keep_waiting and not party[0].preset:
        return None
    return (FALLBACK_AFTER - max(each.waited for each in party)).total_seconds()


def keep_waiting(user: User) -> None:
    """Decline the computer, if it has not been brought in already."""
    with _changing(user):
        Ticket.objects.filter(user=user).update(keep_waiting=True)


def leave(user: User) -> Game | None:
    """Give up the ticket. Returns its game if a person had been found first, since their clock is running."""
    with _changing(user):
        ticket = look(user)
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


def _away_for(user: User) -> timedelta:
    return timezone.now() - presence.until(QUEUE, [user.pk])[user.pk]


def _is_the_same_wait(ticket: Ticket) -> bool:
    if ticket.game:
        return timezone.now() - ticket.game.created_at < REJOIN_GRACE
    return _away_for(ticket.user) < timedelta()


def _seat_count(ticket: Ticket) -> int:
    return BLITZ_SEATS if ticket.preset else 2


def _blitz(players: list[User | None]) -> Setup:
    """Strangers see no name that a guest has typed. One person alone needs no clock."""
    seats = [Person(user) if user else Computer() for user in players]
    turn_seconds = pairing.TURN_SECONDS if players.count(None) < BLITZ_SEATS - 1 else None
    return Setup(origins.BLITZ, house_rules(BLITZ, seats=BLITZ_SEATS), seats, turn_seconds=turn_seconds)
