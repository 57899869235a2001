"""The one record of who is here: on the site, at a table, in the queue, or for a tournament.

A page's live connection keeps its viewer present, and so does each call of the API. A place's name is also
the topic on which those who come and go are announced.
"""

from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.models import Presence, User
from core import notices

NEVER = datetime(1970, 1, 1, tzinfo=UTC)
# Someone this near to being away may be shown as away before the write that keeps them present is seen.
_MARGIN = timedelta(seconds=2)
# Longer than any table or tournament is kept for someone's having been there.
KEPT_FOR = timedelta(days=31)


class Place(NamedTuple):
    name: str
    # How long someone is present after they were last heard from.
    lasts: timedelta = timedelta(seconds=15)
    # Whether a page counts only while it is in view. Its viewer is then away as soon as it is not.
    needs_view: bool = True


# Any page that is in view keeps its viewer here. Going from one page to another is no absence.
SITE = Place("site", timedelta(seconds=45), needs_view=False)


class Stay(NamedTuple):
    user_id: int
    place: Place


def attend(user_id: int, place: Place, by: str = "") -> None:
    """The person has just been heard from, in a request."""
    note({Stay(user_id, place): timezone.now()}, by)


def note(heard: Mapping[Stay, datetime], by: str = "") -> None:
    """`heard` says when each was last heard from. `by` names the process, or the tab, that says so."""
    rows = [
        Presence(user_id=user_id, place=place.name, until=at + place.lasts, noted_by=by)
        for (user_id, place), at in sorted(heard.items())
    ]
    people = {row.user_id for row in rows}
    with transaction.atomic():
        lasting = Presence.objects.filter(user__in=people, until__gt=timezone.now() + _MARGIN)
        known = set(lasting.values_list("user", "place"))
        arrivals = [row for row in rows if (row.user_id, row.place) not in known]
        if arriving := {row.user_id for row in arrivals}:
            # A page can outlast its viewer's account, which may be being deleted just now.
            people -= arriving - {user.pk for user in User.objects.lock(*arriving)}
        Presence.objects.bulk_create(
            [row for row in rows if row.user_id in people],
            update_conflicts=True,
            unique_fields=["user", "place"],
            update_fields=["until", "noted_by"],
        )
        for name in sorted({row.place for row in arrivals}):
            notices.announce(name)


def leave(user_id: int, place: Place, by: str = "") -> None:
    """The person is away from now. With `by`, that holds only if nobody else has heard from them since."""
    stay = here(place).filter(user=user_id)
    if (stay.filter(noted_by=by) if by else stay).update(until=timezone.now()):
        notices.announce(place.name)


def here(place: Place) -> QuerySet[Presence]:
    return Presence.objects.filter(place=place.name, until__gt=timezone.now())


def people_here() -> frozenset[int]:
    """The ids of the guests and accounts who are at any place. Bots are left out."""
    present = Presence.objects.filter(until__gt=timezone.now(), user__is_bot=False, user__is_active=True)
    return frozenset(present.values_list("user", flat=True))


def until(place: Place, user_ids: Iterable[int | None]) -> dict[int | None, datetime]:
    """For each person, when they stop or stopped being present, or NEVER. None is someone who was deleted."""
    found = dict.fromkeys(user_ids, NEVER)
    stays = Presence.objects.filter(place=place.name, user__in=found)
    return found | dict(stays.values_list("user", "until"))


def lapsed(after: datetime, up_to: datetime) -> Collection[str]:
    """The names of the places at which someone stopped being present in this time."""
    return set(Presence.objects.filter(until__gt=after, until__lte=up_to).values_list("place", flat=True))


def visited(kind: str, since: datetime) -> Exists:
    """For filtering tables or tournaments: whether anyone was at the place named `kind:CODE`."""
    place = Concat(Value(f"{kind}:"), OuterRef("code"))
    return Exists(Presence.objects.filter(place=place, until__gt=since))


def prune() -> None:
    Presence.objects.filter(until__lt=timezone.now() - KEPT_FOR).delete()
