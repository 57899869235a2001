"""The one public queue, in which a person accepts a duel, Blitz for four, or either.

The queue moves only for someone who is there, so nobody who has gone is given a game.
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

from accounts import blocks, presence
from accounts.models import User
from core import notices
from core.refusals import Forbidden
from games.engine.house import house_rules
from games.models import Game
from games.services import cooldowns, history, in_play, starting
from games.services.setups import Computer, Person, Setup
from lobby import origins
from lobby.models import Preset, Ticket
from lobby.services import pairing
from lobby.services.pairing import QUEUE

BLITZ_SEATS = 4
FALLBACK_AFTER = timedelta(seconds=10)
# A silent ticket matches nobody, but for this long its owner can come back to it.
KEPT_FOR = timedelta(seconds=60)
# A join this soon after one's own computer game began was sent before the news of it arrived.
REJOIN_GRACE = timedelta(seconds=2)
# For this long the site's other pages keep a wait going. Later, its owner may have forgotten it.
HELD_ELSEWHERE_FOR = timedelta(minutes=30)


@dataclass(frozen=True, slots=True)
class Party:
    """People who would play each other. The first is the one who asked."""

    tickets: list[Ticket]
    seats: int

    @property
    def is_alone(self) -> bool:
        return len(self.tickets) == 1

    @property
    def time_left(self) -> float | None:
        """Seconds until computers take the empty seats. None for someone alone who has declined them."""
        if self.is_alone and self.tickets[0].keep_waiting:
            return None
        return (FALLBACK_AFTER - max(each.waited for each in self.tickets)).total_seconds()

    @property
    def is_ready(self) -> bool:
        return len(self.tickets) == self.seats or ((left := self.time_left) is not None and left <= 0)

    def setup(self) -> Setup:
        """Seats are drawn at random. Strangers see no name that a guest has typed."""
        players: list[User | None] = [each.user for each in self.tickets]
        players += [None] * (self.seats - len(players))
        secrets.SystemRandom().shuffle(players)
        if self.seats != BLITZ_SEATS:
            return pairing.duel(*players)
        seats = [Person(user) if user else Computer() for user in players]
        rules, clock = house_rules("blitz", seats=BLITZ_SEATS), pairing.TURN_SECONDS
        return Setup(origins.BLITZ, rules, seats, turn_seconds=None if self.is_alone else clock)


def join(
    user: User, keep_waiting: bool | None = None, preset: str = Preset.DUEL, needs_a_person: bool = False
) -> Ticket | None:
    """Joining again keeps one's place. Someone whose clock runs is given that game. Raises Forbidden."""
    if user.is_bot:
        raise Forbidden(_("A bot cannot join the public queues. It meets its opponents at a table."), "bot")
    with _changing(user):
        ticket = look(user)
        if ticket is None or ticket.preset != preset or not _is_the_same_wait(ticket):
            ticket = Ticket(user=user, joined_at=timezone.now(), preset=preset)
        ticket.game = in_play.timed_game(user) or ticket.game
        if not ticket.game:
            cooldowns.check(user)
        if keep_waiting is not None:
            ticket.keep_waiting = keep_waiting
        ticket.save()
        presence.attend(user.pk, QUEUE)
    # Two people who join an empty queue have no row to lock in common. Each commits before looking, so one
    # of them finds the other.
    return match(user, needs_a_person)


def look(user: User) -> Ticket | None:
    """The person's ticket, unless its game is over for them, or it was silent for too long."""
    ticket = Ticket.objects.select_related("game", "user").filter(user=user).first()
    if ticket and ticket.game:
        is_over = ticket.game.ending or ticket.game.seats.filter(user=user, left=True).exists()
        return None if is_over else ticket
    return ticket if ticket and _away_for(user) <= KEPT_FOR - QUEUE.lasts else None


def held_elsewhere(user: User) -> Ticket | None:
    """The person's ticket, if any page of theirs should keep it waiting."""
    ticket = own_wait(user)
    return ticket if ticket and ticket.waited < HELD_ELSEWHERE_FOR else None


def own_wait(user: User) -> Ticket | None:
    ticket = look(user)
    return ticket if ticket and not ticket.game else None


def has_ticket_with_no_game(user: User) -> bool:
    """Even one that has been silent for too long. Its owner has neither been matched nor given up."""
    return Ticket.objects.filter(user=user, game=None).exists()


def ask(user: User, needs_a_person: bool = False) -> Ticket | None:
    """Keeps a waiting ticket alive, and matches it."""
    if (ticket := look(user)) and not ticket.game:
        presence.attend(user.pk, QUEUE)
    return match(user, needs_a_person)


def match(user: User, needs_a_person: bool = False) -> Ticket | None:
    """Start their game if enough people are there or the wait is over.

    With `needs_a_person`, computers alone never end the wait. That is for pages, which `play_meanwhile`.
    """
    held: set[int] = set()
    while True:
        with transaction.atomic() if held else nullcontext():
            User.objects.lock(*held)
            if (ticket := look(user)) is None or ticket.game:
                return ticket
            party = party_of(ticket)
            if not party.is_ready or (needs_a_person and party.is_alone):
                return ticket
            if held >= {each.user_id for each in party.tickets}:
                ticket.game = pairing.start(party.setup())
                return ticket
        # Look again with these people held, since any of them may have just been given a game.
        held = {each.user_id for each in party.tickets}


def party_of(ticket: Ticket) -> Party:
    """With the longest-waiting people who are present, and of whom none has blocked another.

    Someone who accepts either game gets a full Blitz, or else a duel, or else a Blitz with computers.
    """
    others = list(waiting().exclude(user=ticket.user_id).select_related("user").order_by("joined_at"))
    apart = blocks.pairs_among(each.user_id for each in (ticket, *others))

    def gather(preset: Preset, seats: int) -> Party:
        found = [ticket]
        for other in others:
            is_welcome = not any(frozenset((other.user_id, each.user_id)) in apart for each in found)
            if len(found) < seats and other.accepts(preset) and is_welcome:
                found.append(other)
        return Party(found, seats)

    duel, blitz = gather(Preset.DUEL, 2), gather(Preset.BLITZ, BLITZ_SEATS)
    if ticket.preset != Preset.EITHER:
        return duel if ticket.preset == Preset.DUEL else blitz
    return blitz if len(blitz.tickets) == BLITZ_SEATS or (duel.is_alone and not blitz.is_alone) else duel


def play_meanwhile(user: User) -> Game | None:
    """A game against computers, during which the wait goes on. One that a call broke off is played on.

    Someone who has just been matched gets that game instead, and someone with no ticket gets None.
    """
    with _changing(user):
        if (ticket := look(user)) is None or ticket.game:
            return ticket.game if ticket else None
        Ticket.objects.filter(user=user).update(keep_waiting=True)
        setup = Party([ticket], BLITZ_SEATS if ticket.preset == Preset.BLITZ else 2).setup()
        return game_played_meanwhile(user, setup.origin.key) or starting.start(setup).game


def game_played_meanwhile(user: User, *origin_keys: str) -> Game | None:
    """The latest unfinished one. By default, it may be a duel or Blitz."""
    keys = origin_keys or (origins.QUEUE_COMPUTER.key, origins.BLITZ.key)
    own = history.seats(user, game__origin_key__in=keys, game__ending="", game__turn_seconds=None)
    return next((seat.game for seat in own.select_related("game")[:1]), None)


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
