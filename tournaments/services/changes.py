"""Finding a tournament, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.presence import Place
from core import notices
from core.refusals import Expired, NotFound
from tournaments.models import Entrant, Stopped, Tournament


def find(code: str) -> Tournament:
    """Raises NotFound, or Expired if staff have closed it."""
    tournament = Tournament.objects.filter(code=code).first()
    if tournament is None:
        raise NotFound(_("There is no such tournament. Check the link, or ask for a new one."))
    if tournament.stopped == Stopped.CLOSED:
        raise Expired(_("This tournament has been closed by the site’s staff."), "closed")
    return tournament


def place_of(code: str) -> Place:
    """Any page of the site keeps an entrant present, in view or not."""
    return Place(f"tournament:{code}", needs_view=False)


@contextmanager
def changing(code: str, *user_ids: int | None) -> Iterator[Tournament]:
    """Hold these users and then the tournament, yield it, and store it as its next version.

    Nothing inside may end a game, or lock another user, since those are locked before a tournament.
    """
    with transaction.atomic():
        User.objects.lock(*user_ids)
        hold(Tournament.objects.filter(code=code))
        tournament = find(code)
        status = tournament.status
        yield tournament
        tournament.save()
        if tournament.status != status:
            change_entries(tournament.entrants.filter(out=""))


def change_entries(entrants: QuerySet[Entrant], **fields: object) -> None:
    """Store these fields, if any, and tell those people's pages, which keep them present."""
    for user_id in entrants.values_list("user", flat=True):
        notices.announce(f"entrant:{user_id}")
    if fields:
        entrants.update(**fields)


def hold(tournaments: QuerySet[Tournament]) -> None:
    """Lock them, for a change that is their next version. Their pages hear of it on commit."""
    codes = list(tournaments.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True))
    Tournament.objects.filter(pk__in=codes).update(version=F("version") + 1)
    for code in codes:
        notices.announce(place_of(code).name)
