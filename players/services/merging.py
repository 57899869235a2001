"""A guest who signs in keeps their games."""

from django.db import transaction

from accounts.models import User
from core.personal_data import call_each
from players.services.leaving import leave_games


@transaction.atomic
def merge(guest: User, account: User) -> None:
    """Give the account the guest's games, and delete the guest. The account's preferences stand."""
    both = User.objects.lock(guest.pk, account.pk)
    if not any(user == guest and user.is_guest for user in both):
        return
    leave_games(guest, with_user=account)
    call_each("merge", guest, account)
    User.objects.filter(pk=guest.pk).delete()
