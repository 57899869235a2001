"""A guest who signs up or signs in keeps their games."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from accounts import guests
from accounts.models import User
from daily import personal_data as daily
from games.models import Seat
from games.services import actions
from lobby import personal_data as matchmaking


@receiver(guests.signed_up)
def list_new_account(account: User, **_signal: Any) -> None:
    daily.relist(account)


@receiver(guests.signing_in)
@transaction.atomic
def merge(guest: User, account: User, **_signal: Any) -> None:
    """Give the account the guest's games, and delete the guest. The account's preferences stand."""
    both = User.objects.filter(pk__in=[guest.pk, account.pk]).order_by("pk").select_for_update(no_key=True)
    if not any(user == guest and user.is_guest for user in both):
        return
    # Nobody may hold both seats of a duel. The guest's is left empty, and a duel still going is void.
    against_account = Seat.objects.filter(user=guest, game__seats__user=account)
    for game_id in list(against_account.filter(game__ending="").values_list("game_id", flat=True)):
        actions.make_void(game_id)
    matchmaking.hand_over(guest, account)
    daily.hand_over(guest, account)
    against_account.update(user=None)
    Seat.objects.filter(user=guest).update(user=account)
    User.objects.filter(pk=guest.pk).delete()
