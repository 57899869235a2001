"""What the fragments of rooms need, wherever another app's page includes them."""

from django import template

from games.services.loading import Viewer
from rooms.services import access

register = template.Library()


@register.simple_tag
def is_in_a_room(viewer: Viewer) -> bool:
    return bool(viewer.pk) and access.memberships_of(viewer).exists()


@register.simple_tag
def owned_rooms(viewer: Viewer) -> list[tuple[str, bool]]:
    """The name of each room that the viewer owns, and whether it has another member."""
    owned = access.memberships_of(viewer).filter(is_owner=True)
    return [(each.room.name, access.members_of(each.room).count() > 1) for each in owned]
