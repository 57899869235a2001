"""The board page, its fragment, and the actions that its forms post."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from core import limits, notices
from core.priorities import ANALYSIS, GAME, OPENING, priority
from core.refusals import Malformed, Refusal
from games import explaining
from games.action_form import ActionForm
from games.engine import record
from games.presentation import text_view
from games.presentation.scene import Advice
from games.services import actions, commands, history, reactions
from games.services.loading import Automatic, LoadedGame, Viewer, load_for
from games.terms import Mover
from games.viewing import LOG_LINES, board_of, page_round, view_of
from games.views.fragment import fragment
from live.parts import Shown

COACHED_ROLLS = 40
MOST_REPLAYED = 200
_AT_ANY_VERSION: dict[str, Callable[..., LoadedGame]] = {"resign": actions.resign, "back": actions.come_back}


@priority(OPENING)
@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    loaded = load_for(game_id, request.user)
    unseen = _steps_to_replay(loaded, request.user)
    steps = list(loaded.steps().filter(number__gte=loaded.game.rolls - max(unseen, LOG_LINES)))
    board = board_of(loaded, request.user, steps)
    view = board["view"]
    user = request.user if isinstance(request.user, User) else None
    # House options bring tips of their own, and those for a first game may be untrue under them.
    is_early = view.rolls < COACHED_ROLLS and not (view.rule_set.is_house or view.start)
    context = page_round(board, user) | {
        "live": Shown("board" if view.you else "watched", (view.id,)).token(),
        "coached": bool(user and view.you and is_early and history.is_new_here(user)),
        "reactions": reactions.REACTIONS,
        "replay_from": board["scene"].replay_from(steps[-unseen]) if unseen else "",
    }
    return render(request, "games/game.html", context)


def _steps_to_replay(loaded: LoadedGame, viewer: Viewer) -> int:
    """In a slow game, the number of steps since the viewer's last choice."""
    seats = commands.seats_playing(loaded, viewer)
    if not (loaded.game.is_slow and seats):
        return 0
    last = loaded.steps().filter(seat__in=seats, mover=Mover.PERSON).last()
    return min(loaded.game.rolls - (last.number + 1 if last else 0), MOST_REPLAYED)


@priority(GAME)
@require_safe
@never_cache
def in_words(request: HttpRequest, game_id: str) -> HttpResponse:
    view = view_of(load_for(game_id, request.user), request.user)
    return render(request, "games/_in_words.html", {"seats": text_view.describe(view)})


@priority(GAME)
@require_POST
def act(request: HttpRequest, game_id: str, action: str) -> HttpResponse:
    """A refused action is answered with the board as it stands, and a notice."""
    limits.check("actions", request)
    form, notice = ActionForm(request.POST), ""
    try:
        with notices.answering(request.POST.get("page", "")[:20]):
            loaded, hint = _act(request, game_id, action, form)
    except Refusal as refusal:
        loaded, hint, notice = load_for(game_id, request.user), None, refusal.detail
    if not request.headers.get("HX-Request"):
        if said := notice if hint is None else hint.text:
            messages.info(request, said)
        return redirect(loaded.game)
    version = form.cleaned_data.get("version")
    may_be_behind = notice or action in _AT_ANY_VERSION
    steps = loaded.steps_since(version) if may_be_behind and version is not None else loaded.new_steps
    return HttpResponse(fragment(request, loaded, steps, hint, notice))


@priority(ANALYSIS)
@require_POST
def hint(request: HttpRequest, game_id: str) -> HttpResponse:
    return act(request, game_id, "hint")


@require_POST
def react(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.check("reactions", request)
    reactions.react(game_id, request.user, request.POST.get("reaction", ""))
    return HttpResponse(status=204)


@require_safe
@never_cache
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    content = record.to_json(load_for(game_id, request.user).record())
    return JsonResponse(
        content, headers={"Content-Disposition": f'attachment; filename="ludo-{game_id}.json"'}
    )


def _act(
    request: HttpRequest, game_id: str, action: str, form: ActionForm
) -> tuple[LoadedGame, Advice | None]:
    user, errors, sent = request.user, form.errors, form.cleaned_data
    if action in _AT_ANY_VERSION:
        return _AT_ANY_VERSION[action](game_id, user), None
    if "version" in errors or "die" in errors:
        raise Malformed(_("The site could not understand that request."))
    version, automatic = sent["version"], Automatic(sent["auto_roll"], sent["auto_move"])
    if action == "hint":
        limits.check("analysis", request)
        loaded, found = actions.hint(game_id, user, version)
        text = explaining.hint_text(found, view_of(loaded, user).names)
        return loaded, Advice(found.best[0].die, found.best[0].token, text)
    if action == "roll":
        by_hand = not sent["automatic"]
        return actions.roll(game_id, user, version, automatic.move, form.faces, automatic, by_hand), None
    if action == "move":
        pause, lands_in = getattr(user, "pause", ""), (sent.get("lands_in_ms") or 0) / 1000
        die, token = form.move
        return actions.move(game_id, user, version, token, pause, lands_in, automatic, die), None
    if action == "go":
        return actions.go(game_id, user, version, automatic), None
    return (actions.undo if action == "undo" else actions.cover)(game_id, user, version), None


def number_in(data: QueryDict, name: str) -> int | None:
    text = str(data.get(name, ""))
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None
