"""Rooms with chosen members."""

from rooms.services import access, joining


def room_of(owner, *members, name="The office", ranked_by="accuracy"):
    room = joining.create(owner, name, ranked_by=ranked_by)
    for member in members:
        joining.join(room.code, member)
    return room


def names(room):
    """The members, with a star before the owner."""
    return ["*" * each.is_owner + each.called for each in access.named_members(room.id)]


def membership(room, user):
    return room.memberships.filter(user=user).latest("id").id
