"""A game with its seats, as read from the database at one version."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import islice

from django.contrib.auth.models import AnonymousUser
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Forbidden, NotFound
from games.engine.record import Record, RecordStep
from games.engine.state import State
from games.models import DiceSequence, Game, Seat, Step
from games.services.compiled import CompiledRead

Viewer = User | AnonymousUser


@dataclass
class LoadedGame:
    game: Game
    seats: list[Seat]
    state: State
    # The steps that the change in hand has added.
    new_steps: list[Step] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rolls_read = self.game.rolls

    @property
    def seat_in_turn(self) -> Seat:
        return self.seats[self.state.turn]

    def seats_of(self, viewer: Viewer) -> list[int]:
        user_id = viewer.pk
        return [seat.index for seat in self.seats if user_id is not None and seat.user_id == user_id]

    def is_open_to(self, viewer: Viewer) -> bool:
        until = self.game.private_until
        return until is None or until <= timezone.now() or viewer.is_staff or bool(self.seats_of(viewer))

    def steps(self) -> QuerySet[Step]:
        """The steps that stood at this version, whatever has happened since it was read."""
        return _standing(self.game.id, self.game.version)

    def steps_since(self, version: int) -> list[Step]:
        """Those of `steps` that came after an earlier version."""
        rows = _steps_read().rows([self.game.id, self.game.version, self.game.version, version])
        return [Step.from_db(DEFAULT_DB_ALIAS, _STEP, row) for row in rows]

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
    if not loaded.is_open_to(viewer):
        raise Forbidden(_("This daily game stays private until its day closes."), "private")
    return loaded


def load_many(game_ids: list[str]) -> list[LoadedGame]:
    """The games that exist, in the order asked for, in one query."""
    if not game_ids:
        return []
    found: dict[str, LoadedGame] = {}
    for row in _seats_read(len(game_ids)).rows(game_ids):
        values = iter(row)
        seat_values, user_values, game_values, dice_values = (
            [*islice(values, len(names))] for names in _READ
        )
        seat = Seat.from_db(DEFAULT_DB_ALIAS, _SEAT, seat_values)
        if seat.user_id:
            seat.user = User.from_db(DEFAULT_DB_ALIAS, _USER, user_values)
        if seat.game_id not in found:
            game = Game.from_db(DEFAULT_DB_ALIAS, _GAME, game_values)
            if game.dice_id:
                game.dice = DiceSequence.from_db(DEFAULT_DB_ALIAS, _DICE, dice_values)
            found[game.id] = LoadedGame(game, [], game.state)
        found[seat.game_id].seats.append(seat)
    return [found[game_id] for game_id in game_ids if game_id in found]


def _columns(model: type[Model], *only: str) -> list[str]:
    return [column.attname for column in model._meta.concrete_fields if not only or column.name in only]


_SEAT, _GAME, _DICE, _STEP = map(_columns, (Seat, Game, DiceSequence, Step))
_USER = _columns(User, "id", "username", "is_guest")
_READ = (_SEAT, _USER, _GAME, _DICE)


@lru_cache(maxsize=32)
def _seats_read(games: int) -> CompiledRead:
    paths = ("", "user__", "game__", "game__dice__")
    columns = [path + name for path, names in zip(paths, _READ, strict=True) for name in names]
    seats = Seat.objects.filter(game_id__in=[str(number) for number in range(games)])
    return CompiledRead(seats.order_by("index").values_list(*columns))


def _standing(game_id: str, version: int) -> QuerySet[Step]:
    steps = Step.objects.filter(game_id=game_id).filter(version__lte=version)
    return steps.filter(Q(taken_back_in=None) | Q(taken_back_in__gt=version)).order_by("number")


@cache
def _steps_read() -> CompiledRead:
    return CompiledRead(_standing("", 1).filter(version__gt=1).values_list(*_STEP))
