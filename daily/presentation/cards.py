"""A player's own standing, for the home page, the daily's page and the end screen."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from core.links import link_to
from daily.models import ONE_DAY, Attempt, LeaderboardKind, close_of, start_of
from daily.presentation import plots, sharing
from daily.services import boards, days, streaks

# How long an end screen goes on asking for its accuracy.
ASKING = dt.timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class Result:
    date: dt.date
    number: int
    row: boards.Row
    # The listed players, and the viewer too if they have a rank.
    out_of: int
    spread: list[plots.Group]
    streak: int
    # It reads the game's whole log, so it waits until a template asks.
    share: Callable[[], sharing.Share]
    awaits_accuracy: bool
    has_too_few_choices: bool


@dataclass(frozen=True, slots=True)
class Today:
    date: dt.date
    number: int
    streak: int
    # The viewer's unfinished games: today's, and yesterday's during its last hour.
    playing: str | None
    overtime: str | None
    result: Result | None


@dataclass(frozen=True, slots=True)
class Countdown:
    turns_at: dt.datetime
    seconds: int

    @property
    def text(self) -> str:
        return f"{self.seconds // 3600:02}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}"


def countdown() -> Countdown:
    turns_at = start_of(days.today() + ONE_DAY)
    return Countdown(turns_at, max(0, int((turns_at - timezone.now()).total_seconds())))


def today(request: HttpRequest) -> Today:
    """It publishes nothing, so that the home page never waits for a screening."""
    date = days.today()
    own = {each.day_id: each for each in _own(request, day__in=[date, date - ONE_DAY])}
    playing = {
        day: each.game_id for day, each in own.items() if not each.outcome and timezone.now() < close_of(day)
    }
    result = _result(request, own[date]) if date in own and own[date].outcome else None
    streak = result.streak if result else streaks.of(request.user.pk).current
    return Today(date, days.number_of(date), streak, playing.get(date), playing.get(date - ONE_DAY), result)


def result_of(request: HttpRequest, game_id: str) -> Result | None:
    """None unless the game is a finished attempt of the viewer's own."""
    return next((_result(request, each) for each in _own(request, game=game_id) if each.outcome), None)


def _own(request: HttpRequest, **which: object) -> list[Attempt]:
    if not request.user.is_authenticated:
        return []
    return list(Attempt.objects.filter(user=request.user.pk, **which).select_related("user", "day", "game"))


def _result(request: HttpRequest, attempt: Attempt) -> Result:
    assert attempt.score is not None
    ranking = boards.Ranking(attempt.day_id, LeaderboardKind.RESULTS)
    row = boards.own_row(attempt, ranking)
    players = Counter(ranking.players)
    if not row.listed:
        players[attempt.score] += 1
    streak = streaks.of(attempt.user_id).current
    address = link_to(request, reverse("daily"))
    finished_at = attempt.game.finished_at
    return Result(
        date=attempt.day_id,
        number=attempt.day.number,
        row=row,
        out_of=players.total(),
        spread=plots.spread(players, attempt.score),
        streak=streak,
        share=cache(partial(sharing.share_of, attempt, 0 if attempt.day.is_closed else streak, address)),
        awaits_accuracy=bool(attempt.grade_due and finished_at and timezone.now() < finished_at + ASKING),
        has_too_few_choices=attempt.has_too_few_choices,
    )
