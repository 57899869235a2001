"""Reports in the admin: one row for each reported player, and one page on which to deal with them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db.models import CharField, OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.functions import Cast
from django.http import HttpRequest

from accounts.models import User
from accounts.searching import ever_named
from chat.models import Message
from core.admin_decisions import DecisionList
from core.refusals import Refusal
from games.services import cooldowns
from games.views.playing import number_in
from players.admin.players import offered_sanctions
from players.models import Report, ReportGroup, Source
from players.services import moderation, rulings
from tournaments.models import Stopped, Tournament

# Of a group that is larger, the rest stay open.
MOST_SHOWN = 100
WITHOUT_A_SANCTION = {"none": "Closed with no action", "acted": "Closed as dealt with"}


class State(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed"), ("all", "All")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        usual, *others = super().choices(changelist)
        yield {**usual, "display": "Open"}
        yield from others

    def queryset(self, request: HttpRequest, queryset: QuerySet[ReportGroup]) -> QuerySet[ReportGroup]:
        return (
            queryset if self.value() == "all" else queryset.filter(closed_at__isnull=self.value() != "closed")
        )


@admin.register(ReportGroup)
class ReportsAdmin(DecisionList):
    list_display = ["player", "reporters", "reasons", "first_report", "state"]
    list_filter = [State]
    lookups = (State.parameter_name,)
    list_select_related = ["player"]
    search_fields = ["player__username"]
    search_help_text = "A reported player's whole name."
    page = "players/admin/reports.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ReportGroup]:
        """Moderators do not learn who has reported them."""
        log = LogEntry.objects.filter(
            content_type=get_content_type_for_model(ReportGroup), object_id=Cast(OuterRef("pk"), CharField())
        )
        groups = ReportGroup.objects.annotate(
            closed_by=Subquery(log.order_by("-id").values("user__username")[:1])
        )
        brief = Report.objects.only("group", "reporter", "reason", "created_at").order_by("id")
        groups = groups.prefetch_related(Prefetch("reports", brief))
        return groups if request.user.is_superuser else groups.exclude(player=request.user.pk)

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """Whoever has waited longest comes first."""
        return ["-id"] if request.GET.get(State.parameter_name) else ["id"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ReportGroup], search_term: str
    ) -> tuple[QuerySet[ReportGroup], bool]:
        term = search_term.strip()
        return queryset.filter(player__in=ever_named(term)) if term else queryset, False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Reported players"})

    @admin.display(description="People who reported")
    def reporters(self, group: ReportGroup) -> int:
        return len({report.reporter_id for report in group.reports.all()})

    @admin.display
    def reasons(self, group: ReportGroup) -> str:
        counts = Counter(report.reason for report in group.reports.all())
        return ", ".join(f"{reason} ({count})" for reason, count in counts.most_common())

    @admin.display
    def first_report(self, group: ReportGroup) -> Any:
        return min(report.created_at for report in group.reports.all())

    @admin.display
    def state(self, group: Any) -> str:
        if not group.closed_at:
            return "Open"
        return f"{'Acted on' if group.acted_on else 'No action'}, by {group.closed_by}"

    def shown(self, row: ReportGroup) -> dict[str, Any]:
        reports = list(
            Report.objects.filter(group=row).select_related("reporter").order_by("id")[:MOST_SHOWN]
        )
        return {
            "title": f"Reports about {row.player.username}",
            "group": row,
            "state": self.state(row),
            "reports": [_line(report) for report in reports],
            "last_read": reports[-1].pk,
            "earlier": ReportGroup.objects.filter(player=row.player).exclude(pk=row.pk).order_by("-id")[:20],
            "standing": row.player.sanctions.filter(ended_at=None),
            "abandoned": cooldowns.recent_games(row.player),
        }

    def offered(self, request: HttpRequest, row: ReportGroup) -> dict[str, Any]:
        assert isinstance(request.user, User)
        sanctions = [each for each in offered_sanctions(request.user, row.player) if each[0] == "impose"]
        return {"sanctions": sanctions, "removable": _removable(request)}

    def may_decide(self, request: HttpRequest, row: ReportGroup) -> bool:
        return request.user.has_perm("players.close_reportgroup")

    def can_be_decided(self, row: ReportGroup) -> bool:
        return not row.closed_at

    def decide(self, request: HttpRequest, row: ReportGroup, reason: str) -> str | None:
        assert isinstance(request.user, User)
        if "remove" in request.POST:
            report = Report.objects.filter(group=row, pk=number_in(request.POST, "remove") or 0).first()
            if (
                report
                and not row.closed_at
                and report.source in _removable(request)
                and rulings.remove(report)
            ):
                return f"Removed the {report.source} of report {report.pk}"
            return None
        outcome, last_read = request.POST.get("outcome", ""), number_in(request.POST, "last_read") or 0
        if outcome not in WITHOUT_A_SANCTION | moderation.IMPOSED:
            raise PermissionDenied
        sanction = outcome if outcome in moderation.IMPOSED else ""
        try:
            is_closed = rulings.close(request.user, row, last_read, reason, sanction, outcome == "acted")
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return None
        return (WITHOUT_A_SANCTION | moderation.IMPOSED)[outcome] if is_closed else None


def _line(report: Report) -> dict[str, Any]:
    line: dict[str, Any] = {"report": report}
    if report.source == Source.GAME and report.seat is not None:
        line["missed"] = cooldowns.turns_missed(report.source_id, report.seat)
    elif report.source == Source.MESSAGE:
        line["is_there"] = Message.objects.filter(pk=report.source_id).exclude(text="").exists()
    elif report.source == Source.TOURNAMENT:
        shown = Tournament.objects.exclude(stopped=Stopped.CLOSED)
        line["is_there"] = shown.filter(code=report.source_id).exists()
    return line


def _removable(request: HttpRequest) -> list[Source]:
    may_close = request.user.has_perm("tournaments.close_tournament")
    return [Source.MESSAGE, Source.TOURNAMENT] if may_close else [Source.MESSAGE]
