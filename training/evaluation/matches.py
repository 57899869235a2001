"""Many games side by side, between any of the computers, the reference player and a random mover."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers import levels, master
from games.computers.master.fast_rules import choices, every_move
from games.computers.master.positions import Ints, Positions
from games.computers.master.search import Evaluator, Search, deepen, rate_moves
from games.computers.master.versions import Master, master_of
from games.engine import turns
from games.engine.house import PRESETS, house_rules, usual_tokens
from games.engine.rules import Rules
from games.engine.state import State, opening
from training.evaluation import reference_player

# Given real choices only: positions and their `dice[position, die]`. Returns the positions after the rolls.
Player = Callable[[Positions, Ints], Positions]

_SIDE_BY_SIDE = 1200
_SEARCHED_AT_ONCE = 100
# More than most seats need. Their dice then repeat.
_ROLLS_A_SEAT = 2000
# Keeps these dice apart from those of training, whatever the seeds.
_DICE_STREAM = 0xD1CE


@dataclass(frozen=True, slots=True)
class Size:
    rules: Rules
    seats: int
    tokens: int

    def master(self, version: int = master.VERSION) -> Master:
        return master_of(version, self.rules, self.seats, self.tokens)


@dataclass(frozen=True, slots=True)
class Rolls:
    """One roll in each of the games that are still going."""

    games: Ints
    before: Positions
    dice: Ints
    after: Positions


def sizes(preset: str, seat_counts: Sequence[int] = (2, 4)) -> list[Size]:
    """With each of these numbers of seats that the preset allows."""
    counts = [4] if PRESETS[preset].get("teams") else seat_counts
    return [Size(house_rules(preset, seats=seats), seats, usual_tokens(preset)) for seats in counts]


def states(positions: Positions) -> Iterator[State]:
    """The inverse of `Positions.of`."""
    at, seats = positions, range(positions.tokens.shape[1])
    takes_back, for_places = at.rules.third_six == "takes-back", at.rules.plays_for_places(len(seats))
    columns = (
        at.tokens,
        at.turn,
        at.sixes,
        at.turn_start,
        at.captured,
        at.captured_before,
        at.places,
        at.tried,
    )
    for tokens, turn, sixes, start, captured, before, places, tried in zip(
        *(c.tolist() for c in columns), strict=True
    ):
        pending = sixes and takes_back
        yield State(
            at.rules,
            tuple(map(tuple, tokens)),
            turn,
            sixes,
            tuple(map(tuple, start)) if pending else None,
            frozenset(seat for seat in seats if captured >> seat & 1),
            frozenset(seat for seat in seats if pending and before >> seat & 1),
            tuple(places.index(place) for place in seats[1:] if for_places and place in places),
            tried + 1,
        )


def searching(evaluator: Evaluator, search: Search) -> Player:
    def choose(positions: Positions, dice: Ints) -> Positions:
        chosen = []
        for rows in np.array_split(np.arange(len(dice)), math.ceil(len(dice) / _SEARCHED_AT_ONCE)):
            moves = rate_moves(evaluator, positions.take(rows), dice[rows], search.depth)
            moves = deepen(evaluator, moves, search)
            chosen.append(moves.after.take(moves.best))
        return Positions.joined(chosen)

    return choose


def step_by_step(choose_move: Callable[[State], turns.Move]) -> Player:
    """A player who is asked through the engine, for one step of one roll at a time."""

    def played(state: State, dice: tuple[int, ...]) -> State:
        state = turns.roll(state, dice)
        while state.roll:
            state = turns.play(state, *choose_move(state)).after
        return state

    return lambda at, dice: Positions.of(list(map(played, states(at), dice.tolist())))


def reference(positions: Positions, dice: Ints) -> Positions:
    """It knows only one die."""
    seats = positions.tokens.shape[1]
    legal = choices(positions, dice, np.zeros(len(positions), bool))[0].T
    picks = []
    columns = (positions.tokens, positions.turn, dice[:, 0], legal)
    for tokens, turn, die, allowed in zip(*(column.tolist() for column in columns), strict=True):
        movable = [token for token, is_allowed in enumerate(allowed) if is_allowed]
        token = reference_player.choose(tokens, positions.rules.board.corners[seats], turn, die, movable)
        picks.append(movable.index(token))
    roll, after = every_move(positions, dice)
    return after.take(np.searchsorted(roll, np.arange(len(picks))) + picks)


def random_mover() -> Player:
    """It picks among the different positions that its roll can lead to."""
    rng = np.random.default_rng(0)

    def choose(positions: Positions, dice: Ints) -> Positions:
        roll, after = every_move(positions, dice)
        counts = np.bincount(roll)
        return after.take(counts.cumsum() - 1 - rng.integers(counts))

    return choose


def player(name: str, size: Size) -> Player:
    """A level, "reference" or "random". The master is the shipped search, given many positions at once."""
    if name == "reference":
        return reference
    if name == "random":
        return random_mover()
    if name == "master":
        return searching(size.master().network, size.master().search)
    return step_by_step(lambda state: levels.choose_move(name, state))


def with_choices(positions: Positions, dice: Ints, players: Sequence[Player], whose: Ints) -> Positions:
    """Each roll played by `players[whose[roll]]`."""
    roll, after = every_move(positions, dice)
    counts = np.bincount(roll)
    parts, picked = [after], counts.cumsum() - counts
    for number, choose in enumerate(players):
        rows = np.flatnonzero((counts > 1) & (whose == number))
        if len(rows):
            picked[rows] = sum(map(len, parts)) + np.arange(len(rows))
            parts.append(choose(positions.take(rows), dice[rows]))
    return Positions.joined(parts).take(picked)


def rolls(
    size: Size, players: Sequence[Player], games: int, seed: int, same_dice: bool = False
) -> Iterator[Rolls]:
    """Play `games` games. In game `g`, `players[0]` has seat `g % seats`.

    Each seat of each game has dice of its own. With `same_dice`, every `seats` games in a row share theirs.
    """
    sharing = size.seats if same_dice else 1
    for first in range(0, games, _SIDE_BY_SIDE):
        rng = np.random.default_rng([_DICE_STREAM, seed, first])
        going = np.arange(first, min(first + _SIDE_BY_SIDE, games))
        before = Positions.of([opening(size.rules, size.seats, size.tokens)]).take(np.zeros_like(going))
        all_dice = rng.integers(1, 7, (len(going), size.seats, _ROLLS_A_SEAT, size.rules.dice), np.int8)
        rolled = np.zeros((len(going), size.seats), int)
        while len(going):
            roller = going - first, before.turn
            dice = all_dice[roller[0] // sharing, before.turn, rolled[roller] % _ROLLS_A_SEAT].astype(int)
            rolled[roller] += 1
            after = with_choices(before, dice, players, (before.turn - going) % size.seats)
            yield Rolls(going, before, dice, after)
            rows = np.flatnonzero(~after.won)
            going, before = going[rows], after.take(rows)


def line_up(size: Size, one: Player, others: Player) -> list[Player]:
    """`one` also plays a partner's seat, and `others` plays the rest."""
    return [one, others] * 2 if size.rules.teams else [one, *[others] * (size.seats - 1)]


def wins(size: Size, one: Player, others: Player, games: int, seed: int) -> int:
    """How many of the games `one` wins."""
    won = 0
    for roll in rolls(size, line_up(size, one, others), games, seed):
        places = roll.after.places[np.arange(len(roll.games)), roll.games % size.seats]
        won += int((roll.after.won & (places == 1)).sum())
    return won
