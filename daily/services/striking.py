"""Striking a result from the boards, and restoring it. Each says whether it changed anything."""

from accounts.models import User
from daily.services import standings


def strike(attempt_id: int, reason: str) -> bool:
    """The player sees `reason`. Only a finished game that is not already struck can be."""
    if not reason.strip():
        raise ValueError("A strike needs a reason.")
    with standings.changing_one(attempt_id) as attempt:
        if not attempt or not attempt.outcome or attempt.strike_reason:
            return False
        attempt.strike_reason, attempt.strike_is_news = reason.strip(), True
        User.objects.filter(pk=attempt.user_id).update(has_news=True)
    return True


def restore(attempt_id: int) -> bool:
    with standings.changing_one(attempt_id) as attempt:
        if not attempt or not attempt.strike_reason:
            return False
        attempt.strike_reason = ""
    return True
