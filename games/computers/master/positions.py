"""Many positions as arrays, for the master's search and for its training. `fast_rules` plays on from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from games.engine.rules import Rules
from games.engine.state import State

Ints = NDArray[np.integer]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating]


@dataclass(frozen=True, slots=True)
class Positions:
    """States between two rolls, of one size and under one set of rules, with `tokens[position, seat, token]`.

    `tried` counts the turn's earlier rolls. `captured` has a bit for each seat. `turn_start` and
    `captured_before` are what a third 6 would leave, even where it would take nothing back.
    `places[position, seat]` is 0 for none. `won` means game over.
    """

    rules: Rules
    tokens: Ints
    turn: Ints
    sixes: Ints
    tried: Ints
    turn_start: Ints
    captured: Ints
    captured_before: Ints
    places: Ints
    won: Flags

    @classmethod
    def of(cls, states: Sequence[State]) -> "Positions":
        """A state's roll is left out, so none of it may have been played."""
        return cls(
            states[0].rules,
            np.array([state.tokens for state in states], np.int8),
            np.array([state.turn for state in states]),
            np.array([state.sixes for state in states]),
            np.array([state.try_number - 1 for state in states], np.int8),
            np.array([state.turn_start or state.tokens for state in states], np.int8),
            np.array([bits(state.captured) for state in states]),
            np.array(
                [bits(state.captured_before if state.turn_start else state.captured) for state in states]
            ),
            np.array([[place or 0 for place in state.places] for state in states], np.int8),
            np.array([state.is_over for state in states]),
        )

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        return cls(
            parts[0].rules, *(np.concatenate([getattr(part, name) for part in parts]) for name in _ARRAYS)
        )

    def __len__(self) -> int:
        return len(self.turn)

    def take(self, rows: Ints) -> "Positions":
        return Positions(self.rules, *(getattr(self, name).take(rows, 0) for name in _ARRAYS))

    def tokens_of(self, seat: Ints) -> Ints:
        """[position, token], for one seat in each position."""
        _, seats, tokens = self.tokens.shape
        return self.tokens.reshape(-1, tokens).take(np.arange(len(self)) * seats + seat, 0)

    @property
    def moving(self) -> Ints:
        if not self.rules.teams:
            return self.turn
        return (self.turn + 2 * has_finished(self.rules, self.tokens_of(self.turn))) % 4

    @property
    def has_token_out(self) -> Flags:
        """Whether the moving seat has one on the track or in its column."""
        own = self.tokens_of(self.moving).T
        return np.logical_or.reduce((own >= 0) & (own != self.rules.board.home))

    @property
    def shut_columns(self) -> Flags:
        """[position, seat], under `capture_first`."""
        return (self.captured[:, None] & side(self.rules, np.arange(self.tokens.shape[1]))) == 0


_ARRAYS = [field.name for field in fields(Positions)][1:]


def has_finished(rules: Rules, tokens: Ints) -> Flags:
    """`tokens[position, token]` are those of one seat."""
    return (tokens == rules.board.home).sum(1) >= (rules.goal or tokens.shape[1])


def side(rules: Rules, seat: Ints) -> Ints:
    """The bits of a seat and its partner."""
    return 0b101 << (seat % 2) if rules.teams else 1 << seat


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))
