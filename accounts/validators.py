"""The checks on a new name or email that need the database."""

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names, screening
from accounts.models import Sanction, User


def validate_free_name(name: str) -> None:
    """Raises a ValidationError that says why a player may not take this name."""
    names.validate_shape(name)
    names.validate_unreserved(name)
    if not screening.passes(name):
        raise ValidationError(_("That name could offend others. Please choose another."), "offensive")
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


def validate_free_email(email: str, owner: User | None = None) -> None:
    """Raises a ValidationError if any account but `owner` has confirmed the address."""
    if EmailAddress.objects.filter(email=email, verified=True).exclude(user=owner).exists():
        raise ValidationError(
            _("Another account has that email. Is it yours? You can reset its password."), "email_taken"
        )
