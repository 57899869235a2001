from django import template

from chat.services.conversations import MOST_UNREAD

register = template.Library()


@register.simple_tag
def chat(conversation_id: int | None, refreshes: bool = False) -> str:
    return ""


@register.simple_tag
def chat_beside_board(conversation_id: int | None) -> str:
    return ""


@register.filter
def unread_label(count: int) -> str:
    return f"{MOST_UNREAD - 1}+" if count >= MOST_UNREAD else str(count)
