"""Storing each finished month once. After that, only a moderator's ruling changes its table.

A month is settled by a task, or sooner by whatever reads it or is about to change what it rests on.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from daily.models import Attempt, MonthEntry, start_of
from daily.services.leagues import months, points
from daily.services.leagues.months import Month
from rooms.models import Room
from rooms.services import access

# A month waits for an accuracy until grading has been tried this often, which takes about two hours.
MOST_TRIES = 7
BATCH = 100


def is_settled(room: Room, month: Month) -> bool:
    """It first settles the month, if that is due."""
    if month.is_closed and month >= _first_unsettled(room):
        settle(room)
    return month < _first_unsettled(room)


def settle_due() -> None:
    first = months.first_open().first
    due = Room.objects.filter(Q(settled_until=None) | Q(settled_until__lt=first))
    for room in due.filter(created_at__lt=start_of(first)).order_by("id")[:BATCH]:
        settle(room)


@transaction.atomic
def settle(room: Room, new_bot: User | None = None) -> None:
    """Store its closed months in order, up to any that waits for an accuracy. `new_bot` was a person then."""
    for held in access.lock(Room.objects.filter(id=room.id)):
        month = _first_unsettled(held)
        while month.is_closed and (entries := _entries(held, month, new_bot)) is not None:
            MonthEntry.objects.bulk_create(entries)
            month = month.next
            held.settled_until = month.first
            held.save(update_fields=["settled_until"])
        room.settled_until = held.settled_until


def before_becoming_a_bot(user: User) -> None:
    """Call this while the player's results are still listed. Hold the player first."""
    if Attempt.objects.filter(user=user, listed=True).exists():
        for room in access.lock_rooms_of(user):
            settle(room, new_bot=user)


def before_deleting(user: User) -> None:
    """Leave in the player's entries just what counts now, since no ruling can reach them afterwards."""
    for room in access.lock_rooms_of(user):
        settle(room)
    counts = User.objects.filter(pk=user.pk, is_active=True, is_barred=False).exists()
    struck = Attempt.objects.filter(user=user, strike_reason__gt="").values_list("day", flat=True)
    left_out = set(map(str, struck))
    for entry in MonthEntry.objects.filter(user=user):
        places = {date: place for date, place in entry.places.items() if counts and date not in left_out}
        if not places:
            entry.delete()
        elif places != entry.places:
            MonthEntry.objects.filter(id=entry.id).update(places=places)


def hand_over(guest: User, account: User) -> None:
    """Give the account the guest's settled months, but for any that it has a part in already."""
    before_deleting(guest)
    own = MonthEntry.objects.filter(user=account, room=OuterRef("room"), month=OuterRef("month"))
    MonthEntry.objects.filter(~Exists(own), user=guest).update(user=account)


def _first_unsettled(room: Room) -> Month:
    return Month(room.settled_until) if room.settled_until else Month.of(room.created_at)


def _entries(room: Room, month: Month, new_bot: User | None) -> list[MonthEntry] | None:
    """None while the month waits for an accuracy. What was ruled out is kept, since that may be undone."""
    people = Q(user__is_bot=False) | Q(user=new_bot)
    rows = points.played([room], month.first, month.last, people, Q(ranked=True))[room.id]
    ungraded = [(row.user_id, date) for row in rows for date, score in row.scores.items() if score is None]
    still_tried = Attempt.objects.filter(grade_tries__lt=MOST_TRIES)
    if any(still_tried.filter(user=user, day=date).exists() for user, date in ungraded):
        return None
    places: dict[int | None, dict[str, int]] = {row.user_id: {} for row in rows}
    for row, date, place, _players in points.places(rows):
        places[row.user_id][str(date)] = place
    return [MonthEntry(room=room, month=month.first, user_id=id_, places=places[id_]) for id_ in places]
