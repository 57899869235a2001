"""The replay and review of a finished game, and trying its mistakes again."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from core import limits
from core.refusals import NotFound
from games.presentation.replay import Replay
from games.presentation.view import GameView
from games.services import fair_play
from games.services.loading import LoadedGame, load_for
from games.viewing import view_of
from study.presentation import mistakes
from study.presentation.analysis import Analysis, usual_seat
from study.presentation.retry import TRY, Retry
from study.services import reviews


class Address(forms.Form):
    """What these pages keep in their addresses. Try again stores nothing else."""

    seat = forms.IntegerField(min_value=0, required=False)
    # The mistakes that are behind, and how many of them were mended at the first try.
    done = forms.IntegerField(min_value=0, required=False)
    found = forms.IntegerField(min_value=0, required=False)
    token = forms.RegexField(TRY, required=False)
    # What was tried first for this mistake, or `retry.GAVE_UP`.
    first = forms.RegexField(TRY, required=False)
    answer = forms.BooleanField(required=False)


def _load(request: HttpRequest, game_id: str) -> LoadedGame:
    loaded = load_for(game_id, request.user)
    fair_play.check_review(request.user, loaded)
    return loaded


def _read(request: HttpRequest, view: GameView) -> dict[str, Any]:
    address = Address(request.GET)
    if not address.is_valid() or (address.cleaned_data["seat"] or 0) >= len(view.seats):
        raise NotFound(_("This game’s review has no such page."))
    given = {name: value for name, value in address.cleaned_data.items() if value is not None}
    return {"seat": usual_seat(view), "done": 0, "found": 0} | given


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    """The page itself queues nothing, so a link preview or a crawler costs no review."""
    loaded = _load(request, game_id)
    view, steps = view_of(loaded, request.user), list(loaded.steps())
    seat = _read(request, view)["seat"]
    data = reviews.stored(loaded)
    analysis = data and Analysis(view, steps, data, seat)
    context = {"view": view, "seat": seat, "replay": Replay(view, steps), "analysis": analysis}
    return render(request, "study/review.html", context)


@require_safe
@never_cache
def analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    """The review's fragments, or 204 while it is being worked out."""
    loaded = _load(request, game_id)
    data = reviews.ask(loaded, lambda: limits.check("reviews", request))
    if data is None:
        return HttpResponse(status=204)
    view = view_of(loaded, request.user)
    found = Analysis(view, list(loaded.steps()), data, _read(request, view)["seat"])
    return render(request, "study/_review_ready.html", {"view": view, "analysis": found})


@require_safe
@never_cache
def try_again(request: HttpRequest, game_id: str) -> HttpResponse:
    loaded = _load(request, game_id)
    if (data := reviews.stored(loaded)) is None:
        return redirect("game_review", game_id)
    view = view_of(loaded, request.user)
    asked = _read(request, view)
    own = mistakes.of_seat(view, list(loaded.steps()), data, asked["seat"])
    done = min(asked["done"], len(own))
    context = {"view": view, "seat": asked["seat"], "count": len(own), "done": done}
    context["found"] = min(asked["found"], done)
    if done < len(own):
        error = mistakes.error_of(data)
        context["retry"] = Retry(own[done], error, asked["token"], asked["answer"], asked["first"])
    return render(request, "study/try_again.html", context)
