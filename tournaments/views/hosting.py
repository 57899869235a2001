"""The host's pages: making a tournament, and managing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from core import limits
from core.refusals import Conflict, Malformed, NotFound
from games.views.playing import number_in
from games.views.starting import bound_form, setup_screen
from tournaments.forms import StartForm, TournamentForm
from tournaments.models import Out, Status
from tournaments.presentation.now import entry_of, role_of
from tournaments.presentation.results import Results
from tournaments.services import hosting
from tournaments.services.progress import read_to_show


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_tournament(request: HttpRequest) -> HttpResponse:
    form = bound_form(request, TournamentForm)
    if form.is_valid() and request.method == "POST":
        host = guests.player(request)
        try:
            form.plan().fields()
            limits.check("new rooms and tournaments", request)
            return redirect(hosting.create(host, form.plan(), once=True))
        except Malformed as refusal:
            form.add_error({"name": "title", "starts_at": "starts_at"}.get(refusal.field), refusal.detail)
    return setup_screen(request, "tournaments/new.html", form)


@require_safe
@never_cache
def manage(request: HttpRequest, code: str) -> HttpResponse:
    """Apart from the tournament's page, so that a host who is playing can open it."""
    limits.check("queue", request)
    so_far = read_to_show(code)
    if not role_of(so_far, request.user).is_host or so_far.tournament.status == Status.FINISHED:
        return redirect(so_far.tournament)
    results, own = Results(so_far), entry_of(so_far, request.user)
    everyone = sorted(results.people.values(), key=lambda each: bool(each.out))
    context = {
        "managed": so_far.tournament,
        "you": own and own.pk,
        "entrants": [each for each in everyone if each.out != Out.REMOVED],
        "removed": results.removed,
    }
    return render(request, "tournaments/manage.html", context)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    limits.check("queue", request)
    try:
        if action == "cancel":
            hosting.cancel(code, request.user)
        elif action == "remove":
            hosting.remove(code, request.user, number_in(request.POST, "entrant") or 0)
        elif action == "readmit":
            hosting.readmit(code, request.user, number_in(request.POST, "entrant") or 0)
        else:
            form = StartForm(request.POST)
            if not form.is_valid():
                raise Malformed(_("That is not a date and a time."))
            hosting.set_time(code, request.user, form.start_time())
            return redirect("tournament", code)
    except (Conflict, Malformed, NotFound) as refusal:
        messages.warning(request, refusal.detail)
    return redirect("tournament_manage", code)
