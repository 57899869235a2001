"""What a guest is called at a table."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from core.refusals import Malformed
from games.typed_names import NAME_LENGTH, plain_text


def choose(user: User, typed: str | None) -> str:
    """The name to go by, which is remembered. With nothing typed, it is the last one. Raises Malformed.

    Pages label every such name as a guest's. One that looks like an account's says so in the name itself.
    """
    if not user.is_guest:
        return ""
    name = unicodedata.normalize("NFC", " ".join((typed or "").split()))
    if len(name) > NAME_LENGTH:
        raise Malformed(_("A name can have up to 20 characters."), field="name")
    try:
        plain_text(name)
    except ValidationError as error:
        raise Malformed(error.messages[0], field="name") from None
    if _visible(name):
        User.objects.filter(pk=user.pk).update(nickname=name)
    else:
        name = user.nickname
    if name == user.username or not _is_taken(_visible(name)):
        return name
    suffix = f" ({_('guest')})"
    return name[: NAME_LENGTH - len(suffix)] + suffix


def _visible(name: str) -> str:
    """In ordinary letters, less whatever takes no room on the page."""
    letters = unicodedata.normalize("NFKC", name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] not in "CZ")


def _is_taken(name: str) -> bool:
    try:
        names.validate_unreserved(name)
    except ValidationError:
        return True
    return User.objects.filter(name_key=names.key(name)).exists()
