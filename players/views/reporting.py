"""The page on which someone is reported or blocked. A game's page shows the same form in a sheet."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import blocks, guests
from accounts.models import Block
from chat import texts
from core import limits
from core.refusals import Conflict, Malformed, NotFound, RateLimited
from games.views.playing import number_in
from players.services import reporting, targets
from players.services.targets import Target


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest) -> HttpResponse:
    limits.check("queue", request)
    target, is_in_sheet = _target(request), "HX-Request" in request.headers
    shown: dict[str, Any] = {}
    status = 200
    if request.method == "POST":
        try:
            shown = {"done": _act(request, target)}
        except (Conflict, Malformed, RateLimited) as refusal:
            shown, status = {"error": refusal.detail}, 429 if isinstance(refusal, RateLimited) else 400
        is_sent = "done" in shown and "block" not in request.POST
        shown |= {"is_sent": is_sent, "draft": {} if is_sent else request.POST}
        if is_sent and not is_in_sheet:
            messages.success(request, shown["done"])
            return redirect(f"{request.get_full_path()}&sent")
    context = {
        "target": target,
        "is_blocked": target.player.pk in blocks.blocked_by(request.user.pk),
        "is_sent": "sent" in request.GET,
        "longest": texts.LONGEST,
        "is_in_sheet": is_in_sheet,
    }
    template = "players/_report.html" if is_in_sheet else "players/report.html"
    return render(request, template, context | shown, status=status)


def _target(request: HttpRequest) -> Target:
    asked, viewer = request.GET, request.user
    words = {name: value for name, value in asked.items() if isinstance(value, str) and value.isprintable()}
    if "game" in words and (seat := number_in(asked, "seat")) is not None:
        return targets.in_game(viewer, words["game"], seat)
    if "player" in words:
        return targets.on_profile(viewer, words["player"])
    if "table" in words and (number_in(asked, "member") is not None or "member" not in asked):
        return targets.at_table(viewer, words["table"], number_in(asked, "member"))
    if "tournament" in words:
        return targets.of_tournament(viewer, words["tournament"])
    if (message := number_in(asked, "message")) is not None:
        return targets.of_message(viewer, message)
    raise NotFound(_("There is no such page."))


def _act(request: HttpRequest, target: Target) -> str:
    """Do what the form asks, and say what was done."""
    sent = request.POST
    if "block" not in sent or not target.is_a_person:
        limits.check_reports(request)
        reporting.make(guests.player(request), target, sent.get("reason", ""), sent.get("text", ""))
        return _("Thank you. A moderator will look at your report, and you will hear when they have.")
    limits.check("blocks", request)
    user = guests.player(request)
    if sent["block"] == "on":
        blocks.add(user, target.player, target.name)
        return _("You have blocked %(name)s.") % {"name": target.name}
    for block in Block.objects.filter(user=user, blocked=target.player):
        blocks.remove(user, block.pk)
    return _("You have unblocked %(name)s.") % {"name": target.name}
