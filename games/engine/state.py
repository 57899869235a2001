"""A position, and its text form."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.board import START, YARD, Board
from games.engine.rules import Rules

# tokens[seat][token] is that token's progress.
Tokens = tuple[tuple[int, ...], ...]
Dice = tuple[int, ...]
Bonus = Literal["capture", "home"]

_BONUS_LETTERS: dict[str, Bonus] = {"c": "capture", "h": "home"}


class Roll(NamedTuple):
    """A roll that is being settled. `dice` are all that are known of it, and `left` those still to settle.

    Both are in the order rolled. `moved` and `bonus` say what the others have done, and have earned.
    """

    dice: Dice
    left: Dice
    moved: bool = False
    bonus: Bonus | None = None


@dataclass(frozen=True, slots=True)
class State:
    """Seat `turn` is to roll, or to settle `roll`. Once the game is over, it is the last to roll.

    `sixes` counts the rolls of 6s in a row before this one. `try_number` is this roll's number in the turn,
    from 1, and stops at the rules' `tries`.

    `captured` holds the seats that have captured, if the rules remember that. `finish_order` holds those
    that have finished, in a game for places.

    `turn_start` and `captured_before` are what a third 6 would restore: `tokens` and `captured` before the
    first 6. They are set only under rules whose third 6 takes back, and only while 6s are being counted.
    """

    rules: Rules
    tokens: Tokens
    turn: int = 0
    sixes: int = 0
    turn_start: Tokens | None = None
    captured: frozenset[int] = frozenset()
    captured_before: frozenset[int] = frozenset()
    finish_order: tuple[int, ...] = ()
    try_number: int = 1
    roll: Roll | None = None

    def __hash__(self) -> int:
        # Each step looks its position up in a cache, and the rules take longest to hash.
        return hash((self.tokens, self.turn, self.roll))

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def dice_left(self) -> Dice:
        return self.roll.left if self.roll else ()

    @property
    def corners(self) -> tuple[int, ...]:
        return self.rules.board.corners[len(self.tokens)]

    @property
    def goal(self) -> int:
        """How many tokens a seat must bring home."""
        return self.rules.goal or len(self.tokens[0])

    @property
    def moving(self) -> int:
        """The seat whose tokens move: the one in turn, or its partner once it has finished."""
        return (self.turn + 2) % 4 if self.rules.teams and self.has_finished(self.turn) else self.turn

    @property
    def winner(self) -> int | None:
        """None until the game is over. Of a team, the seat whose roll ended the game."""
        if self.rules.plays_for_places(len(self.tokens)):
            return self.finish_order[0] if len(self.finish_order) == len(self.tokens) - 1 else None
        return self.turn if self.has_finished(self.turn) and self.has_finished(self.moving) else None

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def places(self) -> tuple[int | None, ...]:
        """Each seat's place so far, from 1, or None."""
        seats, winner = range(len(self.tokens)), self.winner
        if self.finish_order:
            taken = {seat: place for place, seat in enumerate(self.finish_order, 1)}
            return tuple(taken.get(seat, None if winner is None else len(seats)) for seat in seats)
        if winner is None:
            return (None,) * len(seats)
        second = 2 if len(seats) == 2 or self.rules.teams else None
        return tuple(second if self.are_rivals(seat, winner) else 1 for seat in seats)

    def partner(self, seat: int) -> int | None:
        return (seat + 2) % 4 if self.rules.teams else None

    def are_rivals(self, seat: int, other: int) -> bool:
        return other != seat and other != self.partner(seat)

    def rivals(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in range(len(self.tokens)) if self.are_rivals(seat, other))

    def has_finished(self, seat: int) -> bool:
        return self.tokens[seat].count(self.rules.board.home) >= self.goal

    def column_is_open(self, seat: int) -> bool:
        return not self.rules.capture_first or seat in self.captured or self.partner(seat) in self.captured

    def has_token_out(self, seat: int) -> bool:
        """Whether one is on the track or in its home column."""
        return not set(self.tokens[seat]) <= {YARD, self.board.home}

    def with_roll(self, roll: Roll | None) -> "State":
        """It checks nothing: `turns.roll` does."""
        return State(
            self.rules,
            self.tokens,
            self.turn,
            self.sixes,
            self.turn_start,
            self.captured,
            self.captured_before,
            self.finish_order,
            self.try_number,
            roll,
        )


def opening(rules: Rules, seats: int, tokens: int) -> State:
    """The position before the first roll. Raises ValueError for a size that the rules do not offer."""
    if seats not in rules.seat_counts or tokens not in rules.token_counts:
        raise ValueError(f"The {rules.name} rules have no game of {seats} seats with {tokens} tokens each.")
    return State(
        rules, (tuple(START if token < rules.head_start else YARD for token in range(tokens)),) * seats
    )


def to_text(state: State) -> str:
    """Tokens by seat, the turn and the 6s: `4,-1/28,9 0 0`. At most 200 characters.

    Then, where they are set: `turn_start`; a letter and seats for each of `captured` (`c02`),
    `captured_before` (`b2`) and `finish_order` (`f31`); the try (`t2`); the roll (`r63`) and its dice that
    are left (`d3`); and `m` if it has moved a token, or `mc` or `mh` if that earned a bonus.
    """
    words = [_tokens_to_text(state.tokens), str(state.turn), str(state.sixes)]
    if state.turn_start:
        words.append(_tokens_to_text(state.turn_start))
    lists = {"c": sorted(state.captured), "b": sorted(state.captured_before), "f": state.finish_order}
    if state.try_number > 1:
        lists["t"] = [state.try_number]
    if roll := state.roll:
        lists |= {"r": roll.dice, "d": roll.left}
    words += [letter + "".join(map(str, numbers)) for letter, numbers in lists.items() if numbers]
    if roll and roll.moved:
        words.append("m" + (roll.bonus or "")[:1])
    return " ".join(words)


def from_text(rules: Rules, text: str) -> State:
    """The inverse of `to_text`. It trusts its input: `validation.read_position` does not."""
    tokens, turn, sixes, *rest = text.split()
    turn_start = _tokens_from_text(rest.pop(0)) if rest and not rest[0][0].isalpha() else None
    parts = {word[0]: word[1:] for word in rest}
    return State(
        rules,
        _tokens_from_text(tokens),
        int(turn),
        int(sixes),
        turn_start,
        captured=frozenset(map(int, parts.get("c", ""))),
        captured_before=frozenset(map(int, parts.get("b", ""))),
        finish_order=tuple(map(int, parts.get("f", ""))),
        try_number=int(parts.get("t", 1)),
        roll=_roll_from_text(parts) if "r" in parts else None,
    )


def _roll_from_text(parts: dict[str, str]) -> Roll:
    dice, left = (tuple(map(int, parts[letter])) for letter in "rd")
    return Roll(dice, left, "m" in parts, _BONUS_LETTERS.get(parts.get("m", "")))


def _tokens_to_text(tokens: Tokens) -> str:
    return "/".join(",".join(map(str, seat)) for seat in tokens)


def _tokens_from_text(text: str) -> Tokens:
    return tuple(tuple(map(int, seat.split(","))) for seat in text.split("/"))
