"""Puzzles in the admin: how often each is solved, and a player's answers. Both are read-only."""

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from accounts.searching import ever_named
from core.admin_lists import ReadOnlyList
from study.models import Puzzle, PuzzleAnswer


def _count_of_answers(**only: bool) -> Subquery:
    answers = PuzzleAnswer.objects.filter(puzzle=OuterRef("pk"), **only)
    return Subquery(answers.values("puzzle").annotate(count=Count("id")).values("count"))


@admin.register(Puzzle)
class PuzzleAdmin(ReadOnlyList):
    list_display = ["id", "kind", "difficulty", "answered", "solved"]
    list_filter = ["kind"]
    lookups = ("kind",)
    search_fields = ["=id"]
    search_help_text = "A puzzle's id. A puzzle is listed once someone has answered it."
    ordering = ["difficulty", "id"]
    view_on_site = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        counts = {"answer_count": _count_of_answers(), "solved_count": _count_of_answers(solved=True)}
        return Puzzle.objects.annotate(**counts)

    def answered(self, puzzle: Puzzle) -> int:
        return getattr(puzzle, "answer_count", 0) or 0

    def solved(self, puzzle: Puzzle) -> int:
        return getattr(puzzle, "solved_count", 0) or 0


@admin.register(PuzzleAnswer)
class PuzzleAnswerAdmin(ReadOnlyList):
    list_display = ["puzzle", "user", "solved", "difficulty", "answered_at"]
    search_fields = ["user__username"]
    search_help_text = "A player's whole name, present or reset."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[PuzzleAnswer], search_term: str
    ) -> tuple[QuerySet[PuzzleAnswer], bool]:
        term = search_term.strip()
        return (queryset.filter(user__in=ever_named(term)) if term else queryset), False
