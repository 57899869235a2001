"""What a game's end does to its table, and tables for duels that began without one."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from core.refusals import Expired
from games.engine.rules import DUEL
from games.models import Result
from games.services.loading import LoadedGame
from lobby import origins
from lobby.models import Invitation, Member, Table, TableGame
from lobby.services import pairing, tables
from lobby.services.seating import PRESENCE, read


def code_of(game_id: str) -> str | None:
    return TableGame.objects.filter(game=game_id).values_list("table_id", flat=True).first()


def bring_back(loaded: LoadedGame, **signal: object) -> None:
    """Count the win, and wait for everyone to be back. Runs inside the transaction that ends a game."""
    code, away = code_of(loaded.game.id), timezone.now() - PRESENCE
    if code is None and loaded.game.origin is origins.ONLINE_DUEL:
        # Two people from the queue get a table now, for a rematch.
        table = _duel_table(game=loaded.game, games_started=1)
        people = {seat.user_id: seat for seat in loaded.seats if seat.user_id}.values()
        Member.objects.bulk_create(
            Member(table=table, user=seat.user, seat=seat.index, seen_at=away) for seat in people
        )
        code = TableGame.objects.create(game=loaded.game, table=table).table_id
    if code is None:
        return
    with pairing.one_at_a_time():
        table = read(code, lock=True).table
        winners = [seat.user_id for seat in loaded.seats if seat.result == Result.WON]
        table.members.filter(user__in=winners).update(wins=F("wins") + 1)
        # The host is waited for from now, not from before the game.
        table.members.filter(seen_at__lt=away).update(seen_at=away)
        tables.announce(table)


@transaction.atomic
def from_invitation(code: str) -> None:
    """Turn the first release's invitation with this code, if there is one, into a table. Raises Expired."""
    invitation = Invitation.objects.select_for_update().filter(id=code).first()
    if invitation is None:
        return
    if invitation.game_id is None and invitation.expires_at <= timezone.now():
        raise Expired(_("This invitation has expired. Ask for a new link."))
    table = _duel_table(code=code, game=invitation.game, games_started=int(bool(invitation.game_id)))
    if invitation.game_id:
        TableGame.objects.update_or_create(game_id=invitation.game_id, defaults={"table": table})
    for seat, user in enumerate(filter(None, [invitation.host, invitation.friend])):
        Member.objects.create(
            table=table, user=user, seat=seat, ready=not invitation.game_id, seen_at=timezone.now() - PRESENCE
        )
    invitation.delete()


def _duel_table(**fields: object) -> Table:
    return Table.objects.create(
        by_consent=True, **tables.Terms(DUEL, 2, turn_seconds=pairing.TURN_SECONDS).fields(), **fields
    )
