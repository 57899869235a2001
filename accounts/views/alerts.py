"""The settings of alerts, and the link in each alert's mail that stops them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts import guests
from accounts.alerts import choices, devices, offers
from accounts.models import Alert, AlertSettings, User
from core import limits, links


class Kinds(forms.ModelForm):
    class Meta:
        model = AlertSettings
        fields = Alert.Kind.values


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def alert_settings(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _save(request)
    user = request.user if isinstance(request.user, User) else None
    chosen = choices.of(user) if user else None
    context = {
        "kinds": Kinds(instance=chosen),
        "mailbox": choices.mailboxes([user.pk]).first() if user else None,
        "by_mail": chosen and chosen.by_mail,
        "most_devices": devices.MOST,
    }
    return render(request, "account/alerts.html", context)


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        offers.decline(request)
    return HttpResponse(status=204)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def stop_mail(request: HttpRequest, key: str) -> HttpResponse:
    """A mail program posts here with no cookie (RFC 8058). A GET may be a scanner's, so it only asks."""
    person = choices.person_with(key)
    if request.method == "POST":
        choices.stop_mail(person)
    return render(request, "account/stop_mail.html", {"is_stopped": not choices.chosen_mailbox(person)})


def _save(request: HttpRequest) -> HttpResponse:
    limits.check("alert settings", request)
    user, form = guests.player(request), Kinds(request.POST)
    # Boxes that are ticked or not cannot be wrong.
    form.full_clean()
    choices.change(
        user,
        **form.cleaned_data,
        by_mail="by_mail" in request.POST and choices.mailboxes([user.pk]).exists(),
        language=translation.get_language(),
        origin=links.link_to(request, "/").removesuffix("/"),
    )
    messages.success(request, _("Your preferences are saved."))
    return redirect("alert_settings")
