"""The ranking rules, as whole numbers where lower is better and equal results are equal."""

from collections.abc import Iterable

from daily.models import ONE_DAY, PLAYED_OUT, AttemptResult

# A winner's score is their rolls, a loser's is LOST plus their distance left, and all others share GAVE_UP.
LOST = 1_000_000
GAVE_UP = 2_000_000

# With fewer real choices than this, accuracy says more about the dice than about the player.
FEWEST_CHOICES = 10
# A skill score is the tenths of a point by which an accuracy falls short of 100.
NO_SKILL = 1000
WEEK_DAYS = 7
REST_OF_WEEK = (WEEK_DAYS - 1) * ONE_DAY
BEST_DAYS = 5


def result(outcome: str, rolls: int, distance: int) -> int:
    if outcome == AttemptResult.WON:
        return rolls
    return LOST + distance if outcome == AttemptResult.LOST else GAVE_UP


def skill(outcome: str, accuracy: float | None, choices: int) -> int | None:
    """None for a game that the skill boards do not rank."""
    if outcome not in PLAYED_OUT or accuracy is None or choices < FEWEST_CHOICES:
        return None
    return NO_SKILL - round(accuracy * 10)


def week(skills: Iterable[int]) -> int:
    """The mean of the best five days. A missed day counts as 0, so skipping a bad one gains nothing."""
    return round(sum(sorted([*skills, *[NO_SKILL] * BEST_DAYS])[:BEST_DAYS]) / BEST_DAYS)


def accuracy_of(skill_score: int) -> float:
    return (NO_SKILL - skill_score) / 10
