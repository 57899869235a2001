"""The computers by name. Each is a deterministic function of the position and its roll."""

from games.computers import easy, master, standard
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.turns import Move, next_steps, with_die, without_die

_CURRENT = {"easy": easy.VERSION, "standard": standard.VERSION, "master": master.VERSION}
LEVELS = tuple(_CURRENT)


def current_version(level: str) -> int:
    """The version that a new game should store. Raises ValueError for an unknown level."""
    if level not in _CURRENT:
        raise ValueError(f"There is no level {level!r}.")
    return _CURRENT[level]


def plays(level: str, rules: Rules) -> bool:
    """Whether this level can play under these rules."""
    return level != "master" or master.knows(rules)


def choose_move(level: str, state: State, version: int | None = None) -> Move:
    """The next step of the position's roll: a move, or with none the pass that is due.

    Raises ValueError for an unknown level or version or with no roll, and UnknownRules unless it `plays`.
    """
    current = current_version(level)
    if version is None:
        version = current
    if not 1 <= version <= current:
        raise ValueError(f"The {level} computer has no version {version}.")
    if not plays(level, state.rules):
        raise master.UnknownRules
    first, *others = next_steps(state)
    if not others:
        return first
    if level == "easy":
        return easy.choose(state)
    if level == "standard":
        return standard.choose(state, version)
    chances = move_chances(without_die(state), first.die, version)
    return Move(first.die, max(chances, key=chances.__getitem__))


def choose(level: str, state: State, die: int, version: int | None = None) -> int | None:
    """The token of `choose_move`, where `die` is the only one to play."""
    state = with_die(state, die)
    if state.dice_left != (die,):
        raise ValueError(f"The dice that are left are {state.dice_left}, so ask choose_move.")
    return choose_move(level, state, version).token


def move_chances(
    state: State, die: int, version: int = master.VERSION, depth: int | None = None
) -> dict[int, float]:
    """For each token that can move, the mover's chance after that move, as the master sees it.

    With a `depth`, every move is searched just that many rolls ahead. Raises UnknownRules.
    """
    from games.computers.master import search  # NumPy loads on first use.

    own = state.tokens[state.moving]
    by_spot = {
        own[token]: chance for token, chance in search.move_chances(state, die, version, depth).items()
    }
    return {token: by_spot[progress] for token, progress in enumerate(own) if progress in by_spot}
