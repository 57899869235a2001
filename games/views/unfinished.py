"""The list of a player's unfinished games, from which an unwanted one can be dropped."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from core import limits
from games.presentation import words
from games.presentation.view import GameView
from games.services import actions, history
from games.services.loading import load_many
from games.viewing import view_of

PAGE = 20


def listing(
    request: HttpRequest, size: int, number: str | None = None, with_slow_turns: bool = False
) -> dict[str, Any]:
    """One page of the visitor's unfinished games, for a template.

    The home page has the slow games that wait for them in a list of their own, so they are only counted.
    """
    user = request.user
    game_ids: Any = history.unfinished(user, with_slow_turns) if isinstance(user, User) else []
    page = Paginator(game_ids, size).get_page(number)
    views = [view_of(loaded, user) for loaded in load_many(list(page))]
    listed = [entry(view) for view in views if with_slow_turns or not view.is_your_slow_turn]
    return {"page": page, "unfinished": listed}


def entry(view: GameView) -> tuple[GameView, str, str]:
    """The values of `games/_unfinished.html`."""
    if time_left := words.time_left(view):
        return view, words.whose_turn(view.seats[view.state.turn]), time_left
    return view, words.prompt(view), words.progress(view)


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context = listing(request, PAGE, request.GET.get("page"), with_slow_turns=True)
    return render(request, "games/unfinished.html", context)


@require_POST
def drop(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.check("actions", request)
    actions.drop(game_id, request.user)
    messages.success(request, _("That game is dropped."))
    return redirect("unfinished")
