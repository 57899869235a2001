"""The page on which someone is reported or blocked. A game's page shows the same form in a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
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
    is_sent, done, error, status = "sent" in request.POST, "", "", 200
    if request.method == "POST":
        try:
            if "block" in request.POST and target.is_a_person:
                done = _change_block(request, target)
            else:
                done, is_sent = _send(request, target), True
        except (Conflict, Malformed, RateLimited) as refusal:
            error, status = refusal.detail, 429 if isinstance(refusal, RateLimited) else 400
    context = {
        "target": target,
        "done": done,
        "error": error,
        "draft": request.POST,
        "is_blocked": target.player.pk in blocks.blocked_by(request.user.pk),
        "is_sent": is_sent,
        "is_in_sheet": is_in_sheet,
        "longest": texts.LONGEST,
    }
    template = "players/_report.html" if is_in_sheet else "players/report.html"
    return render(request, template, context, status=status)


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


def _send(request: HttpRequest, target: Target) -> str:
    limits.check_reports(request)
    sent = request.POST
    reporting.make(guests.player(request), target, sent.get("reason", ""), sent.get("text", ""))
    return _("Thank you. A moderator will look at your report, and you will hear when they have.")


def _change_block(request: HttpRequest, target: Target) -> str:
    limits.check("blocks", request)
    user = guests.player(request)
    if request.POST["block"] == "on":
        blocks.add(user, target.player, target.name)
        return _("You have blocked %(name)s.") % {"name": target.name}
    for block in Block.objects.filter(user=user, blocked=target.player):
        blocks.remove(user, block.pk)
    return _("You have unblocked %(name)s.") % {"name": target.name}
