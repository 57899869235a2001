"""Giving names out."""

import secrets

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Sanction, User


def validate_free(name: str) -> None:
    """Raises a ValidationError that says why a player may not take this name."""
    names.validate_shape(name)
    names.validate_unreserved(name)
    holder = User.objects.filter(name_key=names.key(name)).first()
    if holder and holder.username.lower() == name.lower():
        raise ValidationError(_("That name is taken."), "taken")
    if holder:
        raise ValidationError(
            _("That name looks too much like %(name)s, which is taken."),
            "look_alike",
            {"name": holder.username},
        )
    if Sanction.objects.filter(former_key=names.key(name)).exists():
        raise ValidationError(_("A moderator has withdrawn that name."), "withdrawn")


def save_with_made_up_name(user: User, word: str) -> User:
    """Save the user under a free name such as Guest-0417. `word` is one of `names.MADE_UP`."""
    digits = 4
    while True:
        user.username = f"{word}-{secrets.randbelow(10**digits):0{digits}}"
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            digits += 1
        else:
            return user


@transaction.atomic
def replace_reset_name(user: User, name: str) -> None:
    """Take the one new name that follows a reset. Raises IntegrityError if someone has just taken it."""
    if user.sanctions.filter(kind=Sanction.Kind.RENAME, ended_at=None).update(ended_at=timezone.now()):
        User.objects.filter(pk=user.pk).update(username=name)
