"""Making, joining and leaving leagues. Doing any of these twice changes nothing more, but for `create`."""

import datetime as dt

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.codes import new_code
from core.refusals import Conflict, Forbidden
from daily.models import FormerCode, League, Membership, RankedBy, start_of
from daily.services.leagues import access, months
from games import typed_names

MOST_MEMBERS = 500
MOST_LEAGUES = 50
# How long a form that made a league may be sent again.
RESEND = dt.timedelta(minutes=10)


@transaction.atomic
def create(user: User, name: str, ranked_by: str = RankedBy.ACCURACY) -> League:
    """Raises a Refusal."""
    _hold_account(user)
    name = typed_names.title(name)
    _check_has_room(user)
    league = League.objects.create(code=unused_code(), name=name, ranked_by=ranked_by)
    Membership.objects.create(league=league, user=user, is_owner=True, joined_at=league.created_at)
    return league


@transaction.atomic
def create_once(user: User, name: str, ranked_by: str) -> League:
    """Like `create`, but gives the same league if the player has just made it."""
    _hold_account(user)
    just_made = access.memberships_of(user).filter(
        is_owner=True,
        league__name=typed_names.title(name),
        league__ranked_by=ranked_by,
        league__created_at__gt=timezone.now() - RESEND,
    )
    found = just_made.first()
    return found.league if found else create(user, name, ranked_by)


@transaction.atomic
def join(code: str, user: User) -> League:
    """Someone who left during this month gets its points back. Raises a Refusal."""
    _hold_account(user)
    with access.locked(code, user):
        league, membership = access.find(code, user)
        access.check_open(league)
        if membership:
            return league
        check_can_join(league, user)
        left_this_month = league.memberships.filter(user=user, left_at__gte=start_of(months.current().first))
        if not left_this_month.update(left_at=None):
            Membership.objects.create(league=league, user=user)
        _keep_an_owner(league)
    return league


def check_can_join(league: League, user: User) -> None:
    """Raises Forbidden or Conflict."""
    if league.memberships.filter(user=user, removed=True).exists():
        raise Forbidden(_("The owner removed you from this league. Ask them to allow you back."), "removed")
    if access.members_of(league).count() >= MOST_MEMBERS:
        raise Conflict(_("This league is full: it has %(most)d members.") % {"most": MOST_MEMBERS}, "full")
    _check_has_room(user)


def leave(code: str, user: User) -> None:
    """Raises NotFound."""
    with access.locked(code, user):
        league, membership = access.find(code, user)
        if membership:
            Membership.objects.filter(id=membership.id).update(left_at=timezone.now(), is_owner=False)
            _keep_an_owner(league)


def erase(user: User) -> None:
    """Take the player out of every league. Hold the player first."""
    leagues = access.lock_leagues_of(user)
    Membership.objects.filter(user=user).delete()
    for league in leagues:
        _keep_an_owner(league)


def standing_changed(user: User) -> None:
    """Lend out the leagues of a suspended owner, or give them back. Hold the player first."""
    for league in access.lock_leagues_of(user):
        _keep_an_owner(league)


def give_to(membership: Membership) -> None:
    """Make this member the owner, and let every member know. Hold the league first."""
    members = access.members_of(membership.league)
    last_claim = members.aggregate(last=Max("claim", default=0))["last"]
    members.filter(is_owner=True, user__is_active=False).update(claim=last_claim + 1)
    if membership.claim:
        # Whoever lost the league later had it only in this member's place.
        members.filter(claim__gte=membership.claim).update(claim=None)
    members.update(is_owner=False, owner_is_news=True)
    members.filter(id=membership.id).update(is_owner=True)


def forget_news(membership: Membership) -> None:
    Membership.objects.filter(id=membership.id).update(ranking_is_news=False, owner_is_news=False)


def unused_code() -> str:
    while True:
        code = new_code()
        if not (League.objects.filter(code=code).exists() or FormerCode.objects.filter(code=code).exists()):
            return code


def _keep_an_owner(league: League) -> None:
    """Give a league back after a suspension, or else pass it on if it has no owner who can sign in.

    An empty one is deleted.
    """
    lost_first = F("claim").asc(nulls_last=True)
    order = ("-user__is_active", lost_first, "-is_owner", "user__is_bot", "joined_at", "id")
    heir = access.members_of(league).order_by(*order).first()
    if heir is None:
        league.delete()
    elif not heir.is_owner:
        give_to(heir)


def _hold_account(user: User) -> None:
    if user.is_guest:
        raise Forbidden(_("Leagues need an account."), "needs_account")
    User.objects.lock_active(user)


def _check_has_room(user: User) -> None:
    if access.memberships_of(user).count() >= MOST_LEAGUES:
        detail = _("You can be in up to %(most)d leagues. Leave one first.") % {"most": MOST_LEAGUES}
        raise Conflict(detail, "too_many_leagues")
