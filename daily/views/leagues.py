"""A room's Daily tab."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Malformed
from daily.forms import RankingForm, page_number
from daily.presentation import comparison, leagues, spreadsheet
from daily.services import days, scores
from daily.services.leagues import comparing, months, points, ranking, tables
from rooms.models import Membership, RankedBy
from rooms.views import frame
from rooms.views.frame import by_player, for_members

# The rows of each table on the tab's first page, besides the viewer's own.
LEADERS = 15
MONTHS_A_PAGE = 6


@for_members
def overview(request: HttpRequest, own: Membership) -> HttpResponse:
    if "month" in request.GET:
        return redirect("league_month", own.room.code, months.find(request.GET["month"]))
    today = leagues.DayTable(own, days.today(), LEADERS)
    this_month = leagues.MonthTable(own, months.current(), LEADERS)
    return _page(request, own, "overview", day=today, table=this_month, rankings=RankedBy.choices)


@for_members
def day(request: HttpRequest, own: Membership, date: str) -> HttpResponse:
    return _page(request, own, "day", day=leagues.DayTable(own, days.date_named(date)))


@for_members
def month(request: HttpRequest, own: Membership, name: str) -> HttpResponse:
    return _page(request, own, "month", table=leagues.MonthTable(own, months.find(name)))


@for_members
def download(request: HttpRequest, own: Membership, name: str) -> HttpResponse:
    found = months.find(name)
    filename = spreadsheet.filename(own.room.name, found)
    return HttpResponse(
        spreadsheet.of_month(found, tables.of_month(own.room, found)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


@for_members
def champions(request: HttpRequest, own: Membership) -> HttpResponse:
    ended = months.ended_since(own.room.created_at)[::-1]
    page = Paginator(ended, MONTHS_A_PAGE).get_page(page_number(request.GET))
    rows = [(each, tables.champions(own.room, each)) for each in page]
    return _page(request, own, "champions", page=page, rows=rows)


@for_members
def game(request: HttpRequest, own: Membership, date: str, name: str) -> HttpResponse:
    mine, theirs, row = comparing.attempts_of(own.room, own.user, days.date_named(date), name)
    if mine == theirs:
        return redirect("game_review", theirs.game_id)
    return _page(request, own, "game", **comparison.context(own.user, mine, theirs, row.name))


@by_player
def change_ranking(request: HttpRequest, user: User, code: str) -> HttpResponse:
    form = RankingForm(request.POST)
    if not form.is_valid():
        raise Malformed(_("Choose what ranks each day."))
    ranking.change(code, user, **form.cleaned_data)
    return redirect("league", code)


def _page(request: HttpRequest, own: Membership, name: str, /, **context: Any) -> HttpResponse:
    rules = {"best_days": points.BEST_DAYS, "fewest_choices": scores.FEWEST_CHOICES}
    return frame.page(request, own, f"daily/leagues/{name}.html", "daily", **rules, **context)
