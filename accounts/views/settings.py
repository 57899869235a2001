"""The settings page and its forms, and the preferences that other pages set."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import blocks, bots, guests, suspensions
from accounts.avatars import Avatar
from accounts.decorators import account_required, has_account
from accounts.forms import NewName, NewToken
from accounts.models import Sanction, User
from accounts.preferences import FIELDS, PreferencesForm
from core.refusals import Malformed


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = PreferencesForm(request.POST)
    if not form.is_valid():
        return _page(request, preferences=form)
    User.objects.filter(pk=guests.player(request).pk).update(
        **{name: form.cleaned_data[name] for name in FIELDS}
    )
    messages.success(request, _("Your preferences are saved."))
    return redirect("settings")


@require_POST
def change_preference(request: HttpRequest) -> HttpResponse:
    """Set the preference `name` to `value`, as the board's own controls do."""
    name = request.POST.get("name", "")
    try:
        value = PreferencesForm.base_fields[name].clean(request.POST.get("value"))
    except (KeyError, ValidationError):
        raise Malformed(_("There is no such preference.")) from None
    User.objects.filter(pk=guests.player(request).pk).update(**{name: value})
    return HttpResponse(status=204)


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie. A player also keeps the choice, for their other devices."""
    language = request.POST.get("language")
    user = suspensions.suspended_user(request) or request.user
    if isinstance(user, User) and language in dict(settings.LANGUAGES):
        user.language = language
        User.objects.filter(pk=user.pk).update(language=language)
    return i18n.set_language(request)


@require_POST
@never_cache
@account_required
def make_token(request: HttpRequest) -> HttpResponse:
    form = NewToken(request.user, request.POST)
    if form.is_valid() and (token := form.save()):
        # No redirect: the token would have to wait in the session or a cookie.
        return _page(request, new_token=token)
    return _page(request, token_form=form)


@require_POST
@account_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    assert isinstance(request.user, User)
    request.user.api_tokens.filter(pk=token_id).delete()
    messages.success(request, _("That token no longer works."))
    return redirect("settings")


@require_POST
def unblock(request: HttpRequest, block_id: int) -> HttpResponse:
    if isinstance(request.user, User) and (block := blocks.remove(request.user, block_id)):
        messages.success(request, _("You have unblocked %(name)s.") % {"name": block.name})
    return redirect(f"{reverse('settings')}?blocks")


@require_POST
@account_required
def choose_name(request: HttpRequest) -> HttpResponse:
    form = NewName(request.user, request.POST)
    return redirect("settings") if form.is_valid() and form.save() else _page(request, name_form=form)


@require_POST
@account_required
def declare_bot(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if "for_good" in request.POST:
        bots.declare(request.user)
        messages.success(request, _("This account is now a bot."))
    return redirect("settings")


def _page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    context: dict[str, Any] = {
        "preferences": PreferencesForm(instance=user),
        "avatars": Avatar.choices,
        "has_account": has_account(request),
        "return_to": reverse("settings"),
    }
    if user:
        sanctions = list(user.sanctions.filter(ended_at=None))
        context |= {
            # News of them is about to be shown among the page's messages.
            "sanctions": [sanction for sanction in sanctions if not (user.has_news and sanction.is_news)],
            "blocks": user.blocks.order_by("-id"),
            "may_choose_name": any(sanction.kind == Sanction.Kind.RENAME for sanction in sanctions),
            "name_form": NewName(user),
            "token_form": NewToken(user),
            "tokens": user.api_tokens.order_by("id").values("id", "name", "created_at"),
            "address": user.emailaddress_set.order_by("-verified").first(),  # type: ignore[attr-defined]
            "guest_days": guests.KEPT_FOR.days,
        }
    return render(request, "account/settings.html", context | shown)
