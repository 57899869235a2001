"""Finding a tournament, and the one way to change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Expired, NotFound
from lobby.services import pairing
from tournaments.models import Stopped, Tournament


def find(code: str) -> Tournament:
    """Raises NotFound, or Expired if staff have closed it."""
    tournament = Tournament.objects.filter(code=code).first()
    if tournament is None:
        raise NotFound(_("There is no such tournament. Check the link, or ask for a new one."))
    if tournament.stopped == Stopped.CLOSED:
        raise Expired(_("This tournament has been closed by the site’s staff."), "closed")
    return tournament


@contextmanager
def changing(code: str, joining: User | None = None) -> Iterator[Tournament]:
    """Yields the tournament under the pairing lock, and then stores it as its next version.

    Nothing inside may end a game, since a game is always locked before the pairing lock.
    """
    with pairing.one_at_a_time(joining):
        tournament = find(code)
        yield tournament
        tournament.version += 1
        tournament.save()
