"""The entrants, the rounds, the standings and the podium."""

from dataclasses import dataclass
from itertools import groupby

from games.services.loading import Viewer
from tournaments.formats.results import MatchResult
from tournaments.formats.standings import Standing
from tournaments.models import Match, MatchPlayer, Status, Tournament
from tournaments.presentation.view import EntrantView, TournamentView, entrant_view
from tournaments.services import progress

# A round of more tables would make the bracket taller than a screen, so it is listed apart.
TALLEST_BRACKET = 8
PODIUM_COLOURS = {1: "gold", 2: "blue", 3: "red"}
WIDEST_PODIUM = 4


@dataclass(frozen=True, slots=True)
class PlayerView:
    entrant: EntrantView
    place: int | None = None
    has_won: bool = False
    # For someone who ended the match with no place: `absent` or `left`.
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

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.standings if row.colour]

    @property
    def your_rank(self) -> int | None:
        return next((row.standing.rank for row in self.standings if row.entrant.is_you), None)


def results_of(tournament: Tournament, view: TournamentView, viewer: Viewer) -> Results:
    so_far, stored = progress.read_to_show(tournament)
    entrants = {pk: entrant_view(entrant, viewer) for pk, entrant in stored.items()}
    is_running = tournament.status == Status.RUNNING
    drawn: dict[int, dict[int, MatchView]] = {}
    for match, result in zip(so_far.matches, so_far.results, strict=True):
        shown = _match(match, result, so_far.players[match.pk], entrants, is_running)
        drawn.setdefault(match.round, {})[match.number] = shown
    rounds = [
        RoundView(view.name_of_round(number), list(matches.values()), is_running and number == view.round)
        for number, matches in drawn.items()
    ]
    bracket = _bracket(view, drawn) if view.is_knockout and drawn else []
    on_podium = (
        _on_podium(so_far.standings) if view.status == Status.FINISHED and not view.is_cancelled else []
    )
    return Results(
        entrants=list(entrants.values()),
        standings=[
            Row(entrants[each.entrant], each, PODIUM_COLOURS[each.rank] if each in on_podium else "")
            for each in so_far.standings
        ],
        rounds=rounds,
        bracket=bracket,
        listed=rounds[: (view.rounds or 0) - len(bracket)][::-1],
    )


def _match(
    match: Match,
    result: MatchResult,
    players: list[MatchPlayer],
    entrants: dict[int, EntrantView],
    is_running: bool,
) -> MatchView:
    state = "over" if result.is_over or not is_running else "playing" if match.has_begun else "waiting"
    shown = [
        PlayerView(
            entrants[player.entrant_id],
            player.place if match.has_begun else None,
            has_won=player.place == 1 or result.goes_on(player.entrant_id),
            missed=_why_missed(match, player),
        )
        for player in players
    ]
    if not match.going_on or len(players) > 2:
        shown.sort(key=lambda player: (bool(player.missed), player.place or 0))
    return MatchView(tuple(shown), state, match.game_id)


def _why_missed(match: Match, player: MatchPlayer) -> str:
    if player.place or not (match.ended_at or match.has_begun):
        return ""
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


def _on_podium(standings: list[Standing]) -> list[Standing]:
    """The first three ranks, less any that too many share, and anyone who only missed games."""
    chosen: list[Standing] = []
    for rank, level in groupby(standings, key=lambda standing: standing.rank):
        sharing = [each for each in level if each.points or each.accuracy is not None or not each.missed]
        if rank not in PODIUM_COLOURS or len(chosen) + len(sharing) > WIDEST_PODIUM:
            break
        chosen += sharing
    return chosen
