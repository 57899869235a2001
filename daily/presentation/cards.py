"""A player's own standing, for the home page, the daily's page, the end screen and their profile."""

import datetime as dt
from collections import Counter
from functools import cached_property
from statistics import fmean
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from core.links import link_to
from daily.models import ONE_DAY, Attempt, LeaderboardKind, close_of, start_of
from daily.presentation import plots, sharing
from daily.services import boards, days, streaks
from study.presentation import trend

# How long an end screen goes on asking for its accuracy.
ASKING = dt.timedelta(minutes=5)
PLOTTED_DAYS = 60
RECENT_DAYS = 5


class Result:
    """A finished attempt, as its own player sees it."""

    def __init__(self, request: HttpRequest, attempt: Attempt) -> None:
        assert attempt.score is not None
        self.attempt, self.date, self.number = attempt, attempt.day_id, attempt.day.number
        self._address = link_to(request, reverse("daily"))
        board = boards.Board(attempt.day, LeaderboardKind.RESULTS, attempt.user)
        self.row = board.row(attempt)
        players = Counter(board.players)
        if not self.row.listed:
            players[attempt.score] += 1
        self.out_of, self.spread = players.total(), plots.spread(players, attempt.score)
        self.streak = streaks.of(attempt.user_id).current
        finished_at = attempt.game.finished_at
        self.awaits_accuracy = attempt.grade_due and finished_at and timezone.now() < finished_at + ASKING

    @cached_property
    def share(self) -> sharing.Share:
        """It reads the game's whole log, so it waits until a template asks."""
        return sharing.share_of(self.attempt, 0 if self.attempt.day.is_closed else self.streak, self._address)


class Today:
    """It publishes nothing, so that the home page never waits for a screening."""

    def __init__(self, request: HttpRequest) -> None:
        now, date = timezone.now(), days.today()
        self.date, self.number = date, days.number_of(date)
        own = {each.day_id: each for each in _own(request, day__in=[date, date - ONE_DAY])}
        playing = {day: each.game_id for day, each in own.items() if not each.outcome and now < close_of(day)}
        # The viewer's unfinished games: today's, and yesterday's during its last hour.
        self.playing, self.overtime = playing.get(date), playing.get(date - ONE_DAY)
        self.result = Result(request, own[date]) if date in own and own[date].outcome else None
        self.streak = self.result.streak if self.result else streaks.of(request.user.pk).current
        self.ends_at = start_of(date + ONE_DAY)
        self.seconds_left = left = int((self.ends_at - now).total_seconds())
        self.time_left = f"{left // 3600:02}:{left // 60 % 60:02}:{left % 60:02}"


def result_of(request: HttpRequest, game_id: str) -> Result | None:
    """None unless the game is a finished attempt of the viewer's own."""
    return next((Result(request, each) for each in _own(request, game=game_id) if each.outcome), None)


def record_of(request: HttpRequest, player: User) -> dict[str, Any]:
    """A player's streaks, accuracy and latest results. Only they see what was struck, and why."""
    finished = Attempt.objects.filter(user=player).exclude(outcome="").order_by("-day_id")
    standing = finished.filter(strike_reason="")
    graded = list(standing.filter(skill__isnull=False)[:PLOTTED_DAYS])[::-1]
    is_own = request.user.pk == player.pk
    return {
        "streaks": streaks.of(player.pk),
        "dots": trend.dots(graded, [each.day_id.toordinal() for each in graded]),
        "mean": fmean(each.accuracy or 0 for each in graded) if graded else None,
        "recent": list(standing.select_related("day")[:RECENT_DAYS]),
        "struck": list(finished.exclude(strike_reason="").select_related("day")) if is_own else [],
        "is_own": is_own,
    }


def _own(request: HttpRequest, **which: object) -> list[Attempt]:
    if not request.user.is_authenticated:
        return []
    return list(Attempt.objects.filter(user=request.user.pk, **which).select_related("user", "day", "game"))
