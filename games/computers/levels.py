"""The computers by name. Each is a deterministic function of the position and the die."""

from games.computers import easy, master, standard
from games.engine.state import State
from games.engine.turns import choices

_CURRENT = {"easy": easy.VERSION, "standard": standard.VERSION, "master": master.VERSION}
LEVELS = tuple(_CURRENT)


def current_version(level: str) -> int:
    """The version that a new game should store. Raises ValueError for an unknown level."""
    if level not in _CURRENT:
        raise ValueError(f"There is no level {level!r}.")
    return _CURRENT[level]


def choose(level: str, state: State, die: int, version: int | None = None) -> int | None:
    """The token to move, or None with no legal move. Raises ValueError for an unknown level or version."""
    current = current_version(level)
    if version is None:
        version = current
    if not 1 <= version <= current:
        raise ValueError(f"The {level} computer has no version {version}.")
    options = choices(state, die)
    if len(options) < 2:
        return options[0] if options else None
    if level == "easy":
        return easy.choose(state, die)
    if level == "standard":
        return standard.choose(state, die, version)
    chances = move_chances(state, die, version)
    return max(chances, key=chances.__getitem__)


def move_chances(
    state: State, die: int, version: int = master.VERSION, depth: int | None = None
) -> dict[int, float]:
    """For each token that can move, the mover's chance after that move, as the master sees it.

    With a `depth`, every move is searched just that many rolls ahead.
    """
    from games.computers.master import search  # NumPy loads on first use.

    own = state.tokens[state.moving]
    by_spot = {
        own[token]: chance for token, chance in search.move_chances(state, die, version, depth).items()
    }
    return {token: by_spot[progress] for token, progress in enumerate(own) if progress in by_spot}
