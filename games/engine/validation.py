"""Checking a position that someone brings: is it well formed, and can a game be in it?"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from games.engine.board import YARD
from games.engine.rules import Rules
from games.engine.state import Roll, State, Tokens, from_text
from games.engine.turns import next_steps, play, roll

_TOKENS = r"-?\d{1,3}(?:[,/]-?\d{1,3})*"
_ROLL = r"r[1-6]{1,9} d[1-6]{1,9}(?: m[ch]?)?"
_TEXT = re.compile(
    rf"{_TOKENS} \d \d(?: {_TOKENS})?(?: c\d+)?(?: b\d+)?(?: f\d+)?(?: t\d)?(?: {_ROLL})?", re.ASCII
)

# Each reason's sentence. `where` is `tokens` or `turn_start`.
MALFORMED = {
    "not_a_position": "A position is written like this: 4,-1/28,9 0 0.",
    "progress": "Each progress in {where} must be a whole number from -1 to {highest}.",
    "seat_count": "{where} must have {counts} seats under the {rules} rules.",
    "token_count": "Every seat in {where} must have the same number of tokens: {counts}.",
    "turn": "turn must be a seat, from 0 to {highest}.",
    "sixes": "sixes must be from 0 to {highest}.",
    "captured": "captured names a seat that the game does not have, or the rules do not remember captures.",
    "try": "The try must be from 1 to {highest}.",
    "rolled": "The position must be before a roll, with no die left to play.",
    "roll": "The dice that are left, and any bonus, cannot come from that roll under these rules.",
}
IMPOSSIBLE = {
    "already_won": "In {where}, seat {seat} has already won.",
    "shared_square": "In {where}, seats {other} and {seat} share square {square}, which is not safe.",
    "column_shut": "In {where}, seat {seat} has a token in its home column, but has not captured.",
    "finished_seat": "In {where}, seat {seat} has finished: it must have {goal} home, the rest in its yard.",
    "finish_order": "The order of finishing does not match the seats that have finished.",
    "finished_in_turn": "Seat {seat} has taken its place, so it cannot be in turn.",
    "turn_start": "With sixes at {sixes}, tokens cannot follow from turn_start.",
}


class BadPosition(ValueError):
    """`reason` is a key of MALFORMED or IMPOSSIBLE, and `details` are the values in its sentence."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__((MALFORMED | IMPOSSIBLE)[reason].format(**details))
        self.reason, self.details = reason, details


class ImpossiblePosition(BadPosition):
    """The position is well formed, but no game can be in it."""


def read_position(
    rules: Rules, text: str, *, may_be_over: bool = False, may_be_rolled: bool = False
) -> State:
    """`from_text` for text that anyone may have written. Raises BadPosition."""
    text = re.sub(r" ?([,/]) ?", r"\1", " ".join(text.lower().split()))
    if not _TEXT.fullmatch(text):
        raise BadPosition("not_a_position")
    state = from_text(rules, text)
    check_position(state, may_be_over=may_be_over, may_be_rolled=may_be_rolled)
    return state


def check_position(state: State, *, may_be_over: bool = False, may_be_rolled: bool = False) -> None:
    """Raises BadPosition. Unless `may_be_over` or `may_be_rolled`, the game must be waiting for a roll."""
    check_tokens(state.rules, state.tokens)
    seats = set(range(len(state.tokens)))
    if state.turn not in seats:
        raise BadPosition("turn", highest=len(seats) - 1)
    if not 0 <= state.sixes <= (most := 0 if state.rules.third_six == "plays" else 2):
        raise BadPosition("sixes", highest=most)
    if not state.captured | state.captured_before <= (seats if state.rules.remembers_captures else set()):
        raise BadPosition("captured")
    if not 1 <= state.try_number <= state.rules.tries:
        raise BadPosition("try", highest=state.rules.tries)
    if state.roll and not may_be_rolled:
        raise BadPosition("rolled")
    if state.roll and not _can_occur(state.rules, state.roll):
        raise BadPosition("roll")
    _check_finishing(state, "tokens", may_be_over and not state.roll)
    _check_board(state, "tokens")
    if state.turn_start or state.captured_before:
        _check_turn_start(state)


