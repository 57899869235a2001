"""The people in a room, at a table or in a tournament: what each is called, and who is present."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import names, presence
from accounts.models import User
from games.services.setups import Person
from games.typed_names import clean, ending_in, likeness, told_apart
from rooms.models import Participant

Row = TypeVar("Row", bound=Participant)


def read(rows: QuerySet[Row], place: presence.Place) -> list[Row]:
    """Each with its user, `present_until`, and a `called` that looks like no other.

    Someone may have just taken a guest's name for their account, and then it is the guest's that changes.
    """
    found = list(rows.select_related("user"))
    until = presence.until(place, [each.user and each.user.pk for each in found])
    accounts_first = sorted(found, key=lambda each: (each.user is None or each.user.is_guest, each.pk))
    for each, name in zip(accounts_first, told_apart(list(map(own_name, accounts_first))), strict=True):
        each.called, each.present_until = name, until[each.user and each.user.pk]
    return found


def in_a_game(participant: Participant) -> Person:
    return Person(participant.user, participant.called if participant.has_typed_name else "")


def choose_name(user: User, typed: str | None, everyone: Iterable[Participant]) -> str:
    """The name to store for a guest, which is remembered. With nothing typed, it is the last one.

    Pages label every such name as a guest's. One that looks like an account's says so in the name itself.
    It has its number already, and so keeps it when a namesake goes. Raises Malformed.
    """
    if not user.is_guest:
        return ""
    if name := clean(typed):
        User.objects.filter(pk=user.pk).update(nickname=name)
    elif not (name := user.nickname):
        return ""
    if name != user.username and _is_taken(name):
        name = ending_in(name, f" ({_('guest')})")
    return told_apart([*(each.called for each in everyone if each.user != user), name])[-1]


def own_name(participant: Participant) -> str:
    """Before it is told apart from the names of the others."""
    if participant.user is None:
        return _("Anonymous")
    if participant.has_typed_name:
        return participant.name
    return participant.user.public_name if participant.is_among_strangers else participant.user.username


def _is_taken(name: str) -> bool:
    try:
        names.validate_unreserved(likeness(name))
    except ValidationError:
        return True
    return likeness(name) in _own_words() or User.objects.filter(name_key=likeness(name)).exists()


@cache
def _own_words() -> set[str]:
    """What a game's page calls a seat in place of a name, in every language."""
    words: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words.update(map(likeness, [_("You"), _("Computer"), _("Anonymous")]))
    return words
