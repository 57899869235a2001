import secrets

from django import template
from django.template.loader import render_to_string

from chat import texts
from chat.presentation import ChatView, view_of
from chat.services import conversations
from chat.services.pruning import KEPT_FOR
from core.limits import LIMITS
from core.refusals import Forbidden
from live.parts import Shown

register = template.Library()


@register.simple_tag(takes_context=True)
def chat(context: template.Context, conversation_id: int | None, refreshes: bool = False) -> str:
    """Nothing, unless the viewer may read it. A page that `refreshes` without scripts has no form."""
    view = _view(context, conversation_id)
    return show_chat(context, view, refreshes=refreshes) if view else ""


@register.simple_tag(takes_context=True)
def chat_beside_board(context: template.Context, conversation_id: int | None) -> str:
    view = _view(context, conversation_id)
    return show_chat(context, view, game=context["view"]) if view else ""


@register.simple_tag(takes_context=True)
def show_chat(context: template.Context, view: ChatView, **options: object) -> str:
    known = {
        "chat": view,
        "token": Shown("chat", (str(view.opened.conversation.pk),)).token(),
        "form_key": secrets.token_hex(8),
        "limits": chat_limits(),
    }
    return render_to_string("chat/_chat.html", known | options, context["request"])


@register.simple_tag
def chat_limits() -> dict[str, int]:
    count, seconds = LIMITS["messages"]
    return {"longest": texts.LONGEST, "a_minute": count * 60 // seconds, "days": KEPT_FOR.days}


@register.filter
def unread_label(count: int) -> str:
    return f"{conversations.MOST_UNREAD - 1}+" if count >= conversations.MOST_UNREAD else str(count)


def _view(context: template.Context, conversation_id: int | None) -> ChatView | None:
    viewer = context["request"].user
    if conversation_id is None or not viewer.is_authenticated:
        return None
    try:
        return view_of(conversations.open_as(conversation_id, viewer))
    except Forbidden:
        return None
