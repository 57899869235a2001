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
from games.services import actions, history
from games.services.loading import load_many
from games.viewing import view_of

PAGE = 20


def listing(request: HttpRequest, size: int, number: str | None = None) -> dict[str, object]:
    """One page of the visitor's unfinished games, for a template."""
    user = request.user
    game_ids: Any = history.unfinished(user) if isinstance(user, User) else []
    page = Paginator(game_ids, size).get_page(number)
    views = [view_of(loaded, user) for loaded in load_many(list(page))]
    return {"page": page, "unfinished": [(view, words.prompt(view), words.progress(view)) for view in views]}


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "games/unfinished.html", listing(request, PAGE, request.GET.get("page")))


@require_POST
def drop(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.check("actions", request)
    actions.drop(game_id, request.user)
    messages.success(request, _("That game is dropped."))
    return redirect("unfinished")
