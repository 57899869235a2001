from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.models import User
from core import limits
from core.refusals import Malformed
from games.forms import CustomGameForm, LocalGameForm, NewGameForm, RulesForm
from games.presentation.rule_sets import RuleSet
from games.services import history, setups, starting
from games.views import level_choice

Form = TypeVar("Form", bound=RulesForm)


@require_POST
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        raise Malformed(_("There is no such mode or level."))
    mode, level = form.cleaned_data["mode"], form.cleaned_data["level"] or "standard"
    user = guests.player(request)
    limits.check("new games", request)
    level_choice.remember(request, level)
    return redirect(starting.start_once(user, setups.against_computers(user, mode, level)).game)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def set_up(request: HttpRequest, kind: type[CustomGameForm | LocalGameForm]) -> HttpResponse:
    # A game on one device is not one player's, so nothing is suggested for it.
    progress, level = level_choice.offer(request) if kind is CustomGameForm else (None, "")
    form = bound_form(request, kind, level)
    if form.is_valid() and request.method == "POST":
        user = guests.player(request)
        limits.check("new games", request)
        level_choice.remember(request, form.level_chosen)
        try:
            return redirect(starting.start_once(user, form.setup(user)).game)
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return setup_screen(request, kind.screen, form, ladder=progress)


def bound_form(request: HttpRequest, kind: type[Form], level: str = "") -> Form:
    """A setup screen's form, holding what was sent, or failing that a link's rules, or the visitor's last."""
    if request.method == "POST":
        form = kind(request.POST.dict())
        form.fields["rules"].required = not request.POST.get("preset")
        return form
    data, user = ({"level": level} if level else {}) | request.GET.dict(), request.user
    if isinstance(user, User):
        data = kind.remembered(user) | data
        if not data.keys() & {"rules", "preset", "house"} and (last := history.last_chosen_game(user)):
            fields = RuleSet.of(last.state).fields
            data = fields | data if fields["rules"] in kind.cards else data
    return kind(data)


def setup_screen(request: HttpRequest, template: str, form: RulesForm, **context: object) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)
