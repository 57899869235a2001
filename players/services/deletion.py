"""Deleting a player, as `holdings` describes."""

from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from core.refusals import Refusal
from daily import personal_data as daily
from games.models import DiceSequence, Game, Seat
from games.services import actions
from lobby import personal_data as matchmaking
from players.services import staff_log

BATCH = 500


@transaction.atomic
def erase(user: User) -> None:
    if not User.objects.filter(pk=user.pk).select_for_update(no_key=True):
        return
    someone_else = Exists(Seat.objects.filter(game=OuterRef("game"), user__isnull=False).exclude(user=user))
    seats = Seat.objects.filter(user=user)
    for game_id in list(seats.filter(someone_else, game__ending="").values_list("game_id", flat=True)):
        # It may have just ended by itself.
        with suppress(Refusal):
            actions.resign(game_id, user)
    _anonymise_staff_log(user)
    daily.forget(user)
    matchmaking.forget(user)
    # Local games are among these, so the names typed in them go too.
    while alone := list(seats.filter(~someone_else).values_list("game_id", flat=True)[:BATCH]):
        _delete_games(alone)
    User.objects.filter(pk=user.pk).delete()


def _delete_games(game_ids: list[str]) -> None:
    # The lock keeps a computer's turn from adding a step to a game that is half deleted.
    games = Game.objects.filter(id__in=game_ids)
    dice_ids = list(games.order_by("id").select_for_update().values_list("dice_id", flat=True))
    games.delete()
    DiceSequence.objects.filter(id__in=dice_ids, games=None, day=None).delete()


def _anonymise_staff_log(user: User) -> None:
    staff_log.about(user).update(object_repr="Deleted player", change_message="")
    own = LogEntry.objects.filter(user=user)
    if own.exists():
        # An entry must have an author, and others' records must stay whole.
        stand_in = User(is_active=False)
        stand_in.set_unusable_password()
        own.update(user=stand_in.save_with_generated_name("Staff"))
