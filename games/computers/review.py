"""A game's review: chances, the cost of each choice, accuracy and luck. All are the master's estimates."""

import math
from collections.abc import Collection
from typing import Any

from games.computers import master
from games.engine.record import Record, replay

WEIGHTS_VERSION = master.VERSION

# A move is called a mistake only if it gives up more than this.
MISTAKE = 0.01

# Accuracy halves each time that the mean loss grows by this much.
HALVING_LOSS = 0.01

_DIGITS = 6


def accuracy(mean_loss: float) -> float:
    """0 to 100, from the mean chance given up for each real choice."""
    return round(100 * 0.5 ** (mean_loss / HALVING_LOSS), 1)


def review(record: Record, ungraded: Collection[int] = (), weights: int = WEIGHTS_VERSION) -> dict[str, Any]:
    """The review, ready for JSON. The steps numbered in `ungraded` do not count for accuracy.

    Where the move played was the best, `best` is the very token played, even if another shared its spot.
    Raises ValueError for an unknown version of the weights, and BadRecord for an illegal step.
    """
    from games.computers.master import grading  # NumPy loads on first use.

    start = grading.chances_before_roll(record.opening, weights)
    grades = list(grading.grade(list(replay(record)), weights))
    skipped = set(ungraded)
    seats = []
    for seat in range(len(record.colours)):
        graded = [
            grade
            for number, (step, grade) in enumerate(zip(record.steps, grades, strict=True))
            if step.seat == seat and grade.best is not None and number not in skipped
        ]
        luck = math.fsum(
            grade.luck for step, grade in zip(record.steps, grades, strict=True) if step.seat == seat
        )
        mean_loss = math.fsum(grade.loss for grade in graded) / len(graded) if graded else None
        seats.append(
            {
                "accuracy": None if mean_loss is None else accuracy(mean_loss),
                "luck": round(luck, _DIGITS),
                "choices": len(graded),
                "agreed": sum(grade.agreed for grade in graded),
                "mean_loss": None if mean_loss is None else round(mean_loss, _DIGITS + 2),
            }
        )
    return {
        "start": _rounded(start),
        "steps": [
            {
                "chances": _rounded(grade.chances),
                "best": grade.best,
                "loss": None if grade.best is None else round(grade.loss, _DIGITS),
            }
            for grade in grades
        ],
        "seats": seats,
    }


def _rounded(chances: list[float]) -> list[float]:
    return [round(chance, _DIGITS) for chance in chances]
