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
from games.services import setups, starting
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
    return usual_form(request, kind, ({"level": level} if level else {}) | request.GET.dict())


def usual_form(request: HttpRequest, kind: type[Form], given: dict[str, str]) -> Form:
    """What is not `given` is as the visitor last chose it."""
    user = request.user if isinstance(request.user, User) else None
    data = (kind.remembered(user) if user else {}) | given
    if not data.keys() & {"rules", "preset", "house"}:
        fields = RuleSet.of(last.state).fields if user and (last := kind.last_game(user)) else {}
        if fields.get("rules") in kind.cards:
            data = fields | data
        elif "seats" not in data:
            data = kind.first_choices | data
    return kind(data)


def setup_screen(request: HttpRequest, template: str, form: RulesForm, **context: object) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)
