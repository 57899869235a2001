"""A room's Daily tab, and its tables as plain values."""

from daily.services.leagues import months, tables


def tab_of(room):
    return f"/leagues/{room.code}/"


def table(room, month=None):
    room.refresh_from_db()
    return [(row.rank, row.name, row.points, row.days) for row in tables.of_month(room, months.find(month))]
