"""A game with its seats, as read from the database at one version."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from games.engine.record import Record, RecordStep
from games.engine.rules import HOUSE
from games.engine.state import State, from_text
from games.engine.turns import with_die
from games.models import Game, Seat, Step, TakeBack
from games.services import queries, uptime

COVER_AFTER = timedelta(minutes=2)

Viewer = User | AnonymousUser


class Automatic(NamedTuple):
    """Whether a request came with Auto-roll on, and with Auto-move."""

    roll: bool = False
    move: bool = False


BY_HAND = Automatic()


class SlowTurn(NamedTuple):
    """Whom a slow game waits for, and the number of the step that they are to choose."""

    user_id: int
    roll: int


@dataclass(eq=False)
class LoadedGame:
    game: Game
    seats: list[Seat]
    # As it is stored: it holds a waiting roll of two dice, but one die is only in `game.die`.
    state: State
    # What the current change has added or altered.
    new_steps: list[Step] = field(default_factory=list)
    changed_seats: list[Seat] = field(default_factory=list)
    # What the current change may do for the person, and the computers' reply to it too.
    automatic: Automatic = BY_HAND
    # The seat whose person, by the current change, has abandoned the game. See `cooldowns`.
    abandoned_by: int | None = None

    def __post_init__(self) -> None:
        self.columns_read, self.waited_for = self._columns(), self.waits_for
        self.slow_turn_read = self.slow_turn

    def _columns(self) -> dict[str, Any]:
        """A copy of the game's row, which a later change to one of its lists leaves alone."""
        row = {column.name: getattr(self.game, column.attname) for column in Game._meta.fields}
        return {
            name: value.copy() if isinstance(value, list | dict) else value for name, value in row.items()
        }

    @property
    def changed_columns(self) -> dict[str, Any]:
        return {name: value for name, value in self._columns().items() if value != self.columns_read[name]}

    @property
    def rolled(self) -> State:
        """The position with its waiting roll, if it has one."""
        return with_die(self.state, self.game.die) if self.game.die else self.state

    @property
    def seat_in_turn(self) -> Seat:
        return self.seats[self.state.turn]

    @property
    def turn_changed_hands(self) -> bool:
        """Whether the current change gives the seat in turn to a computer, or back to its person."""
        return any(seat is self.seat_in_turn for seat in self.changed_seats)

    @property
    def start(self) -> State | None:
        """The position that it began from, unless that was the usual opening."""
        return from_text(self.state.rules, self.game.start) if self.game.start else None

    @property
    def level(self) -> str:
        """The first computer's, or blank."""
        return next((seat.level for seat in self.seats if seat.computer), "")

    @property
    def _began_with_several_people(self) -> bool:
        return sum(not seat.computer for seat in self.seats) > 1

    @property
    def is_online(self) -> bool:
        """Whether people play each other from different devices."""
        return not self.game.on_one_device and self._began_with_several_people

    @property
    def goes_on_without_one(self) -> bool:
        """Whether a computer takes the seat of a person who gives up. If not, that ends the game."""
        if not self.game.on_one_device:
            return len(self.seats) > 2 and self._began_with_several_people
        stayed = sum(not (seat.computer or seat.left) for seat in self.seats)
        return len(self.seats) > 2 and self.game.rules == HOUSE and stayed > 1

    @property
    def people_playing(self) -> list[Seat]:
        """The seats of those who have neither left nor taken a place."""
        return [
            seat
            for seat in self.seats
            if not (seat.computer or seat.left or seat.index in self.state.finish_order)
        ]

    @property
    def waits_for(self) -> frozenset[int]:
        """The ids of the people who still have moves to make."""
        return frozenset(
            () if self.game.ending else (seat.user_id for seat in self.people_playing if seat.user_id)
        )

    @property
    def slow_turn(self) -> SlowTurn | None:
        game, seat = self.game, self.seat_in_turn
        if game.is_slow and game.die and seat.has_person and seat.user_id:
            return SlowTurn(seat.user_id, game.rolls)
        return None

    @property
    def may_cover_at(self) -> datetime | None:
        """From when the others may let a computer play for the person in turn. Never, if turns are timed."""
        game = self.game
        if game.ending or game.turn_time or not self.is_online or not self.seat_in_turn.has_person:
            return None
        return game.waits_since + COVER_AFTER

    @property
    def may_auto_roll(self) -> bool:
        """Whether a person is to roll, and need not show that they are there by doing it themselves.

        Under a clock they must, for their first roll and after the clock has played for them.
        """
        game = self.game
        is_to_roll = not game.ending and game.die is None and self.seat_in_turn.has_person
        return is_to_roll and game.missed_turns[self.state.turn] == 0

    @property
    def auto_move(self) -> bool:
        """Whether the current change plays a person's dice where they are no real choice."""
        return self.automatic.move or self.game.is_slow

    @property
    def roll_ends_take_back(self) -> bool:
        return self.game.take_back == TakeBack.UNTIL_NEXT_ROLL and self.game.undo_to is not None

    @property
    def can_be_dropped(self) -> bool:
        return not self.is_online and self.game.expires_at is None

    def seats_of(self, viewer: Viewer) -> list[int]:
        user_id = viewer.pk
        return [seat.index for seat in self.seats if user_id is not None and seat.user_id == user_id]

    def check_open_to(self, viewer: Viewer) -> None:
        """Raises Forbidden for a game that is still private."""
        if not self.is_open_to(viewer):
            raise Forbidden(str(self.game.origin.why_private), "private")

    def is_open_to(self, viewer: Viewer) -> bool:
        until = self.game.private_until
        return until is None or until <= timezone.now() or bool(self.seats_of(viewer))

    def steps(self) -> QuerySet[Step]:
        """The steps that stood at this version, whatever has happened since it was read."""
        version = self.game.version
        standing = Q(taken_back_in=None) | Q(taken_back_in__gt=version)
        return Step.objects.filter(standing, game=self.game.id, version__lte=version).order_by("number")

    def steps_since(self, version: int) -> list[Step]:
        """Those of `steps` that came after an earlier version."""
        return queries.steps_between(self.game.id, version, self.game.version)

    def record(self) -> Record:
        """The game as it stands. It holds the seed only once that is revealed."""
        game = self.game
        return Record(
            self.state.rules,
            tuple(seat.colour for seat in self.seats),
            len(self.state.tokens[0]),
            tuple(RecordStep(*step) for step in self.steps().values_list("seat", "die", "token")),
            game.winner,
            game.ending or None,
            game.dice.commitment if game.dice else None,
            game.dice.revealed_seed if game.dice else None,
            start=self.start,
        )


def load(game_id: str) -> LoadedGame:
    """Raises NotFound."""
    found = load_many([game_id])
    if not found:
        raise NotFound(_("There is no such game."))
    return found[0]


def load_for(game_id: str, viewer: Viewer) -> LoadedGame:
    """Like `load`, and raises Forbidden for a game that is still private."""
    loaded = load(game_id)
    loaded.check_open_to(viewer)
    return loaded


def load_many(game_ids: list[str]) -> list[LoadedGame]:
    """The games that exist, in the order asked for. It takes one query, unless some are slow."""
    found = queries.games_with_seats(game_ids)
    games = [LoadedGame(*found[each], found[each][0].state) for each in game_ids if each in found]
    uptime.give_back([loaded.game for loaded in games if loaded.slow_turn])
    return games
