"""A game's review: chances, mistakes, and what dice and choices gave. All are the master's estimates."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from games.computers import levels, master
from games.computers.reasons import reason
from games.engine.plans import Plan, by_roll, plans
from games.engine.record import Record, replay
from games.engine.state import Dice
from games.engine.turns import Move

if TYPE_CHECKING:
    from games.computers.master.grading import Grade

Cause = Literal["dice", "choices"]

WEIGHTS_VERSION = master.VERSION

# Accuracy halves each time that the mean loss grows by this much.
HALVING_LOSS = 0.01

_DIGITS = 6


def accuracy(mean_loss: float) -> float:
    """0 to 100, from the mean chance given up for each real choice."""
    return round(100 * 0.5 ** (mean_loss / HALVING_LOSS), 1)


def larger_cause(by_dice: float, by_choices: float) -> Cause:
    return "choices" if abs(by_choices) > abs(by_dice) else "dice"


def review(
    record: Record,
    ungraded: Collection[int] = (),
    weights: int = WEIGHTS_VERSION,
    dice: Sequence[Dice] | None = None,
) -> dict[str, Any]:
    """The review, ready for JSON. Steps numbered in `ungraded` count for neither accuracy nor mistakes.

    A roll is one mistake at most, and a loss up to `error` is none. Where the move played was the best,
    `best` is the very token played, even if another shared its spot. `dice` has each roll: without it, a roll
    of which one die was never played is not graded.
    Raises ValueError for an unknown version of the weights, and BadRecord for an illegal step.
    """
    from games.computers.master import grading  # NumPy loads on first use.

    start = _rounded(grading.chances_before_roll(record.opening, weights))
    rolls = by_roll(replay(record, dice))
    by_rolls = list(grading.grade(rolls, weights))
    grades = [grade for each in by_rolls for grade in each]
    steps = [_step(grade) for grade in grades]
    whole = [roll[0] for roll in rolls if len(roll[0].dice) == record.rules.dice]
    luck = list(zip(whole, grading.luck(whole, weights), strict=True))
    end = steps[-1]["chances"] if steps else start
    costly = [number for number, step in enumerate(steps) if step["loss"]]
    seats = []
    for seat in range(len(start)):
        own = [number for number, grade in enumerate(grades) if grade.played[0].seat == seat]
        by_choices = math.fsum(grades[at].chances[seat] - grades[at].best_chances[seat] for at in costly)
        account = {
            "luck": math.fsum(given for step, given in luck if step.seat == seat),
            "start": start[seat],
            "lost": math.fsum(steps[number]["loss"] or 0 for number in own),
            "by_choices": by_choices,
            # A chance changes at a roll or at a choice, so whatever the choices did not give, the dice did.
            "by_dice": end[seat] - start[seat] - by_choices,
        }
        marks = _skill([by_rolls[roll][part] for roll, part in _real_choices(rolls, seat, ungraded)])
        seats.append(marks | {name: round(value, _DIGITS) for name, value in account.items()})
    winner = record.winner
    if winner is None:
        winner = max(range(len(seats)), key=lambda seat: end[seat] - start[seat])
    return {
        "start": start,
        "steps": steps,
        "seats": seats,
        "verdict": larger_cause(seats[winner]["by_dice"], seats[winner]["by_choices"]),
        "mistakes": list(_mistakes(by_rolls, ungraded)),
        "error": levels.master_error(record.opening, weights),
    }


def skill(
    record: Record, seat: int, ungraded: Collection[int], weights: int, dice: Sequence[Dice] | None = None
) -> dict[str, Any]:
    """`accuracy`, `choices`, `agreed` and `mean_loss` as in `review`, with no other step searched."""
    from games.computers.master import grading

    rolls = by_roll(replay(record, dice))
    chosen = _real_choices(rolls, seat, ungraded)
    graded = grading.grade([rolls[roll] for roll, _ in chosen], weights)
    return _skill([grades[part] for grades, (_, part) in zip(graded, chosen, strict=True)])


def _real_choices(rolls: Sequence[Plan], seat: int, ungraded: Collection[int]) -> list[tuple[int, slice]]:
    """The rolls in which the seat itself made a real choice, and which of their steps it played."""
    from games.computers.master.grading import is_choice

    found, number = [], 0
    for roll, steps in enumerate(rolls):
        own = [at for at, step in enumerate(steps) if step.seat == seat and number + at not in ungraded]
        number += len(steps)
        if any(is_choice(steps[at]) for at in own):
            found.append((roll, slice(own[0], own[-1] + 1)))
    return found


def _skill(choices: "Sequence[Sequence[Grade]]") -> dict[str, Any]:
    """Each choice has the grades of one roll."""
    lost = math.fsum(grade.loss for grades in choices for grade in grades)
    mean_loss = lost / len(choices) if choices else None
    return {
        "accuracy": None if mean_loss is None else accuracy(mean_loss),
        "choices": len(choices),
        "agreed": sum(all(grade.best in (None, grade.played) for grade in grades) for grades in choices),
        "mean_loss": None if mean_loss is None else round(mean_loss, _DIGITS + 2),
    }


def _step(grade: "Grade") -> dict[str, Any]:
    best = grade.best[0] if grade.best else None
    step = {
        "chances": _rounded(grade.chances),
        "best": best and best.token,
        "loss": best and round(grade.loss, _DIGITS),
    }
    return step | {"best_die": best and best.die} if grade.played[0].before.rules.dice > 1 else step


def _mistakes(rolls: "Sequence[Sequence[Grade]]", ungraded: Collection[int]) -> Iterator[dict[str, Any]]:
    """Each begins at the roll's first real choice that the seat itself made."""
    first = 0
    for grades in rolls:
        own = {number: grade for number, grade in enumerate(grades, first) if number not in ungraded}
        first += len(grades)
        if any(grade.is_mistake for grade in own.values()):
            start = min(number for number, grade in own.items() if grade.best)
            yield _mistake(start, [grade for number, grade in own.items() if number >= start])


def _mistake(number: int, grades: "Sequence[Grade]") -> dict[str, Any]:
    """With one die, `chances` has the roller's chance after each token's move, or else null.

    With two, `plans` has the moves and the chance of each way to end the roll, and `played` the seat's moves.
    """
    first, *later = grades
    assert first.best
    step, made = first.played[0], tuple(grade.played[0] for grade in grades)
    found = {
        "step": number,
        "seat": step.seat,
        "kind": reason((step, *later[0].played) if later else first.played, first.best).kind,
        "loss": round(math.fsum(grade.loss for grade in grades), _DIGITS),
    }
    if step.before.rules.dice > 1:
        rated = [[_moves(plan), round(first.rated.own(plan), _DIGITS)] for plan in plans(step.before)]
        return found | {"played": _moves(made), "plans": rated}
    chances = [first.options.get(Move(step.die, token)) for token in range(len(step.before.tokens[0]))]
    return found | {"chances": [chance and round(chance, _DIGITS) for chance in chances]}


def _moves(plan: Plan) -> list[list[int | None]]:
    return [[step.die, step.token] for step in plan]


def _rounded(chances: list[float]) -> list[float]:
    return [round(chance, _DIGITS) for chance in chances]
