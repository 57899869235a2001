"""A room as one member sees it, and a player's list of rooms with what is new in each."""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Presence, User
from chat.services import conversations
from rooms.models import Membership, RankedBy, Room
from rooms.services import access, calling, hooks, people

# With the place for inviting, they fill two rows on a phone.
MOST_FACES = 9


@dataclass(frozen=True, slots=True)
class Entry:
    """A room in a list. A closed one has nothing new."""

    room: Room
    has_changed: bool = False
    # Another member's.
    call: calling.Call | None = None
    unread: int = 0
    others_here: int = 0
    is_playing: bool = False
    is_waiting: bool = False

    @property
    def urgency(self) -> tuple[bool, ...]:
        facts = (self.call, self.is_waiting, self.unread, self.is_playing, self.others_here, self.has_changed)
        return (*map(bool, facts), not self.room.close_reason)

    @property
    def is_quiet(self) -> bool:
        return self == Entry(self.room) and not self.room.close_reason


def entries(viewer: User) -> list[Entry]:
    """The viewer's rooms: those with something new first, and then the newest."""
    own = list(access.memberships_of(viewer).select_related("room__caller__user"))
    rooms = [each.room for each in own if not each.room.close_reason]
    unread = conversations.unread(viewer, [room.conversation_id for room in rooms])
    tables = hooks.tables_in([room.id for room in rooms])
    places = [access.place_of(room.id).name for room in rooms]
    present = Presence.objects.filter(place__in=places, until__gt=timezone.now()).exclude(user=viewer)
    here = Counter(present.values_list("place", flat=True))

    def entry(membership: Membership) -> Entry:
        room = membership.room
        if room.close_reason:
            return Entry(room)
        call = calling.current(room)
        return Entry(
            room,
            has_changed=membership.has_news,
            call=call if call and call.user_id != viewer.pk else None,
            unread=unread[room.conversation_id],
            others_here=here[access.place_of(room.id).name],
            is_playing=any(table.is_playing for table in tables if table.room_id == room.id),
            is_waiting=any(table.is_waiting for table in tables if table.room_id == room.id),
        )

    return sorted(map(entry, own), key=lambda each: each.urgency, reverse=True)


def faces(members: list[Membership], own: Membership) -> tuple[list[Membership], int]:
    """The viewer, those who are here and then the others, with the count of those who do not fit."""
    active = [each for each in members if each.user.is_active]
    active.sort(key=lambda each: (each.id != own.id, not each.is_present))
    shown = active if len(active) <= MOST_FACES else active[: MOST_FACES - 1]
    return shown, len(active) - len(shown)


def news(own: Membership) -> list[str]:
    """What has changed since the member last opened the room."""
    told = []
    if own.ranking_is_news and own.room.ranked_by == RankedBy.ACCURACY:
        told.append(_("The owner changed the ranking. This room’s daily is now ranked by accuracy."))
    elif own.ranking_is_news:
        told.append(_("The owner changed the ranking. This room’s daily is now ranked by result."))
    if own.owner_is_news and own.is_owner:
        told.append(_("You are now the owner of this room."))
    elif own.owner_is_news:
        for owner in access.members_of(own.room).filter(is_owner=True).select_related("user"):
            told.append(_("The owner of this room is now %(name)s.") % {"name": people.own_name(owner)})
    return told
