"""The computers by name. Each is a deterministic function of the position and the die."""

from games.computers import easy, standard
from games.engine.state import State

LEVELS = ("easy", "standard", "master")

_CURRENT = {"easy": easy.VERSION, "standard": standard.VERSION, "master": 1}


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
    if level == "easy":
        return easy.choose(state, die)
    return standard.choose(state, die, version)
