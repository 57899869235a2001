"""What the lobby lists: only what is public, and by queries that do not grow with the games stored."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import Any, Self, cast

from django.db.models import Count, F, Q
from django.dispatch import Signal
from django.utils import timezone

from accounts import blocks, presence
from games.models import Game
from games.models.game import CLOCK_IS_RUNNING
from games.origins import ORIGINS
from games.services.loading import LoadedGame, load_many
from lobby.models import Table, TableGame, Ticket
from lobby.services import queue, seating
from lobby.services.seating import Seating

MOST_LISTED = 10
GAMES_LISTED = 5
# Nobody need be at a slow table, so it is listed for this long after it was last used.
SLOW_LISTED_FOR = timedelta(days=3)

# A receiver returns a list of public tournaments, each with a `code` and a `host_id`.
tournaments_wanted = Signal()


@dataclass(frozen=True, eq=False)
class Lobby:
    # The ids of the people who are on the site.
    here: frozenset[int]
    # The longest-waiting is first.
    waiting: list[Ticket]
    tables: list[Seating]
    tournaments: list[Any]
    games: list[LoadedGame]

    def hidden_from(self, user_id: int | None) -> frozenset[int]:
        """The ids of the listed people whom a block keeps apart from this one."""
        return frozenset(self._apart.get(user_id, ()))

    def without(self, hidden: Collection[int]) -> Self:
        def shows(user_ids: Collection[int | None]) -> bool:
            return not any(each in hidden for each in user_ids)

        return replace(
            self,
            waiting=[each for each in self.waiting if shows([each.user_id])],
            tables=[each for each in self.tables if shows([one.user_id for one in each.seated])],
            tournaments=[each for each in self.tournaments if shows([each.host_id])],
            games=[each for each in self.games if shows([seat.user_id for seat in each.seats])],
        )

    @cached_property
    def _apart(self) -> dict[int | None, set[int]]:
        listed = [
            *(each.user_id for each in self.waiting),
            *(one.user_id for each in self.tables for one in each.seated),
            *(each.host_id for each in self.tournaments),
            *(seat.user_id for each in self.games for seat in each.seats),
        ]
        return blocks.kept_from(filter(None, listed))


def read_people() -> Lobby:
    """With no tables, tournaments or games."""
    waiting = queue.waiting().select_related("user").order_by("joined_at")
    return Lobby(presence.people_here(), list(waiting), [], [], [])


def read() -> Lobby:
    answers = tournaments_wanted.send(None)
    tournaments = [each for _receiver, found in answers for each in cast("list[Any]", found)]
    return replace(read_people(), tables=_tables(), tournaments=tournaments, games=_games())


def _tables() -> list[Seating]:
    """Those with a free seat beside someone who can be expected to play. Live ones are first."""
    now = timezone.now()
    # Without the inner query, SQLite would read every table in the order of its code.
    public = Table.objects.filter(pk__in=Table.objects.filter(public=True)).exclude(game__ending="")
    public = public.alias(seated=Count("members__seat"))
    is_slow = Q(turn_hours__isnull=False, used_at__gt=now - SLOW_LISTED_FOR)
    found = public.filter(is_slow | presence.visited("table", now), seated__gt=0, seated__lt=F("seats"))
    ordered = found.order_by(F("turn_hours").asc(nulls_first=True), "created_at")[:MOST_LISTED]
    tables = map(seating.with_people, ordered.select_related("game"))
    return [each for each in tables if each.table.is_slow or any(one.is_present for one in each.seated)]


def _games() -> list[LoadedGame]:
    """The newest live games between strangers. A rematch is agreed in private."""
    # Only the running games are read, by their own index. Any other condition could lead to another.
    running = Game.objects.filter(CLOCK_IS_RUNNING).values_list("created_at", "id", "origin_key")
    game_ids = [game_id for _at, game_id, key in sorted(running, reverse=True) if ORIGINS[key].with_strangers]
    newest = game_ids[: MOST_LISTED * GAMES_LISTED]
    private = {*TableGame.objects.filter(game__in=newest, table__public=False).values_list("game", flat=True)}
    games = load_many([each for each in newest if each not in private][:GAMES_LISTED])
    return [each for each in games if each.people_playing]
