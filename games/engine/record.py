"""A game as a list of settled rolls, and its replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from games.engine.house import to_options
from games.engine.rules import HOUSE, Rules
from games.engine.state import State, opening, to_text
from games.engine.turns import IllegalMove, Outcome, play

FORMAT = 1
HOUSE_FORMAT = 2
# Either of those, with `start`.
POSITION_FORMAT = 3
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
    """`commitment` is None where the dice were not the server's, and `seed` (hex) until it is revealed.

    `places` is what a house record that was read claims. If it is None, `to_json` works the places out.
    `start` is the position before the first step, in a game that did not begin at the beginning.
    """

    rules: Rules
    colours: tuple[str, ...]
    tokens: int
    steps: tuple[RecordStep, ...]
    winner: int | None = None
    ending: str | None = None
    commitment: str | None = None
    seed: str | None = None
    places: tuple[int | None, ...] | None = None
    start: State | None = None

    @property
    def opening(self) -> State:
        return self.start or opening(self.rules, len(self.colours), self.tokens)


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


def final_places(state: State, winner: int | None) -> tuple[int | None, ...]:
    """Each seat's place in a game that stopped at `state`. If one of two seats gave up, it is second."""
    if winner is not None and len(state.tokens) == 2:
        return (1, 2) if winner == 0 else (2, 1)
    return state.places


def to_json(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": FORMAT,
        "rules": record.rules.kind,
        "colours": list(record.colours),
        "tokens": record.tokens,
        "steps": [{"seat": step.seat, "die": step.die, "token": step.token} for step in record.steps],
        "winner": record.winner,
        "ending": record.ending,
        "dice": {"commitment": record.commitment, "seed": record.seed} if record.commitment else None,
    }
    if record.rules.kind == HOUSE:
        data["format"] = HOUSE_FORMAT
        data["house"] = to_options(record.rules, record.tokens)
        data["places"] = list(record.places or final_places(last_position(record), record.winner))
        # Only rules that a program has put together itself differ from classic and keep one sequence.
        if data["dice"] and not record.rules.dice_per_seat:
            data["dice"]["per_seat"] = False
    if record.start:
        data |= {"format": POSITION_FORMAT, "start": to_text(record.start)}
    return data


def last_position(record: Record) -> State:
    return [record.opening, *(outcome.after for outcome in replay(record))][-1]
