"""A player's page: their results by mode, and their games."""

from collections import Counter
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from core.refusals import NotFound
from games.models import Ending, Result, Seat
from games.origins import ORIGINS
from games.presentation.view import GameView, SeatView
from games.presentation.words import PLACES
from games.services import history
from games.services.loading import LoadedGame, Viewer, load_many
from games.viewing import view_of

PAGE = 20


@dataclass(frozen=True, slots=True)
class ModeResults:
    """`won` and `lost` leave out the games counted in `assisted`."""

    name: str
    won: int
    lost: int
    assisted: int

    @property
    def win_rate(self) -> int | None:
        return round(100 * self.won / (self.won + self.lost)) if self.won + self.lost else None


@dataclass(frozen=True, slots=True)
class Line:
    view: GameView
    seat: SeatView
    rivals: list[str]
    outcome: str
    is_open: bool


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = User.objects.publicly_named(name)
    is_own = player == request.user
    if player is None or (player.is_guest and not is_own):
        raise NotFound(_("There is no player of that name."))
    if name not in (player.username, player.public_name):
        return redirect(player)
    if not player.is_active:
        return render(request, "players/closed.html", {"name": name})
    seats = history.seats(player)
    if not is_own:
        # Games on one device hold the names of people who never came to the site.
        seats = seats.exclude(game__dice=None)
    page = Paginator(seats.values_list("game_id", flat=True), PAGE).get_page(request.GET.get("page"))
    context = {
        "player": player,
        "name": name,
        "is_own": is_own,
        "sanctions": player.sanctions.filter(ended_at=None) if is_own else [],
        "results": results_by_mode(player),
        "page": page,
        "lines": [_line(loaded, player, request.user) for loaded in load_many(list(page))],
    }
    return render(request, "players/profile.html", context)


def results_by_mode(player: User) -> list[ModeResults]:
    finished = Seat.objects.filter(user=player, result__in=list(Result))
    counts: dict[str, Counter[str]] = {
        str(each.results_row): Counter() for each in ORIGINS.values() if each.results_row
    }
    rows = finished.values_list("game__origin_key", "game__assisted", "result").annotate(Count("id"))
    for key, assisted, result, games in rows:
        if name := ORIGINS[key].results_row:
            counts[str(name)]["assisted" if assisted else result] += games
    return [
        ModeResults(name, each["won"], each["lost"], each["assisted"])
        for name, each in counts.items()
        if each
    ]


def _line(loaded: LoadedGame, player: User, viewer: Viewer) -> Line:
    view = view_of(loaded, player)
    seat = view.seats[view.you[0]]
    names = {
        other.index: f"{other.name} ({other.label})" if other.label else other.name
        for other in view_of(loaded, viewer).seats
        if view.is_online and other.index != seat.index and not other.computer
    }
    rivals = [name for index, name in names.items() if view.state.are_rivals(seat.index, index)]
    if (partner := view.state.partner(seat.index)) in names:
        rivals.append(_("With %(name)s") % {"name": names[partner]})
    return Line(view, seat, rivals, _outcome(view, seat), loaded.is_open_to(viewer))


def _outcome(view: GameView, seat: SeatView) -> str:
    if not view.ending:
        return _("In play")
    if view.on_one_device:
        winners = " + ".join(each.called for each in view.seats if each.result == Result.WON)
        return _("%(name)s won") % {"name": winners} if winners else _("Over")
    if seat.left:
        return _("Left the game")
    if seat.rank and view.state.finish_order:
        return str(PLACES[seat.rank])
    if view.ending == Ending.RESIGNED and seat.result == Result.LOST:
        return _("Resigned")
    if seat.result:
        return str(Result(seat.result).label)
    return _("Void") if view.ending == Ending.VOID else _("Not finished")
