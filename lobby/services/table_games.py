"""What a game's end does to its table, and tables for duels that began without one."""

from django.db.models import F

from games.engine.rules import DUEL
from games.models import Ending, Mover, Result
from games.services.loading import LoadedGame
from lobby import origins
from lobby.models import Member, Table, TableGame
from lobby.services import pairing, room_scores, tables
from lobby.services.terms import Terms


def code_of(game_id: str) -> str | None:
    return TableGame.objects.filter(game=game_id).values_list("table_id", flat=True).first()


def count_win(loaded: LoadedGame, **signal: object) -> None:
    """Runs inside the transaction that ends a game."""
    code = code_of(loaded.game.id)
    if code is None and loaded.game.origin is origins.ONLINE_DUEL:
        # Two people from the queue get a table now, for a rematch.
        terms = Terms(DUEL, 2, turn_seconds=pairing.TURN_SECONDS)
        table = Table.objects.create(by_consent=True, game=loaded.game, games_started=1, **terms.fields())
        people = {seat.user_id: seat for seat in loaded.seats if seat.user_id}.values()
        Member.objects.bulk_create(Member(table=table, user=seat.user, seat=seat.index) for seat in people)
        code = TableGame.objects.create(game=loaded.game, table=table).table_id
    if code:
        with tables.changing(code) as seating:
            winners = [seat.user_id for seat in loaded.seats if seat.result == Result.WON]
            seating.table.members.filter(user__in=winners).update(wins=F("wins") + 1)
            if seating.table.room_id:
                room_scores.count(seating.table.room_id, loaded.game)
            if loaded.game.is_slow:
                # Anyone there can start the next game, which should not wait days for them again.
                seating.table.members.filter(user__in=_ran_out_of_time(loaded)).update(seat=None)


def _ran_out_of_time(loaded: LoadedGame) -> list[int]:
    """The ids of the people who are out of the game, and whose last choice the clock made."""
    by_forfeit = loaded.game.ending in (Ending.FORFEIT, Ending.VOID)
    out = [seat for seat in loaded.seats if seat.left or (by_forfeit and seat.result != Result.WON)]
    movers = loaded.steps().filter(mover__in=[Mover.PERSON, Mover.CLOCK]).values_list("mover", flat=True)
    return [
        seat.user_id for seat in out if seat.user_id and movers.filter(seat=seat.index).last() == Mover.CLOCK
    ]
