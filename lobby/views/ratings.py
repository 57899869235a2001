from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lobby.services import ratings


@require_safe
def top_players(request: HttpRequest) -> HttpResponse:
    context = {
        "ranked": ratings.top_players(),
        "provisional": ratings.top_provisional(),
        "standing": ratings.standing(request.user),
    }
    return render(request, "lobby/ratings.html", context)
