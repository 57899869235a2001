"""Leagues with chosen members, and their tables as plain values."""

from daily.services.leagues import access, joining, months, tables


def league_of(owner, *members, name="The office", ranked_by="accuracy"):
    league = joining.create(owner, name, ranked_by)
    for member in members:
        joining.join(league.code, member)
    return league


def table(league, month=None):
    league.refresh_from_db()
    return [(row.rank, row.name, row.points, row.days) for row in tables.of_month(league, months.find(month))]


def names(league):
    """The present members, with a star before the owner."""
    return ["*" * each.is_owner + each.user.username for each in access.members_of(league)]


def membership(league, user):
    return league.memberships.filter(user=user).latest("id").id
