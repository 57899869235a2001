"""Making a room of a table, with its people, their names, its score and its chat."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.refusals import Conflict, Forbidden
from lobby.models import Member, Table
from lobby.services import room_scores, seating, tables
from lobby.services.seating import Seating
from lobby.services.terms import Terms, make_usual
from rooms.models import Room
from rooms.services import access, joining


@transaction.atomic
def make_room(code: str, user: User) -> Room:
    """For the host. Asked again, it gives the same room. Raises a Refusal.

    Strangers each choose for themselves: the first to ask makes the room, and the other joins it by asking.
    """
    before = seating.read(code)
    User.objects.lock(user.pk, *(member.user_id for member in before.members))
    access.lock(Room.objects.filter(pk__in=Table.objects.filter(code=code).values("offered_room")))
    with tables.changing(code, user) as now:
        table, own = now.table, now.member(user)
        if table.room:
            return table.room
        if table.public:
            raise Forbidden(_("A room’s table cannot be public."), "public")
        if own is None or own.seat is None or not (table.by_consent or own == now.host):
            raise Forbidden(_("Only the table’s host can do that."), "not_host")
        is_joining = table.offered_room and not access.memberships_of(user).filter(room=table.offered_room)
        # Refusing to make a room would tell of the block.
        if is_joining and now.is_blocked:
            raise Conflict(_("That player is no longer here."))
        if not {*now.members} <= {*before.members, own}:
            raise Conflict(_("That did not get through. Please try again."))
        room = table.offered_room or _create(table, own)
        if not table.by_consent:
            _bring_everyone(room, now)
        elif is_joining or not table.offered_room:
            _join(room, own)
        joined = access.members_of(room).filter(user__in=[member.user_id for member in now.seated])
        if table.by_consent and joined.count() < table.seats:
            Table.objects.filter(code=code).update(offered_room=room)
        else:
            _move(table, room)
    return room


def withdraw_offers(room: Room, **signal: object) -> None:
    """An offer would show the room's new code to a stranger, and let them in."""
    for table in Table.objects.filter(offered_room=room).order_by("pk").select_for_update(no_key=True):
        table.offered_room = None
        table.save(update_fields=["offered_room"])
        seating.announce(table)


def _create(table: Table, owner: Member) -> Room:
    # Urdu puts marks of direction round each name, and a room's name may hold none.
    name = (_("%(name)s’s room") % {"name": owner.called}).replace("\u2068", "").replace("\u2069", "")
    room = joining.create(owner.user, name, conversation=table.conversation)
    make_usual(room.pk, Terms.of(table))
    return room


def _bring_everyone(room: Room, now: Seating) -> None:
    for member in now.members:
        try:
            _join(room, member)
        except Conflict:
            detail = _("%(name)s cannot be in any more rooms.") % {"name": member.called}
            raise Conflict(detail, "too_many_leagues") from None


def _join(room: Room, member: Member) -> None:
    joining.join(room.code, member.user)
    access.members_of(room).filter(user=member.user).update(name=member.name)


def _move(table: Table, room: Room) -> None:
    table.room, table.offered_room, table.conversation, table.by_consent = room, None, None, False
    table.save(update_fields=["room", "offered_room", "conversation", "by_consent"])
    room_scores.count_all_at(table, room.pk)
