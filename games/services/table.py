"""A game with its seats, as read from the database at one version."""

from dataclasses import dataclass, field

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import Refusal
from games.engine.record import Record, RecordStep
from games.engine.state import State
from games.models import Game, Seat, Step

Viewer = User | AnonymousUser


@dataclass
class Table:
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
        return [seat.index for seat in self.seats if viewer.pk is not None and seat.user_id == viewer.pk]

    def is_open_to(self, viewer: Viewer) -> bool:
        until = self.game.private_until
        return until is None or until <= timezone.now() or viewer.is_staff or bool(self.seats_of(viewer))

    def steps(self) -> QuerySet[Step]:
        """The steps that stood at this version, whatever has happened since it was read."""
        version = self.game.version
        standing = Q(taken_back_in=None) | Q(taken_back_in__gt=version)
        return Step.objects.filter(standing, game=self.game, version__lte=version).order_by("number")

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


def load(game_id: str) -> Table:
    """Raises a 404 Refusal."""
    tables = load_many([game_id])
    if not tables:
        raise Refusal(404, "not_found", _("There is no such game."))
    return tables[0]


def load_for(game_id: str, viewer: Viewer) -> Table:
    """Like `load`, and raises a 403 Refusal for a game that is still private."""
    table = load(game_id)
    if not table.is_open_to(viewer):
        raise Refusal(403, "private", _("This daily game stays private until its day closes."))
    return table


def load_many(game_ids: list[str]) -> list[Table]:
    """The games that exist, in the order asked for, in two queries."""
    games = {game.id: game for game in Game.objects.select_related("dice").filter(id__in=game_ids)}
    seats: dict[str, list[Seat]] = {game_id: [] for game_id in games}
    for seat in Seat.objects.select_related("user").filter(game_id__in=games).order_by("index"):
        seats[seat.game_id].append(seat)
    return [Table(games[key], seats[key], games[key].state) for key in game_ids if key in games]
