"""Many games side by side, between any of the computers, the reference player and a random mover."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.computers import levels, master
from games.computers.master.files import shipped
from games.computers.master.positions import PASS, Ints, Positions, choices, play
from games.computers.master.search import DEPTH, SEARCHES, Evaluator, Search, deepen, rate_moves
from games.engine.board import CORNERS
from games.engine.house import PRESETS, house_rules, usual_tokens
from games.engine.record import Record, RecordStep
from games.engine.rules import Rules
from games.engine.state import State, opening
from training.evaluation import reference_player

# Given real choices only: positions and their dice. Returns the token for each.
Player = Callable[[Positions, Ints], Ints]

_SIDE_BY_SIDE = 1200
_SEARCHED_AT_ONCE = 100
# More than any seat has needed. Its dice would then repeat.
_ROLLS_A_SEAT = 2000
# Keeps these dice apart from those of training, whatever the seeds.
_DICE_STREAM = 0xD1CE

# The fast copy of the rules plays only these presets, and on four arms. `engine_games` plays any.
MASTERS_PRESETS = [preset for preset in PRESETS if master.knows(house_rules(preset, seats=4))]


@dataclass(frozen=True, slots=True)
class Size:
    rules: Rules
    seats: int
    tokens: int


@dataclass(frozen=True, slots=True)
class Rolls:
    """One roll in each of the games that are still going."""

    games: Ints
    before: Positions
    dice: Ints
    moved: Ints
    after: Positions


def sizes(preset: str) -> list[Size]:
    """With two seats, where the preset allows it, and with four."""
    counts = [4] if PRESETS[preset].get("teams") else [2, 4]
    return [Size(house_rules(preset, seats=seats), seats, usual_tokens(preset)) for seats in counts]


def states(positions: Positions) -> Iterator[State]:
    """The inverse of `Positions.of`."""
    at, seats = positions, range(positions.tokens.shape[1])
    takes_back, for_places = at.rules.third_six == "takes-back", at.rules.plays_for_places(len(seats))
    columns = (at.tokens, at.turn, at.sixes, at.turn_start, at.captured, at.captured_before, at.places)
    for tokens, turn, sixes, start, captured, before, places in zip(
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
        )


def searching(evaluator: Evaluator, depth: int = DEPTH, search: Search = SEARCHES[1]) -> Player:
    def choose(positions: Positions, dice: Ints) -> Ints:
        tokens = []
        for rows in np.array_split(np.arange(len(dice)), math.ceil(len(dice) / _SEARCHED_AT_ONCE)):
            moves = deepen(evaluator, rate_moves(evaluator, positions.take(rows), dice[rows], depth), search)
            tokens.append(moves.token[moves.best])
        return np.concatenate(tokens)

    return choose


def reference(positions: Positions, dice: Ints) -> Ints:
    corners = CORNERS[positions.tokens.shape[1]]
    columns = (positions.tokens, positions.turn, dice, choices(positions, dice))
    return np.array(
        [
            reference_player.choose(tokens, corners, turn, die, [t for t, ok in enumerate(legal) if ok])
            for tokens, turn, die, legal in zip(*(column.tolist() for column in columns), strict=True)
        ]
    )


def player(name: str, size: Size) -> Player:
    """A level, "reference" or "random". The master is the shipped search, given many positions at once."""
    if name == "reference":
        return reference
    if name == "random":
        rng = np.random.default_rng(0)
        return lambda at, dice: (choices(at, dice) * (1 + rng.random((len(at), size.tokens)))).argmax(1)
    if name == "master":
        network = shipped(master.VERSION, size.rules, size.seats, size.tokens)
        return searching(network, search=SEARCHES[master.VERSION])
    return lambda at, dice: np.array(
        [levels.choose(name, state, die) for state, die in zip(states(at), dice.tolist(), strict=True)]
    )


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
        all_dice = rng.integers(1, 7, (len(going), size.seats, _ROLLS_A_SEAT), np.int8)
        rolled = np.zeros((len(going), size.seats), int)
        while len(going):
            roller = going - first, before.turn
            dice = all_dice[roller[0] // sharing, before.turn, rolled[roller] % _ROLLS_A_SEAT].astype(int)
            rolled[roller] += 1
            legal = choices(before, dice)
            options = legal.sum(1)
            moved = np.where(options > 0, legal.argmax(1), PASS)
            for offset, choose in enumerate(players):
                rows = np.flatnonzero((options > 1) & ((before.turn - going) % size.seats == offset))
                if len(rows):
                    moved[rows] = choose(before.take(rows), dice[rows])
            after = play(before, dice, moved)
            yield Rolls(going, before, dice, moved, after)
            rows = np.flatnonzero(~after.won)
            going, before = going[rows], after.take(rows)


def line_up(size: Size, one: Player, others: Player) -> list[Player]:
    """`one` also plays a partner's seat, and `others` plays the rest."""
    return [one, others] * 2 if size.rules.teams else [one, *[others] * (size.seats - 1)]


def wins(size: Size, one: Player, others: Player, games: int, seed: int) -> int:
    """How many of the games `one` wins."""
    return sum(
        int(
            (
                roll.after.won & (roll.after.places[np.arange(len(roll.games)), roll.games % size.seats] == 1)
            ).sum()
        )
        for roll in rolls(size, line_up(size, one, others), games, seed)
    )


def records(size: Size, players: Sequence[Player], games: int, seed: int) -> list[Record]:
    steps: list[list[RecordStep]] = [[] for _ in range(games)]
    for roll in rolls(size, players, games, seed):
        columns = (roll.games, roll.before.turn, roll.dice, roll.moved)
        for game, seat, die, token in zip(*(column.tolist() for column in columns), strict=True):
            steps[game].append(RecordStep(seat, die, None if token == PASS else token))
    colours = tuple(map(str, range(size.seats)))
    return [Record(size.rules, colours, size.tokens, tuple(game), game[-1].seat, "home") for game in steps]
