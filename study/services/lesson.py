"""The lesson's set positions, and the game that ends it. Nothing is stored before that game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.computers.levels import LEVELS
from games.engine.board import HOME, LAST_ON_TRACK, STAR_SQUARES, START
from games.engine.outcome import Outcome
from games.engine.rules import CLASSIC
from games.engine.state import State
from games.engine.turns import movable, play
from games.engine.validation import read_position
from games.models import TakeBack
from games.services import starting
from games.services.loading import LoadedGame
from games.services.setups import Computer, Person, Setup
from study import origins

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

OPPONENT = LEVELS[0]
# Two tokens each, well on their way. The learner is ahead, and has a token within reach of a capture.
LAST_GAME = read_position(CLASSIC, "45,34/38,14 0 0")


@dataclass(frozen=True)
class Task:
    """One position, in which the learner has the first seat."""

    key: str
    tokens: str
    die: int
    is_solved_by: Callable[[Outcome], bool]
    sentence: "Text"
    praise: "Text"
    # Whether the way round the board is drawn once the move is made.
    shows_lap: bool = False

    @property
    def state(self) -> State:
        return read_position(CLASSIC, f"{self.tokens} 0 0")

    @property
    def moves(self) -> dict[int, Outcome]:
        """Every legal one, by token."""
        return {token: play(self.state, self.die, token) for token in movable(self.state, self.die)}

    @property
    def solutions(self) -> dict[int, Outcome]:
        return {token: move for token, move in self.moves.items() if self.is_solved_by(move)}


TASKS = (
    Task(
        "out",
        "-1,-1,-1,-1/-1,-1,-1,-1",
        6,
        lambda move: move.end == START,
        _("You need a 6 to bring a blue token out."),
        _("It is out! A 6 also gives you another roll."),
    ),
    Task(
        "move",
        "0,-1,-1,-1/-1,-1,-1,-1",
        4,
        lambda move: move.end == START + 4,
        _("Move as many squares as the die shows."),
        _("Good! Each token goes this way round the board."),
        shows_lap=True,
    ),
    Task(
        "capture",
        "4,15,-1,-1/33,-1,-1,-1",
        3,
        lambda move: bool(move.captured),
        _("Land on the gold token to capture it."),
        _("Got it! That token must start again."),
    ),
    Task(
        "safe",
        "15,6,-1,-1/29,-1,-1,-1",
        2,
        lambda move: move.end in STAR_SQUARES,
        _("Gold is close behind, so move to a star."),
        _("Safe! Nobody can capture you on a star."),
    ),
    Task(
        "column",
        "47,22,-1,-1/18,-1,-1,-1",
        5,
        lambda move: (move.end or 0) > LAST_ON_TRACK,
        _("After one lap, turn into the blue column."),
        _("Well done! Only you can go in there."),
    ),
    Task(
        "home",
        "55,52,56,56/40,9,56,-1",
        4,
        lambda move: move.end == HOME,
        _("Reach the centre with the exact number."),
        _("Home! Get all your tokens home first to win."),
    ),
)


def start_last_game(user: User) -> LoadedGame:
    seats: list[Person | Computer] = [Person(user), Computer(OPPONENT)]
    tokens = len(LAST_GAME.tokens[0])
    setup = Setup(origins.LESSON, CLASSIC, seats, tokens, take_back=TakeBack.UNDO, start=LAST_GAME)
    return starting.start_once(user, setup)
