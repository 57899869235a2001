"""Rooms in the admin. They are read-only, but for closing and reopening. Their messages are not shown."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest

from accounts.searching import ever_named
from core.admin_decisions import DecisionList
from core.codes import codes_in
from rooms.models import FormerCode, Membership, Room
from rooms.services import access, rulings


class Closed(admin.SimpleListFilter):
    title, parameter_name = "state", "closed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(close_reason__gt="") if self.value() else queryset


@admin.register(Room)
class RoomAdmin(DecisionList):
    list_display = ["name", "owner", "created_at", "state"]
    list_filter = [Closed]
    lookups = ("closed",)
    search_fields = ["name"]
    search_help_text = "Part of a room's name, its link or code, or a member's whole name."
    page = "admin/rooms/room.html"
    is_atomic = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        owners = Membership.objects.filter(is_owner=True).select_related("user")
        return Room.objects.prefetch_related(Prefetch("memberships", owners, "owners"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        codes = codes_in(term)
        former = FormerCode.objects.filter(code__in=codes).values("room")
        joined = Membership.objects.filter(user__in=ever_named(term), left_at=None).values("room")
        found = Q(name__icontains=term) | Q(code__in=codes) | Q(id__in=former) | Q(id__in=joined)
        return queryset.filter(found), False

    def owner(self, room: Any) -> str:
        return ", ".join(membership.user.username for membership in room.owners)

    def state(self, room: Room) -> str:
        return f"Closed: {room.close_reason}" if room.close_reason else "Open"

    def shown(self, row: Room) -> dict[str, Any]:
        members = access.named_members(row.id)
        return {"title": row.name, "room": row, "state": self.state(row), "members": members}

    def may_decide(self, request: HttpRequest, row: Room) -> bool:
        return request.user.has_perm("rooms.close_room")

    def decide(self, request: HttpRequest, row: Room, reason: str) -> str | None:
        if "reopen" in request.POST:
            return "Reopened the room" if rulings.reopen(row.id) else None
        return "Closed the room" if rulings.close(row.id, reason) else None
