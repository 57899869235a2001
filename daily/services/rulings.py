"""What staff do to results and leagues. Each says whether it changed anything."""

from django.db import transaction

from accounts.models import User
from daily.models import Attempt, League
from daily.services import standings


@transaction.atomic
def strike(attempt_id: int, reason: str) -> bool:
    """The player sees `reason`. Only a finished game that is not already struck can be."""
    standing = Attempt.objects.filter(id=attempt_id, strike_reason="").exclude(outcome="")
    struck = standings.update(standing, strike_reason=reason, strike_is_news=True)
    return bool(User.objects.filter(pk__in=[each.user_id for each in struck]).update(has_news=True))


def restore(attempt_id: int) -> bool:
    struck = Attempt.objects.filter(id=attempt_id).exclude(strike_reason="")
    return bool(standings.update(struck, strike_reason=""))


def close(league_id: int, reason: str) -> bool:
    """Its members see `reason` in place of the league, and its link finds nothing for anyone else."""
    return bool(League.objects.filter(id=league_id, close_reason="").update(close_reason=reason))


def reopen(league_id: int) -> bool:
    return bool(League.objects.filter(id=league_id).exclude(close_reason="").update(close_reason=""))
