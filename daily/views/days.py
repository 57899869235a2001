"""The daily's pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseStopPolling

from accounts import guests
from core import limits
from daily.forms import page_number
from daily.models import Attempt, LeaderboardKind
from daily.presentation import cards
from daily.services import attempts, boards, days, scores

LEADERS = 5
ARCHIVE_PAGE = 30


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    day = days.find("today")
    context = {
        "date": day.date,
        "commitment": day.dice.commitment,
        "today": cards.Today(request),
        "page": boards.Board(day, LeaderboardKind.RESULTS, request.user).page(size=LEADERS),
    }
    return render(request, "daily/today.html", context)


@require_POST
def play(request: HttpRequest, day: str) -> HttpResponse:
    found = days.find(day)
    if not request.user.is_authenticated:
        attempts.check_can_start(found)
    user = guests.player(request)
    limits.check("new games", request)
    game_id, _is_new = attempts.play(user, found)
    return redirect("game", game_id)


@require_safe
def day_itself(request: HttpRequest, day: str) -> HttpResponse:
    date = days.find(day).date
    return redirect("daily") if date == days.today() else redirect("daily_results", date)


@require_safe
@never_cache
def leaderboard(request: HttpRequest, day: str, board: str) -> HttpResponse:
    found = days.find(day)
    dates = days.so_far().values_list("date", flat=True)
    is_today = found.date == days.today()
    context = {
        "date": found.date,
        "number": found.number,
        "is_today": is_today,
        "is_closed": found.is_closed,
        "commitment": found.dice.commitment,
        "seed": found.dice.revealed_seed,
        "earlier": dates.filter(date__lt=found.date).order_by("-date").first(),
        "later": None if is_today else dates.filter(date__gt=found.date).order_by("date").first() or "today",
        "board": board,
        "url_name": f"daily_{board}",
        "tabs": [(f"daily_{value}", label) for value, label in LeaderboardKind.choices],
        "page": boards.Board(found, board, request.user).page(page_number(request.GET)),
        "fewest_choices": scores.FEWEST_CHOICES,
    }
    return render(request, "daily/leaderboard.html", context)


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    closed = days.closed().order_by("-date").values_list("date", "number")
    page = Paginator(closed, ARCHIVE_PAGE).get_page(page_number(request.GET))
    dates = [date for date, _number in page]
    own = {each.day_id: each for each in Attempt.objects.filter(user=request.user.pk or 0, day__in=dates)}
    rows = [(date, number, own.get(date)) for date, number in page]
    return render(request, "daily/archive.html", {"page": page, "rows": rows})


@require_safe
@never_cache
def accuracy(request: HttpRequest, game_id: str) -> HttpResponse:
    """What an end screen polls: 204 until the accuracy is there."""
    result = cards.result_of(request, game_id)
    if not result:
        raise Http404
    if result.awaits_accuracy:
        return HttpResponse(status=204)
    response = render(
        request, "daily/_graded.html", {"result": result, "with_leagues": "leagues" in request.GET}
    )
    return HttpResponseStopPolling(response.content)
