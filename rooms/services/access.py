"""Finding a room by its link, and who may see or change it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import presence
from accounts.models import User
from accounts.presence import Place
from chat.services import conversations
from core import notices
from core.codes import code_in
from core.refusals import Forbidden, NotFound
from games.services.loading import Viewer
from games.typed_names import told_apart
from rooms.models import Membership, Room
from rooms.services import people

USE_NOTED_EVERY = timedelta(days=1)


def place_of(room_id: int) -> Place:
    """Where its members are present. Its name is the topic of every change to the room or its members."""
    return Place(f"room:{room_id}")


def members_of(room: Room | int) -> QuerySet[Membership]:
    """Its members, the longest standing first."""
    return Membership.objects.filter(room=room, left_at=None).order_by("joined_at", "id")


def named_members(room_id: int) -> list[Membership]:
    """`members_of`, each with its user, `called` and `is_present`."""
    return people.read(members_of(room_id), place_of(room_id))


def former_guests(room_id: int, members: Sequence[Membership]) -> dict[int, str]:
    """By user, the typed names of the guests who have gone, told apart from those of `named_members`."""
    gone = Membership.objects.filter(room=room_id, user__is_guest=True).exclude(name="")
    gone = gone.exclude(user__in=members_of(room_id).values("user"))
    typed = dict(gone.order_by("id").values_list("user", "name"))
    names = told_apart([*(each.called for each in members), *typed.values()])
    return dict(zip(typed, names[len(members) :], strict=True))


def memberships_of(viewer: Viewer) -> QuerySet[Membership]:
    """The viewer's memberships, the newest first."""
    own = Membership.objects.filter(user=viewer.pk or 0, left_at=None)
    return own.select_related("room").order_by("-joined_at", "-id")


def find(code: str, viewer: Viewer) -> tuple[Room, Membership | None]:
    """The room, and the viewer's membership of it. Raises NotFound.

    Only its members can find a room by a replaced link, or once staff have closed it.
    """
    code = code_in(code)
    room = Room.objects.filter(code=code).first() or Room.objects.filter(former_codes=code).first()
    membership = memberships_of(viewer).filter(room=room).first() if room else None
    if membership:
        return membership.room, membership
    if not room or room.code != code or room.close_reason:
        raise NotFound(_("There is no room at this link. If the link was replaced, ask for the new one."))
    return room, None


def as_member(code: str, viewer: Viewer) -> Membership:
    """Raises NotFound, or Forbidden unless the viewer is a member and the room is open."""
    return _admitted(find(code, viewer)[1])


def as_member_of(room_id: int, viewer: Viewer) -> Membership:
    """Raises Forbidden unless the viewer is a member and the room is open."""
    return _admitted(memberships_of(viewer).filter(room=room_id).first())


def check_open(room: Room) -> None:
    if room.close_reason:
        detail = _("A moderator closed this room: %(reason)s") % {"reason": room.close_reason}
        raise Forbidden(detail, "closed")


def check_owner(membership: Membership) -> None:
    if not membership.is_owner:
        raise Forbidden(_("Only the room’s owner can do that."), "not_the_owner")


def attend(membership: Membership) -> None:
    """The member has just asked for the room. Call this outside any transaction."""
    presence.attend(membership.user_id, place_of(membership.room_id))
    note_use(membership.room)


def note_use(room: Room) -> None:
    """A member is using it, which keeps its guests from being pruned."""
    now = timezone.now()
    if room.used_at <= now - USE_NOTED_EVERY:
        Room.objects.filter(id=room.id).update(used_at=now)


@contextmanager
def changing(code: str, user: User) -> Iterator[None]:
    """A transaction that holds the room, and tells its pages. Read it inside, as it may have just changed.

    Every change to a room or its members holds it: after any player or game, and before any table.
    Raises NotFound.
    """
    with transaction.atomic():
        for room in lock(Room.objects.filter(id=find(code, user)[0].id)):
            announce(room)
        yield


def announce(room: Room) -> None:
    notices.announce(place_of(room.id).name)
    conversations.audience_changed(room.conversation_id)


def lock(rooms: QuerySet[Room]) -> list[Room]:
    return list(rooms.order_by("id").select_for_update(no_key=True))


def lock_rooms_of(*users: User) -> list[Room]:
    """Every room that these players are or were in. Hold the players first."""
    ids = Membership.objects.filter(user__in=users).values_list("room_id", flat=True)
    return lock(Room.objects.filter(id__in=list(ids)))


def _admitted(membership: Membership | None) -> Membership:
    if not membership:
        raise Forbidden(_("Only its members can see a room."), "not_a_member")
    check_open(membership.room)
    return membership
