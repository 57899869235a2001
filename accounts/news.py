"""Tells a player what staff have done, among the messages of the first page that they then open."""

import logging
from collections.abc import Iterator

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.fallback import FallbackStorage
from django.db import DatabaseError
from django.http import HttpRequest

from accounts.models import User
from core.personal_data import declared

log = logging.getLogger(__name__)

# By the name of a hook in `core.personal_data`.
LEVELS = {"news": messages.WARNING, "answers": messages.SUCCESS}


class Storage(FallbackStorage):
    """Adds the news as a template reads the messages, so an answer that shows none leaves it for later."""

    def __len__(self) -> int:
        self._add_news()
        return super().__len__()

    def __iter__(self) -> Iterator[Message]:
        self._add_news()
        return super().__iter__()

    def _add_news(self) -> None:
        user = getattr(self.request, "user", None)
        if not (isinstance(user, User) and user.has_news and _is_shown(self.request)):
            return
        user.has_news = False
        try:
            User.objects.filter(pk=user.pk).update(has_news=False)
            for hook, level in LEVELS.items():
                for news in declared(hook):
                    for text in news(user):
                        self.add(level, text)
        except DatabaseError as error:
            # The view has done its work, so its page must still go out.
            log.warning("Could not tell a player their news: %s", type(error).__name__)


def _is_shown(request: HttpRequest) -> bool:
    """Whether a person will see the page. Scripts get pages too, and so does a browser that wants an icon."""
    is_from_script = "HX-Request" in request.headers
    return request.method != "HEAD" and request.resolver_match is not None and not is_from_script
