"""When an alert is no longer worth sending."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import Alert

# A stop moves a slow game's deadline on, so its alerts are kept past their time, until the turn ends.
OUTLAST_A_STOP = (Alert.Kind.TURN, Alert.Kind.REMINDER)
LONGEST_STOP = timedelta(days=30)


def out_of_date() -> Q:
    """For filtering alerts."""
    now = timezone.now()
    may_still_hold = Q(kind__in=OUTLAST_A_STOP, expires_at__gt=now - LONGEST_STOP)
    return Q(expires_at__lte=now) & ~may_still_hold
