"""A streak is consecutive days played to the end in time, won or lost."""

import datetime as dt
from dataclasses import dataclass

from django.utils import timezone

from daily.models import ONE_DAY, PLAYED_OUT, Attempt, close_of
from daily.services import days


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int = 0
    best: int = 0


def of(user_id: int | None) -> Streaks:
    """A day that can still be played to the end neither adds to the current streak nor breaks it."""
    if user_id is None:
        return Streaks()
    outcomes = dict(Attempt.objects.filter(user=user_id).values_list("day_id", "outcome"))
    runs: dict[dt.date, int] = {}
    for date in sorted(date for date, outcome in outcomes.items() if outcome in PLAYED_OUT):
        runs[date] = runs.get(date - ONE_DAY, 0) + 1
    date = days.today()
    if not outcomes.get(date):
        date -= ONE_DAY
        if outcomes.get(date) == "" and timezone.now() < close_of(date):
            date -= ONE_DAY
    return Streaks(runs.get(date, 0), max(runs.values(), default=0))
