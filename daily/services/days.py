"""One day for the whole world, turning at 00:00 UTC. Nothing here but `publish` gives out a future day."""

import datetime as dt
import threading
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import NotFound
from daily.models import ONE_DAY, OVERTIME, Day, close_of
from daily.services import screening
from games.computers.levels import current_version
from games.services import starting

LEVEL = "standard"

# Requests that all find the day missing wait for one screening, rather than each doing its own.
_screening = threading.Lock()


def today() -> dt.date:
    return timezone.now().date()


def number_of(date: dt.date) -> int:
    """The site's first day is number 1, and every date since has a number, published or not."""
    first = Day.objects.order_by("date").first()
    return first.number + (date - first.date).days if first else 1


def so_far() -> QuerySet[Day]:
    return Day.objects.filter(date__lte=today())


def closed() -> QuerySet[Day]:
    return Day.objects.filter(date__lt=(timezone.now() - OVERTIME).date())


def date_named(name: str) -> dt.date:
    """The date called `today` or `YYYY-MM-DD`. Raises NotFound, also for one that is still to come."""
    if name == "today":
        return today()
    with suppress(ValueError):
        date = dt.date.fromisoformat(name)
        if date.isoformat() == name and date <= today():
            return date
    raise _no_such_day()


def find(name: str) -> Day:
    """The day of `date_named`. Today is published if need be. Raises NotFound."""
    date = date_named(name)
    if day := publish(date) if date == today() else _stored(date):
        return day
    raise _no_such_day()


def publish_ahead() -> None:
    date = today()
    publish(date)
    publish(date + ONE_DAY)


def publish(date: dt.date) -> Day:
    """The day, made now if nobody has made it. Screening is slow, so call this outside any transaction."""
    if day := _stored(date):
        return day
    with _screening:
        while not (day := _stored(date)):
            version = current_version(LEVEL)
            seed = screening.fair_seed(version)
            # The loser of a race leaves nothing behind, and then finds the winner's day.
            with suppress(IntegrityError), transaction.atomic():
                dice = starting.new_dice(seed, close_of(date))
                Day.objects.create(date=date, number=number_of(date), dice=dice, level_version=version)
    return day


def _stored(date: dt.date) -> Day | None:
    return Day.objects.select_related("dice").filter(date=date).first()


def _no_such_day() -> NotFound:
    return NotFound(_("There is no daily for that day."))
