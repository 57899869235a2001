"""Games in the admin: found quickly, shown on a real board, and never changed."""

from datetime import UTC, date, datetime, time
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.searching import ever_named
from core.admin_lists import DayFilter, ReadOnlyList
from games.engine.state import from_text
from games.models import Ending, Game, Seat, Step
from games.origins import ORIGINS, modes
from games.presentation.replay import Replay
from games.services import audit
from games.services.loading import load
from games.viewing import view_of


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("playing", "Playing"), ("slow", "Playing, slow"), ("finished", "Finished"), *Ending.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        status = self.value()
        if status == "slow":
            return queryset.filter(ending="", turn_hours__isnull=False)
        if status == "finished":
            return queryset.exclude(ending="")
        return queryset.filter(ending="" if status == "playing" else status) if status else queryset


class ModeFilter(admin.SimpleListFilter):
    title, parameter_name = "mode", "mode__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(mode, mode.capitalize()) for mode in modes()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        keys = [key for key, origin in ORIGINS.items() if origin.mode == self.value()]
        return queryset.filter(origin_key__in=keys) if self.value() else queryset


class StartedOn(DayFilter):
    def on(self, day: date, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(
            created_at__range=[datetime.combine(day, at, UTC) for at in (time.min, time.max)]
        )


@admin.register(Game)
class GameAdmin(ReadOnlyList):
    list_display = ["id", "mode", "players", "status", "rolls", "assisted", "created_at"]
    list_filter = [StartedOn, ModeFilter, StatusFilter]
    search_fields = ["id"]
    search_help_text = "A player's whole name, present or reset, or a game's id."
    ordering = ["-created_at"]
    lookups = ("day", "mode__exact", "status")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.select_related("user").order_by("index"))
        return super().get_queryset(request).prefetch_related(seats)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        players = ever_named(term)
        found = Q(id__in=Seat.objects.filter(user__in=players).values("game_id")) if players else Q(id=term)
        return queryset.filter(found), False

    def players(self, game: Game) -> str:
        people = (
            seat.user.username if seat.user else "anonymous" for seat in game.seats.all() if not seat.computer
        )
        against = next((f" against {seat.level}" for seat in game.seats.all() if seat.computer), "")
        return ", ".join(dict.fromkeys(people)) + against

    def status(self, game: Game) -> str:
        return game.ending or "playing"

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        loaded = load(object_id if object_id.isalnum() else "")
        view = view_of(loaded, AnonymousUser())
        context = {
            **self.admin_site.each_context(request),
            "title": f"Game {view.id}",
            "opts": self.opts,
            "view": view,
        }
        # Staff play the daily too, so they get its dice no sooner than anyone else.
        if loaded.is_open_to(AnonymousUser()):
            log = Step.objects.filter(game=loaded.game).order_by("id")
            context |= {
                "replay": Replay(view, list(loaded.steps())),
                "log": [
                    (step, view.seats[step.seat], from_text(view.state.rules, step.before).roll)
                    for step in log
                ],
                "fault": audit.fault(loaded),
            }
        return TemplateResponse(request, "admin/games/game.html", context)
