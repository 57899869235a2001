"""A site with one of everything in it, nearly all of it the owner's."""

import secrets
from datetime import timedelta
from types import SimpleNamespace
from unittest import mock

from django.contrib.auth.models import Group

from accounts import blocks, tokens
from accounts.models import User
from chat.services import writing
from daily.models import Attempt, Flag, Suspicion
from daily.services import attempts, days, screening
from daily.services.leagues import months
from games.services import actions
from players.services import reporting, targets
from study.services import puzzle_set, puzzles, reviews
from tests import starting
from tests.chat.talking import opened
from tests.games.playing import rig, roll
from tests.lobby.sitting import table_of
from tests.rooms.forming import room_of
from tests.tournaments.running import tournament_of


def build(owner, other):
    with mock.patch.object(screening, "fair_seed", side_effect=[secrets.token_bytes(32) for _ in range(2)]):
        days.publish_ahead()
    day = days.find("today")
    moderator = User.objects.create_user("mona", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    played = starting.start("duel", [owner, other]).game.id
    actions.resign(played, other)
    reviews.work_out(played)
    # Its player has finished, but others can still play its dice.
    early = User.objects.create_user("early")
    done = attempts.play(early, day)[0]
    actions.resign(done, early)
    reviews.work_out(done)
    attempt = Attempt.objects.get(game=done)
    room = room_of(owner, other, early)
    tokens.issue(owner, "bot")
    puzzle = next(each for each in puzzle_set.shipped().values() if "0" in each.chances)
    puzzles.answer(other, puzzle, 0)
    return SimpleNamespace(
        owner=owner,
        other=other,
        early=early,
        moderator=moderator,
        guest=User.objects.create_user("Guest-0001", is_guest=True),
        superuser=User.objects.create_superuser("boss"),
        places={
            "solo": roll(rig(starting.against_computers(owner, "classic"), 6)).game.id,
            "table": table_of(owner, other),
            "duel": starting.start("duel", [owner, other]).game.id,
            "played": played,
            "daily": attempts.play(owner, day)[0],
            "done": done,
            "today": day.date,
            "tomorrow": days.publish(day.date + timedelta(days=1)).date,
            "month": months.current(),
            "league": room.code,
            "room": room.code,
            "room_id": room.id,
            "member": room.memberships.get(user=early).id,
            "tournament": tournament_of(owner, [other, early]),
            "owner": owner.id,
            "message": writing.send(opened(room, owner), "Hello").id,
            "block": blocks.add(owner, early, "early").id,
            "reports": reporting.make(other, targets.on_profile(other, "ada"), "name").group_id,
            "token": owner.api_tokens.get().id,
            "attempt": attempt.id,
            "flag": Flag.objects.create(attempt=attempt, kind=Suspicion.values[0]).id,
            "puzzle": puzzle.id,
            "answer": other.puzzle_answers.get().id,
            "group": moderator.groups.get().id,
        },
    )
