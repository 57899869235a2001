"""Daily results and flags in the admin. Both are read-only, but for striking and restoring.

Days are left out on purpose: one exists before its date, and holds its seed.
"""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from accounts.searching import ever_named
from core.admin_lists import DayFilter, ReadOnlyList
from daily.forms import ReasonForm
from daily.models import PLAYED_OUT, Attempt, Flag
from daily.presentation import words
from daily.services import flags, striking

TWINS_SHOWN = 20


class Struck(admin.SimpleListFilter):
    title, parameter_name = "strike", "struck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Struck")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Attempt]) -> QuerySet[Attempt]:
        return queryset.filter(strike_reason__gt="") if self.value() else queryset


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyList):
    list_display = ["result", "player", "date", "accuracy", "standing"]
    list_filter = [DayFilter, Struck]
    lookups = ("day", "struck")
    # With a join, the database might not use the index that gives the order.
    list_select_related = ()
    search_fields = ["user__username"]
    search_help_text = "A player's whole name, present or reset, or a game's id."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Attempt]:
        return Attempt.objects.prefetch_related("user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Attempt], search_term: str
    ) -> tuple[QuerySet[Attempt], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        found = Attempt.objects.filter(Q(user__in=ever_named(term)) | Q(game=term))
        return queryset.filter(id__in=list(found.values_list("id", flat=True))), False

    @admin.display
    def result(self, attempt: Attempt) -> str:
        return words.result(attempt)

    @admin.display
    def player(self, attempt: Attempt) -> str:
        return attempt.user.username

    @admin.display
    def date(self, attempt: Attempt) -> str:
        return attempt.day_id.isoformat()

    @admin.display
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

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        attempt = self.get_object(request, object_id)
        if attempt is None:
            raise Http404
        # Only a superuser may strike or restore their own result.
        may_rule = request.user.has_perm("daily.strike_attempt") and (
            request.user.is_superuser or attempt.user_id != request.user.pk
        )
        form = ReasonForm(request.POST if request.method == "POST" else None)
        if form.is_bound and not may_rule:
            raise PermissionDenied
        if form.is_valid():
            self._rule(request, attempt, form.cleaned_data["reason"], restore="restore" in request.POST)
            return redirect(request.path)
        log = LogEntry.objects.filter(content_type=get_content_type_for_model(attempt), object_id=attempt.id)
        twins = flags.twins(attempt).select_related("user")[:TWINS_SHOWN]
        context = {
            **self.admin_site.each_context(request),
            "title": f"{attempt.user.username}, Daily #{attempt.day.number}",
            "attempt": attempt,
            "result": words.result(attempt),
            "standing": self.standing(attempt),
            "twins": twins if attempt.outcome in PLAYED_OUT else [],
            "log": log.select_related("user").order_by("-id"),
            "form": form if may_rule and attempt.outcome else None,
        }
        return render(request, "admin/daily/attempt.html", context)

    @transaction.atomic
    def _rule(self, request: HttpRequest, attempt: Attempt, reason: str, restore: bool) -> None:
        if striking.restore(attempt.id) if restore else striking.strike(attempt.id, reason):
            self.log_change(request, attempt, f"{'Restored' if restore else 'Struck'} the result: {reason}")
            messages.success(request, f"The result is {'restored' if restore else 'struck'}.")
        else:
            messages.warning(request, "Nothing changed: someone got there first, or the game is still on.")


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

    @admin.display
    def struck(self, flag: Flag) -> str:
        return flag.attempt.strike_reason or "No"
