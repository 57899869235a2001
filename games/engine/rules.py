"""Rules as a set of options, and the two fixed sets. docs/rules.md says what each option does."""

from dataclasses import KW_ONLY, dataclass, field

from games.engine.board import BOARDS, FOUR_ARMS, Board

FACES = (1, 2, 3, 4, 5, 6)
HOUSE = "house"

ENTRY_DICE = {"six": (6,), "one-or-six": (1, 6), "any": FACES}


def _safe_square_sets(board: Board) -> dict[str, frozenset[int]]:
    return {"stars-and-starts": board.safe_squares, "starts": board.start_squares, "none": frozenset()}


SAFE_SQUARE_SETS = _safe_square_sets(FOUR_ARMS)


@dataclass(frozen=True, slots=True)
class Rules:
    """Every default is the classic rule. `house.house_rules` makes checked rules from a player's choice.

    `goal` is None for all the tokens. With `dice_per_seat`, each seat has its own sequence of rolls.
    `board` follows from `seat_counts`. Raises ValueError unless those all play on one board.
    """

    name: str
    seat_counts: tuple[int, ...]
    token_counts: tuple[int, ...]
    _: KW_ONLY
    entry: str = "six"
    head_start: int = 0
    capture_bonus: bool = False
    home_bonus: bool = False
    third_six: str = "ends-turn"
    safe: str = "stars-and-starts"
    stacks: str = "open"
    capture_first: bool = False
    overshoot: str = "wait"
    goal: int | None = None
    places: bool = False
    teams: bool = False
    dice: int = 1
    tries: int = 1
    must_capture: bool = False
    captor: str = "stays"
    dice_per_seat: bool = False
    board: Board = field(init=False, repr=False, compare=False)
    safe_squares: frozenset[int] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        board = BOARDS.get(min(self.seat_counts))
        if board is None or not set(self.seat_counts) <= set(board.corners):
            raise ValueError(f"No board is for all these numbers of seats: {self.seat_counts}.")
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "safe_squares", _safe_square_sets(board)[self.safe])

    @property
    def kind(self) -> str:
        """What to store and record: `classic` or `duel` for exactly those rules, and otherwise `house`."""
        return self.name if RULES.get(self.name) == self else HOUSE

    @property
    def entry_dice(self) -> tuple[int, ...]:
        return ENTRY_DICE[self.entry]

    @property
    def remembers_captures(self) -> bool:
        """Whether positions say who has captured. Those of classic and duel games do not."""
        return self.name == HOUSE or self.capture_first

    def are_sixes(self, dice: tuple[int, ...]) -> bool:
        """Whether this roll earns another, and counts towards a third 6: every die of it shows a 6."""
        return dice.count(6) == self.dice

    def plays_for_places(self, seats: int) -> bool:
        """Whether `places` has an effect: it has none with two seats, or in teams."""
        return self.places and seats > 2 and not self.teams


CLASSIC = Rules("classic", seat_counts=(2, 3, 4), token_counts=(2, 4))
DUEL = Rules("duel", seat_counts=(2,), token_counts=(4,), stacks="blockade", third_six="takes-back")

RULES = {rules.name: rules for rules in (CLASSIC, DUEL)}
