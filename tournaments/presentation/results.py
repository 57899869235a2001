"""The entrants, the rounds, the standings and the podium."""

from dataclasses import dataclass
from itertools import groupby

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from tournaments.formats.results import MatchResult
from tournaments.formats.standings import Standing
from tournaments.models import Match, MatchPlayer, Out, Status
from tournaments.presentation.view import EntrantView, Snapshot, TournamentView, view_of
from tournaments.services.progress import Progress

# A round of more tables would make the bracket taller than a screen, so it is listed apart.
TALLEST_BRACKET = 8
PODIUM_COLOURS = {1: "gold", 2: "blue", 3: "red"}
WIDEST_PODIUM = 4


@dataclass(frozen=True, slots=True)
class PlayerView:
    entrant: EntrantView
    place: int | None = None
    has_won: bool = False
    # For someone who ended the match with no place: `absent`, `left`, `withdrew` or `removed`.
    missed: str = ""


@dataclass(frozen=True, slots=True)
class MatchView:
    players: tuple[PlayerView, ...]
    # `to come`, `waiting`, `playing` or `over`.
    state: str = "to come"
    game: str | None = None


@dataclass(frozen=True, slots=True)
class RoundView:
    name: str
    matches: list[MatchView]
    is_current: bool

    @property
    def games(self) -> list[str]:
        return [match.game for match in self.matches if match.game]


@dataclass(frozen=True, slots=True)
class Row:
    entrant: EntrantView
    standing: Standing
    # Of its step, if it stands on the podium.
    colour: str
    is_being_graded: bool


@dataclass(frozen=True, slots=True)
class Results:
    # In the order in which they joined.
    entrants: list[EntrantView]
    standings: list[Row]
    # Those that have been drawn.
    rounds: list[RoundView]
    # A knockout's last rounds, drawn or not, and the rounds that it leaves out, with the latest first.
    bracket: list[RoundView]
    listed: list[RoundView]
    # Those whom the host has removed. Before the start, they are in no other list.
    removed: list[EntrantView]
    # Why a tournament that ran to its end has no champion.
    no_champion: str
    # Whether an accuracy that came after the end would have broken a tie another way.
    has_late_accuracy: bool

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.standings if row.colour]

    def rank_of(self, entrant_id: int) -> int | None:
        return next((row.standing.rank for row in self.standings if row.entrant.id == entrant_id), None)


def results_of(snapshot: Snapshot) -> Results:
    """They are the same for every viewer."""
    so_far, entrants, view = snapshot.so_far, snapshot.entrants, view_of(snapshot, AnonymousUser())
    # Before the start, someone may have been deleted between those two readings.
    standings = [each for each in so_far.standings if each.entrant in entrants]
    is_running = view.status == Status.RUNNING
    last_rounds = {entrant: result.round for result in so_far.results for entrant in result.places}
    drawn: dict[int, dict[int, MatchView]] = {}
    for match, result in zip(so_far.matches, so_far.results, strict=True):
        shown = _match(match, result, so_far.players[match.pk], entrants, is_running, last_rounds)
        drawn.setdefault(match.round, {})[match.number] = shown
    rounds = [
        RoundView(view.name_of_round(number), list(matches.values()), is_running and number == view.round)
        for number, matches in drawn.items()
    ]
    bracket = _bracket(view, drawn) if view.is_knockout and drawn else []
    has_ended = view.status == Status.FINISHED and not view.is_cancelled
    has_champion = has_ended and standings[0].rank == 1
    on_podium = _on_podium(so_far) if has_champion else []
    return Results(
        entrants=[each for pk, each in entrants.items() if pk in so_far.entrants],
        standings=[
            Row(
                entrants[each.entrant],
                each,
                PODIUM_COLOURS[each.rank] if each in on_podium else "",
                each.entrant in so_far.being_graded,
            )
            for each in standings
        ],
        rounds=rounds,
        bracket=bracket,
        listed=rounds[: (view.rounds or 0) - len(bracket)][::-1],
        removed=[each for each in entrants.values() if each.out == Out.REMOVED],
        no_champion=_why_no_champion(so_far) if has_ended and not has_champion else "",
        has_late_accuracy=has_champion and {*so_far.standings} != {*so_far.worked_out},
    )


def _why_no_champion(so_far: Progress) -> str:
    most = max(each.points for each in so_far.standings)
    if most and all(each.entrant in so_far.removed for each in so_far.standings if each.points == most):
        return _("There is no champion, because the winner was removed.")
    if not so_far.tournament.is_knockout:
        return _("There is no champion, because nobody won a game.")
    if so_far.final and so_far.final.has_begun:
        return _("There is no champion, because the final ended with no result.")
    return _("There is no champion, because nobody came to the final.")


def _match(
    match: Match,
    result: MatchResult,
    players: list[MatchPlayer],
    entrants: dict[int, EntrantView],
    is_running: bool,
    last_rounds: dict[int, int],
) -> MatchView:
    state = "over" if result.is_over or not is_running else "playing" if match.has_begun else "waiting"
    shown = [
        PlayerView(
            entrants[player.entrant_id],
            player.place if match.has_begun else None,
            has_won=player.place == 1 or result.goes_on(player.entrant_id),
            missed=_why_missed(match, player, entrants[player.entrant_id], last_rounds),
        )
        for player in players
    ]
    if not match.going_on or len(players) > 2:
        shown.sort(key=lambda player: (bool(player.missed), player.place or 0))
    return MatchView(tuple(shown), state, match.game_id)


def _why_missed(match: Match, player: MatchPlayer, entrant: EntrantView, last_rounds: dict[int, int]) -> str:
    if player.place or not (match.ended_at or match.has_begun):
        return ""
    if entrant.out in (Out.REMOVED, Out.WITHDREW) and match.round == last_rounds[entrant.id]:
        return entrant.out
    return "absent" if player.seat is None else "left" if match.ended_at else ""


def _bracket(view: TournamentView, drawn: dict[int, dict[int, MatchView]]) -> list[RoundView]:
    assert view.rounds
    columns: list[RoundView] = []
    for number in range(1, view.rounds + 1):
        before = columns[-1].matches if columns else []
        if number in drawn:
            size = 2 ** (view.rounds - number) if view.seats == 2 else len(drawn[number])
            matches = [drawn[number].get(index, MatchView(())) for index in range(size)]
        else:
            # With tables of four, who meets whom is not known until the draw.
            is_known = view.seats == 2 and number == view.round + 1 and view.status == Status.RUNNING
            matches = [
                MatchView(_winners(before[first : first + 2]) if is_known else ())
                for first in range(0, len(before), 2)
            ]
        is_current = view.status == Status.RUNNING and number == view.round
        columns.append(RoundView(view.name_of_round(number), matches, is_current))
    return [column for column in columns if len(column.matches) <= TALLEST_BRACKET]


def _winners(matches: list[MatchView]) -> tuple[PlayerView, ...]:
    players = (player for match in matches for player in match.players)
    return tuple(PlayerView(each.entrant) for each in players if each.has_won and not each.entrant.out)


def _on_podium(so_far: Progress) -> list[Standing]:
    """The first three ranks, less any that too many share, and anyone who was removed or never came."""
    chosen: list[Standing] = []
    for rank, level in groupby(so_far.standings, key=lambda standing: standing.rank):
        came = [each for each in level if each.points or each.entrant in so_far.have_played]
        sharing = [each for each in came if each.entrant not in so_far.removed]
        if rank not in PODIUM_COLOURS or len(chosen) + len(sharing) > WIDEST_PODIUM:
            break
        chosen += sharing
    return chosen
