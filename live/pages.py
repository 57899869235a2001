"""An open page, as its parts know it, and what it says of itself."""

from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Literal, Self

from django.contrib.auth.models import AnonymousUser
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest
from django.utils import translation
from pydantic import BaseModel, Field

from accounts.models import User
from accounts.presence import Place

MOST_PARTS = 12

State = Literal["looking", "hidden", "leaving"]

VISITOR = AnonymousUser()


class Report(BaseModel):
    """A page sends this when it connects, and whenever any of it changes."""

    state: State
    # The stamp of what it has, by each part's token.
    parts: Annotated[dict[str, str], Field(max_length=MOST_PARTS)]


@dataclass(frozen=True, slots=True)
class Page:
    """It is kept in place of the request, which takes ten times the memory."""

    viewer: User | AnonymousUser
    language: str
    scheme: str
    host: str
    state: State = "looking"

    @classmethod
    def of(cls, request: HttpRequest, state: State = "looking") -> Self:
        viewer = request.user if isinstance(request.user, User) else VISITOR
        return cls(viewer, translation.get_language(), str(request.scheme), request.get_host(), state)

    def counts_at(self, place: Place) -> bool:
        """Whether it keeps its viewer present there just now."""
        return self.state == "looking" or not place.needs_view

    def request(self) -> HttpRequest:
        """For templates that need one. It has no CSRF secret: forms.js gives each form the current token."""
        environ = {"wsgi.input": BytesIO(), "wsgi.url_scheme": self.scheme}
        request = WSGIRequest({"REQUEST_METHOD": "GET", "HTTP_HOST": self.host, **environ})
        request.user = self.viewer
        return request
