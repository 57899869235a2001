"""The rules once more, compiled. A game is a row of bytes: tokens, turn_start, the turn and the 6s."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from games.computers.master.positions import PASS, Ints
from games.engine.board import HOME, LAST_ON_TRACK, SQUARES_A_CORNER, START, TRACK_SQUARES, YARD, is_exposed
from games.engine.state import State

TURN = -2
SIXES = -1

_EXPOSED = np.array([is_exposed(progress) for progress in range(HOME + 1)])


def pack(states: Sequence[State]) -> Ints:
    return np.array(
        [[*np.ravel(s.tokens), *np.ravel(s.turn_start or s.tokens), s.turn, s.sixes] for s in states], np.int8
    )


@njit(cache=True)
def expand(games: Ints, seats: int, tokens: int, duel: bool) -> tuple[Ints, Ints, Ints, Ints]:
    """Play every different move of every face: (games after, token moved, won, first).

    The moves of roll `r = 6 * game + die - 1` are the rows from `first[r]` up to `first[r + 1]`.
    """
    room = len(games) * 6 * tokens
    after = np.empty((room, games.shape[1]), np.int8)
    moved = np.empty(room, np.int8)
    won = np.zeros(room, np.int8)
    first = np.empty(len(games) * 6 + 1, np.int64)
    row = 0
    for game in range(len(games)):
        for die in range(1, 7):
            roll = 6 * game + die - 1
            first[roll] = row
            for token in range(tokens + 1):
                if token < tokens:
                    if not _is_choice(games, game, tokens, duel, die, token):
                        continue
                elif row > first[roll]:
                    break
                for column in range(games.shape[1]):
                    after[row, column] = games[game, column]
                moved[row] = token if token < tokens else PASS
                won[row] = token < tokens and _move(after, row, seats, tokens, die, token)
                _settle(after, row, seats, tokens, duel, die, won[row])
                row += 1
    first[-1] = row
    return after[:row], moved[:row], won[:row], first


@njit(inline="always")
def _seen_by(seats: int, seat: int, rival: int, progress: int) -> int:
    corners_apart = (seat - rival) * (2 if seats == 2 else 1)
    return (progress + SQUARES_A_CORNER * corners_apart) % TRACK_SQUARES


@njit(inline="always")
def _is_choice(games: Ints, game: int, tokens: int, duel: bool, die: int, token: int) -> bool:
    seat = games[game, TURN]
    start = games[game, seat * tokens + token]
    end = START if start == YARD else start + die
    legal = end <= HOME and (games[game, SIXES] < 2 if die == 6 else start != YARD)
    for lower in range(token):
        legal &= games[game, seat * tokens + lower] != start
    if duel and legal:
        rivals = (1 - seat) * tokens
        for one in range(rivals, rivals + tokens):
            for two in range(rivals, one):
                if games[game, one] == games[game, two] and START <= games[game, one] <= LAST_ON_TRACK:
                    legal &= (
                        not start < _seen_by(2, 1 - seat, seat, games[game, one]) <= min(end, LAST_ON_TRACK)
                    )
    return legal


@njit(inline="always")
def _move(games: Ints, game: int, seats: int, tokens: int, die: int, token: int) -> bool:
    """Move and capture, in place. Returns whether that wins."""
    seat = games[game, TURN]
    start = games[game, seat * tokens + token]
    end = START if start == YARD else start + die
    games[game, seat * tokens + token] = end
    if _EXPOSED[end]:
        for rival in range(seats):
            target = _seen_by(seats, seat, rival, end)
            if rival != seat and target <= LAST_ON_TRACK:
                for column in range(rival * tokens, (rival + 1) * tokens):
                    if games[game, column] == target:
                        games[game, column] = YARD
    won = True
    for column in range(seat * tokens, (seat + 1) * tokens):
        won &= games[game, column] == HOME
    return won


@njit(inline="always")
def _settle(games: Ints, game: int, seats: int, tokens: int, duel: bool, die: int, won: bool) -> None:
    """Count the 6 or hand the turn on, in place."""
    size = seats * tokens
    third_six = die == 6 and games[game, SIXES] == 2
    again = die == 6 and not third_six and not won
    if duel and third_six:
        for column in range(size):
            games[game, column] = games[game, size + column]
    elif not (duel and again):
        for column in range(size):
            games[game, size + column] = games[game, column]
    games[game, SIXES] = games[game, SIXES] + 1 if again else 0
    if not again and not won:
        games[game, TURN] = (games[game, TURN] + 1) % seats
