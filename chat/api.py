"""The calls for messages. The app that has a kind of conversation gives them their addresses."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from chat import models, texts
from chat.services import conversations, writing
from chat.services.conversations import Opened
from core import limits
from core.refusals import NotFound
from core.strict_json import Text
from games.api.contract import answers, body, caller
from games.api.serializers import Shape

# It takes the code in the address and the caller, and gives a conversation's id or raises a Refusal.
Find = Callable[[str, User], int]


class NewMessage(Shape):
    text = Text(help_text=f"Up to {texts.LONGEST} characters.")
    key = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        max_length=models.KEY_LENGTH,
        help_text="If the caller has sent this key here before, nothing is added.",
    )


class Message(Shape):
    id = serializers.IntegerField(help_text="It rises with each message of this chat.")
    name = serializers.CharField()
    text = serializers.CharField()
    sent_at = serializers.DateTimeField()


class MessagePage(Shape):
    results = Message(many=True)
    next = serializers.CharField(allow_null=True, help_text="The address of the older ones.")


class NewestFirst(CursorPagination):
    ordering = "-number"
    page_size = 50


def messages_view(find: Find) -> Callable[..., Any]:
    @extend_schema(
        methods=["GET"],
        description="The chat's messages, newest first.",
        parameters=[OpenApiParameter("cursor", str, description="As given in `next`.")],
        responses=answers({200: MessagePage}, 404),
    )
    @extend_schema(
        methods=["POST"],
        description="Write to the chat.",
        request=NewMessage,
        responses=answers({201: Message}, 404),
    )
    @api_view(["GET", "POST"])
    def messages(request: Request, code: str) -> Response:
        opened = _open(request, find, code)
        if request.method != "POST":
            return _page(request, opened)
        wanted = body(request, NewMessage)
        limits.check("messages", request)
        return Response(_shown(opened, writing.send(opened, wanted["text"], wanted.get("key"))), 201)

    return messages


def message_view(find: Find) -> Callable[..., Any]:
    @extend_schema(responses=answers({204: None}, 404))
    @api_view(["DELETE"])
    def message(request: Request, code: str, number: int) -> Response:
        """Delete the message with this `id`. Its writer may, and so may the owner."""
        writing.delete(_open(request, find, code), number)
        return Response(status=204)

    return message


def _open(request: Request, find: Find, code: str) -> Opened:
    limits.check("queue", request)
    return conversations.open_as(find(code, caller(request)), caller(request))


def _page(request: Request, opened: Opened) -> Response:
    pages = NewestFirst()
    try:
        found = pages.paginate_queryset(opened.messages(), request) or []
    except ValueError:
        raise NotFound(_("There is no such page.")) from None
    page = {"results": [_shown(opened, each) for each in found], "next": pages.get_next_link()}
    return Response(page, headers={"Cache-Control": "no-store"})


def _shown(opened: Opened, message: models.Message) -> dict[str, object]:
    name = opened.audience.name_of(message.writer)
    return {"id": message.number, "name": name, "text": message.text, "sent_at": message.sent_at}
