"""A month's table as CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from daily.services.leagues.months import Month
from daily.services.leagues.points import Row

# What a spreadsheet might read as a formula, a number, a truth value or a date, such as 007 or may-12.
NOT_TEXT = re.compile(
    r"[\W\d_].*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\d_-]+",
    re.IGNORECASE | re.DOTALL,
)


def of_month(month: Month, rows: Sequence[Row]) -> bytes:
    """With a column of points for each day. Excel needs the byte order mark to read it as UTF-8."""
    dates, text = month.dates_so_far(), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "name", "points", "days", *dates])
    for row in rows:
        rank = row.rank if row.points else None
        writer.writerow([rank, as_text(row.name), row.points, row.days, *map(row.by_day.get, dates)])
    return text.getvalue().encode("utf-8-sig")


def filename(room_name: str, month: Month) -> str:
    """It keeps words of any script. Django's `slugify` would drop the vowel signs of Hindi and Bengali."""
    letters = (each for each in room_name.lower() if unicodedata.category(each) != "Cf")
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join([*("".join(kept).split() or ["league"]), f"{month}.csv"])


def as_text(name: str) -> str:
    """Quotes do not stop a spreadsheet from working a cell out, but an apostrophe before it does."""
    return f"'{name}" if NOT_TEXT.fullmatch(name) else name
