"""The setup screen, for making a table and for changing its rules, and a room's button for a new game."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from core import limits
from core.refusals import Forbidden, Malformed
from games.views.starting import bound_form, setup_screen
from lobby.forms import TableForm
from lobby.presentation import view_of
from lobby.services import lengths, room_tables, seating, tables
from lobby.services.terms import Terms, usual_in
from rooms.services import access

RULES_FIELDS = {"rules", "preset", "house"}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    room = None
    if room_code := request.POST.get("room") or request.GET.get("room"):
        limits.check("queue", request)
        room = access.as_member(room_code, request.user).room
    form = _form(request, usual_in(room.pk)) if room else bound_form(request, TableForm)
    if form.is_valid() and request.method == "POST":
        host = guests.player(request)
        limits.check("new games", request)
        try:
            if room:
                return _to_table(request, room_tables.new_game(room.code, host, form.terms()))
            name, public = form.cleaned_data["name"], form.cleaned_data["public"]
            return redirect("table", tables.create_once(host, form.terms(), name, public))
        except (Forbidden, Malformed) as refusal:
            form.add_error(None, refusal.detail)
    return _screen(request, form, room=room)


@require_POST
def new_game_in_room(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("new games", request)
    return _to_table(request, room_tables.new_game(code, access.as_member(code, request.user).user))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_rules(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    view = view_of(seating.read(code), request.user)
    table = view.table
    if not view.is_host or view.is_running:
        return redirect(table)
    form = _form(request, Terms.of(table))
    if form.is_valid() and request.method == "POST":
        try:
            tables.change(code, request.user, form.terms())
            return redirect(table)
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return _screen(request, form, table=table)


@require_safe
@never_cache
def length(request: HttpRequest) -> HttpResponse:
    """The part of the screen that says how long a slow game is, for the choices that the screen now has."""
    limits.check("queue", request)
    form = TableForm(request.GET.dict())
    return render(request, "lobby/_length.html", _length(request, form))


def _form(request: HttpRequest, terms: Terms) -> TableForm:
    """With what was sent, or a link's rules, or else these terms."""
    if request.method == "POST" or request.GET.keys() & RULES_FIELDS:
        return bound_form(request, TableForm)
    return TableForm(TableForm.fields_for(terms) | request.GET.dict())


def _screen(request: HttpRequest, form: TableForm, **context: object) -> HttpResponse:
    return setup_screen(request, "lobby/new_table.html", form, **context, **_length(request, form))


def _length(request: HttpRequest, form: TableForm) -> dict[str, object]:
    if not (form.is_valid() and form.hours_shown):
        return {}
    found: dict[str, object] = {"is_counted": True, "choices": (choices := lengths.choices_each(form.chosen))}
    if choices is None and lengths.is_first_to_ask(form.chosen):
        limits.check("reviews", request)
        lengths.ask_for(form.chosen)
    if shorter := lengths.shorter(form.chosen):
        fields = TableForm.fields_for(replace(form.terms(), rules=shorter.rules, tokens=shorter.tokens))
        query = {"room": form.data["room"]} if form.data.get("room") else {}
        found |= {"shorter": urlencode(fields | query), "fewer": lengths.choices_each(shorter)}
    return found


def _to_table(request: HttpRequest, code: str) -> HttpResponse:
    view = view_of(seating.read(code), request.user)
    return redirect("game", view.table.game_id) if view.is_in_game else redirect(view.table)
