"""Telling people that a slow game waits for them: on their pages, by an alert, and by one reminder."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.alerts import queueing
from accounts.presence import Place
from core import notices
from core.wording import listed
from games.models import Game
from games.services.loading import LoadedGame
from games.terms import MISSED_TURNS_TO_FORFEIT


def board(game_id: str) -> Place:
    """Where someone is while they look at a slow game, and so need no alert."""
    return Place(f"board:{game_id}")


def announce(loaded: LoadedGame) -> None:
    """Call this in the transaction of each change."""
    before, now = loaded.slow_turn_read, loaded.slow_turn
    if before == now:
        return
    if before:
        queueing.withdraw(_tag(loaded.game))
    if now:
        _alert(loaded, now.user_id, queueing.Kind.TURN)
    for user_id in sorted({turn.user_id for turn in (before, now) if turn}):
        notices.announce(f"turns:{user_id}")


@transaction.atomic
def remind(loaded: LoadedGame) -> None:
    """For a turn with time left: send its reminder if that is due, and set when to look at it next.

    The version stays, so that a move which is on its way is not refused.
    """
    game, turn = loaded.game, loaded.slow_turn
    row = Game.objects.filter(id=game.id, version=game.version, reminded_of=game.reminded_of)
    is_due = game.reminds_at is not None and game.reminds_at <= timezone.now()
    if is_due:
        game.reminded_of = game.rolls
    due_at = game.reminds_at or game.acts_at
    if row.update(reminded_of=game.reminded_of, acts_at=game.acts_at, due_at=due_at) and is_due and turn:
        _alert(loaded, turn.user_id, queueing.Kind.REMINDER)


def _alert(loaded: LoadedGame, user_id: int, kind: queueing.Kind) -> None:
    game = loaded.game
    assert game.acts_at
    queueing.queue(
        [user_id],
        kind,
        lambda: _text(loaded, kind),
        page=game.get_absolute_url(),
        place=board(game.id),
        tag=_tag(game),
        until=game.acts_at,
    )


def _tag(game: Game) -> str:
    return f"game:{game.id}"


def _text(loaded: LoadedGame, kind: queueing.Kind) -> queueing.Text:
    is_public = loaded.game.origin.with_strangers
    others = [
        (seat.user.is_guest and seat.name) or (seat.user.public_name if is_public else seat.user.username)
        for seat in loaded.seats
        if seat.user and seat is not loaded.seat_in_turn
    ]
    if others:
        sentences = [_("Your game with %(names)s waits for your move.") % {"names": listed(others)}]
    else:
        sentences = [_("Your slow game waits for your move.")]
    if loaded.game.missed_turns[loaded.state.turn] == MISSED_TURNS_TO_FORFEIT - 1:
        sentences.append(_("Miss this turn, and you lose the game."))
    elif kind == queueing.Kind.REMINDER:
        sentences.append(_("A computer will soon play this turn for you."))
    title = _("Your time is running out") if kind == queueing.Kind.REMINDER else _("Your turn")
    return queueing.Text(title, " ".join(sentences))
