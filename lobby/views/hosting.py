"""The setup screen, for making a table and for changing its rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from core import limits
from core.refusals import Malformed
from games.views.starting import bound_form, setup_screen
from lobby.forms import NO_CLOCK, TableForm
from lobby.presentation import view_of
from lobby.services import seating, tables


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new_table(request: HttpRequest) -> HttpResponse:
    form = bound_form(request, TableForm)
    if form.is_valid() and request.method == "POST":
        host = guests.player(request)
        limits.check("new games", request)
        try:
            return redirect("table", tables.create_once(host, form.terms(), form.cleaned_data["name"]))
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return setup_screen(request, "lobby/new_table.html", form)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def change_rules(request: HttpRequest, code: str) -> HttpResponse:
    limits.check("queue", request)
    view = view_of(seating.read(code), request.user)
    table = view.table
    if not view.is_host or view.is_running:
        return redirect(table)
    stored = table.rule_set.fields | {"clock": str(table.turn_seconds or NO_CLOCK), "level": table.level}
    form = bound_form(request, TableForm) if request.method == "POST" else TableForm(stored)
    if form.is_valid() and request.method == "POST":
        try:
            tables.change(code, request.user, form.terms())
            return redirect(table)
        except Malformed as refusal:
            form.add_error(None, refusal.detail)
    return setup_screen(request, "lobby/new_table.html", form, table=table)
