from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from skill.presentation import Figure
from skill.services import ratings


@require_safe
@never_cache
def bots(request: HttpRequest) -> HttpResponse:
    rows = [(row, Figure.of(row)) for row in ratings.bots()]
    return render(request, "skill/bots.html", {"rows": rows, "listed_from": ratings.LISTED_FROM})
