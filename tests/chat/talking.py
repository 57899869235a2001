"""Setting up chats in tests."""

import html
import json
import re

from chat.services import conversations, writing
from live.parts import Shown
from rooms.services import joining

SCRIPT = {"HX-Request": "true"}


def room_with(owner, *members):
    room = joining.create(owner, "Our family")
    for member in members:
        joining.join(room.code, member)
    return room


def opened(room, user):
    return conversations.open_as(room.conversation_id, user)


def say(room, user, text, key=None):
    return writing.send(opened(room, user), text, key).number


def said(room):
    return [each.text for each in reversed(conversations.shown(room.conversation_id))]


def unread(room, user):
    return conversations.unread(user, [room.conversation_id])[room.conversation_id]


def address(room, action=""):
    return f"/chat/{room.conversation_id}/{action and action + '/'}"


def texts_in(markup):
    return [html.unescape(text) for text in re.findall('<p class="chat-text" dir="auto">(.*?)</p>', markup)]


def update_for(client, room, stamp="", state="looking"):
    """What a page with this stamp is sent, or None."""
    token = Shown("chat", (str(room.conversation_id),)).token()
    answer = client.post("/live/", {"report": json.dumps({"state": state, "parts": {token: stamp}})})
    assert answer.status_code == 200
    return json.loads(answer.text) if answer.text else None
