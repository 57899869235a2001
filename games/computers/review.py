"""A game's review: chances, mistakes, and what dice and choices gave. All are the master's estimates."""

import math
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Literal

from games.computers import master
from games.computers.reasons import reason
from games.engine.record import Record, replay
from games.engine.turns import Outcome, choices

if TYPE_CHECKING:
    from games.computers.master.grading import Grade

Cause = Literal["dice", "choices"]

WEIGHTS_VERSION = master.VERSION

# A move is called a mistake only if it gives up more than this.
MISTAKE = 0.01

# Accuracy halves each time that the mean loss grows by this much.
HALVING_LOSS = 0.01

_DIGITS = 6


def accuracy(mean_loss: float) -> float:
    """0 to 100, from the mean chance given up for each real choice."""
    return round(100 * 0.5 ** (mean_loss / HALVING_LOSS), 1)


def larger_cause(by_dice: float, by_choices: float) -> Cause:
    return "choices" if abs(by_choices) > abs(by_dice) else "dice"


def review(record: Record, ungraded: Collection[int] = (), weights: int = WEIGHTS_VERSION) -> dict[str, Any]:
    """The review, ready for JSON. Steps numbered in `ungraded` count for neither accuracy nor mistakes.

    Where the move played was the best, `best` is the very token played, even if another shared its spot.
    Raises ValueError for an unknown version of the weights, UnknownRules, and BadRecord for an illegal step.
    """
    from games.computers.master import grading  # NumPy loads on first use.

    start = _rounded(grading.chances_before_roll(record.opening, weights))
    outcomes = list(replay(record))
    grades = list(grading.grade(outcomes, weights))
    steps: list[dict[str, Any]] = [
        {
            "chances": _rounded(grade.chances),
            "best": grade.best,
            "loss": None if grade.best is None else round(grade.loss, _DIGITS),
        }
        for grade in grades
    ]
    end = steps[-1]["chances"] if steps else start
    costly = [number for number, step in enumerate(steps) if step["loss"]]
    seats = []
    for seat in range(len(start)):
        own = [number for number, outcome in enumerate(outcomes) if outcome.seat == seat]
        by_choices = math.fsum(grades[at].chances[seat] - grades[at].best_chances[seat] for at in costly)
        account = {
            "luck": math.fsum(grades[number].luck for number in own),
            "start": start[seat],
            "lost": math.fsum(steps[number]["loss"] or 0 for number in own),
            "by_choices": by_choices,
            # A chance changes at a roll or at a choice, so whatever the choices did not give, the dice did.
            "by_dice": end[seat] - start[seat] - by_choices,
        }
        marks = _skill([grades[number] for number in _real_choices(outcomes, seat, ungraded)])
        seats.append(marks | {name: round(value, _DIGITS) for name, value in account.items()})
    winner = record.winner
    if winner is None:
        winner = max(range(len(seats)), key=lambda seat: end[seat] - start[seat])
    mistakes = [
        _mistake(number, outcomes[number], grades[number])
        for number in costly
        if steps[number]["loss"] > MISTAKE and number not in ungraded
    ]
    verdict = larger_cause(seats[winner]["by_dice"], seats[winner]["by_choices"])
    return {"start": start, "steps": steps, "seats": seats, "verdict": verdict, "mistakes": mistakes}


def skill(record: Record, seat: int, ungraded: Collection[int], weights: int) -> dict[str, Any]:
    """`accuracy`, `choices`, `agreed` and `mean_loss` as in `review`, with no other step searched."""
    from games.computers.master import grading

    master.check_knows(record.rules)
    outcomes = list(replay(record))
    chosen = [outcomes[number] for number in _real_choices(outcomes, seat, ungraded)]
    return _skill(list(grading.grade(chosen, weights)))


def _real_choices(outcomes: Sequence[Outcome], seat: int, ungraded: Collection[int]) -> list[int]:
    return [
        number
        for number, step in enumerate(outcomes)
        if step.seat == seat and number not in ungraded and len(choices(step.before, step.die)) > 1
    ]


def _skill(grades: "Sequence[Grade]") -> dict[str, Any]:
    mean_loss = math.fsum(grade.loss for grade in grades) / len(grades) if grades else None
    return {
        "accuracy": None if mean_loss is None else accuracy(mean_loss),
        "choices": len(grades),
        "agreed": sum(grade.agreed for grade in grades),
        "mean_loss": None if mean_loss is None else round(mean_loss, _DIGITS + 2),
    }


def _mistake(number: int, outcome: Outcome, grade: "Grade") -> dict[str, Any]:
    """`chances` has the roller's chance after each token's move, or null for a token that could not move."""
    state, die, seat, played = outcome.before, outcome.die, outcome.seat, outcome.token
    assert played is not None
    assert grade.best is not None
    own = state.tokens[state.moving]
    by_spot = {own[token]: chance for token, chance in grade.options.items()}
    return {
        "step": number,
        "seat": seat,
        "kind": reason(state, die, played, grade.best).kind,
        "loss": round(grade.loss, _DIGITS),
        "chances": [round(by_spot[spot], _DIGITS) if spot in by_spot else None for spot in own],
    }


def _rounded(chances: list[float]) -> list[float]:
    return [round(chance, _DIGITS) for chance in chances]
