"""The tournaments that a person hosts or has entered."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from games.services.loading import Viewer
from tournaments.models import Entrant, Out, Status, Stopped, Tournament

MOST_LISTED = 30


@dataclass(frozen=True, slots=True)
class Listed:
    code: str
    name: str
    status: str
    stopped: str
    starts_at: datetime | None


def own_tournaments(viewer: Viewer, only_unfinished: bool = False) -> list[Listed]:
    """The newest first."""
    if viewer.pk is None:
        return []
    hosted = Tournament.objects.filter(host=viewer.pk).values("pk")
    left_early = Q(tournament__status=Status.OPEN, out__in=[Out.WITHDREW, Out.REMOVED])
    entered = Entrant.objects.filter(user=viewer.pk).exclude(left_early).values("tournament")
    left_out = Q(status=Status.FINISHED) if only_unfinished else Q(stopped=Stopped.CLOSED)
    own = Tournament.objects.filter(pk__in=hosted.union(entered)).exclude(left_out).order_by("-created_at")
    return [Listed(*row) for row in own.values_list(*Listed.__slots__)[:MOST_LISTED]]
