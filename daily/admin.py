"""Daily results and flags in the admin. They are read-only, but for the rulings of moderators.

Days are left out on purpose: one exists before its date, and holds its seed.
"""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.searching import ever_named
from core.admin_decisions import DecisionList
from core.admin_lists import DayFilter, ReadOnlyList
from daily.models import PLAYED_OUT, Attempt, Flag
from daily.presentation import words
from daily.services import flags, rulings

TWINS_SHOWN = 20


class Struck(admin.SimpleListFilter):
    title, parameter_name = "strike", "struck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Struck")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(strike_reason__gt="") if self.value() else queryset


@admin.register(Attempt)
class AttemptAdmin(DecisionList):
    list_display = ["result", "player", "date", "accuracy", "standing"]
    list_filter = [DayFilter, Struck]
    lookups = ("day", "struck")
    # With a join, the database might not use the index that gives the order.
    list_select_related = ()
    search_fields = ["user__username"]
    search_help_text = "A player's whole name, present or reset, or a game's id."
    page = "admin/daily/attempt.html"
    is_atomic = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.prefetch_related("user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Attempt.objects.filter(Q(user__in=ever_named(term)) | Q(game=term))
        return queryset.filter(id__in=list(found.values_list("id", flat=True))), False

    def result(self, attempt: Attempt) -> str:
        return words.result(attempt)

    def player(self, attempt: Attempt) -> str:
        return attempt.user.username

    def date(self, attempt: Attempt) -> str:
        return attempt.day_id.isoformat()

    def standing(self, attempt: Attempt) -> str:
        marks = {
            f"Struck: {attempt.strike_reason}": attempt.strike_reason,
            "Listed": attempt.listed,
            "Unranked: begun as a guest": not attempt.ranked,
            "Guest": attempt.user.is_guest,
            "Bot": attempt.user.is_bot,
            "Barred": attempt.user.is_barred,
            "Suspended": not attempt.user.is_active,
        }
        return next((mark for mark, holds in marks.items() if holds), "Not listed yet")

    def shown(self, row: Attempt) -> dict[str, Any]:
        twins = flags.twins(row).select_related("user")[:TWINS_SHOWN]
        return {
            "title": f"{row.user.username}, Daily #{row.day.number}",
            "attempt": row,
            "result": words.result(row),
            "standing": self.standing(row),
            "twins": twins if row.outcome in PLAYED_OUT else [],
        }

    def may_decide(self, request: HttpRequest, row: Attempt) -> bool:
        """Only a superuser may strike or restore their own result."""
        is_allowed = request.user.is_superuser or row.user_id != request.user.pk
        return is_allowed and request.user.has_perm("daily.strike_attempt")

    def can_be_decided(self, row: Attempt) -> bool:
        return bool(row.outcome)

    def decide(self, request: HttpRequest, row: Attempt, reason: str) -> str | None:
        if "restore" in request.POST:
            return "Restored the result" if rulings.restore(row.id) else None
        return "Struck the result" if rulings.strike(row.id, reason) else None


@admin.register(Flag)
class FlagAdmin(ReadOnlyList):
    list_display = ["look", "kind", "evidence", "struck", "created_at"]
    list_display_links = None
    list_filter = ["kind"]
    lookups = ("kind__exact",)
    list_select_related = ()
    fields = readonly_fields = ("look", "kind", "evidence", "struck", "created_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Flag]:
        return Flag.objects.prefetch_related("attempt__user")

    @admin.display(description="Daily result")
    def look(self, flag: Flag) -> str:
        address = reverse("admin:daily_attempt_change", args=[flag.attempt_id])
        return format_html(
            '<a href="{}">{}, {}</a>', address, flag.attempt.user.username, flag.attempt.day_id
        )

    def struck(self, flag: Flag) -> str:
        return flag.attempt.strike_reason or "No"
