"""A guest who signs up or signs in keeps their games."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts import guests
from accounts.models import User
from core.personal_data import declared
from players.services.leaving import leave_games


@receiver(guests.signed_up)
def list_new_account(account: User, **_signal: Any) -> None:
    for standing_changed in declared("standing_changed"):
        standing_changed(account)


@receiver(guests.signing_in)
@transaction.atomic
def merge(guest: User, account: User, **_signal: Any) -> None:
    """Give the account the guest's games, and delete the guest. The account's preferences stand."""
    both = User.objects.lock(guest.pk, account.pk)
    if not any(user == guest and user.is_guest for user in both):
        return
    leave_games(guest, with_user=account)
    for merge_in_app in declared("merge"):
        merge_in_app(guest, account)
    User.objects.filter(pk=guest.pk).delete()
