"""Finding a league by its link, and who may see or change it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.codes import code_in
from core.refusals import Forbidden, NotFound
from daily.models import League, Membership
from games.services.loading import Viewer


def members_of(league: League) -> QuerySet[Membership]:
    """Its present members, the longest standing first."""
    return league.memberships.filter(left_at=None).order_by("joined_at", "id")


def memberships_of(viewer: Viewer) -> QuerySet[Membership]:
    """The viewer's present memberships, the newest first."""
    own = Membership.objects.filter(user=viewer.pk or 0, left_at=None)
    return own.select_related("league").order_by("-joined_at", "-id")


def find(code: str, viewer: Viewer) -> tuple[League, Membership | None]:
    """The league, and the viewer's membership of it. Raises NotFound.

    Only its members can find a league by a replaced link, or once staff have closed it.
    """
    code = code_in(code)
    league = League.objects.filter(code=code).first() or League.objects.filter(former_codes=code).first()
    membership = memberships_of(viewer).filter(league=league).first() if league else None
    if membership:
        return membership.league, membership
    if not league or league.code != code or league.close_reason:
        raise NotFound(_("There is no league at this link. If the link was replaced, ask for the new one."))
    return league, None


def as_member(code: str, viewer: Viewer) -> Membership:
    """Raises NotFound, or Forbidden unless the viewer is a member and the league is open."""
    league, membership = find(code, viewer)
    if not membership:
        raise Forbidden(_("Only its members can see a league."), "not_a_member")
    check_open(league)
    return membership


def check_open(league: League) -> None:
    if league.close_reason:
        detail = _("A moderator closed this league: %(reason)s") % {"reason": league.close_reason}
        raise Forbidden(detail, "closed")


def check_owner(membership: Membership) -> None:
    if not membership.is_owner:
        raise Forbidden(_("Only the league’s owner can do that."), "not_the_owner")


@contextmanager
def locked(code: str, user: User) -> Iterator[None]:
    """A transaction that holds the league. Read it inside, since it may have changed during the wait.

    Every change to a league or its members holds it, after any player or game. Raises NotFound.
    """
    with transaction.atomic():
        lock(League.objects.filter(id=find(code, user)[0].id))
        yield


def lock(leagues: QuerySet[League]) -> list[League]:
    return list(leagues.order_by("id").select_for_update())


def lock_leagues_of(user: User) -> list[League]:
    """Every league that the player is or was in. Hold the player first."""
    ids = Membership.objects.filter(user=user).values_list("league_id", flat=True)
    return lock(League.objects.filter(id__in=list(ids)))
