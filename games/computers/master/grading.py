"""The master's rating of each step of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers.master.positions import Positions
from games.computers.master.search import SEARCHES, deepen, network_for, rate_faces, rate_positions
from games.engine.state import State
from games.engine.turns import FACES, Outcome

# Steps searched at once, which bounds the memory that a long game takes.
_BATCH = 32


@dataclass(frozen=True, slots=True)
class Grade:
    """`chances` follow the move played, and `best_chances` the best move. `luck` is the roller's.

    `best` is None without a real choice. `options` has the roller's chance after each different move.
    """

    chances: list[float]
    best_chances: list[float]
    luck: float
    best: int | None
    agreed: bool
    loss: float
    options: dict[int, float]


def chances_before_roll(state: State, version: int) -> list[float]:
    return rate_positions(network_for(state, version), Positions.of([state]))[0].tolist()


def grade(outcomes: Sequence[Outcome], version: int) -> Iterator[Grade]:
    for start in range(0, len(outcomes), _BATCH):
        yield from _grade(outcomes[start : start + _BATCH], version)


def _grade(outcomes: Sequence[Outcome], version: int) -> Iterator[Grade]:
    network = network_for(outcomes[0].before, version)
    moves = rate_faces(network, Positions.of([outcome.before for outcome in outcomes]))
    rolls = np.array([len(FACES) * number + outcome.die - 1 for number, outcome in enumerate(outcomes)])
    # Luck is taken while all six faces are searched equally far, so that its expected value is zero.
    by_face = moves.own[moves.best]
    luck = by_face[rolls] - by_face.reshape(-1, len(FACES)).mean(1)
    moves = deepen(network, moves, SEARCHES[version], rolls)
    own, stops = moves.own, np.append(moves.first[1:], len(moves.token))
    for outcome, roll, best, its_luck in zip(outcomes, rolls, moves.best[rolls], luck, strict=True):
        options, spots = range(moves.first[roll], stops[roll]), outcome.before.tokens[outcome.moving]
        played = next(
            move
            for move in options
            if outcome.token is None or spots[moves.token[move]] == spots[outcome.token]
        )
        yield Grade(
            chances=moves.chances[played].tolist(),
            best_chances=moves.chances[best].tolist(),
            luck=float(its_luck),
            best=None if len(options) < 2 else outcome.token if played == best else int(moves.token[best]),
            agreed=bool(played == best),
            loss=float(own[best] - own[played]),
            options={
                int(moves.token[move]): float(own[move]) for move in options if outcome.token is not None
            },
        )
