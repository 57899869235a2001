"""The entrants, the rounds, the standings and the podium. They are the same for every viewer.

Each row is of plain values, so that one that has not changed is not drawn again.
"""

from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts import avatars
from tournaments.formats.results import MatchResult
from tournaments.formats.standings import Standing
from tournaments.models import Entrant, Match, MatchPlayer, Out, Status
from tournaments.services.progress import Progress

# A round of more tables would make the bracket taller than a screen, so it is listed apart.
TALLEST_BRACKET = 8
PODIUM_COLOURS = {1: "gold", 2: "blue", 3: "red"}
WIDEST_PODIUM = 4


class EntrantView(NamedTuple):
    id: int
    name: str
    avatar: str
    guest: bool
    bot: bool
    # It is shown only before the start.
    is_away: bool
    out: str


class PlayerView(NamedTuple):
    entrant: EntrantView
    place: int | None = None
    has_won: bool = False
    # For someone who ended the match with no place: `absent`, `left`, `withdrew` or `removed`.
    missed: str = ""


class MatchView(NamedTuple):
    players: tuple[PlayerView, ...] = ()
    state: str = "to come"
    game: str | None = None


class RoundView(NamedTuple):
    name: str
    matches: list[MatchView]
    is_current: bool


class Row(NamedTuple):
    entrant: EntrantView
    standing: Standing
    is_being_graded: bool

    @property
    def colour(self) -> str:
        return PODIUM_COLOURS[self.standing.rank]


class Results:
    def __init__(self, so_far: Progress) -> None:
        self.so_far, self.tournament = so_far, so_far.tournament
        self.is_running = self.tournament.status == Status.RUNNING
        self.has_ended = self.tournament.status == Status.FINISHED and not self.tournament.stopped

    @cached_property
    def people(self) -> dict[int, EntrantView]:
        return {each.pk: self._person(each) for each in self.so_far.everyone}

    @property
    def entrants(self) -> list[EntrantView]:
        return [self.people[entrant] for entrant in self.so_far.entrants]

    @property
    def removed(self) -> list[EntrantView]:
        return [self.people[entrant] for entrant in self.so_far.removed]

    @cached_property
    def standings(self) -> list[Row]:
        rows, is_being_graded = self.so_far.standings, self.so_far.is_being_graded
        return [Row(self.people[each.entrant], each, is_being_graded(each.entrant)) for each in rows]

    @property
    def has_champion(self) -> bool:
        return self.has_ended and self.standings[0].standing.rank == 1

    @cached_property
    def podium(self) -> list[Row]:
        """The first three ranks, less any that too many share, and anyone who was removed or never came."""
        chosen: list[Row] = []
        for rank, level in groupby(
            self.standings if self.has_champion else [], lambda row: row.standing.rank
        ):
            came = [row for row in level if row.standing.points or self.so_far.has_played(row.entrant.id)]
            sharing = [row for row in came if row.entrant.out != Out.REMOVED]
            if rank not in PODIUM_COLOURS or len(chosen) + len(sharing) > WIDEST_PODIUM:
                break
            chosen += sharing
        return chosen

    @property
    def has_late_accuracy(self) -> bool:
        """Whether an accuracy that came after the end would have broken a tie another way."""
        return self.has_champion and {*self.so_far.standings} != {*self.so_far.worked_out}

    @cached_property
    def no_champion(self) -> str:
        """Why a tournament that ran to its end has none."""
        if not self.has_ended or self.has_champion:
            return ""
        most = max(row.standing.points for row in self.standings)
        if most and all(
            row.entrant.out == Out.REMOVED for row in self.standings if row.standing.points == most
        ):
            return _("There is no champion, because the winner was removed.")
        if not self.tournament.is_knockout:
            return _("There is no champion, because nobody won a game.")
        if self.tournament.is_in_last_round and self.so_far.matches[-1].has_begun:
            return _("There is no champion, because the final ended with no result.")
        return _("There is no champion, because nobody came to the final.")

    @cached_property
    def bracket(self) -> list[RoundView]:
        """A knockout's last rounds, drawn or not."""
        tournament, drawn = self.tournament, self._drawn
        rounds, is_of_twos = (tournament.rounds or 0) if tournament.is_knockout else 0, tournament.seats == 2
        columns: list[RoundView] = []
        for number in range(1, rounds + 1):
            if number in drawn:
                size = 2 ** (rounds - number) if is_of_twos else len(drawn[number])
                matches = [drawn[number].get(index, MatchView()) for index in range(size)]
            else:
                # With tables of four, who meets whom is not known until the draw.
                is_known = is_of_twos and columns[-1].is_current
                before = columns[-1].matches
                pairs = [before[first : first + 2] for first in range(0, len(before), 2)]
                matches = [_of_winners(pair) if is_known else MatchView() for pair in pairs]
            columns.append(self._round(number, matches))
        return [column for column in columns if len(column.matches) <= TALLEST_BRACKET]

    @cached_property
    def listed(self) -> list[RoundView]:
        """The rounds that have been drawn and are not in the bracket, with the latest first."""
        rounds = [self._round(number, list(matches.values())) for number, matches in self._drawn.items()]
        return rounds[: (self.tournament.rounds or 0) - len(self.bracket)][::-1]

    @cached_property
    def _drawn(self) -> dict[int, dict[int, MatchView]]:
        """By round and number."""
        drawn: dict[int, dict[int, MatchView]] = {}
        for match, result in zip(self.so_far.matches, self.so_far.results, strict=True):
            drawn.setdefault(match.round, {})[match.number] = self._match(match, result)
        return drawn

    def _person(self, entrant: Entrant) -> EntrantView:
        user, is_away = entrant.user, self.tournament.status == Status.OPEN and not entrant.is_present
        avatar, is_bot = (user.shown_avatar, user.is_bot) if user else (avatars.NOBODY, False)
        return EntrantView(
            entrant.pk, entrant.called, avatar, entrant.has_typed_name, is_bot, is_away, entrant.out
        )

    def _round(self, number: int, matches: list[MatchView]) -> RoundView:
        is_current = self.is_running and number == self.tournament.round
        return RoundView(self.tournament.name_of_round(number), matches, is_current)

    def _match(self, match: Match, result: MatchResult) -> MatchView:
        shown = [
            PlayerView(
                self.people[player.entrant_id],
                player.place if match.has_begun else None,
                has_won=player.place == 1 or result.goes_on(player.entrant_id),
                missed="" if player.place or match.state == "waiting" else self._why_missed(player),
            )
            for player in match.drawn
        ]
        if not match.going_on or len(shown) > 2:
            shown.sort(key=lambda player: (bool(player.missed), player.place or 0))
        return MatchView(tuple(shown), match.state if self.is_running else "over", match.game_id)

    def _why_missed(self, player: MatchPlayer) -> str:
        out = self.people[player.entrant_id].out
        if out in (Out.REMOVED, Out.WITHDREW) and player == self.so_far.draws[player.entrant_id][-1]:
            return out
        return "absent" if player.seat is None else "left" if player.match.ended_at else ""


def _of_winners(matches: list[MatchView]) -> MatchView:
    players = (player for match in matches for player in match.players)
    return MatchView(
        tuple(PlayerView(each.entrant) for each in players if each.has_won and not each.entrant.out)
    )
