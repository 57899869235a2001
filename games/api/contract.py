"""What every call of the API shares: reading a body, the caller, and the errors that it may give."""

from functools import cache
from typing import Any

from django.utils.translation import get_language
from rest_framework.request import Request

from accounts.models import User
from games.api import serializers


def answers(good: dict[int, Any], *errors: int) -> dict[int, Any]:
    """The `responses` of a call: its own, and the errors that any call can give."""
    return good | dict.fromkeys(sorted({400, 401, 403, 413, 429, 503, *errors}), serializers.Error)


def body(request: Request, shape: type[serializers.Shape]) -> dict[str, Any]:
    return dict(instance_of(shape).run_validation(request.data))


def instance_of(shape: type[serializers.Shape]) -> serializers.Shape:
    """One that is given no data of its own can be shared, which avoids copying its fields for each call."""
    return _instance_in(get_language(), shape)


@cache
def _instance_in(language: str, shape: type[serializers.Shape]) -> serializers.Shape:
    # A field keeps the message about its limits in the first language that it gave it in.
    return shape()


def caller(request: Request) -> User:
    """The user of a call that needs an identity."""
    assert isinstance(request.user, User)
    return request.user
