"""The computers by name. Each is a deterministic function of the position and its roll."""

from typing import TYPE_CHECKING

from games.computers import characters, easy, master, standard
from games.computers.characters import CHARACTERS
from games.engine.plans import Plan
from games.engine.state import State
from games.engine.turns import Move, next_steps, with_die

if TYPE_CHECKING:
    from games.computers.master.options import Options

# On Elo's scale, in classic games of two seats, to the nearest 10: `python -m benchmarks ladder`.
RATINGS = {
    "hare": 1180,
    "butterfly": 1260,
    "easy": 1340,
    "turtle": 1400,
    "shark": 1450,
    "standard": 1500,
    "eagle": 1580,
    "master": 1650,
}
# The weakest first.
LEVELS = tuple(RATINGS)
# These judge by the master's network, so they need NumPy, and their moves give its opinion away.
NETWORK_LEVELS = ("master", *(level for level, versions in CHARACTERS.items() if versions[-1].network))
LEVELS_WITHOUT_NUMPY = tuple(level for level in LEVELS if level not in NETWORK_LEVELS)

_CURRENT = {"easy": easy.VERSION, "standard": standard.VERSION, "master": master.VERSION} | {
    level: len(versions) for level, versions in CHARACTERS.items()
}


def current_version(level: str) -> int:
    """The version that a new game should store. Raises ValueError for an unknown level."""
    if level not in _CURRENT:
        raise ValueError(f"There is no level {level!r}.")
    return _CURRENT[level]


def choose_move(level: str, state: State, version: int | None = None) -> Move:
    """The next step of the position's roll: a move, or with none the pass that is due.

    Raises ValueError for an unknown level or version or with no roll.
    """
    current = current_version(level)
    if version is None:
        version = current
    if not 1 <= version <= current:
        raise ValueError(f"The {level} computer has no version {version}.")
    first, *others = next_steps(state)
    if not others:
        return first
    if level in CHARACTERS:
        return characters.choose(CHARACTERS[level][version - 1], state)
    if level == "easy":
        return easy.choose(state)
    if level == "standard":
        return standard.choose(state, version)
    step = best_plan(state, version)[0]
    return Move(step.die, step.token)


def choose(level: str, state: State, die: int, version: int | None = None) -> int | None:
    """The token of `choose_move`, where `die` is the only one to play."""
    state = with_die(state, die)
    if state.dice_left != (die,):
        raise ValueError(f"The dice that are left are {state.dice_left}, so ask choose_move.")
    return choose_move(level, state, version).token


def best_plan(state: State, version: int = master.VERSION) -> Plan:
    """How the master would play the rest of the position's roll."""
    return options(state, version).best_plan(state)


def move_chances(state: State, version: int = master.VERSION, depth: int | None = None) -> dict[Move, float]:
    """The mover's chance after each legal move of the position's roll, as the master sees it."""
    return options(state, version, depth).by_move(state)


def options(state: State, version: int = master.VERSION, depth: int | None = None) -> "Options":
    """The master's rating of the position's roll. With a `depth`, each move is searched just that far."""
    # NumPy loads on first use.
    from games.computers.master.options import rate_options
    from games.computers.master.versions import master_for

    return rate_options(master_for(state, version), [state], depth)[0]


def master_error(state: State, version: int = master.VERSION) -> float:
    """A move that loses no more than this is not called a mistake, since the master may be what is wrong."""
    from games.computers.master.versions import master_for

    return master_for(state, version).error
