"""What staff do to results. Each says whether it changed anything."""

from django.db import transaction

from accounts.models import User
from daily.models import Attempt
from daily.services import standings


@transaction.atomic
def strike(attempt_id: int, reason: str) -> bool:
    """The player sees `reason`. Only a finished game that is not already struck can be."""
    standing = Attempt.objects.filter(id=attempt_id, strike_reason="").exclude(outcome="")
    # A guest who is signing in hands the attempt to an account, which must be held before the attempt is.
    owners = standing.values_list("user_id", flat=True)
    while (owner := owners.first()) and not User.objects.lock(owner):
        continue
    struck = standings.update(standing, strike_reason=reason, strike_is_news=True)
    return bool(User.objects.filter(pk__in=[each.user_id for each in struck]).update(has_news=True))


def restore(attempt_id: int) -> bool:
    struck = Attempt.objects.filter(id=attempt_id).exclude(strike_reason="")
    return bool(standings.update(struck, strike_reason=""))
