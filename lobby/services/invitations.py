"""Invitations by link. The clock voids a duel that one side misses, so it starts only with both there."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict, Expired, Forbidden, NotFound
from games.models import Ending, Game
from games.services.loading import LoadedGame, Viewer
from lobby.models import Invitation
from lobby.services import pairing

LIFETIME = timedelta(hours=24)
# Once the friend has been away for this long, anyone with the link may take the seat instead.
SEAT_HELD_FOR = timedelta(minutes=2)


@dataclass(frozen=True, slots=True)
class InvitationView:
    """An invitation as one viewer may see it. `role` is host, friend or visitor."""

    id: str
    role: str
    # The person whom the viewer would play: blank for a host whose seat nobody has taken.
    opponent: str
    opponent_is_here: bool
    can_take: bool
    expires_at: datetime
    game_id: str | None


def create(host: User) -> Invitation:
    """A host's link that nobody has taken is used again, with a full lifetime."""
    with pairing.one_at_a_time():
        now = timezone.now()
        invitation = _open(now).filter(host=host, friend=None).first() or Invitation(host=host)
        invitation.expires_at, invitation.host_seen_at = now + LIFETIME, now
        invitation.save()
    return invitation


def look(code: str, viewer: Viewer) -> InvitationView:
    """Changes nothing. Like every call here, raises NotFound, or Expired."""
    return _view(_load(code), viewer)


def accepted(user: User) -> list[InvitationView]:
    """The person's invitations, sent or taken, that wait only for both people to be there."""
    rows = _open(timezone.now()).filter(Q(host=user, friend__isnull=False) | Q(friend=user))
    return [_view(row, user) for row in rows.select_related("host", "friend").order_by("-expires_at")[:3]]


def take(code: str, user: User) -> InvitationView:
    """Take the seat. For the two people it belongs to, this is `attend`. Raises Conflict."""
    with pairing.one_at_a_time():
        invitation = _load(code)
        view = _view(invitation, user)
        if view.role == "visitor":
            if not view.can_take:
                raise Conflict(_("Someone else has taken this seat."), "seat_taken")
            invitation.friend, invitation.friend_seen_at = user, timezone.now()
            invitation.save()
        return attend(code, user)


def attend(code: str, viewer: Viewer) -> InvitationView:
    """Note that the viewer is looking at the page, and start the duel if the other person is too."""
    now = timezone.now()
    waiting = _open(now).filter(id=code)
    if isinstance(viewer, User) and not pairing.running_duel(viewer):
        if not waiting.filter(host=viewer).update(host_seen_at=now):
            waiting.filter(friend=viewer).update(friend_seen_at=now)
        since = now - pairing.PRESENCE
        ready = waiting.filter(
            Q(host=viewer) | Q(friend=viewer), host_seen_at__gt=since, friend_seen_at__gt=since
        )
        if ready.exists():
            with pairing.one_at_a_time():
                if invitation := ready.select_related("host", "friend").first():
                    ready.update(game=_start(invitation))
    return look(code, viewer)


def step_away(code: str, viewer: Viewer) -> None:
    """The viewer's page has closed, or gone out of sight."""
    if isinstance(viewer, User):
        away = timezone.now() - pairing.PRESENCE
        Invitation.objects.filter(id=code, host=viewer, host_seen_at__gt=away).update(host_seen_at=away)
        Invitation.objects.filter(id=code, friend=viewer, friend_seen_at__gt=away).update(friend_seen_at=away)


def withdraw(code: str, viewer: Viewer) -> str | None:
    """The host cancels the link, or the friend gives up the seat. Returns the game's id if it is too late."""
    with pairing.one_at_a_time():
        invitation = _load(code)
        role = _view(invitation, viewer).role
        if role == "visitor":
            raise Forbidden(_("This invitation is not yours to cancel."), "not_your_seat")
        if invitation.game_id is None:
            row = Invitation.objects.filter(id=code)
            if role == "host":
                row.delete()
            else:
                row.update(friend=None, friend_seen_at=None)
    return invitation.game_id


def reopen_if_never_played(loaded: LoadedGame, **signal: object) -> None:
    """A link whose duel was void before both had rolled works again."""
    game = loaded.game
    if game.ending == Ending.VOID and game.awaits_a_first_roll:
        Invitation.objects.filter(game=game).update(game=None, friend=None, friend_seen_at=None)


def _open(now: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(game=None, expires_at__gt=now)


def _load(code: str) -> Invitation:
    invitation = Invitation.objects.select_related("host", "friend").filter(id=code).first()
    if invitation is None or not invitation.host.is_active:
        raise NotFound(_("This invitation was cancelled, or its link is incomplete."))
    if invitation.game_id is None and invitation.expires_at <= timezone.now():
        raise Expired(_("This invitation has expired. A link lasts 24 hours."))
    return invitation


def _start(invitation: Invitation) -> Game | None:
    host, friend = invitation.host, invitation.friend
    if friend is None or pairing.running_duel(host) or pairing.running_duel(friend):
        return None
    return pairing.start_drawing_red(host, friend)


def _seen_within(moment: datetime | None, span: timedelta) -> bool:
    return moment is not None and timezone.now() - moment < span


def _view(invitation: Invitation, viewer: Viewer) -> InvitationView:
    friend = invitation.friend
    if viewer.pk == invitation.host_id:
        role, opponent, seen_at = "host", friend, invitation.friend_seen_at
    else:
        role = "friend" if friend and viewer.pk == friend.pk else "visitor"
        opponent, seen_at = invitation.host, invitation.host_seen_at
    is_held = friend is not None and _seen_within(invitation.friend_seen_at, SEAT_HELD_FOR)
    return InvitationView(
        id=invitation.id,
        role=role,
        opponent=opponent.username if opponent else "",
        opponent_is_here=opponent is not None and _seen_within(seen_at, pairing.PRESENCE),
        can_take=role == "visitor" and invitation.game_id is None and not is_held,
        expires_at=invitation.expires_at,
        game_id=invitation.game_id,
    )
