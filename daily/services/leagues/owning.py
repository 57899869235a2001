"""What a league's owner can do. Each raises a Refusal, and changes nothing more when it is done twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.codes import code_in
from core.refusals import Conflict
from daily.models import FormerCode, League
from daily.services.leagues import access, joining, months
from games import typed_names


def change(code: str, owner: User, name: str, ranked_by: str) -> None:
    """A new ranking holds from the start of this month. Months that have ended keep theirs."""
    with _owned(code, owner) as league:
        league.name = typed_names.title(name)
        if ranked_by != league.ranked_by:
            for month in months.ended_since(league.created_at):
                league.ranked_before.setdefault(str(month), league.ranked_by)
            league.ranked_by = ranked_by
            access.members_of(league).exclude(user=owner).update(ranking_is_news=True)
        league.save()


def replace_link(code: str, owner: User) -> League:
    """Asked by a link that is already replaced, it leaves the new one as it is."""
    with _owned(code, owner) as league:
        if league.code == code_in(code):
            FormerCode.objects.create(code=league.code, league=league)
            league.code = joining.unused_code()
            league.save()
    return league


def remove(code: str, owner: User, membership_id: int) -> None:
    """Its player cannot join again until `allow_back`, even if they have left or rejoined meanwhile."""
    with _owned(code, owner) as league:
        player = league.memberships.filter(id=membership_id).values("user")
        latest = league.memberships.filter(user__in=player).order_by("id").last()
        if latest and latest.claim:
            raise _only_lent()
        if latest and not latest.is_owner:
            latest.left_at, latest.removed = latest.left_at or timezone.now(), True
            latest.save()


def allow_back(code: str, owner: User, membership_id: int) -> None:
    with _owned(code, owner) as league:
        league.memberships.filter(id=membership_id).update(removed=False)


def hand_over(code: str, owner: User, membership_id: int) -> None:
    with access.locked(code, owner):
        own = access.as_member(code, owner)
        heir = access.members_of(own.league).filter(id=membership_id, user__is_active=True).first()
        if heir and heir.is_owner:
            return
        access.check_owner(own)
        if not heir:
            raise Conflict(_("That player has left, or is suspended."), "not_a_member")
        joining.give_to(heir)
        own.league.memberships.filter(id=own.id).update(owner_is_news=False)


def delete(code: str, owner: User) -> None:
    with _owned(code, owner) as league:
        if is_lent(league):
            raise _only_lent()
        league.delete()


def is_lent(league: League) -> bool:
    """Whether it goes back to a former owner, should their suspension be lifted."""
    return access.members_of(league).filter(claim__isnull=False).exists()


def _only_lent() -> Conflict:
    return Conflict(
        _(
            "You own this league in place of a suspended owner, who gets it back if the suspension is lifted."
            " So you cannot delete it, or remove them."
        ),
        "lent",
    )


@contextmanager
def _owned(code: str, owner: User) -> Iterator[League]:
    with access.locked(code, owner):
        membership = access.as_member(code, owner)
        access.check_owner(membership)
        yield membership.league
