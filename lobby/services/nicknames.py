"""What a guest is called at a table."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.typed_names import NAME_LENGTH, clean, visible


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
    if name == user.username or not _is_taken(visible(name)):
        return name
    suffix = f" ({_('guest')})"
    return name[: NAME_LENGTH - len(suffix)] + suffix


def _is_taken(name: str) -> bool:
    try:
        names.validate_unreserved(name)
    except ValidationError:
        return True
    return User.objects.filter(name_key=names.key(name)).exists()
