from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from accounts.forms import GivePassword
from accounts.models import User
from core import limits
from core.priorities import EXPORT, PASSWORD, priority
from players.services import deletion, export


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "privacy.html", {"guest_days": guests.KEPT_FOR.days})


@priority(EXPORT)
@require_POST
@never_cache
def export_data(request: HttpRequest) -> HttpResponseBase:
    if not isinstance(request.user, User):
        return redirect("settings")
    limits.check("exports", request)
    return export.download(request.user)


@priority(PASSWORD)
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return redirect("settings")
    asked = request.method == "POST"
    form = None if user.is_guest else GivePassword(user, request.POST if asked else None)
    # A member of staff could otherwise take their name off the log of what they did.
    if not asked or user.is_staff or (form and not form.is_valid()):
        return render(request, "account/delete.html", {"form": form})
    deletion.erase(user)
    logout(request)
    messages.success(request, _("Your data is deleted. Thank you for playing."))
    return redirect("home")
