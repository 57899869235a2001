"""A game as a list of settled dice, and its replay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from games.engine.house import is_extended, to_recorded_options
from games.engine.rules import FACES, HOUSE, Rules
from games.engine.state import Dice, Roll, State, opening, to_text
from games.engine.turns import IllegalMove, Outcome, play

FORMAT = 1
HOUSE_FORMAT = 2
# Either of those, with `start`.
POSITION_FORMAT = 3
# A house game that `is_extended`, with or without `start`.
EXTENDED_FORMAT = 4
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
    `start` is the position before the first roll, in a game that did not begin at the beginning.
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


def steps_by_roll(record: Record) -> Iterator[tuple[RecordStep, ...]]:
    """A roll has fewer steps than dice if its seat finished, or the game stopped, before the last."""
    for _seat, steps in groupby(record.steps, lambda step: step.seat):
        while of_one_roll := tuple(islice(steps, record.rules.dice)):
            yield of_one_roll


def replay(record: Record, rolls: Iterable[Dice] | None = None) -> Iterator[Outcome]:
    """Play each step in turn. Raises BadRecord at the first that breaks the rules.

    `rolls` gives the dice of each roll. Without it, a roll is taken to be its steps' dice, in their order.
    A record that stops between two dice then ends as if the roll were over.
    """
    state, number = record.opening, 0
    known = None if rolls is None else iter(rolls)
    for steps in steps_by_roll(record):
        dice = _dice_shown(record.rules, steps) if known is None else next(known)
        state = state.with_roll(Roll(dice, dice))
        for step in steps:
            try:
                if step.die not in FACES:
                    raise IllegalMove(f"a die has no {step.die}")
                if state.winner is None and step.seat != state.turn:
                    raise IllegalMove(f"it is seat {state.turn}'s turn, not seat {step.seat}'s")
                outcome = play(state, step.die, step.token)
            except IllegalMove as error:
                raise BadRecord(f"steps[{number}] breaks the rules: {error}.") from None
            yield outcome
            state, number = outcome.after, number + 1
        may_lose_a_die = state.is_over or step.seat in state.finish_order
        if len(steps) < record.rules.dice and number < len(record.steps) and not may_lose_a_die:
            raise BadRecord(f"steps[{number}] breaks the rules: seat {step.seat} has a die left.")


def _dice_shown(rules: Rules, steps: tuple[RecordStep, ...]) -> Dice:
    dice = tuple(step.die for step in steps)
    # A pass with no step after it is legal if it is legal in a double, which a third 6 needs.
    return (dice * rules.dice)[: rules.dice] if steps[0].token is None else dice


def final_places(state: State, winner: int | None) -> tuple[int | None, ...]:
    """Each seat's place in a game that stopped at `state`. If one of two seats gave up, it is second."""
    if winner is not None and len(state.tokens) == 2:
        return (1, 2) if winner == 0 else (2, 1)
    return state.places


def format_for(rules: Rules, has_start: bool) -> int:
    if is_extended(rules):
        return EXTENDED_FORMAT
    return POSITION_FORMAT if has_start else HOUSE_FORMAT if rules.kind == HOUSE else FORMAT


def to_json(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": format_for(record.rules, has_start=record.start is not None),
        "rules": record.rules.kind,
        "colours": list(record.colours),
        "tokens": record.tokens,
        "steps": [{"seat": step.seat, "die": step.die, "token": step.token} for step in record.steps],
        "winner": record.winner,
        "ending": record.ending,
        "dice": {"commitment": record.commitment, "seed": record.seed} if record.commitment else None,
    }
    if record.rules.kind == HOUSE:
        data["house"] = to_recorded_options(record.rules, record.tokens)
        data["places"] = list(record.places or final_places(last_position(record), record.winner))
        # Only rules that a program has put together itself differ from classic and keep one sequence.
        if data["dice"] and not record.rules.dice_per_seat:
            data["dice"]["per_seat"] = False
    if record.start:
        data["start"] = to_text(record.start)
    return data


def last_position(record: Record) -> State:
    return [record.opening, *(outcome.after for outcome in replay(record))][-1]
