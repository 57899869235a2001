"""The public tournaments, for the lobby."""

from datetime import timedelta

from django.db.models import Count, F, Q
from django.utils import timezone

from accounts import presence
from lobby.services.listing import MOST_LISTED
from tournaments.models import Status, Tournament

# One that waits for its host is listed for this long after it was made, or an entrant was last here.
LISTED_FOR = timedelta(hours=2)


def public(**signal: object) -> list[Tournament]:
    """Those that can be entered are first, and of those the soonest. Each has `entered_count`.

    One with no host is left out, since nobody could be reported for its name.
    """
    lately = timezone.now() - LISTED_FOR
    found = Tournament.objects.filter(public=True, status__in=[Status.OPEN, Status.RUNNING]).filter(
        Q(starts_at__isnull=False) | Q(created_at__gt=lately) | presence.visited("tournament", lately)
    )
    counted = found.exclude(host=None).annotate(entered_count=Count("entrants", filter=Q(entrants__out="")))
    return list(counted.order_by("status", F("starts_at").asc(nulls_first=True), "created_at")[:MOST_LISTED])
