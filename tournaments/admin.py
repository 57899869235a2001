"""Tournaments in the admin. They are read-only, but for closing one, and disqualifying an entrant."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts.searching import ever_named
from core.admin_decisions import DecisionList
from core.codes import code_in
from core.refusals import Conflict, Expired
from games.views.playing import number_in
from tournaments.models import Entrant, Stopped, Tournament
from tournaments.services import hosting, ranks


@admin.register(Tournament)
class TournamentAdmin(DecisionList):
    list_display = ["name", "host", "format", "state", "created_at"]
    list_filter = ["status"]
    lookups = ("status__exact",)
    list_select_related = ["host"]
    ordering = ["-created_at"]
    search_fields = ["name"]
    search_help_text = (
        "Part of a tournament's name, its link or code, or its host's or an entrant's whole name."
    )
    page = "admin/tournaments/tournament.html"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        code, people = code_in(term.partition("/tournaments/")[2].partition("/")[0] or term), ever_named(term)
        entered = Entrant.objects.filter(user__in=people).values("tournament")
        found = Q(name__icontains=term) | Q(code=code) | Q(host__in=people) | Q(code__in=entered)
        return queryset.filter(found), False

    @admin.display
    def state(self, tournament: Tournament) -> str:
        return tournament.get_stopped_display() or tournament.get_status_display()

    def shown(self, row: Tournament) -> dict[str, Any]:
        entrants = row.entered.select_related("user").order_by("rank", "id")
        return {"title": row.name, "shown": row, "state": self.state(row), "entrants": entrants}

    def may_decide(self, request: HttpRequest, row: Tournament) -> bool:
        return request.user.has_perm("tournaments.close_tournament") and row.stopped != Stopped.CLOSED

    def decide(self, request: HttpRequest, row: Tournament, reason: str) -> str | None:
        with suppress(Conflict, Expired):
            if request.POST.get("entrant"):
                entrant = number_in(request.POST, "entrant") or 0
                ranks.disqualify(row.code, entrant)
                # The log outlasts an account, so it has no name.
                return f"Disqualified entrant {entrant}"
            hosting.stop(row.code, Stopped.CLOSED)
            return "Closed the tournament"
        return None
