"""The pages of leagues. `league_changes` has what their forms post to."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.decorators import View, has_account
from accounts.models import User
from core import limits, links
from core.refusals import Refusal
from daily.forms import LeagueForm, page_number
from daily.models import League, Membership
from daily.presentation import comparison, leagues, spreadsheet
from daily.services import days, scores
from daily.services.leagues import access, comparing, joining, months, owning, points, tables

# The rows of each table on a league's first page, besides the viewer's own.
LEADERS = 15
MONTHS_A_PAGE = 6


def for_members(view: Callable[..., HttpResponse]) -> View:
    """Give the view the viewer's membership in place of the code. Anyone else gets only how to join."""

    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        limits.check("queue", request)
        league, membership = access.find(code, request.user)
        home = league.get_absolute_url()
        if membership is None:
            return _invitation(request, league) if request.path == home else redirect(home)
        if league.code != code:
            return redirect(request.get_full_path().replace(f"/leagues/{code}/", home, 1))
        if league.close_reason:
            return render(request, "daily/leagues/closed.html", _about(membership), status=403)
        assert isinstance(request.user, User)
        membership.user = request.user
        return view(request, membership, **kwargs)

    return guarded


def own_list(request: HttpRequest, form: LeagueForm, status: int = 200) -> HttpResponse:
    context = {
        "leagues": leagues.own_leagues(request.user, days.today()),
        "form": form if has_account(request) else None,
        "best_days": points.BEST_DAYS,
        "return_to": reverse("leagues"),
    }
    return render(request, "daily/leagues/list.html", context, status=status)


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return own_list(request, LeagueForm())


@for_members
def overview(request: HttpRequest, own: Membership) -> HttpResponse:
    if "month" in request.GET:
        return redirect("league_month", own.league.code, months.find(request.GET["month"]))
    today = leagues.DayTable(own, days.today(), LEADERS)
    this_month = leagues.MonthTable(own, months.current(), LEADERS)
    return _page(request, own, "overview", day=today, table=this_month)


@for_members
def day(request: HttpRequest, own: Membership, date: str) -> HttpResponse:
    return _page(request, own, "day", day=leagues.DayTable(own, days.date_named(date)))


@for_members
def month(request: HttpRequest, own: Membership, name: str) -> HttpResponse:
    return _page(request, own, "month", table=leagues.MonthTable(own, months.find(name)))


@for_members
def download(request: HttpRequest, own: Membership, name: str) -> HttpResponse:
    found = months.find(name)
    filename = spreadsheet.filename(own.league.name, found)
    return HttpResponse(
        spreadsheet.of_month(found, tables.of_month(own.league, found)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


@for_members
def champions(request: HttpRequest, own: Membership) -> HttpResponse:
    ended = months.ended_since(own.league.created_at)[::-1]
    page = Paginator(ended, MONTHS_A_PAGE).get_page(page_number(request.GET))
    rows = [(each, tables.champions(own.league, each)) for each in page]
    return _page(request, own, "champions", page=page, rows=rows)


@for_members
def game(request: HttpRequest, own: Membership, date: str, name: str) -> HttpResponse:
    mine, theirs = comparing.attempts_of(own.league, own.user, days.date_named(date), name)
    if mine == theirs:
        return redirect("game_review", theirs.game_id)
    return _page(request, own, "game", **comparison.context(own.user, mine, theirs))


@for_members
def members(request: HttpRequest, own: Membership) -> HttpResponse:
    return members_page(
        request, own, LeagueForm(initial={"name": own.league.name, "ranked_by": own.league.ranked_by})
    )


def members_page(request: HttpRequest, own: Membership, form: LeagueForm, status: int = 200) -> HttpResponse:
    removed = own.league.memberships.filter(removed=True).order_by("-left_at")
    return _page(
        request,
        own,
        "members",
        status,
        members=access.members_of(own.league).values("id", "is_owner", "claim", "user_id", "user__username"),
        removed=removed.values("id", "user__username") if own.is_owner else [],
        form=form,
        is_lent=own.is_owner and owning.is_lent(own.league),
        return_to=reverse("league_members", args=[own.league.code]),
    )


@for_members
def member(request: HttpRequest, own: Membership, membership_id: int) -> HttpResponse:
    """Where the owner removes a member, or hands the league over."""
    chosen = access.members_of(own.league).filter(id=membership_id, is_owner=False).select_related("user")
    if not (own.is_owner and chosen):
        return redirect("league_members", own.league.code)
    return _page(request, own, "member", member=chosen[0])


def _about(own: Membership) -> dict[str, Any]:
    members = access.members_of(own.league)
    return {"league": own.league, "is_owner": own.is_owner, "member_count": members.count()}


def _page(
    request: HttpRequest, own: Membership, name: str, /, status: int = 200, **context: Any
) -> HttpResponse:
    link = links.link_to(request, own.league.get_absolute_url())
    shared = _about(own) | {
        "news": leagues.news(own),
        "link": link,
        "is_loopback": links.is_loopback(link),
        "tab": name,
        "best_days": points.BEST_DAYS,
        "fewest_choices": scores.FEWEST_CHOICES,
    }
    if own.has_news:
        joining.forget_news(own)
    return render(request, f"daily/leagues/{name}.html", shared | context, status=status)


def _invitation(request: HttpRequest, league: League) -> HttpResponse:
    context: dict[str, Any] = {"name": league.name, "code": league.code, "has_account": has_account(request)}
    if isinstance(request.user, User) and has_account(request):
        try:
            joining.check_can_join(league, request.user)
        except Refusal as refusal:
            context["why_not"] = refusal.detail
    return render(request, "daily/leagues/invitation.html", context)
