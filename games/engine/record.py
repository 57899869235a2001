"""A game as a list of settled rolls, and its replay."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from games.engine.rules import Rules
from games.engine.state import State, opening
from games.engine.turns import IllegalMove, Outcome, play

FORMAT = 1
ENDINGS = ("home", "resigned", "forfeit", "void", "expired")


class BadRecord(ValueError):
    """A record is malformed or does not hold. The message names the first fault."""


@dataclass(frozen=True, slots=True)
class RecordStep:
    seat: int
    die: int
    token: int | None


@dataclass(frozen=True, slots=True)
class Record:
    """`commitment` is None where the dice were not the server's, and `seed` (hex) until it is revealed."""

    rules: Rules
    colours: tuple[str, ...]
    tokens: int
    steps: tuple[RecordStep, ...]
    winner: int | None = None
    ending: str | None = None
    commitment: str | None = None
    seed: str | None = None

    @property
    def opening(self) -> State:
        return opening(self.rules, len(self.colours), self.tokens)


def replay(record: Record) -> Iterator[Outcome]:
    """Play each step in turn. Raises BadRecord at the first that breaks the rules."""
    state = record.opening
    for number, step in enumerate(record.steps):
        try:
            if state.winner is None and step.seat != state.turn:
                raise IllegalMove(f"it is seat {state.turn}'s turn, not seat {step.seat}'s")
            outcome = play(state, step.die, step.token)
        except IllegalMove as error:
            raise BadRecord(f"steps[{number}] breaks the rules: {error}.") from None
        yield outcome
        state = outcome.after


def to_json(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "rules": record.rules.name,
        "colours": list(record.colours),
        "tokens": record.tokens,
        "steps": [asdict(step) for step in record.steps],
        "winner": record.winner,
        "ending": record.ending,
        "dice": {"commitment": record.commitment, "seed": record.seed} if record.commitment else None,
    }
