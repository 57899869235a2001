"""The running score of all of a room's games."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q

from accounts.models import User
from games.models import Ending, Game, Result, Seat
from lobby.models import RoomResult, Table, TableGame
from rooms.models import Membership
from rooms.services import access

# A game that is void, or has expired, counts for nobody.
COUNTED = (Ending.HOME, Ending.RESIGNED, Ending.FORFEIT)


class Line(NamedTuple):
    # None is the computers.
    member: Membership | None
    wins: int
    games: int


def count(room_id: int, game: Game) -> None:
    """Call it once for a game, with its table held. Both partners of a team have the win.

    The seats are read again, since a guest may have signed in after the game was loaded.
    """
    RoomResult.objects.bulk_create(_results(room_id, game, list(Seat.objects.filter(game=game))))


def count_all_at(table: Table, room_id: int) -> None:
    """For a table that is becoming the room's."""
    played = TableGame.objects.filter(table=table).values("game")
    seats = Seat.objects.filter(game__in=played).select_related("game").order_by("game")
    games = groupby(seats, lambda seat: seat.game)
    RoomResult.objects.bulk_create(row for game, own in games for row in _results(room_id, game, list(own)))


def lines(room_id: int) -> list[Line]:
    """The members who have played, most wins first, and then the computers."""
    totals = RoomResult.objects.filter(room=room_id).values_list("user")
    found = {user: own for user, *own in totals.annotate(wins=Count("won", Q(won=True)), games=Count("won"))}
    members = [each for each in access.named_members(room_id) if each.user.is_active] if found else []
    people = [Line(each, *found[each.user_id]) for each in members if each.user_id in found]
    people.sort(key=lambda line: (-line.wins, line.games))
    return [*people, Line(None, *found[None])] if people and None in found else people


def merge(guest: User, account: User) -> None:
    """A game that both were in counts once, and as won if either won it."""
    guests, accounts = RoomResult.objects.filter(user=guest), RoomResult.objects.filter(user=account)
    accounts.filter(game__in=guests.filter(won=True).values("game")).update(won=True)
    guests.filter(game__in=accounts.values("game")).delete()
    guests.update(user=account)


def _results(room_id: int, game: Game, seats: Sequence[Seat]) -> list[RoomResult]:
    if game.ending not in COUNTED:
        return []
    won: dict[int | None, bool] = {seat.user_id: seat.result == Result.WON for seat in seats if seat.user_id}
    if any(seat.computer for seat in seats):
        won[None] = not any(seat.result == Result.WON for seat in seats if not seat.computer)
    return [RoomResult(room_id=room_id, game=game.pk, user_id=user, won=each) for user, each in won.items()]
