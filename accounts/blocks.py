"""People who are kept apart. Nothing that the blocked person sees may tell them of a block."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Block, User
from core import limits, notices
from core.refusals import Conflict, Malformed, NotFound


def apart_from(user_id: int | None) -> set[int]:
    """The ids of everyone who has blocked this user, or whom they have blocked."""
    return set() if user_id is None else set(filter(None, kept_from([user_id])))


def kept_from(user_ids: Iterable[int]) -> dict[int | None, set[int]]:
    """For anyone who is kept apart from some of these users, those users."""
    ids = set(user_ids)
    found: dict[int | None, set[int]] = {}
    for pair in Block.objects.filter(Q(user__in=ids) | Q(blocked__in=ids)).values_list("user", "blocked"):
        for one, other in (pair, pair[::-1]):
            if other in ids:
                found.setdefault(one, set()).add(other)
    return found


def pairs_among(user_ids: Iterable[int]) -> set[frozenset[int]]:
    """Each two of these users of whom one has blocked the other."""
    ids = set(user_ids)
    if len(ids) < 2:
        return set()
    return set(
        map(frozenset, Block.objects.filter(user__in=ids, blocked__in=ids).values_list("user", "blocked"))
    )


def blocked_by(user_id: int | None) -> set[int]:
    """The ids of those whom this user has blocked."""
    if user_id is None:
        return set()
    return set(Block.objects.filter(user=user_id).values_list("blocked", flat=True))


def blockers_of(user_id: int, most: int | None = None) -> list[int]:
    """The ids of those who have blocked this user, the latest first."""
    return list(Block.objects.filter(blocked=user_id).order_by("-id").values_list("user", flat=True)[:most])


@transaction.atomic
def add(user: User, person: User, name: str) -> Block:
    """Block the person, whom the user knows by this name. Doing it again changes nothing."""
    if person == user:
        raise Malformed(_("You cannot report or block yourself."), "yourself")
    if person not in User.objects.lock(user.pk, person.pk):
        raise NotFound(_("That player is no longer here."))
    User.objects.lock_active(user)
    if earlier := user.blocks.filter(blocked=person).first():
        return earlier
    if user.blocks.count() >= limits.BLOCKS:
        detail = _("You have blocked %(count)d people, which is the most. Unblock some in Settings.")
        raise Conflict(detail % {"count": limits.BLOCKS}, "too_many_blocks")
    block = user.blocks.create(blocked=person, name=name)
    _announce(user.pk, person.pk)
    return block


@transaction.atomic
def remove(user: User, block_id: int) -> Block | None:
    """Undo one of the user's own blocks, and give it if it was there."""
    User.objects.lock_active(user)
    block = user.blocks.filter(pk=block_id).first()
    if block:
        block.delete()
        _announce(user.pk, block.blocked_id)
    return block


def hand_over(guest: User, account: User) -> None:
    """The guest's blocks become the account's, and so do the blocks of the guest."""
    for own, other in (("user", "blocked"), ("blocked", "user")):
        has = Block.objects.filter(**{own: account}).values(other)
        new = Block.objects.filter(**{own: guest}).exclude(Q(**{other: account}) | Q(**{f"{other}__in": has}))
        others = list(new.values_list(other, flat=True))
        if new.update(**{own: account}):
            _announce(account.pk, *others)


def _announce(*user_ids: int) -> None:
    for topic in ("queue", *(f"blocks:{each}" for each in user_ids)):
        notices.announce(topic)
