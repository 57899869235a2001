from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from core import limits
from core.refusals import Malformed
from games.forms import LocalGameForm, NewGameForm
from games.services import setups, starting


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise Malformed(_("There is no such mode or level."))
    mode, level = form.cleaned_data["mode"], form.cleaned_data["level"] or "standard"
    user = guests.player(request)
    limits.check("new games", request)
    return redirect(starting.start_once(user, setups.against_computers(user, mode, level)).game)


@require_http_methods(["GET", "HEAD", "POST"])
def new_local_game(request: HttpRequest) -> HttpResponse:
    form = LocalGameForm(request.POST or None)
    if form.is_valid():
        user = guests.player(request)
        limits.check("new games", request)
        return redirect(starting.start_once(user, setups.local(user, **form.settings())).game)
    return render(request, "games/local.html", {"form": form}, status=400 if form.errors else 200)
