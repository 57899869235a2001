"""What the forms of leagues post to. Each can be sent twice, or from a page that has gone stale."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import View, has_account
from accounts.models import User
from core import limits
from core.refusals import Conflict, NotFound
from daily.forms import LeagueForm
from daily.services.leagues import access, joining, owning
from daily.views.leagues import members_page, own_list


def by_account(view: Callable[..., HttpResponse]) -> View:
    """Give the view the account that posts. Anyone else signs in, and comes back to the league."""

    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not has_account(request):
            code = kwargs.get("code")
            return redirect_to_login(reverse("league", args=[code]) if code else reverse("leagues"))
        limits.check("queue", request)
        return view(request, request.user, **kwargs)

    return guarded


@by_account
def create(request: HttpRequest, user: User) -> HttpResponse:
    form = LeagueForm(request.POST)
    if form.is_valid():
        limits.check("new leagues and tournaments", request)
        try:
            return redirect(joining.create_once(user, **form.cleaned_data))
        except Conflict as refusal:
            form.add_error("name", refusal.detail)
    return own_list(request, form, 400)


@by_account
def join(request: HttpRequest, user: User, code: str) -> HttpResponse:
    return redirect(joining.join(code, user))


@by_account
def leave(request: HttpRequest, user: User, code: str) -> HttpResponse:
    # A league that its last member has left is gone.
    with suppress(NotFound):
        joining.leave(code, user)
    messages.success(request, _("You have left the league."))
    return redirect("leagues")


@by_account
def change(request: HttpRequest, user: User, code: str) -> HttpResponse:
    form = LeagueForm(request.POST)
    if not form.is_valid():
        own = access.as_member(code, user)
        access.check_owner(own)
        return members_page(request, own, form, 400)
    owning.change(code, user, **form.cleaned_data)
    return _done(request, code, _("The league’s settings are saved."))


@by_account
def replace_link(request: HttpRequest, user: User, code: str) -> HttpResponse:
    league = owning.replace_link(code, user)
    return _done(request, league.code, _("The league has a new link. Nobody can join by the old one."))


@by_account
def remove(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.remove(code, user, membership_id)
    return _done(request, code, _("The member has been removed."))


@by_account
def allow_back(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.allow_back(code, user, membership_id)
    return _done(request, code, _("That player can now join again by the link."))


@by_account
def hand_over(request: HttpRequest, user: User, code: str, membership_id: int) -> HttpResponse:
    owning.hand_over(code, user, membership_id)
    return _done(request, code, _("The league has a new owner."))


@by_account
def delete(request: HttpRequest, user: User, code: str) -> HttpResponse:
    with suppress(NotFound):
        owning.delete(code, user)
    messages.success(request, _("The league has been deleted."))
    return redirect("leagues")


def _done(request: HttpRequest, code: str, text: str) -> HttpResponse:
    messages.success(request, text)
    return redirect("league_members", code)
