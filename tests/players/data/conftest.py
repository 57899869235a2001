from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts import blocks, moving, tokens
from accounts.alerts import choices
from accounts.models import Presence, User
from daily.models import MonthEntry, Week
from daily.services import grading
from games.models import Abandonment
from games.services import actions, ladder
from lobby.services import queue
from players.services import moderation, reporting, targets
from rooms.services import access
from study.services import puzzles
from tests import starting
from tests.accounts.devices import alert, give_device
from tests.chat.talking import say
from tests.games.playing import play_to_the_end, take_turn
from tests.lobby.sitting import table_of, win_in
from tests.ludo_site.histories import make_moderator, start_daily
from tests.rooms.forming import room_of
from tests.skill.playing import count_all
from tests.tournaments.running import tournament_of
from tournaments.services import hosting


@pytest.fixture
def veteran(owner, other):
    """The owner, with a row in every table that can point at a user."""
    owner.groups.add(Group.objects.create(name="Helpers"))
    owner.user_permissions.add(Permission.objects.get(codename="view_game"))
    tokens.issue(owner, "my bot")
    give_device(owner)
    choices.change(owner, chat=True)
    alert(owner)
    moving.issue(owner, "")
    EmailAddress.objects.create(user=owner, email="ada@example.com")
    LogEntry.objects.log_actions(owner.pk, [other], CHANGE, "Looked into it")
    moderator = make_moderator()
    moderation.impose(moderator, owner, "bar", "Two accounts")
    moderation.lift(moderator, owner, "bar", "A mistake")
    play_to_the_end(start_daily(owner))
    grading.grade(owner.daily_attempts.get().id)
    count_all()
    assert Week.objects.filter(user=owner).exists()
    actions.resign(play_a_little(starting.start("duel", [owner, other])), other)
    starting.local(owner, names=["Granny", "Tom"])
    starting.against_computers(owner, "quick")
    ladder.add_beaten(owner.pk, ["easy"])
    queue.join(owner)
    table_of(owner)
    MonthEntry.objects.create(
        room=room_of(owner, other), month="2020-01-01", user=owner, places={"2020-01-31": 1}
    )
    say(access.memberships_of(owner)[0].room, owner, "Eight o’clock?")
    win_in(access.memberships_of(owner)[0].room, owner, other)
    tournament = tournament_of(owner, [owner, other])
    # Its first match waits for them.
    Presence.objects.filter(place=f"tournament:{tournament}").update(
        until=timezone.now() - timedelta(hours=1)
    )
    hosting.start(tournament, owner)
    puzzle = puzzles.progress_of(owner).next_puzzle()
    puzzles.answer(owner, puzzle, puzzle.best)
    rude = User.objects.create_user("rude")
    blocks.add(owner, rude, "rude")
    blocks.add(rude, owner, "ada")
    reporting.make(owner, targets.on_profile(owner, "rude"), "name")
    reporting.make(rude, targets.on_profile(rude, "ada"), "cheating")
    Abandonment.objects.create(user=owner, game="abcdefghjkmn")
    return User.objects.get(pk=owner.pk)


def play_a_little(table):
    for _action in range(12):
        take_turn(table.game.id)
    return table.game.id
