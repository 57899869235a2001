"""Deleting a player."""

from django.db import transaction

from accounts.models import User
from core.personal_data import call_each
from players.services.leaving import leave_games


@transaction.atomic
def erase(user: User) -> None:
    if not User.objects.lock(user.pk):
        return
    leave_games(user)
    call_each("erase", user)
    User.objects.filter(pk=user.pk).delete()
