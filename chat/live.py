"""The live part of a chat."""

from django.template.loader import render_to_string

from chat.presentation import view_of
from chat.services import conversations
from live.pages import Page
from live.parts import Drawing, once, part


@part("chat", "chat:{0}", "chat-reader:{user}", "blocks:{user}")
def chat(page: Page, stamp: str, conversation_id: str) -> Drawing:
    opened = conversations.admit(once(conversations.find, int(conversation_id)), page.viewer)
    view = view_of(opened, stamp)
    html = None if view.stamp == stamp else render_to_string("chat/_update.html", {"chat": view})
    return Drawing(html, view.stamp, places=(conversations.place_of(opened.conversation.pk),))
