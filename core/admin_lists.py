"""Admin lists that stay quick with a million rows. Every app's lists are built on these."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

MOST_COUNTED = 10_000


class CappedPaginator(Paginator):
    @cached_property
    def count(self) -> int:
        """Counting stops early, since a full count reads the whole table."""
        rows: Any = self.object_list
        return int(rows.order_by().values("pk")[:MOST_COUNTED].count())


class ReadOnlyList(admin.ModelAdmin):
    """Newest first, with only the filters named in `lookups`, each of which has an index."""

    lookups: tuple[str, ...] = ()
    ordering = ["-id"]
    sortable_by = ()
    paginator = CappedPaginator
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions = None
    view_on_site = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Any other filter in the address could be used to work out a seed, an email or a hash.
        return lookup in self.lookups

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        # An ordering in the address would sort the whole table, and PostgreSQL takes no NUL.
        if "o" in request.GET or any("\0" in value for _, values in request.GET.lists() for value in values):
            raise IncorrectLookupParameters
        return super().get_changelist_instance(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class DayFilter(admin.SimpleListFilter):
    """Any day, typed or picked. Django's date hierarchy would scan the whole table to list the days."""

    title = parameter_name = "day"
    template = "admin/day_filter.html"

    def on(self, day: date, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(day=day)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("", "")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        others = {name: value for name, value in changelist.params.items() if name != self.parameter_name}
        yield {"day": self.value() or "", "others": others}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        try:
            return self.on(date.fromisoformat(day), queryset) if (day := self.value()) else queryset
        except ValueError:
            raise IncorrectLookupParameters from None
