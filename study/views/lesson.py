"""The lesson's pages. The address holds all that the learner has done in a task."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from core import limits
from core.refusals import Malformed
from games.presentation.board import Board
from games.presentation.levels import LOOKS
from games.views.playing import number_in
from study import lesson_offer
from study.presentation.lesson import ShownTask, yards
from study.services import lesson
from study.services.lesson import TASKS

# The game is the last.
_STEPS = range(1, len(TASKS) + 2)


@require_safe
@never_cache
def task(request: HttpRequest, key: str = TASKS[0].key) -> HttpResponse:
    index = next((index for index, each in enumerate(TASKS) if each.key == key), None)
    if index is None:
        raise Http404
    token = number_in(request.GET, "token")
    if "token" in request.GET and token not in range(len(TASKS[index].state.tokens[0])):
        raise Malformed(_("There is no such token."))
    shown = ShownTask(TASKS[index], "rolled" in request.GET or token is not None, token)
    following = TASKS[index + 1 :]
    onward = reverse("learn_task", args=[following[0].key]) if following else reverse("learn_game")
    return _page(request, "study/lesson_task.html", index, shown=shown, onward=onward)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def last_game(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        user = guests.player(request)
        limits.check("new games", request)
        return redirect(lesson.start_last_game(user).game)
    state, name = lesson.LAST_GAME, str(LOOKS[lesson.OPPONENT].name)
    board = Board.of(state)
    drawn = {"board": board, "yards": yards(state, name), "pieces": board.pieces(state)}
    return _page(request, "study/lesson_game.html", len(TASKS), name=name, **drawn)


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    return lesson_offer.end(HttpResponse() if "HX-Request" in request.headers else redirect("/"))


def _page(request: HttpRequest, template: str, index: int, **context: object) -> HttpResponse:
    progress = {"number": index + 1, "count": len(_STEPS), "steps": _STEPS}
    return lesson_offer.end(render(request, template, progress | context))
