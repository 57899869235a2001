"""Leagues in the admin. They are read-only, but for closing and reopening."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.searching import ever_named
from core.admin_lists import ReadOnlyList
from core.codes import code_in
from daily.forms import ReasonForm
from daily.models import FormerCode, League, Membership
from daily.services.leagues import access, closing


class Closed(admin.SimpleListFilter):
    title, parameter_name = "state", "closed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[League]) -> QuerySet[League]:
        return queryset.filter(close_reason__gt="") if self.value() else queryset


@admin.register(League)
class LeagueAdmin(ReadOnlyList):
    list_display = ["name", "owner", "created_at", "state"]
    list_filter = [Closed]
    lookups = ("closed",)
    search_fields = ["name"]
    search_help_text = "Part of a league's name, its link or code, or a member's whole name."

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        owners = Membership.objects.filter(is_owner=True).select_related("user")
        return League.objects.prefetch_related(Prefetch("memberships", owners, "owners"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[League], search_term: str
    ) -> tuple[QuerySet[League], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        code = code_in(term.partition("/leagues/")[2].partition("/")[0] or term)
        former = FormerCode.objects.filter(code=code).values("league")
        joined = Membership.objects.filter(user__in=ever_named(term), left_at=None).values("league")
        return queryset.filter(
            Q(name__icontains=term) | Q(code=code) | Q(id__in=former) | Q(id__in=joined)
        ), False

    @admin.display
    def owner(self, league: Any) -> str:
        return ", ".join(membership.user.username for membership in league.owners)

    @admin.display
    def state(self, league: League) -> str:
        return f"Closed: {league.close_reason}" if league.close_reason else "Open"

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        league = self.get_object(request, object_id)
        if league is None:
            raise Http404
        may_close = request.user.has_perm("daily.close_league")
        form = ReasonForm(request.POST if request.method == "POST" else None)
        if form.is_bound and not may_close:
            raise PermissionDenied
        if form.is_valid():
            self._decide(request, league, form.cleaned_data["reason"], reopen="reopen" in request.POST)
            return redirect(request.path)
        log = LogEntry.objects.filter(content_type=get_content_type_for_model(league), object_id=league.id)
        context = {
            **self.admin_site.each_context(request),
            "title": league.name,
            "league": league,
            "state": self.state(league),
            "members": access.members_of(league).select_related("user"),
            "log": log.select_related("user").order_by("-id"),
            "form": form if may_close else None,
        }
        return render(request, "admin/daily/league.html", context)

    @transaction.atomic
    def _decide(self, request: HttpRequest, league: League, reason: str, reopen: bool) -> None:
        if closing.reopen(league.id) if reopen else closing.close(league.id, reason):
            self.log_change(request, league, f"{'Reopened' if reopen else 'Closed'} the league: {reason}")
            messages.success(request, f"The league is {'open again' if reopen else 'closed'}.")
        else:
            messages.warning(request, "Nothing changed: someone got there first.")