def check_tokens(rules: Rules, tokens: Tokens, where: str = "tokens") -> None:
    """Check only the numbers of seats and tokens, and each progress. Raises BadPosition."""
    highest = rules.board.before_start if rules.capture_first else rules.board.home
    if not all(type(progress) is int and YARD <= progress <= highest for row in tokens for progress in row):
        raise BadPosition("progress", where=where, highest=highest)
    if len(tokens) not in rules.seat_counts:
        raise BadPosition("seat_count", where=where, counts=_either(rules.seat_counts), rules=rules.kind)
    if len(tokens[0]) not in rules.token_counts or len(set(map(len, tokens))) > 1:
        raise BadPosition("token_count", where=where, counts=_either(rules.token_counts))


def _either(counts: Collection[int]) -> str:
    return " or ".join(map(str, counts))


def _can_occur(rules: Rules, rolled: Roll) -> bool:
    dice, left, moved, bonus = rolled
    if len(left) == rules.dice:
        return rolled == Roll(left, left)
    bonuses = {None: True, "capture": moved and rules.capture_bonus, "home": moved and rules.home_bonus}
    return 0 < len(left) <= len(dice) <= rules.dice and Counter(left) <= Counter(dice) and bonuses[bonus]


def _check_finishing(state: State, where: str, may_be_over: bool) -> None:
    finished = [seat for seat in range(len(state.tokens)) if state.has_finished(seat)]
    for_places = state.rules.plays_for_places(len(state.tokens))
    if sorted(state.finish_order) != (finished if for_places else []):
        raise ImpossiblePosition("finish_order")
    for seat in finished:
        if may_be_over and state.is_over and (for_places or not state.are_rivals(seat, state.turn)):
            continue
        if (winner := replace(state, turn=seat).winner) is not None:
            raise ImpossiblePosition("already_won", where=where, seat=winner)
        if state.tokens[seat].count(state.board.home) > state.goal or state.has_token_out(seat):
            raise ImpossiblePosition("finished_seat", where=where, seat=seat, goal=state.goal)
    if state.turn in state.finish_order and not state.is_over:
        raise ImpossiblePosition("finished_in_turn", seat=state.turn)


def _check_board(state: State, where: str) -> None:
    board, safe = state.board, state.rules.safe_squares
    holders: dict[int | None, int] = {}
    for seat, (corner, own) in enumerate(zip(state.corners, state.tokens, strict=True)):
        if not state.column_is_open(seat) and any(map(board.has_turned_in, own)):
            raise ImpossiblePosition("column_shut", where=where, seat=seat)
        # A rival may land on a safe stack, and the two go on sharing the square after it splits.
        if state.rules.stacks != "safe":
            for at in (board.square(corner, spot) for spot in own if board.is_exposed(spot, safe)):
                if state.are_rivals(other := holders.setdefault(at, seat), seat):
                    raise ImpossiblePosition("shared_square", where=where, other=other, seat=seat, square=at)


def _check_turn_start(state: State) -> None:
    if (
        not state.turn_start
        or state.rules.third_six != "takes-back"
        or state.captured_before - state.captured
    ):
        raise ImpossiblePosition("turn_start", sixes=state.sixes)
    check_tokens(state.rules, state.turn_start, "turn_start")
    start = State(
        state.rules,
        state.turn_start,
        state.turn,
        captured=state.captured_before,
        finish_order=state.finish_order,
    )
    if len(start.tokens) != len(state.tokens):
        raise ImpossiblePosition("turn_start", sixes=state.sixes)
    _check_finishing(start, "turn_start", may_be_over=False)
    _check_board(start, "turn_start")
    sixes = (6,) * state.rules.dice
    of_this_roll = len(sixes) - len(state.dice_left) if state.roll and state.roll.dice == sixes else 0
    reached = {start}
    for _ in range(state.sixes * len(sixes) + of_this_roll):
        rolled = [before if before.roll else roll(before, sixes) for before in reached if not before.is_over]
        reached = {play(before, *step).after for before in rolled for step in next_steps(before)}
    # Which of two tokens on one spot moved makes no difference.
    if list(map(sorted, state.tokens)) not in (list(map(sorted, after.tokens)) for after in reached):
        raise ImpossiblePosition("turn_start", sixes=state.sixes)
