"""Games of the network against itself, and the targets that they give: TD(λ) without the dice's noise."""

from dataclasses import replace

import numpy as np
from numba import njit

from games.computers.master.fast_rules import different_rolls, every_move, every_roll
from games.computers.master.heads import SeatHead, context
from games.computers.master.network import Network, chances_from
from games.computers.master.positions import Flags, Floats, Ints, Positions
from training import head, pairs

GAMES = 256
ROLLS = 32
# The share of moves made at random, so that the network knows the positions of weaker players too.
EXPLORE = 0.1

_LONG_GAME = 40


def under_way(opening: Positions, rng: np.random.Generator) -> Positions:
    """GAMES games at all stages, reached by random moves with one die."""
    opening = replace(opening, rules=replace(opening.rules, dice=1))
    games = opening.take(np.zeros(GAMES, int))
    _, seats, tokens = games.tokens.shape
    stops, reached = np.sort(rng.integers(1, _LONG_GAME * seats * tokens, size=GAMES)), []
    for roll_number in range(stops[-1] + 1):
        stopping = np.count_nonzero(stops == roll_number)
        reached.append(games.take(np.arange(stopping)))
        if stopping < len(games):
            games = games.take(np.arange(stopping, len(games)))
            roll, after = every_move(games, rng.integers(1, 7, (len(games), 1)))
            counts = np.bincount(roll)
            games = _going_on(after, counts.cumsum() - 1 - rng.integers(counts), opening)
    return Positions.joined(reached)


def self_play(
    network: Network, games: Positions, opening: Positions, trace: float, rng: np.random.Generator
) -> tuple[Positions, Floats, Positions]:
    """Play ROLLS rolls in each game. Returns the positions met, their targets, and the games as they stand.

    A target is the mean over all rolls of the best move's chances, plus `trace` (λ) times the error
    then found in the position that was really reached. Neither the dice that fell nor a move made at random
    shift it.
    """
    _, ways = different_rolls(games.rules.dice)
    odds, met, figures = ways / ways.sum(), [], []
    for _ in range(ROLLS):
        roll, after = every_move(*every_roll(games))
        first = np.searchsorted(roll, np.arange(len(odds) * len(games) + 1))
        chances = chances_after_moves(network, games, after, first[:: len(odds)].copy())
        fallen = rng.choice(len(odds), len(games), p=odds)
        expected, played = _back_up(games.turn, first, chances, odds, fallen, rng.random((len(games), 2)))
        met.append(games)
        figures.append((expected, chances[played], ~after.won[played]))
        games = _going_on(after, played, opening)
    targets, reached, going = map(np.array, zip(*figures, strict=True))
    for roll_number in reversed(range(ROLLS - 1)):
        error = targets[roll_number + 1] - reached[roll_number]
        targets[roll_number] += trace * going[roll_number, :, None] * error
    return Positions.joined(met), targets.reshape(-1, targets.shape[2]), games


def chances_after_moves(network: Network, games: Positions, after: Positions, first: Ints) -> Floats:
    """`network.chances(after)`, faster. The moves of `games[game]` begin at row `first[game]`."""
    layout = pairs.layout(network, games.tokens.shape[2])
    pooled = pairs.pool_after_moves(
        network.pairs, network.seat_bias, *layout, pairs.flat(games), pairs.flat(after), after.turn, first
    )
    assert isinstance(network.head, SeatHead)
    return chances_from(head.logits(network.head, pooled, context(after), games.rules.teams), after)


def _going_on(after: Positions, played: Ints, opening: Positions) -> Positions:
    """The rows `played`, with a new game for each that is over."""
    over: Flags = after.won[played]
    games = after.take(played)
    if not over.any():
        return games
    return Positions.joined([games, opening]).take(np.where(over, len(games), np.arange(len(games))))


@njit(cache=True)
def _back_up(
    turn: Ints, first: Ints, chances: Floats, odds: Floats, fallen: Ints, draws: Floats
) -> tuple[Floats, Ints]:
    """For each game: the mean chances after the best moves, and the move played with the roll that fell."""
    expected = np.zeros((len(turn), chances.shape[1]), np.float32)
    played = np.empty(len(turn), np.int64)
    for game in range(len(turn)):
        mover = turn[game]
        for roll in range(len(odds)):
            start, stop = first[len(odds) * game + roll], first[len(odds) * game + roll + 1]
            best = start
            for move in range(start + 1, stop):
                if chances[move, mover] > chances[best, mover]:
                    best = move
            for seat in range(chances.shape[1]):
                expected[game, seat] += chances[best, seat] * odds[roll]
            if roll == fallen[game]:
                at_random = start + int((stop - start) * draws[game, 1])
                played[game] = at_random if draws[game, 0] < EXPLORE else best
    return expected, played
