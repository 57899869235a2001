"""The live parts of rooms, and who may read a room's chat."""

from django.template.loader import render_to_string

from accounts.models import User
from chat.audiences import Audience, audience_for
from live.pages import Page
from live.parts import Drawing, once, part
from rooms import presentation
from rooms.models import Room
from rooms.services import access, calling, joining

# A call shows its age in minutes, and a list follows too many things to have a topic for each.
REDRAW_SECONDS = 20
ON_THE_HOME_PAGE = 2


@part("room", "room:{0}")
def room(page: Page, stamp: str, room_id: str, tab: str) -> Drawing:
    """The room's call, on each of its tabs. The first tab also has who is here."""
    own = access.as_member_of(int(room_id), page.viewer)
    call, why_not = once(calling.current, own.room), calling.why_not_now(own.room)
    context = {"room": own.room, "own": own, "tab": tab, "call": call, "why_not": why_not}
    if tab == "room":
        faces, more = presentation.faces(once(access.named_members, own.room_id), own)
        context |= {"faces": faces, "more": more}
    return Drawing(
        render_to_string("rooms/_here.html", context),
        places=(access.place_of(own.room_id), calling.seen_at(own.room_id)),
        again_in=REDRAW_SECONDS if call or why_not else None,
    )


@part("own-rooms", "rooms-of:{user}", "chat-reader:{user}")
def own_rooms(page: Page, stamp: str, where: str) -> Drawing:
    found = presentation.entries(page.viewer) if isinstance(page.viewer, User) else []
    shown = found[:ON_THE_HOME_PAGE] if where == "home" else found
    return Drawing(
        render_to_string("rooms/_entries.html", {"entries": shown, "count": len(found)}),
        again_in=REDRAW_SECONDS if page.state == "looking" else None,
    )


@audience_for(joining.CHAT_KIND)
def audience(conversation_id: int) -> Audience | None:
    found = Room.objects.filter(conversation=conversation_id, close_reason="").first()
    if found is None:
        return None
    members = access.named_members(found.id)
    return Audience(
        title=found.name,
        url=found.get_absolute_url(),
        names={each.user_id: each.called for each in members},
        owner_id=next((each.user_id for each in members if each.is_owner), None),
        former=access.former_guests(found.id, members),
    )
