"""The master's rating of each step of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers.master.network import Network
from games.computers.master.positions import Positions
from games.computers.master.search import network_for, rate_faces, rate_positions
from games.engine.state import State
from games.engine.turns import FACES, Outcome

# Steps searched at once, which bounds the memory that a long game takes.
_BATCH = 64


@dataclass(frozen=True, slots=True)
class Grade:
    """`chances` follow the move played, and `best_chances` the best move. `luck` is the roller's.

    `best` is None without a real choice.
    """

    chances: list[float]
    best_chances: list[float]
    luck: float
    best: int | None
    agreed: bool
    loss: float


def chances_before_roll(state: State, version: int) -> list[float]:
    return rate_positions(network_for(state, version), Positions.of([state]))[0].tolist()


def grade(outcomes: Sequence[Outcome], version: int) -> Iterator[Grade]:
    for start in range(0, len(outcomes), _BATCH):
        yield from _grade(network_for(outcomes[0].before, version), outcomes[start : start + _BATCH])


def _grade(network: Network, outcomes: Sequence[Outcome]) -> Iterator[Grade]:
    moves = rate_faces(network, Positions.of([outcome.before for outcome in outcomes]))
    average = moves.chances[moves.best].reshape(len(outcomes), len(FACES), -1).mean(1)
    stops = np.append(moves.first[1:], len(moves.token))
    for number, outcome in enumerate(outcomes):
        roll = len(FACES) * number + outcome.die - 1
        options, best = range(moves.first[roll], stops[roll]), moves.best[roll]
        own = outcome.before.tokens[outcome.seat]
        played = next(
            move for move in options if outcome.token is None or own[moves.token[move]] == own[outcome.token]
        )
        yield Grade(
            chances=moves.chances[played].tolist(),
            best_chances=moves.chances[best].tolist(),
            luck=float(moves.chances[best, outcome.seat] - average[number, outcome.seat]),
            best=None if len(options) < 2 else outcome.token if played == best else int(moves.token[best]),
            agreed=bool(played == best),
            loss=float(moves.chances[best, outcome.seat] - moves.chances[played, outcome.seat]),
        )
