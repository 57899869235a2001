"""Playing a duel again, by consent and with the colours swapped. The finished game itself never changes."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict, Forbidden
from games.services import notices
from games.services.loading import LoadedGame, Viewer
from lobby.models import Rematch
from lobby.services import pairing

OFFER_LASTS = timedelta(minutes=5)
# The end screen asks every 5 seconds. After this much silence, whoever made the offer has left it.
PRESENCE = timedelta(seconds=12)


@dataclass(frozen=True, slots=True)
class Offer:
    """`state` is none, sent, received, declined or agreed, as one viewer sees it."""

    state: str
    next_game_id: str | None = None


def look(game_id: str, seat: int | None) -> Offer:
    """`seat` is the viewer's, or None for someone who is watching."""
    rematch = Rematch.objects.filter(game_id=game_id).first()
    if rematch and rematch.next_game_id:
        return Offer("agreed", rematch.next_game_id)
    now = timezone.now()
    if rematch is None or seat is None or now - rematch.offered_at > OFFER_LASTS:
        return Offer("none")
    if rematch.seat == seat:
        return Offer("declined" if rematch.declined else "sent")
    return Offer("none" if rematch.declined or now - rematch.seen_at > PRESENCE else "received")


def keep_alive(loaded: LoadedGame, viewer: Viewer) -> None:
    """Note that the viewer still waits for an answer, if they made the offer."""
    for seat in loaded.seats_of(viewer):
        Rematch.objects.filter(game=loaded.game, seat=seat, next_game=None).update(seen_at=timezone.now())


def agree(loaded: LoadedGame, viewer: Viewer) -> Offer:
    """Offer a rematch or, if the opponent's offer stands, start it. Raises Forbidden or Conflict."""
    seat = _seat(loaded, viewer)
    red, violet = (place.user for place in loaded.seats)
    if red is None or violet is None or red == violet or not (red.is_active and violet.is_active):
        raise Conflict(_("Your opponent can no longer play."), "no_opponent")
    with pairing.one_at_a_time():
        state, now = look(loaded.game.id, seat).state, timezone.now()
        if state in ("none", "received"):
            _check_free(*((red, violet) if seat == 0 else (violet, red)))
            if state == "none":
                Rematch(game=loaded.game, seat=seat, offered_at=now, seen_at=now).save()
            else:
                Rematch.objects.filter(game=loaded.game).update(next_game=pairing.start(violet, red))
            notices.announce(loaded.game.id, "rematch")
        return look(loaded.game.id, seat)


def refuse(loaded: LoadedGame, viewer: Viewer) -> Offer:
    """Withdraw one's own offer, or decline the opponent's, who then cannot ask again while it lasts."""
    seat = _seat(loaded, viewer)
    with pairing.one_at_a_time():
        standing = Rematch.objects.filter(game=loaded.game, next_game=None, declined=False)
        if standing.filter(seat=seat).delete()[0] or standing.update(declined=True):
            notices.announce(loaded.game.id, "rematch")
        return look(loaded.game.id, seat)


def _seat(loaded: LoadedGame, viewer: Viewer) -> int:
    mine = loaded.seats_of(viewer)
    if not mine or not loaded.is_online:
        raise Forbidden(_("A rematch is for the two people in a duel."), "not_your_seat")
    if not loaded.game.ending:
        raise Conflict(_("This game is not over yet."), "not_over")
    return mine[0]


def _check_free(player: User, opponent: User) -> None:
    if pairing.running_duel(player):
        raise Conflict(_("Finish the duel that you are playing first."), "in_a_duel")
    if pairing.running_duel(opponent):
        raise Conflict(_("Your opponent has started another duel."), "in_a_duel")
