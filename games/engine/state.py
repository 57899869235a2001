"""A position between rolls, and its short text notation."""

from dataclasses import dataclass

from games.engine.board import CORNERS, HOME, YARD
from games.engine.rules import Rules

# tokens[seat][token] is that token's progress.
Tokens = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class State:
    """Seat `turn` is about to roll, having had `sixes` 6s in this turn. A won game stays on its winner.

    `turn_start` holds the tokens as they stood before the turn's first 6. It is set only under rules
    whose third 6 takes the turn back, and only while `sixes` is above 0.
    """

    rules: Rules
    tokens: Tokens
    turn: int = 0
    sixes: int = 0
    turn_start: Tokens | None = None

    @property
    def corners(self) -> tuple[int, ...]:
        return CORNERS[len(self.tokens)]

    @property
    def winner(self) -> int | None:
        return self.turn if min(self.tokens[self.turn]) == HOME else None


def opening(rules: Rules, seats: int, tokens: int) -> State:
    """The position before the first roll. Raises ValueError for a size that the rules do not offer."""
    if seats not in rules.seat_counts or tokens not in rules.token_counts:
        raise ValueError(f"The {rules.name} rules have no game of {seats} seats with {tokens} tokens each.")
    return State(rules, ((YARD,) * tokens,) * seats)


def to_text(state: State) -> str:
    """Tokens by seat, the turn, the 6s, and `turn_start` if any: `4,-1/28,9 0 0`."""
    text = f"{_tokens_to_text(state.tokens)} {state.turn} {state.sixes}"
    return f"{text} {_tokens_to_text(state.turn_start)}" if state.turn_start else text


def from_text(rules: Rules, text: str) -> State:
    """The inverse of `to_text`. It trusts its input."""
    tokens, turn, sixes, *rest = text.split()
    turn_start = _tokens_from_text(rest[0]) if rest else None
    return State(rules, _tokens_from_text(tokens), int(turn), int(sixes), turn_start)


def _tokens_to_text(tokens: Tokens) -> str:
    return "/".join(",".join(map(str, seat)) for seat in tokens)


def _tokens_from_text(text: str) -> Tokens:
    return tuple(tuple(map(int, seat.split(","))) for seat in text.split("/"))
