"""What a guest is called at a table."""

from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.typed_names import clean, ending_in, likeness


def choose(user: User, typed: str | None) -> str:
    """The name to go by, which is remembered. With nothing typed, it is the last one. Raises Malformed.

    Pages label every such name as a guest's. One that looks like an account's says so in the name itself.
    """
    if not user.is_guest:
        return ""
    if name := clean(typed):
        User.objects.filter(pk=user.pk).update(nickname=name)
    else:
        name = user.nickname
    if name == user.username or not _is_taken(name):
        return name
    return ending_in(name, f" ({_('guest')})")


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
