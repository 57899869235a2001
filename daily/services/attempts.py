"""Starting a day's game, and recording how it ended."""

import hashlib
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict
from daily import origins
from daily.models import Attempt, AttemptResult, Day, close_of
from daily.services import days, grading, scores, standings
from games.engine.board import distance_left
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.models import Ending, Seat, TakeBack
from games.services import starting
from games.services.loading import LoadedGame
from games.services.setups import Computer, Person, Setup

PLAYER = 0


def check_can_start(day: Day) -> None:
    """Raises Conflict in the hour between a day's date and its close."""
    if day.date != days.today() and not day.is_closed:
        raise Conflict(_("That day is over. It joins the archive at 01:00 UTC."), "day_over")


@transaction.atomic
def play(user: User, day: Day) -> tuple[str, bool]:
    """The id of the player's game of that day, and whether it is new. Raises a Refusal.

    An open day gives each player one attempt. A closed day gives unranked games, one after another.
    """
    User.objects.lock_active(user)
    if day.is_closed:
        seats = Seat.objects.filter(user=user, game__ending="", game__origin_key=origins.ARCHIVE.key)
        for game_id, dice_id in seats.values_list("game_id", "game__dice_id"):
            if dice_id == day.dice_id:
                return game_id, False
        return _start(user, day, ranked=False), True
    if attempt := Attempt.objects.filter(user=user, day=day).first():
        return attempt.game_id, False
    check_can_start(day)
    return Attempt.objects.create(user=user, day=day, game_id=_start(user, day, ranked=True)).game_id, True


def _start(user: User, day: Day, ranked: bool) -> str:
    setup = Setup(
        origins.DAILY if ranked else origins.ARCHIVE,
        CLASSIC,
        [Person(user), Computer(days.LEVEL, day.level_version)],
        take_back=TakeBack.UNTIL_NEXT_ROLL,
        shared_dice=day.dice,
        closes_at=day.closes_at if ranked else None,
    )
    return starting.start(setup).game.id


def record_result(loaded: LoadedGame, **_signal: Any) -> None:
    """Runs inside the transaction that ends a game, so that no result can be lost."""
    if loaded.game.origin is not origins.DAILY:
        return
    attempts = Attempt.objects.filter(game_id=loaded.game.id)
    for attempt in attempts:
        steps = list(loaded.steps().values_list("seat", "before"))
        outcome, rolls = _outcome(loaded, attempt), sum(seat == PLAYER for seat, _before in steps)
        distance = distance_left(loaded.state.tokens[PLAYER])
        standings.update_under_lock(
            attempts,
            outcome=outcome,
            rolls=rolls,
            distance=distance,
            score=scores.result(outcome, rolls, distance),
            moves=_digest(loaded, [before for _seat, before in steps]),
            grade_due=timezone.now() + grading.FIRST_WAIT,
        )
        grading.queue(attempt.id)


def _outcome(loaded: LoadedGame, attempt: Attempt) -> AttemptResult:
    game = loaded.game
    if game.ending == Ending.RESIGNED:
        return AttemptResult.RESIGNED
    if game.ending != Ending.HOME or not game.finished_at or game.finished_at >= close_of(attempt.day_id):
        return AttemptResult.EXPIRED
    return AttemptResult.WON if game.winner == PLAYER else AttemptResult.LOST


def _digest(loaded: LoadedGame, positions: list[str]) -> str:
    # Sorted, so that playing the same game with the tokens' numbers swapped gives the same digest.
    spots = [sorted(from_text(loaded.state.rules, text).tokens[PLAYER]) for text in positions]
    return hashlib.blake2b(repr(spots).encode(), digest_size=16).hexdigest()
