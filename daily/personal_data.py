"""A player in the daily. `core.personal_data` says what each name here is for."""

from typing import Any

from django.contrib.contenttypes.models import ContentType
from django.db.models import CharField, Q
from django.db.models.functions import Cast
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts.models import User
from core.personal_data import OnDeletion, Stored
from daily.models import Attempt, MonthEntry, Week, close_of
from daily.presentation import words
from daily.services import scores, standings
from daily.services.leagues import settling
from games.models import Game
from games.services import actions

STORED = {
    "daily.Attempt.user": Stored("daily.attempts", OnDeletion.DELETED),
    "daily.Week.user": Stored("daily.weeks", OnDeletion.DELETED),
    "daily.MonthEntry.user": Stored("league_months", OnDeletion.ANONYMISED),
}


def standing_changed(user: User) -> None:
    """Put the player on or off the boards."""
    if user.is_bot:
        settling.before_becoming_a_bot(user)
    standings.update(Attempt.objects.filter(user=user))


def merge(guest: User, account: User) -> None:
    """Give the guest's attempts to the account, unranked, so that each uses up the account's day.

    Where both have an attempt at one day, the account's stands, unless it is unfinished and the guest has
    seen more of the dice. The other stays as a plain game, and is stopped so that it shows no more dice.
    """
    settling.hand_over(guest, account)
    own = {attempt.day_id: attempt for attempt in Attempt.objects.filter(user=account)}
    for attempt in Attempt.objects.filter(user=guest):
        if rival := own.get(attempt.day_id):
            spare = rival if _was_scouted(rival, attempt) else attempt
            spare.delete()
            actions.make_void(spare.game_id)
    standings.update(Attempt.objects.filter(user=guest), user_id=account.id, ranked=False)


def export(user: User) -> dict[str, Any]:
    attempts = Attempt.objects.filter(user=user).order_by("day_id").prefetch_related("flags")
    daily = {
        "attempts": [
            {
                "date": attempt.day_id.isoformat(),
                **model_to_dict(attempt, exclude=["id", "day", "user", "grade_due", "grade_tries"]),
                "flags": [
                    {"kind": flag.kind, "evidence": flag.evidence, "created_at": flag.created_at.isoformat()}
                    for flag in attempt.flags.all()
                ],
            }
            for attempt in attempts
        ],
        "weeks": [
            {"ending": week.date.isoformat(), "accuracy": scores.accuracy_of(week.score), "days": week.days}
            for week in Week.objects.filter(user=user).order_by("date")
        ],
    }
    entries = MonthEntry.objects.filter(user=user).order_by("month", "id")
    months = [
        {"league": name, "month": f"{first:%Y-%m}", "places": places}
        for name, first, places in entries.values_list("room__name", "month", "places")
    ]
    return {"daily": daily, "league_months": months}


def erase(user: User) -> None:
    """Delete the player's attempts, weeks and flags. Settled months stay as they are."""
    settling.before_deleting(user)
    # All at once, which spares each the work of leaving the boards as it is deleted.
    standings.update(Attempt.objects.filter(user=user), ranked=False)
    Attempt.objects.filter(user=user).delete()


def in_staff_log(user: User) -> Q:
    attempts = Attempt.objects.filter(user=user).values(text=Cast("pk", CharField()))
    return Q(content_type=ContentType.objects.get_for_model(Attempt), object_id__in=attempts)


def news(user: User) -> list[str]:
    untold = Attempt.objects.filter(user=user, strike_is_news=True)
    told = [words.struck(attempt) for attempt in untold.exclude(strike_reason="").select_related("day")]
    untold.update(strike_is_news=False)
    return told


def _was_scouted(own: Attempt, guests: Attempt) -> bool:
    still_on = not own.outcome and timezone.now() < close_of(own.day_id)
    return still_on and _dice_seen(guests.game) > _dice_seen(own.game)


def _dice_seen(game: Game) -> int:
    return game.rolls + (game.die is not None)
