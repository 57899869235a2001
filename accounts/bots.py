"""An account that declares itself a program."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from core.personal_data import call_each
from core.refusals import Forbidden


@transaction.atomic
def declare(user: User) -> None:
    """It cannot be undone. Raises Forbidden for a guest."""
    if user.is_guest:
        raise Forbidden(_("Only an account can be declared a bot."), "needs_account")
    User.objects.filter(pk=user.pk).update(is_bot=True)
    user.is_bot = True
    call_each("standing_changed", user)
