"""Storing each finished month once. After that, only a moderator's ruling changes its table.

A month is settled by a task, or sooner by whatever reads it or is about to change what it rests on.
"""

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from daily.models import Attempt, League, MonthEntry, start_of
from daily.services.leagues import access, months, points
from daily.services.leagues.months import Month

# A month waits for an accuracy until grading has been tried this often, which takes about two hours.
MOST_TRIES = 7
BATCH = 100


def is_settled(league: League, month: Month) -> bool:
    """It first settles the month, if that is due."""
    if month.is_closed and month >= _first_unsettled(league):
        settle(league)
    return month < _first_unsettled(league)


def settle_due() -> None:
    first = months.first_open().first
    due = League.objects.filter(Q(settled_until=None) | Q(settled_until__lt=first))
    for league in due.filter(created_at__lt=start_of(first)).order_by("id")[:BATCH]:
        settle(league)


@transaction.atomic
def settle(league: League, new_bot: User | None = None) -> None:
    """Store its closed months in order, up to any that waits for an accuracy. `new_bot` was a person then."""
    for held in access.lock(League.objects.filter(id=league.id)):
        month = _first_unsettled(held)
        while month.is_closed and (entries := _entries(held, month, new_bot)) is not None:
            MonthEntry.objects.bulk_create(entries)
            month = month.next
            held.settled_until = month.first
            held.save(update_fields=["settled_until"])
        league.settled_until = held.settled_until


def before_becoming_a_bot(user: User) -> None:
    """Call this while the player's results are still listed. Hold the player first."""
    if Attempt.objects.filter(user=user, listed=True).exists():
        for league in access.lock_leagues_of(user):
            settle(league, new_bot=user)


def before_deleting(user: User) -> None:
    """Leave in the player's entries just what counts now, since no ruling can reach them afterwards."""
    for league in access.lock_leagues_of(user):
        settle(league)
    counts = User.objects.filter(pk=user.pk, is_active=True, is_barred=False).exists()
    struck = Attempt.objects.filter(user=user, strike_reason__gt="").values_list("day", flat=True)
    left_out = set(map(str, struck))
    for entry in MonthEntry.objects.filter(user=user):
        places = {date: place for date, place in entry.places.items() if counts and date not in left_out}
        if not places:
            entry.delete()
        elif places != entry.places:
            MonthEntry.objects.filter(id=entry.id).update(places=places)


def _first_unsettled(league: League) -> Month:
    return Month(league.settled_until) if league.settled_until else Month.of(league.created_at)


def _entries(league: League, month: Month, new_bot: User | None) -> list[MonthEntry] | None:
    """None while the month waits for an accuracy. What was ruled out is kept, since that may be undone."""
    people = Q(user__is_bot=False) | Q(user=new_bot)
    rows = points.played([league], month.first, month.last, people, Q(ranked=True))[league.id]
    ungraded = [(row.user_id, date) for row in rows for date, score in row.scores.items() if score is None]
    still_tried = Attempt.objects.filter(grade_tries__lt=MOST_TRIES)
    if any(still_tried.filter(user=user, day=date).exists() for user, date in ungraded):
        return None
    places: dict[int | None, dict[str, int]] = {row.user_id: {} for row in rows}
    for row, date, place, _players in points.places(rows):
        places[row.user_id][str(date)] = place
    return [MonthEntry(league=league, month=month.first, user_id=id_, places=places[id_]) for id_ in places]
