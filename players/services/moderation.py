"""What staff can do to a player. Each action is logged with who did it, or else raises a Refusal."""

from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.db import connections, transaction
from django.db.models import Q
from django.utils import timezone

from accounts import names
from accounts.models import Sanction, User
from core.personal_data import call_each
from core.refusals import Conflict, Forbidden
from players.services.leaving import hold_shared, leave_games

Kind = Sanction.Kind

GROUP = "Moderators"
RIGHTS = [
    "games.view_game",
    "accounts.view_user",
    "accounts.moderate_user",
    "daily.view_attempt",
    "daily.strike_attempt",
    "daily.view_flag",
    "players.view_reportgroup",
    "players.close_reportgroup",
    "rooms.view_room",
    "rooms.close_room",
    "study.view_puzzle",
    "tournaments.view_tournament",
    "tournaments.close_tournament",
]
IMPOSED: dict[str, str] = {
    Kind.BAR: "Barred from the leaderboards",
    Kind.RENAME: "Reset the name",
    Kind.SUSPEND: "Suspended",
}
LIFTED: dict[str, str] = {
    Kind.BAR: "Lifted the bar",
    Kind.RENAME: "Gave the name back",
    Kind.SUSPEND: "Lifted the suspension",
}


def make_group(using: str, **_signal: Any) -> None:
    """After a migration, give the Moderators group exactly its rights."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    wanted = Q()
    for right in RIGHTS:
        label, codename = right.split(".")
        wanted |= Q(content_type__app_label=label, codename=codename)
    group, _made = Group.objects.using(using).get_or_create(name=GROUP)
    group.permissions.set(Permission.objects.using(using).filter(wanted))


def may_act_on(staff: User, player: User) -> bool:
    """Nobody acts on themselves or on a superuser, and only a superuser acts on other staff."""
    ranks_higher = staff != player and not player.is_superuser and (staff.is_superuser or not player.is_staff)
    return ranks_higher and staff.has_perm("accounts.moderate_user")


@transaction.atomic
def impose(staff: User, player: User, kind: str, reason: str) -> None:
    player = _lock(staff, player)
    if player.sanctions.filter(kind=kind, ended_at=None).exists():
        raise Conflict("That has already been done.", "already_done")
    if kind == Kind.RENAME and player.is_guest:
        raise Conflict("A guest's name is made by the site.", "made_up_name")
    _log(staff, player, IMPOSED[kind], reason)
    sanction = Sanction(user=player, kind=kind, reason=reason, is_news=True)
    player.has_news = True
    if kind == Kind.RENAME:
        sanction.former_name, sanction.former_key = player.username, names.key(player.username)
        player.save_with_generated_name("Player")
        hold_shared([player])
    else:
        _set_flag(player, kind, sanctioned=True)
    sanction.save()


@transaction.atomic
def lift(staff: User, player: User, kind: str, reason: str) -> None:
    player = _lock(staff, player)
    sanction = player.sanctions.filter(kind=kind, ended_at=None).first()
    if not (sanction or (kind == Kind.RENAME and player.name_is_hidden)):
        raise Conflict("There is nothing to undo.", "nothing_to_undo")
    if kind == Kind.RENAME:
        if sanction:
            if User.objects.filter(name_key=sanction.former_key).exists():
                raise Conflict("Someone else now has that name.", "name_taken")
            player.username, sanction.former_key = sanction.former_name, ""
        player.allowed_name = player.username
        player.save()
        hold_shared([player])
    else:
        _set_flag(player, kind, sanctioned=False)
    if sanction:
        sanction.ended_at = timezone.now()
        sanction.save()
    _log(staff, player, LIFTED[kind], reason)


def _lock(staff: User, player: User) -> User:
    fresh = next(iter(User.objects.lock(player.pk)), None)
    if fresh is None or not may_act_on(staff, fresh):
        raise Forbidden("You cannot do that to this player.")
    return fresh


def _set_flag(player: User, kind: str, sanctioned: bool) -> None:
    if kind == Kind.BAR:
        player.is_barred = sanctioned
    else:
        player.is_active = not sanctioned
    player.save()
    if not player.is_active:
        leave_games(player)
    call_each("standing_changed", player)


def _log(staff: User, player: User, action: str, reason: str) -> None:
    LogEntry.objects.log_actions(staff.pk, [player], CHANGE, f"{action}: {reason}")
