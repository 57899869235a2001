"""Leagues in the admin. They are read-only, but for closing and reopening."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from accounts.searching import ever_named
from core.admin_decisions import DecisionList
from core.codes import codes_in
from daily.models import FormerCode, League, Membership
from daily.services.leagues import access, closing


class Closed(admin.SimpleListFilter):
    title, parameter_name = "state", "closed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[League]) -> QuerySet[League]:
        return queryset.filter(close_reason__gt="") if self.value() else queryset


@admin.register(League)
class LeagueAdmin(DecisionList):
    list_display = ["name", "owner", "created_at", "state"]
    list_filter = [Closed]
    lookups = ("closed",)
    search_fields = ["name"]
    search_help_text = "Part of a league's name, its link or code, or a member's whole name."
    page = "admin/daily/league.html"
    is_atomic = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        owners = Membership.objects.filter(is_owner=True).select_related("user")
        return League.objects.prefetch_related(Prefetch("memberships", owners, "owners"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[League], search_term: str
    ) -> tuple[QuerySet[League], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        codes = codes_in(term)
        former = FormerCode.objects.filter(code__in=codes).values("league")
        joined = Membership.objects.filter(user__in=ever_named(term), left_at=None).values("league")
        found = Q(name__icontains=term) | Q(code__in=codes) | Q(id__in=former) | Q(id__in=joined)
        return queryset.filter(found), False

    @admin.display
    def owner(self, league: Any) -> str:
        return ", ".join(membership.user.username for membership in league.owners)

    @admin.display
    def state(self, league: League) -> str:
        return f"Closed: {league.close_reason}" if league.close_reason else "Open"

    def shown(self, row: League) -> dict[str, Any]:
        members = access.members_of(row).select_related("user")
        return {"title": row.name, "league": row, "state": self.state(row), "members": members}

    def may_decide(self, request: HttpRequest, row: League) -> bool:
        return request.user.has_perm("daily.close_league")

    def decide(self, request: HttpRequest, row: League, reason: str) -> str | None:
        if "reopen" in request.POST:
            return "Reopened the league" if closing.reopen(row.id) else None
        return "Closed the league" if closing.close(row.id, reason) else None
