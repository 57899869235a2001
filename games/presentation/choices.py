"""What the dice that are left allow each token, as a board shows it."""

from games.engine.state import State
from games.engine.turns import Obstacle, obstacles

# A player might not see these, so the board marks the tokens that they stop.
_UNEXPECTED: tuple[Obstacle, ...] = ("must_capture", "blockade")


def stopped(state: State) -> dict[int, Obstacle]:
    """The mover's tokens that can take none of the dice left, each with the obstacle most worth telling."""
    found: dict[int, Obstacle] = {}
    for token, each in enumerate(zip(*(obstacles(state, die) for die in state.dice_left), strict=True)):
        if None not in each:
            found[token] = next((obstacle for obstacle in _UNEXPECTED if obstacle in each), each[0])
    return found


def held_back(state: State) -> dict[int, Obstacle]:
    """Those that a blockade stops, or a capture that is due."""
    return {token: obstacle for token, obstacle in stopped(state).items() if obstacle in _UNEXPECTED}
