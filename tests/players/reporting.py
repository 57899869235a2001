"""Reporting and blocking as a player does, and deciding as a moderator does."""

from players.models import Report, ReportGroup
from tests.accounts.signing import signed_in

LIST = "/admin/players/reportgroup/"


def call(user, path, **body):
    return signed_in(user).post(f"/api/v1/{path}/", body, "application/json")


def report(user, table, seat=1, reason="stalling", **more):
    return call(user, "reports", game=table.game.id, seat=seat, reason=reason, **more)


def block(user, table, seat=1):
    return call(user, "blocks", game=table.game.id, seat=seat)


def page_about(player):
    return f"{LIST}{ReportGroup.objects.filter(player=player).latest('id').pk}/change/"


def decide(moderator, player, **form):
    sent = {"reason": "I looked", "last_read": Report.objects.latest("id").pk, **form}
    return signed_in(moderator).post(page_about(player), sent, follow=True)
