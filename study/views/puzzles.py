"""The puzzles' pages. `?kind=` is carried from each to the next."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests
from core import limits
from games import explaining
from games.views.playing import number_in
from study.presentation.puzzle import AnsweredPuzzle, ShownPuzzle, kinds
from study.services import puzzle_set, puzzles


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    progress, asked = puzzles.progress_of(request.user), _asked(request)
    kind = puzzles.kind_asked_for(asked, request.user, progress)
    found = progress.next_puzzle(kind)
    return _page(
        request,
        ShownPuzzle(found),
        progress,
        kind_name=explaining.NAMES.get(kind or ""),
        kind_is_missed=bool(asked) and found.kind != kind,
        has_seen_all=found.id in progress.by_puzzle,
    )


@require_safe
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    return _page(request, ShownPuzzle(puzzle_set.find(puzzle_id)), puzzles.progress_of(request.user))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def answer(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """Someone who has not answered, and was sent this address by a friend, gets the puzzle."""
    found = puzzle_set.find(puzzle_id)
    if request.method == "POST":
        token = puzzles.check_token(found, number_in(request.POST, "token"))
        user = guests.player(request)
        limits.check("puzzles", request)
        puzzles.answer(user, found, token)
        return redirect(reverse("puzzle_answer", args=[found.id]) + _query(request))
    progress = puzzles.progress_of(request.user)
    if not (given := progress.by_puzzle.get(found.id)):
        return redirect(found)
    shown = AnsweredPuzzle(found, given.token)
    return _page(request, shown, progress, given=given, change=progress.change_at(given))


def _asked(request: HttpRequest) -> str:
    asked = request.GET.get("kind", "").strip().lower()
    return asked if asked in (puzzles.WEAKEST, *explaining.NAMES) else ""


def _query(request: HttpRequest) -> str:
    return f"?kind={asked}" if (asked := _asked(request)) else ""


def _page(request: HttpRequest, one: ShownPuzzle, progress: puzzles.Progress, **more: object) -> HttpResponse:
    context = {"shown": one, "progress": progress, "asked": _asked(request), "query": _query(request)}
    return render(request, "study/puzzle.html", context | {"kinds": kinds()} | more)
