"""The analysis board's page, and the ways into it and out of it."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from accounts.models import User
from core import limits
from core.priorities import ANALYSIS, priority
from core.refusals import Malformed
from games.services import fair_play, history
from games.services.loading import load_for
from games.views.playing import number_in
from games.views.starting import setup_screen
from study import position_links
from study.position_links import NewRulesForm, PlayOnForm, PositionForm
from study.presentation.analysis_board import AnalysisBoard
from study.services import positions


@priority(ANALYSIS)
@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A link that cannot be read gets the opening position, and says what is wrong."""
    limits.check("analysis", request)
    form = PositionForm(request.GET)
    complaint = _complaint(form)
    if complaint:
        form = PositionForm(QueryDict())
        form.full_clean()
    try:
        context = _context(request, form) | {"complaint": complaint}
    except fair_play.InAGame as refusal:
        return render(request, "study/shut.html", {"refusal": refusal}, status=409)
    return render(request, "study/analysis_board.html", context, status=400 if complaint else 200)


@priority(ANALYSIS)
@require_safe
@never_cache
def fragment(request: HttpRequest) -> HttpResponse:
    limits.check("analysis", request)
    form = PositionForm(request.GET)
    if complaint := _complaint(form):
        raise Malformed(complaint)
    return render(request, "study/_analysis_board.html", _context(request, form))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def rules(request: HttpRequest) -> HttpResponse:
    form = NewRulesForm(request.POST if request.method == "POST" else request.GET)
    if not form.is_valid():
        kept = {name: form.data[name] for name in position_links.OWN_FIELDS if name in form.data}
    elif request.method == "POST":
        return redirect(position_links.link(form.position))
    else:
        kept = position_links.own_fields(form.position)
    return setup_screen(request, "study/analysis_rules.html", form, kept=kept)


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    form = PlayOnForm(request.POST)
    if complaint := _complaint(form):
        raise Malformed(complaint)
    user, chosen = guests.player(request), form.cleaned_data
    limits.check("new games", request)
    return redirect(
        positions.play_on(user, form.position, chosen["seat"], form.level_chosen, chosen["keeps_die"]).game
    )


@require_safe
@never_cache
def from_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Open the board on a finished game after `step` steps, with the die that came next."""
    loaded = load_for(game_id, request.user)
    near = next(iter(loaded.seats_of(request.user)), 0)
    return redirect(position_links.link(positions.in_game(loaded, number_in(request.GET, "step") or 0, near)))


def _complaint(form: PositionForm) -> str:
    for name, errors in form.errors.items():
        fault = f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0]
        return _("That link does not hold a position.") + f" {fault}"
    return ""


def _context(request: HttpRequest, form: PositionForm) -> dict[str, object]:
    """The master thinks here, so call it only in an ANALYSIS view, within its limit. Raises InAGame."""
    fair_play.check(request.user, form.position.state)
    try:
        board = AnalysisBoard(form.position.checked())
    except positions.Impossible as refusal:
        board = AnalysisBoard(form.position, refusal.detail)
    level = history.last_level(request.user) if isinstance(request.user, User) else None
    return {"board": board, "address": request.build_absolute_uri(board.link), "level": level or "standard"}
