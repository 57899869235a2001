"""Calendar months in UTC."""

import datetime as dt
import re
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Malformed, NotFound
from daily.models import ONE_DAY, OVERTIME, close_of, start_of


@dataclass(frozen=True, slots=True, order=True)
class Month:
    first: dt.date

    @classmethod
    def of(cls, date: dt.date) -> "Month":
        """Of a date, or of a moment in UTC."""
        return cls(dt.date(date.year, date.month, 1))

    def __str__(self) -> str:
        return self.first.isoformat()[:7]

    @property
    def next(self) -> "Month":
        return Month.of(self.first + 31 * ONE_DAY)

    @property
    def previous(self) -> "Month":
        return Month.of(self.first - ONE_DAY)

    @property
    def last(self) -> dt.date:
        return self.next.first - ONE_DAY

    @property
    def ends_at(self) -> dt.datetime:
        return start_of(self.next.first)

    @property
    def is_closed(self) -> bool:
        """Whether its last day has closed, which is an hour after it ends."""
        return close_of(self.last) <= timezone.now()

    def dates_so_far(self) -> list[dt.date]:
        last = min(self.last, timezone.now().date())
        return [self.first + days * ONE_DAY for days in range((last - self.first).days + 1)]


def current() -> Month:
    return Month.of(timezone.now())


def first_open() -> Month:
    """The earliest month that has not closed. It is last month during the first hour of this one."""
    return Month.of(timezone.now() - OVERTIME)


def ended_since(moment: dt.datetime) -> list[Month]:
    """From the month of this moment up to the last that has ended."""
    month, now, ended = Month.of(moment), current(), []
    while month < now:
        ended.append(month)
        month = month.next
    return ended


def find(name: str | None) -> Month:
    """The month called `YYYY-MM`, by default this one. Raises Malformed, or NotFound if it is to come."""
    if name is None:
        return current()
    if not re.fullmatch("[1-9][0-9]{3}-(0[1-9]|1[0-2])", name):
        raise Malformed(_("Write a month as its year and number, such as 2030-07."), field="month")
    month = Month(dt.date.fromisoformat(f"{name}-01"))
    if month > current():
        raise NotFound(_("That month has not begun."))
    return month
